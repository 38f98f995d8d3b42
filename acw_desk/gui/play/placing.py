"""Where the large windows of a game open."""

from PySide6.QtCore import QMargins, QRect, QSize
from PySide6.QtWidgets import QWidget

_FRAME = QMargins(8, 36, 8, 8)
"""A window's frame is not known until it is shown."""


def place_on_screen(window: QWidget, owner: QWidget, size: QSize) -> None:
    """Qt centres a dialog on its owner, which on a laptop puts a tall one's title bar off the top of the screen."""
    screen = owner.screen().availableGeometry()
    room = QRect(screen.topLeft(), screen.size().expandedTo(owner.window().size())).marginsRemoved(_FRAME)
    size = size.boundedTo(room.size())
    spare = (room.size() - size) / 2
    window.setGeometry(room.left() + spare.width(), room.top() + spare.height(), size.width(), size.height())
