"""The Design workspace: the scenario's map, notes and forces, to study and measure."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QTextBrowser, QWidget

from acw_desk.engine.counters import Counter
from acw_desk.gui.docks.rows import RowList, force_rows
from acw_desk.gui.document import Document
from acw_desk.gui.pages import scenario_notes
from acw_desk.gui.tools.picking import PickTool
from acw_desk.gui.tools.tool import Pointer
from acw_desk.gui.widgets import column, named
from acw_desk.gui.workspace import LEFT, RIGHT, MapWorkspace


class DesignWorkspace(MapWorkspace):
    name = "Design"
    play_asked = Signal()

    def __init__(self, document: Document) -> None:
        now = document.designed
        super().__init__(now)
        self._rows = list(force_rows(document.rules, now))
        self._forces = RowList("This scenario has no forces.")
        self._forces.show_rows(self._rows)
        self._forces.unit_picked.connect(self._select)

        panel, notes = QWidget(), named(QTextBrowser(), "Scenario notes")
        notes.setHtml(scenario_notes(now))
        self._play = QPushButton("Play this scenario", autoDefault=True)
        self._play.setProperty("role", "primary")
        self._play.clicked.connect(self.play_asked)
        layout = column(panel, 8, 8)
        layout.addWidget(notes, 1)
        layout.addWidget(self._play)
        self._selected: str | None = None
        self.pick_with(PickTool(self._picked))
        self.dock("Forces", self._forces, LEFT)
        self.dock("Scenario", panel, RIGHT)

    def arrange(self) -> None:
        self.resizeDocks(self.docks, [290, 400], Qt.Orientation.Horizontal)

    def enter(self) -> None:
        self._play.setFocus()

    def _select(self, unit: str | None) -> None:
        chosen = [unit] if unit else []
        self._forces.show_rows(self._rows, chosen)
        self.view.map.highlight((), chosen)
        self._selected = unit
        self.shade()
        if counter := self.picked_counter():
            self.view.reveal(counter.centre)

    def picked_counter(self) -> Counter | None:
        return self.view.map.counters.get(self._selected or "")

    def _picked(self, pointer: Pointer) -> None:
        self._select(self.view.map.unit_at(pointer.at))
