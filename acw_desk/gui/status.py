"""The status bar: the tool's hint, and what is under the pointer."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QStatusBar, QWidget

from acw_desk.ground.places import name_of_place, survey
from acw_desk.gui.canvas.view import MapView
from acw_desk.gui.display import display
from acw_desk.gui.widgets import RIGHT, label
from acw_desk.model.base import Point


class _Slot(QWidget):
    """Holds a label with no layout, so that its words neither widen the window nor have it laid out again."""

    def __init__(self, words: QLabel) -> None:
        super().__init__()
        self._words = words
        words.setParent(self)
        words.setContentsMargins(6, 0, 6, 0)

    def sizeHint(self) -> QSize:
        return QSize(0, self._words.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._words.resize(event.size())


class StatusLine(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self._hint, self._place = label(role="muted", wrap=False), label(wrap=False)
        self._hint_text = ""
        self._announcing = QTimer(self, singleShot=True, interval=5000)
        self._announcing.timeout.connect(lambda: self.show_hint(self._hint_text))
        self._place.setAccessibleName("Under the pointer")
        self._place.setAlignment(RIGHT)
        self.addWidget(_Slot(self._hint), 1)
        self.addPermanentWidget(_Slot(self._place), 1)
        self.setSizeGripEnabled(False)

    def show_hint(self, text: str) -> None:
        self._hint_text = text
        if not self._announcing.isActive():
            self._hint.setText(text)

    def announce(self, text: str) -> None:
        self._hint.setText(text)
        self._announcing.start()

    def point_at(self, view: MapView, point: Point | None) -> None:
        if point is None:
            self._place.clear()
            return
        spot, unit = survey(view.map.ground, point), view.map.unit_at(point)
        words = [view.map.counters[unit].name] if unit else []
        words += [name_of_place(view.map.ground, point, display.measure), f"level {spot.level}", spot.description]
        self._place.setText("  ·  ".join(words))
