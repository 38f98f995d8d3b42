"""Small widgets and helpers that the whole window shares. Users' text always stays plain text."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtUiTools import QUiLoader
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from acw_desk import paths
from acw_desk.gui.common.theme import icon
from acw_desk.gui.common.unfinished_typing import finish_typing

T = TypeVar("T", bound=QObject)
W = TypeVar("W", bound=QWidget)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    made = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    return made


def named(widget: W, name: str) -> W:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def check_box(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(checked)
    return box


def show_text(target: QLabel, text: str) -> None:
    """A label with nothing to say takes no room."""
    target.setText(text)
    target.setVisible(bool(text))


class SteadyLabel(QWidget):
    """Holds a label that changes often, so that its words neither widen the window nor have it laid out again."""

    def __init__(self, words: QLabel) -> None:
        super().__init__()
        self._words = words
        words.setParent(self)
        self.setFixedHeight(words.sizeHint().height())

    def say(self, text: str) -> None:
        """For a label that wraps, which may need another line."""
        if text != self._words.text():
            self._words.setText(text)
            self.setFixedHeight(self._words.heightForWidth(self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedHeight(max(self._words.heightForWidth(self.width()), self._words.minimumSizeHint().height()))
        self._words.resize(self.size())


def literal(text: str) -> str:
    """For buttons and menus, where & marks a shortcut."""
    return text.replace("&", "&&")


def tip(text: str) -> str:
    """For tooltips, which would take <b> for markup."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def column(owner: QWidget, margin: int = 0, spacing: int = 4) -> QVBoxLayout:
    layout = QVBoxLayout(owner)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    return layout


def scrolling(page: QWidget) -> QScrollArea:
    """So that a small screen can still reach all of it."""
    area = QScrollArea(widgetResizable=True)
    area.setWidget(page)
    area.setFocusProxy(page)
    page.setAutoFillBackground(False)
    return area


class _WheelPasser(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return False


def pass_on_wheel(box: QWidget) -> None:
    """The wheel scrolls the page or list that it is in, and must not change its value in passing."""
    box.installEventFilter(_WheelPasser(box))


def action(
    owner: QObject,
    text: str,
    do: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    picture: str = "",
) -> QAction:
    """A command for a menu, a tool bar or a key. What is being typed is entered before it runs."""

    def run() -> None:
        finish_typing()
        do()

    made = QAction(text, owner)
    # macOS would take an item that begins with About, Quit, Setup or the like for one of the application menu's.
    made.setMenuRole(QAction.MenuRole.NoRole)
    if isinstance(keys, str):
        made.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
    else:
        made.setShortcuts(keys)
    if picture:
        made.setIcon(icon(picture))
    if keys:
        made.setToolTip(f"{made.iconText()} ({made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})")
    made.triggered.connect(run)
    return made


def shortcut(window: QWidget, keys: str | QKeySequence.StandardKey, do: Callable[[], object]) -> None:
    """A command that has only a key."""
    window.addAction(action(window, "", do, keys))


class DesignedPage(QWidget):
    """Filled by a Qt Designer form from ui/."""

    def __init__(self, form: str) -> None:
        super().__init__()
        column(self).addWidget(QUiLoader().load(paths.UI / f"{form}.ui", self))

    def part(self, kind: type[T], name: str) -> T:
        found = self.findChild(kind, name)
        assert found is not None, name
        return found


def beside(*widgets: QWidget) -> QWidget:
    holder = QWidget()
    layout = QHBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        layout.addWidget(widget)
    return holder


def button(text: str, do: Callable[[], object]) -> QPushButton:
    made = QPushButton(literal(text))
    made.clicked.connect(lambda: do())
    return made


def bring_forward(window: QWidget) -> None:
    """Show a window in front of the others, even if it was minimised."""
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()
