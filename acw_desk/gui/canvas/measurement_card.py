"""The card that floats on the map with a measurement, and the side profile of a sight line."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QWidget

from acw_desk.ground.sight import Sight
from acw_desk.gui.canvas.overlay import BAD, GOOD
from acw_desk.gui.canvas.view import MapView
from acw_desk.gui.common.theme import colours
from acw_desk.gui.common.widgets import column, label
from acw_desk.model.base import Point
from acw_desk.render.fonts import font
from acw_desk.render.space import pen

_EARTH, _TREES = QColor("#c9a86a"), QColor("#7fa468")
_INSET = 10


class SightProfile(QWidget):
    """The ground and the trees along a line of sight, seen from the side."""

    def __init__(self) -> None:
        super().__init__()
        self.sight: Sight | None = None
        self.setFixedHeight(78)
        self.setAccessibleName("Side profile")

    def paintEvent(self, event: QPaintEvent) -> None:
        sight = self.sight
        if sight is None or not sight.range:
            return
        tops = [each.level + sight.screen_height * each.screened for each in sight.profile]
        highest = math.ceil(max(2, *sight.eyes, *tops))
        plot = QRectF(self.rect()).adjusted(16, 7, -6, -7)

        def at(distance: float, height: float) -> QPointF:
            return QPointF(
                plot.left() + plot.width() * distance / sight.range, plot.bottom() - plot.height() * height / highest
            )

        with QPainter(self) as painter:
            painter.setFont(font(10))
            for level in range(0, highest + 1, math.ceil(highest / 4)):
                painter.setPen(QColor(colours().line))
                painter.drawLine(at(0, level), at(sight.range, level))
                painter.setPen(QColor(colours().muted))
                painter.drawText(QRectF(0, at(0, level).y() - 7, 12, 14), Qt.AlignmentFlag.AlignCenter, str(level))
            for each, top in zip(sight.profile, tops, strict=True):
                painter.fillRect(QRectF(at(each.start, top), at(each.end, each.level)), _TREES)
                painter.fillRect(QRectF(at(each.start, each.level), at(each.end, 0) + QPointF(0, 5)), _EARTH)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            eye, target = at(0, sight.eyes[0]), at(sight.range, sight.eyes[1])
            stop = eye + (target - eye) * (sight.blocker.distance / sight.range) if sight.blocker else target
            for start, end, colour in (
                ((stop, target, BAD), (eye, stop, GOOD)) if sight.blocker else ((eye, target, GOOD),)
            ):
                line = pen(colour, 2)
                line.setStyle(Qt.PenStyle.DotLine if colour is BAD else Qt.PenStyle.SolidLine)
                painter.setPen(line)
                painter.drawLine(start, end)
                painter.setPen(pen(colour, 7))
                painter.drawPoints([start, end] if colour is BAD or not sight.blocker else [start])


class MeasurementCard(QFrame):
    """A card with a measurement, in whichever corner of the map hides the least of it."""

    def __init__(self, view: MapView) -> None:
        super().__init__(view)
        self._view = view
        self._heading, self._words, self._profile = label(role="strong"), label(), SightProfile()
        column(self, 9, 2, [self._heading, self._words, self._profile])
        self.setProperty("role", "readout")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def display(self, heading: str, words: str, clear_of: Sequence[Point], sight: Sight | None = None) -> None:
        self._heading.setText(heading)
        self._words.setText(words)
        self._profile.sight = sight
        self._profile.setVisible(sight is not None)
        self._profile.update()
        view = self._view
        width = min(370, view.width() - 2 * _INSET)
        self.resize(width, self.heightForWidth(width))
        corners = [
            QRectF(x, y, width, self.height())
            for y in (_INSET, view.height() - self.height() - 54)
            for x in (_INSET, view.width() - width - _INSET)
        ]
        ends = [view.screen_point(point) for point in clear_of]
        free = min(corners, key=lambda rect: sum(rect.adjusted(-30, -12, 30, 36).contains(end) for end in ends))
        self.move(free.topLeft().toPoint())
        self.show()
