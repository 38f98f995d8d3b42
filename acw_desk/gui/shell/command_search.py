"""Finding any command by a few of its letters. It lists what the menus hold."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QMainWindow, QMenu, QTreeWidget, QTreeWidgetItem

from acw_desk.gui.common.key_widgets import KeyedLineEdit, key_name
from acw_desk.gui.common.matching import closeness
from acw_desk.gui.common.widgets import column, named, set_columns


def _plain(text: str) -> str:
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def commands_in(actions: list[QAction], path: str = "") -> Iterator[tuple[str, QAction]]:
    """Every command in these menus, with the path of menus above it. Some are filled only as they open."""
    for action in actions:
        if isinstance(menu := action.menu(), QMenu):
            menu.aboutToShow.emit()
            if action.isEnabled():
                yield from commands_in(menu.actions(), " › ".join(filter(None, [path, _plain(action.text())])))
        elif action.text():
            yield path, action


class CommandSearch(QDialog):
    """A line to type in, over the commands that match it."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Find a command")
        self._window, self._commands = window, list(commands_in(window.menuBar().actions()))
        self._shown: list[QAction] = []
        self._entry = KeyedLineEdit("Find a command", self._pressed)
        self._entry.setPlaceholderText("Type a few letters of a command")
        self._list = named(QTreeWidget(), "Commands")
        self._list.setRootIsDecorated(False)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        set_columns(self._list, ["Command", "Menu", "Keys"], wide=0)
        column(self, 8, 6, [self._entry, (self._list, 1)])
        self._entry.textChanged.connect(self._narrow)
        self._list.itemClicked.connect(self._run)
        self._narrow("")
        self.resize(640, 420)

    def _narrow(self, typed: str) -> None:
        """List the commands that match, closest first. Those that cannot be used now come last, greyed."""
        ranked = []
        for place, (path, action) in enumerate(self._commands):
            rank = closeness(typed, _plain(action.text()))
            if rank is not None or closeness(typed, f"{path} {action.text()}") is not None:
                ranked.append((not action.isEnabled(), 9 if rank is None else rank, place))
        self._list.clear()
        self._shown = []
        for _, _, place in sorted(ranked):
            path, action = self._commands[place]
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            QTreeWidgetItem(self._list, [_plain(action.text()), path, keys]).setDisabled(not action.isEnabled())
            self._shown.append(action)
        self._step(0)

    def _step(self, to: int) -> None:
        if usable := sum(each.isEnabled() for each in self._shown):
            self._list.setCurrentIndex(self._list.model().index(to % usable, 0))

    def _pressed(self, event: QKeyEvent) -> bool:
        key = key_name(event)
        if key in ("↑", "↓"):
            self._step(self._list.currentIndex().row() + (1 if key == "↓" else -1))
        elif key == "Enter":
            self._run()
        return key in ("↑", "↓", "Enter")

    def _run(self) -> None:
        place = self._list.currentIndex().row()
        if place >= 0 and self._shown[place].isEnabled():
            self.accept()
            # Once the dialog has gone, and the window has its focus back.
            QTimer.singleShot(0, self._window, self._shown[place].trigger)
