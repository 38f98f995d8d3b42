"""Design's tools and commands, with their keys. The keys work while the map has the focus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from acw_desk.gui.common.keys import DELETE
from acw_desk.gui.common.widgets import action
from acw_desk.gui.design.commands import Commands

TOOLS = (
    ("pick", "Select", "S", "mouse-pointer-2"),
    ("vertices", "Edit vertices", "V", "spline"),
    ("names", "Move names", "N", "type"),
    ("knife", "Split", "K", "slice"),
    ("freehand", "Draw freehand", "D", "pencil"),
    ("clicks", "Draw click by click", "P", "pen-tool"),
    ("rectangle", "Rectangle", "R", "square"),
    ("ellipse", "Ellipse", "E", "circle"),
    ("brush", "Brush", "B", "brush"),
    ("hills", "Raise and lower", "H", "mountain"),
    ("cells", "Paint cells", "C", "hexagon"),
    ("fill", "Fill cells", "F", "paint-bucket"),
)
_WAYS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


def on_map(view: QWidget, text: str, do: Callable[[], object], keys: str, picture: str = "") -> QAction:
    made = action(view, text, do, keys, picture)
    made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    view.addAction(made)
    return made


def tool_actions(view: QWidget, use: Callable[[str], None]) -> dict[str, QAction]:
    actions = {name: on_map(view, text, partial(use, name), key, picture) for name, text, key, picture in TOOLS}
    for each in actions.values():
        each.setCheckable(True)
    return actions


def edit_actions(view: QWidget, commands: Commands) -> list[QAction]:
    for key, way in _WAYS.items():
        on_map(view, "Nudge", partial(commands.nudge, way, 0.1), key)
        on_map(view, "Nudge an inch", partial(commands.nudge, way, 1), f"Shift+{key}")
    actions = [
        on_map(view, text, do, keys)
        for text, do, keys in (
            ("Cu&t", commands.cut, "Ctrl+X"),
            ("&Copy", commands.copy, "Ctrl+C"),
            ("&Paste", commands.paste, "Ctrl+V"),
            ("Dup&licate", commands.duplicate, "Ctrl+D"),
            ("&Delete", commands.delete, DELETE),
            ("Select &all", commands.select_all, "Ctrl+A"),
            ("&Join", commands.join, "J"),
            ("Turn l&eft 15°", partial(commands.turn, -15), "["),
            ("Turn r&ight 15°", partial(commands.turn, 15), "]"),
        )
    ]
    for each in actions:
        # By these names macOS knows Cut, Copy, Paste and Select all, and passes them on to its own file dialogs.
        each.setMenuRole(QAction.MenuRole.TextHeuristicRole)
    return actions
