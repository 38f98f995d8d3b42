"""What the pages of the Action dock share: buttons with keys, and a line for faults."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from acw_desk.gui.common.faults import fault_in
from acw_desk.gui.common.key_widgets import KeyButton, key_name
from acw_desk.gui.common.widgets import column, label, show_text
from acw_desk.model.base import Point


class ActionPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.keys: dict[str, Callable[[], object]] = {}
        self.repeating: set[str] = set()
        self.body = column(self, spacing=5)
        self._fault = label(role="fault")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def button(self, key: str, text: str, do: Callable[[], object], objection: str | None = None) -> KeyButton:
        if key:
            self.keys[key] = do
        return KeyButton(key, text, lambda: self.attempt(do), objection)

    def primary(self, key: str, text: str, do: Callable[[], object]) -> KeyButton:
        button = self.button(key, text, do)
        button.primary = True
        return button

    def scrolling(self) -> QVBoxLayout:
        """A part of the page that takes the spare room, and scrolls if it needs more."""
        content = QWidget()
        area = self.area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        area.setMinimumHeight(40)
        area.setWidget(content)
        content.setAutoFillBackground(False)
        area.viewport().setAutoFillBackground(False)
        self.body.addWidget(area, 1)
        return column(content, spacing=3)

    def finish(self, *buttons: KeyButton) -> None:
        """End the page with its line for faults and a row of buttons."""
        self.body.addWidget(self._fault)
        self._fault.hide()
        row = QHBoxLayout()
        for button in buttons:
            row.addWidget(button, button.primary)
        self.body.addLayout(row)

    def attempt(self, do: Callable[[], object]) -> None:
        show_text(self._fault, fault_in(do))

    def pressed(self, event: QKeyEvent) -> bool:
        """Whether the key was one of the page's."""
        do = self.keys.get(key_name(event))
        # A key held down must not run on through the pages that follow.
        if do and (key_name(event) in self.repeating or not event.isAutoRepeat()):
            self.attempt(do)
        return do is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.pressed(event):
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Put the keyboard back where typing counts, after a click on the page's words."""
        self.take_focus()

    def take_focus(self) -> None:
        self.setFocus()

    def pick_unit(self, unit: str) -> bool:
        """Take a click on a counter or a dock's row, and return whether the page had a use for it."""
        return False

    def pick_place(self, point: Point) -> bool:
        return False
