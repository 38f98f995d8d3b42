"""A workspace: a centre, with docks whose layout is its own."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from acw_desk.engine.situation import Situation
from acw_desk.gui.canvas.view import MapView
from acw_desk.gui.tools.measuring import RoadTool, RulerTool
from acw_desk.gui.tools.picking import PickTool
from acw_desk.gui.tools.readout import Readout
from acw_desk.gui.tools.tool import Pointer, Tool

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Workspace(QMainWindow):
    name = ""

    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.docks: list[QDockWidget] = []

    def dock(self, title: str, content: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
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
        self.tools: dict[str, Tool] = {
            "pick": PickTool(self.picked),
            "ruler": RulerTool(lambda: self.view.map.ground, readout),
            "road": RoadTool(lambda: self.view.map.ground, readout),
        }
        self.view.use(self.tools["pick"])

    def picked(self, pointer: Pointer) -> None:
        """The map has been clicked with the pick tool."""

    def use_tool(self, name: str) -> None:
        self.view.use(self.tools[name])
