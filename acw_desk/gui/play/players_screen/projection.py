"""The map alone at true scale, to lay terrain on."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from acw_desk.engine.state.situation import Situation
from acw_desk.gui.common.measure import display
from acw_desk.gui.play.players_screen.calibration import LEAST_SCALE, MOST_SCALE, Calibration
from acw_desk.gui.play.players_screen.panels import CENTRE, write
from acw_desk.gui.play.players_screen.small_map import SmallMap
from acw_desk.render.plate import plate_of
from acw_desk.render.space import pen, smoothly, table_rect, to_map
from acw_desk.render.style import COLOUR

_RULE = QColor("#c2185b")
_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_GROWTH = {"+": 1.002, "=": 1.002, "-": 1 / 1.002}


def square() -> float:
    """The side of the measuring grid's squares, in inches: a foot, or 25 cm."""
    return 12 if display.measure.per_inch == 1 else 25 / display.measure.per_inch


class Projection(QWidget):
    adjusted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The map at true scale")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.calibration = Calibration()
        self.map = SmallMap()
        self._ruled = True
        self._grabbed: QPointF | None = None
        self._dragged = QPointF()
        self._drawn: tuple[object, QPixmap] | None = None

    def show_table(self, now: Situation | None, with_units: bool, ruled: bool) -> None:
        if now:
            self.map.show(now, with_units=with_units)
        else:
            self.map.picture = None
        self._ruled = ruled
        self.setAccessibleDescription(now.scenario.title if now else "Nothing is open.")
        self.update()

    def adjust(self, **changes: object) -> None:
        changed = self.calibration.but(**changes)
        self.calibration = changed.but(scale=min(MOST_SCALE, max(LEAST_SCALE, changed.scale)))
        self.adjusted.emit()
        self.update()

    @property
    def bar_inches(self) -> float:
        """The longest round length that fits, since a long bar is measured more truly."""
        room = self.width() * 0.8 / self.calibration.scale
        return next((square() * share for share in (4, 2, 1, 0.5) if square() * share <= room), square() / 10)

    def transform(self) -> QTransform:
        """The transform from map space to pixels."""
        lie, picture = self.calibration, self.map.picture
        middle = to_map(lie.shift) + (table_rect(picture.ground.table).center() if picture else QPointF())
        moved = QTransform.fromTranslate(self.width() / 2, self.height() / 2)
        return moved.rotate(lie.turned).scale(lie.scale, lie.scale).translate(-middle.x(), -middle.y())

    def _slide(self, pixels: QPointF) -> None:
        """Slide the map. The middle of the picture stays on the table, so that the map cannot be lost."""
        if picture := self.map.picture:
            lie, table = self.calibration, picture.ground.table
            by = QTransform().rotate(-lie.turned).map(pixels) / lie.scale
            wanted = (lie.shift[0] - by.x(), table.width / 2), (lie.shift[1] + by.y(), table.depth / 2)
            self.adjust(shift=tuple(min(most, max(-most, each)) for each, most in wanted))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is not None:
            self._dragged = event.position() - self._grabbed
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._grabbed, self._dragged = self._dragged, None, QPointF()
        self._slide(dragged)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            inches = square() if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0.25
            self._slide(QPointF(*step) * inches * self.calibration.scale)
        elif growth := _GROWTH.get(event.text()):
            self.adjust(scale=self.calibration.scale * growth)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter, smoothly(painter):
            # Black throws no light beyond the table's edge.
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            if self.map.picture is None:
                write(painter, QRectF(self.rect()), "Open a scenario to project its map.", 40, "white", CENTRE)
                return
            painter.drawPixmap(self._dragged, self._picture())
            if self._ruled:
                self._paint_bar(painter)

    def _picture(self) -> QPixmap:
        picture, scale, ratio = self.map.picture, self.calibration.scale, self.devicePixelRatioF()
        assert picture is not None
        key = (picture, self.calibration, self.size(), ratio, self._ruled and square())
        if self._drawn is None or self._drawn[0] != key:
            pixmap, whole = QPixmap(self.size() * ratio), table_rect(picture.ground.table)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.black)
            exposed = self.transform().inverted()[0].mapRect(QRectF(self.rect())).intersected(whole)
            with QPainter(pixmap) as painter, smoothly(painter):
                painter.setTransform(self.transform())
                painter.setClipRect(whole)
                if not exposed.isEmpty():
                    plate_of(picture.ground, COLOUR).paint(painter, scale, exposed)
                    self.map.paint_on_the_ground(painter, scale, exposed)
                if self._ruled:
                    _paint_grid(painter, whole, scale)
            self._drawn = key, pixmap
        return self._drawn[1]

    def _paint_bar(self, painter: QPainter) -> None:
        length = self.bar_inches * self.calibration.scale
        bar = QRectF((self.width() - length) / 2, self.height() / 2, length, 18)
        words = QRectF(0, bar.top() - 58, 420, 50)
        words.moveLeft(bar.center().x() - words.width() / 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(255, 255, 255, 235))
        painter.drawRoundedRect(words.united(bar).adjusted(-14, -4, 14, 16), 10, 10)
        write(
            painter,
            words,
            f"This bar should measure {display.measure.words(self.bar_inches)}",
            26,
            COLOUR.ink,
            CENTRE,
            bold=True,
        )
        for part in range(4):
            piece = QRectF(bar.left() + part * length / 4, bar.top(), length / 4, bar.height())
            painter.fillRect(piece, COLOUR.ink if part % 2 else _RULE)


def _paint_grid(painter: QPainter, whole: QRectF, scale: float) -> None:
    """Paint the measuring grid, counted from the south-west corner as the printed measurements are."""
    side = square()
    painter.setPen(pen(_RULE, 2 / scale))
    for across in range(math.floor(whole.width() / side) + 1):
        painter.drawLine(QLineF(across * side, 0, across * side, whole.top()))
    for up in range(math.floor(whole.height() / side) + 1):
        painter.drawLine(QLineF(0, -up * side, whole.right(), -up * side))
