"""The result card across the top of the map."""

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from acw_desk.engine.outcomes.result_card import ResultCard
from acw_desk.gui.common.theme import colours
from acw_desk.gui.common.widgets import named
from acw_desk.gui.play.result_painter import CardLayout, layout_of, paint_result, paint_rolls
from acw_desk.render.fonts import font
from acw_desk.render.space import smoothly

_SHARE, _LEAST_HEIGHT, _MOST_HEIGHT = 0.24, 110, 260
"""Of the height that it shares with the map."""
_LARGEST, _READABLE, _READABLE_ON_THE_MAP = 30, 20, 15
"""On the map the players sit at the screen, and need the map more."""
_MARGIN, _ROLLS = 10, 20


class ResultPanel(QWidget):
    """It lies over `room`, which keeps one height so that the map never jumps.

    A result too long to be read there hangs down over the map, until it is clicked or a newer one comes.
    """

    def __init__(self, centre: QWidget) -> None:
        super().__init__(centre)
        named(self, "Result")
        self.room = QWidget(centre)
        self._centre = centre
        self._card: ResultCard | None = None
        self._readable, self._folded = _READABLE, False
        self._long = False
        """The result needs more than `room` to be read."""
        centre.installEventFilter(self)

    def show_card(self, card: ResultCard | None, on_map: bool) -> None:
        readable = _READABLE_ON_THE_MAP if on_map else _READABLE
        if (card, readable) != (self._card, self._readable):
            self._card, self._readable, self._folded = card, readable, False
            self.setAccessibleDescription(card.words if card else "")
            self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._arrange()
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._folded = not self._folded
        self._arrange()

    def _arrange(self) -> None:
        centre = self._centre
        height = min(_MOST_HEIGHT, max(_LEAST_HEIGHT, round(centre.height() * _SHARE)))
        self.room.setFixedHeight(height)
        self.setGeometry(0, 0, centre.width(), height)
        short = 0
        if card := self._card:
            room = self._for_words(card)
            short = round(
                layout_of(card, room.width(), room.height(), _LARGEST, self._readable).height - room.height() + 0.5
            )
        if short > 0 and not self._folded:
            self.resize(centre.width(), min(centre.height(), height + short))
        self._long = short > 0
        self.setToolTip("Click to fold this off the map, or to open it again" if self._long else "")
        self.raise_()
        self.update()

    def _for_words(self, card: ResultCard) -> QRectF:
        return QRectF(self.rect()).adjusted(_MARGIN, 5, -_MARGIN, -5 - _ROLLS * bool(card.rolls))

    def _layout(self, card: ResultCard) -> CardLayout:
        room = self._for_words(card)
        return layout_of(card, room.width(), room.height(), _LARGEST)

    def _paint_fold_arrow(self, painter: QPainter) -> None:
        if self._long:
            way, middle = 1 if self._folded else -1, QPointF(self.width() - _MARGIN / 2 - 6, 9)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().accent))
            painter.drawPolygon([middle + QPointF(x, y * way) for x, y in ((-7, -4), (7, -4), (0, 4))])

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, whole = colours(), QRectF(self.rect())
        with QPainter(self) as painter, smoothly(painter):
            painter.fillRect(whole, QColor(scheme.base))
            painter.fillRect(whole.adjusted(0, whole.height() - 2, 0, 0), QColor(scheme.accent))
            if card := self._card:
                room = self._for_words(card)
                paint_result(painter, room, card, self._layout(card))
                paint_rolls(painter, QRectF(room.left(), room.bottom(), room.width(), _ROLLS - 1), card.rolls)
                self._paint_fold_arrow(painter)
            else:
                painter.setFont(font(18))
                painter.setPen(QColor(scheme.muted))
                words = "Each result will show here: what to take off, what to move, and who is to do it."
                painter.drawText(whole, Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value, words)
