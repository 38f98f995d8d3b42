"""How much of the table lies at each height, with a cut to drag where each level begins."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from acw_desk.exchange.imports.elevation.raster import Floats
from acw_desk.gui.common.theme import colours
from acw_desk.render.fonts import font
from acw_desk.render.space import pen

_BARS, _REACH = 110, 9
_LOW, _HIGH = np.array([226, 208, 160]), np.array([140, 92, 44])
_CENTRED = Qt.AlignmentFlag.AlignCenter


class Histogram(QWidget):
    """A histogram of heights in feet, with cuts to drag, add and remove."""

    changed = Signal(object)
    """The cuts, once the user has finished changing them."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Heights under the table")
        self.setFixedHeight(124)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.cuts: tuple[float, ...] = ()
        self._feet: Floats = np.zeros(0)
        self._counts: Floats = np.zeros(0)
        self._low, self._high = 0.0, 1.0
        self._chosen, self._dragging = -1, False

    def show_ground(self, feet: Floats, cuts: tuple[float, ...]) -> None:
        """Draw these heights and cuts, on a scale that leaves no cut out of reach."""
        self._feet, self.cuts, self._dragging = feet[np.isfinite(feet)], cuts, False
        self._chosen = min(self._chosen, len(cuts) - 1)
        if self._feet.size:
            low, high = min((float(self._feet.min()), *cuts)), max((float(self._feet.max()), *cuts))
            spare = max((high - low) * 0.04, 0.5)
            self._low, self._high = low - spare, high + spare
        # By the square root, or the hilltops, which matter most, would not show.
        self._counts = np.sqrt(np.histogram(self._feet, _BARS, (self._low, self._high))[0])
        self.setEnabled(bool(self._feet.size))
        self.update()

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(14, 28, -14, -20)

    @property
    def _step(self) -> float:
        return 1 if self._high - self._low > 40 else 0.1

    def x_of(self, feet: float) -> float:
        return self._plot.left() + (feet - self._low) / (self._high - self._low) * self._plot.width()

    def _feet_at(self, x: float) -> float:
        return self._low + (x - self._plot.left()) / self._plot.width() * (self._high - self._low)

    def _cut_at(self, at: QPointF) -> int:
        gaps = [abs(self.x_of(cut) - at.x()) for cut in self.cuts]
        reach = _REACH if at.y() > self._plot.top() else 3 * _REACH
        return gaps.index(min(gaps)) if gaps and min(gaps) <= reach else -1

    def _put(self, feet: float, in_place_of: int = -1) -> None:
        feet = round(round(min(max(feet, self._low), self._high) / self._step) * self._step, 1)
        others = [cut for index, cut in enumerate(self.cuts) if index != in_place_of]
        if feet not in others:
            self.cuts = tuple(sorted([*others, feet]))
            self._chosen = self.cuts.index(feet)
            self.update()

    def add(self) -> None:
        """Add a cut in the middle of the widest band."""
        ends = np.sort([self._feet.min(), *self.cuts, self._feet.max()]).clip(self._feet.min(), self._feet.max())
        widest = int(np.diff(ends).argmax())
        self._put(float(ends[widest : widest + 2].mean()))
        self.changed.emit(self.cuts)

    def remove(self) -> None:
        """Remove the chosen cut, or else the highest."""
        if self.cuts:
            self.cuts = tuple(cut for cut in self.cuts if cut != self.cuts[self._chosen])
            self._chosen = -1
            self.changed.emit(self.cuts)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._chosen, self._before = self._cut_at(event.position()), self.cuts
        self._dragging = self._chosen >= 0
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging:
            self._put(self._feet_at(event.position().x()), self._chosen)
        near = self._cut_at(event.position()) >= 0
        self.setCursor(Qt.CursorShape.SizeHorCursor if near else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragging = self._dragging, False
        if dragged and self.cuts != self._before:
            self.changed.emit(self.cuts)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._chosen = self._cut_at(event.position())
        if self._chosen >= 0:
            self.remove()
        else:
            self._put(self._feet_at(event.position().x()))
            self.changed.emit(self.cuts)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.remove()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right) and self._chosen >= 0:
            self._put(self.cuts[self._chosen] + (self._step if key == Qt.Key.Key_Right else -self._step), self._chosen)
            self.changed.emit(self.cuts)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.cuts:
            self._chosen = (self._chosen + (1 if key == Qt.Key.Key_Up else -1)) % len(self.cuts)
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().accent if self.hasFocus() else colours().line))
            painter.setBrush(QColor(colours().base))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            if self._feet.size:
                self._paint_bars(painter)
                for index in sorted(range(len(self.cuts)), key=lambda index: index == self._chosen):
                    self._paint_cut(painter, index)

    def _paint_bars(self, painter: QPainter) -> None:
        plot, span = self._plot, self._high - self._low
        width = plot.width() / _BARS
        for index, share in enumerate(self._counts / self._counts.max()):
            left, height = plot.left() + index * width, share * plot.height()
            level = np.searchsorted(self.cuts, self._feet_at(left + width / 2)) / max(len(self.cuts), 1)
            tint = QColor(*(round(each) for each in _LOW + (_HIGH - _LOW) * level))
            painter.fillRect(QRectF(left, plot.bottom() - height, width - 1, height), tint)
        power = 10.0 ** math.floor(math.log10(span / 10))
        tick = next(each * power for each in (1, 2, 5, 10) if each * power >= span / 10)
        painter.setFont(font(12))
        painter.setPen(QColor(colours().muted))
        for number in range(math.ceil(self._low / tick), math.floor(self._high / tick) + 1):
            words = QRectF(self.x_of(number * tick) - 40, plot.bottom() + 2, 80, 16)
            if QRectF(self.rect()).adjusted(-16, 0, 16, 0).contains(words):
                painter.drawText(words, _CENTRED, f"{number * tick:g} ft")

    def _paint_cut(self, painter: QPainter, index: int) -> None:
        x, words, face = self.x_of(self.cuts[index]), f"{self.cuts[index]:g}", font(12, bold=True)
        ink = QColor(colours().text if index == self._chosen else colours().accent)
        width = QFontMetricsF(face).horizontalAdvance(words) + 12
        tag = QRectF(x - width / 2, 6, width, 18)
        painter.setPen(pen(ink, 2))
        painter.drawLine(QLineF(x, tag.bottom(), x, self._plot.bottom()))
        painter.setPen(QColor(colours().base))
        painter.setBrush(ink)
        painter.drawRoundedRect(tag, 4, 4)
        painter.setFont(face)
        painter.drawText(tag, _CENTRED, words)
