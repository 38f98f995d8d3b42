"""The status bar: the tool's hint, and what is under the pointer."""

from PySide6.QtWidgets import QStatusBar

from acw_desk.ground.places import name_of_place, survey
from acw_desk.gui.canvas.view import MapView
from acw_desk.gui.common.measure import display
from acw_desk.gui.common.widgets import RIGHT, SteadyLabel, delayed, label
from acw_desk.model.base import Point


class StatusLine(QStatusBar):
    """Shows the tool's hint or a brief announcement on the left, and the place under the pointer on the right."""

    def __init__(self) -> None:
        super().__init__()
        self._hint, self._place = label(role="muted", wrap=False), label(wrap=False)
        self._hint_text = ""
        self._announcing = delayed(self, 5000, lambda: self.show_hint(self._hint_text))
        self._pointed: tuple[MapView, Point] | None = None
        self._reading = delayed(self, 100, self._say_place)
        self._place.setAccessibleName("Under the pointer")
        self._place.setAlignment(RIGHT)
        for words, add in ((self._hint, self.addWidget), (self._place, self.addPermanentWidget)):
            words.setContentsMargins(6, 0, 6, 0)
            add(SteadyLabel(words), 1)
        self.setSizeGripEnabled(False)

    def show_hint(self, text: str) -> None:
        self._hint_text = text
        if not self._announcing.isActive():
            self._hint.setText(text)

    def announce(self, text: str) -> None:
        self._hint.setText(text)
        self._announcing.start()

    def point_at(self, view: MapView, point: Point | None) -> None:
        """Say what is at a point. During a drag the words change no oftener than they can be read."""
        self._pointed = (view, point) if point else None
        if not view.is_held:
            self._say_place()
        elif not self._reading.isActive():
            self._reading.start()

    def _say_place(self) -> None:
        self._reading.stop()
        pointed, self._pointed = self._pointed, None
        if pointed is None:
            self._place.clear()
            return
        view, point = pointed
        spot, unit = survey(view.map.ground, point), view.map.unit_at(point)
        words = [view.map.counters[unit].name] if unit else []
        words += [name_of_place(view.map.ground, point, display.measure), f"level {spot.level}", spot.description]
        self._place.setText("  ·  ".join(words))
