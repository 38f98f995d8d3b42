"""A workspace: a centre, with docks whose layout is its own."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from acw_desk.engine.state.counters import Counter
from acw_desk.engine.state.situation import Situation
from acw_desk.gui.canvas.view import MapView
from acw_desk.gui.tools.measuring import RoadTool, RulerTool
from acw_desk.gui.tools.readout import Readout
from acw_desk.gui.tools.sight import SightTool
from acw_desk.gui.tools.tool import Tool

if TYPE_CHECKING:
    from acw_desk.engine.game import Game

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Workspace(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.docks: list[QDockWidget] = []
        self.edit_actions: list[QAction] = []
        self.tool_actions: list[QAction] = []

    @property
    def steps(self) -> tuple[str | None, str | None]:
        """What Undo would take back, and what Redo would do again."""
        return None, None

    @property
    def picked_unit(self) -> str | None:
        """The one whose actions are on offer."""
        return None

    @property
    def game_shown(self) -> "Game | None":
        """A game as the person at the window may see it."""
        return None

    def dock(self, title: str, content: QWidget, area: Qt.DockWidgetArea, key: str = "") -> QDockWidget:
        """`key` finds it in a saved layout, where its title may have been another."""
        dock = QDockWidget(title, self)
        dock.setObjectName(key or title)
        dock.setWidget(content)
        content.setAccessibleName(title)
        content.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.docks.append(dock)
        self.addDockWidget(area, dock)
        return dock

    def arrange(self) -> None:
        """Give the docks their first sizes."""

    def enter(self) -> None:
        """It has come to the front."""


class MapWorkspace(Workspace):
    """One with the map in the middle."""

    def __init__(self, now: Situation) -> None:
        super().__init__()
        self.view = MapView(now)
        self.setCentralWidget(self.view)
        readout = Readout(self.view)
        self._sight = SightTool(self.view.map, self.shade)
        self._shades_units = False
        self.tools: dict[str, Tool] = {
            "ruler": RulerTool(lambda: self.view.map.ground, readout),
            "road": RoadTool(lambda: self.view.map.ground, readout),
            "sight": self._sight,
        }

    def pick_with(self, tool: Tool) -> None:
        self.tools["pick"] = tool
        self.view.use(tool)

    def use_tool(self, name: str) -> None:
        self.view.use(self.tools[name])

    def escape(self) -> None:
        if not self.view.tool.cancel():
            self.use_tool("pick")
        self.view.viewport().update()

    def picked_counter(self) -> Counter | None:
        """The unit in hand, where it is about to be."""
        return None

    def shade_for_units(self, on: bool) -> None:
        self._shades_units = on
        self.shade()

    def shade(self) -> None:
        counter = self.picked_counter() if self._shades_units else None
        self.view.map.shade_from(self._sight.eyes or (counter.eyes if counter else ()))
