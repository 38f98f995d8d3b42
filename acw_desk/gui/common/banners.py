"""Notices across the top of the window. They never take the keyboard."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGraphicsView, QHBoxLayout, QMenu, QPushButton, QWidget

from acw_desk.gui.common.widgets import action, column, label

Choices = Mapping[str, Callable[[], object]]


class Banners(QWidget):
    """A stack of notices, each with a name and perhaps some buttons."""

    def __init__(self, over: QWidget | None = None) -> None:
        """Given a widget, they float across its top, and do not shift what is in it."""
        super().__init__(over)
        self._layout = column(self, spacing=0)
        self._shown: dict[str, QFrame] = {}

    def post(
        self,
        name: str,
        text: str,
        choices: Mapping[str, Callable[[], object] | Choices] | None = None,
        closable: bool = True,
    ) -> None:
        """Show a notice in place of any of the same name. With no text, only take that one down."""
        if old := self._shown.pop(name, None):
            old.hide()
            old.deleteLater()
        if text:
            self._add(name, text, {**(choices or {}), **({"Close": partial(self.post, name, "")} if closable else {})})
        if isinstance(over := self.parentWidget(), QGraphicsView):
            self.setVisible(bool(self._shown))
            self.setGeometry(0, 0, over.width(), self.heightForWidth(over.width()))

    def _add(self, name: str, text: str, choices: Mapping[str, Callable[[], object] | Choices]) -> None:
        frame = self._shown[name] = QFrame()
        frame.setProperty("role", "banner")
        row = QHBoxLayout(frame)
        row.setContentsMargins(12, 4, 8, 4)
        row.addWidget(label(text), 1)
        for title, then in choices.items():
            choice = QPushButton(title)
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            if isinstance(then, Mapping):
                menu = QMenu(choice)
                menu.addActions([action(menu, item, do) for item, do in then.items()])
                choice.setMenu(menu)
            else:
                choice.clicked.connect(action(choice, title, then).trigger)
            row.addWidget(choice)
        self._layout.addWidget(frame)
        frame.show()
