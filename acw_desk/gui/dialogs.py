"""The few dialogs there are. They belong to their window, and call back instead of blocking."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMargins, QRect, QSize, Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Role = QMessageBox.ButtonRole
Buttons = Mapping[str, tuple[Role, Callable[[], object]]]
_FRAME = QMargins(8, 36, 8, 8)
"""A window's frame is not known until it is shown."""


def _afterwards(owner: QWidget, then: Callable[[], object], _checked: bool = False) -> None:
    """Once the dialog has gone. Work that shows progress would otherwise delete it while it is still closing."""
    QTimer.singleShot(0, owner, then)


def ask(owner: QWidget, text: str, detail: str, choices: Buttons) -> None:
    """Cancel is added. The default is the first choice that destroys nothing, or else Cancel."""
    box = QMessageBox(QMessageBox.Icon.Warning, "ACW Desk", f"{text}\n\n{detail}".strip(), parent=owner)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = {box.addButton(name, role): then for name, (role, then) in choices.items()}
    way_out = box.addButton(QMessageBox.StandardButton.Cancel if choices else QMessageBox.StandardButton.Ok)
    box.setDefaultButton(next((each for each in buttons if box.buttonRole(each) != Role.DestructiveRole), way_out))
    for button, then in buttons.items():
        button.clicked.connect(partial(_afterwards, owner, then))
    box.open()


def tell(owner: QWidget, text: str) -> None:
    ask(owner, text, "", {})


def place_on_screen(window: QWidget, owner: QWidget, size: QSize) -> None:
    """Qt centres a dialog on its owner, which on a laptop puts a tall one's title bar off the top of the screen."""
    screen = owner.screen().availableGeometry()
    room = QRect(screen.topLeft(), screen.size().expandedTo(owner.window().size())).marginsRemoved(_FRAME)
    size = size.boundedTo(room.size())
    spare = (room.size() - size) / 2
    window.setGeometry(room.left() + spare.width(), room.top() + spare.height(), size.width(), size.height())


def file_name(title: str) -> str:
    """A title as a name that every system allows."""
    return " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split()).strip(". ")[:80] or "Untitled"


def choose_file(owner: QWidget, title: str, start: Path, pattern: str, then: Callable[[Path], object]) -> None:
    """Given a folder, it opens a file. Given a file's path, it saves under that suffix."""
    saving = not start.is_dir()
    dialog = QFileDialog(owner, title, str(start.parent if saving else start), pattern)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix)
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: _afterwards(owner, partial(then, Path(dialog.selectedFiles()[0]))))
    dialog.open()
