"""A second window, for a TV or a projector."""

from PySide6.QtCore import Qt

from acw_desk.gui.players_screen.screen import PlayersScreen
from acw_desk.gui.window import Window

_open: dict[Window, PlayersScreen] = {}
"""They have no parent to keep them, since a child window would be minimised with the umpire's."""


def open_screen(window: Window) -> None:
    if window not in _open:
        _open[window] = PlayersScreen(window)
        _open[window].closed.connect(lambda: _open.pop(window, None))
    screen = _open[window]
    screen.setWindowState(screen.windowState() & ~Qt.WindowState.WindowMinimized)
    screen.show()
    screen.raise_()
    screen.activateWindow()
