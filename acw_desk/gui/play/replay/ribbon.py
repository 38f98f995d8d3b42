"""The timeline: a block for each card or step, under the number of its turn."""

from itertools import groupby

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QToolTip

from acw_desk.engine.replay.timeline import Timeline
from acw_desk.gui.common.theme import colours
from acw_desk.gui.common.widgets import tip
from acw_desk.gui.play.replay.notes import when
from acw_desk.render.space import pen, smoothly
from acw_desk.render.text import Face, width_of, write

_INSET = 4
_FACE = Face(12)


class Ribbon(QAbstractSlider):
    """The strip of a game's turns and steps. Its value is a step's place."""

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline
        self.noted: set[int] = set()
        """The steps that have notes."""
        self.setAccessibleName("Timeline")
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setRange(0, len(timeline.steps) - 1)
        self.setFixedHeight(54)

    @property
    def _pitch(self) -> float:
        return (self.width() - 2 * _INSET) / len(self._timeline.steps)

    def block(self, step: int) -> QRectF:
        return QRectF(_INSET + step * self._pitch, 20, max(self._pitch - 1, self._pitch * 0.8), 20)

    def _step_under(self, x: float) -> int:
        return min(max(int((x - _INSET) / self._pitch), 0), self.maximum())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(self._step_under(event.position().x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            step = self._timeline.steps[self._step_under(event.x())]
            QToolTip.showText(event.globalPos(), tip(when(self._timeline, step.places[0])), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, steps, free = colours(), self._timeline.steps, 0.0
        with QPainter(self) as painter, smoothly(painter):
            for index, step in enumerate(steps):
                colour = scheme.side(step.side) if step.side else QColor(scheme.muted)
                colour.setAlphaF(0.9 if index <= self.value() else 0.3)
                # The sides differ by more than hue.
                top, bottom = {"union": (0, -5), "confederate": (5, 0), None: (3, -3)}[step.side]
                painter.fillRect(self.block(index).adjusted(0, top, 0, bottom), colour)
            for turn, run in groupby(range(len(steps)), lambda index: steps[index].turn):
                places = list(run)
                left = self.block(places[0]).left()
                words = f"Turn {turn}" if len(places) * self._pitch > 52 else str(turn)
                painter.fillRect(QRectF(left - 1, 3, 1, 37), QColor(scheme.muted if turn else scheme.window))
                if turn and left >= free:
                    write(painter, QPointF(left + 3, 14), words, _FACE, QColor(scheme.text))
                    free = left + width_of(words, _FACE) + 5
            painter.setPen(pen(QColor(scheme.text), 2))
            painter.drawRoundedRect(self.block(self.value()).adjusted(-1, -2, 1, 2), 2, 2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(scheme.accent))
            for index in self.noted:
                painter.drawEllipse(QPointF(self.block(index).center().x(), 49), 4, 4)
