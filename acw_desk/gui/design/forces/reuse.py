"""Choosing commands from another scenario, to copy into this one."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from acw_desk.editing.armies import with_army
from acw_desk.gui.common.dialogs import choose_file
from acw_desk.gui.common.widgets import column, label, named, show_text
from acw_desk.gui.design.forces.ticks import command_items, is_ticked, tick
from acw_desk.gui.files.editor import Editor
from acw_desk.model.base import SIDES, BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.rules import declaration_of
from acw_desk.storage.files import GAME_SUFFIX, SCENARIO_SUFFIX, bundled, open_file


class ReuseDialog(QDialog):
    def __init__(self, editor: Editor, owner: QWidget) -> None:
        super().__init__(owner)
        self.setWindowTitle("Reuse an army")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(460, 520)
        self._editor = editor
        self._armies: list[Scenario] = []
        self._items: dict[str, QTreeWidgetItem] = {}
        self._source = named(QComboBox(), "From")
        self._source.setMinimumContentsLength(20)
        self._source.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._ticks = named(QTreeWidget(), "Commands to reuse")
        self._ticks.setHeaderHidden(True)
        self._fault = label(role="fault")
        browse = QPushButton("Another file…", autoDefault=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._take = buttons.addButton("Add to this scenario", QDialogButtonBox.ButtonRole.AcceptRole)

        top = QHBoxLayout()
        top.addWidget(self._source, 1)
        top.addWidget(browse)
        layout = column(self, 12, 8)
        layout.addLayout(top)
        layout.addWidget(self._fault)
        layout.addWidget(self._ticks, 1)
        layout.addWidget(
            label("Tick a side or some commands. They come with their units and cards, off the map.", "muted")
        )
        layout.addWidget(buttons)

        browse.clicked.connect(self._browse)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._copy)
        self._source.currentIndexChanged.connect(self._show)
        self._ticks.itemChanged.connect(self._ticked)
        for path in bundled().values():
            self._load(path)
        own = editor.scenario
        fits = [(each.rules == own.rules, each.title != own.title) for each in self._armies]
        self._source.setCurrentIndex(fits.index(max(fits)))

    def _browse(self) -> None:
        pattern = f"Scenarios and games (*{SCENARIO_SUFFIX} *{GAME_SUFFIX});;All files (*)"
        choose_file(self, "Reuse an army from", pattern, self._load)

    def _load(self, path: Path) -> None:
        try:
            scenario = open_file(path).scenario
        except BadInput as fault:
            show_text(self._fault, str(fault))
            return
        self._armies.append(scenario)
        self._source.addItem(scenario.title)
        self._source.setCurrentIndex(len(self._armies) - 1)

    def _show(self, place: int) -> None:
        self._items = {}
        with QSignalBlocker(self._ticks):
            self._ticks.clear()
            for side in SIDES:
                top = QTreeWidgetItem(self._ticks, [side.capitalize()])
                top.setCheckState(0, tick(False))
                top.setExpanded(True)
                self._items |= command_items(top, self._armies[place].forces, side)
        show_text(self._fault, "" if self._items else "That scenario has no forces.")
        self._take.setEnabled(False)

    def _ticked(self, item: QTreeWidgetItem) -> None:
        """Those under it follow, and may then be unticked one by one."""
        for child in map(item.child, range(item.childCount())):
            if child:
                child.setCheckState(0, item.checkState(0))
        self._take.setEnabled(any(map(is_ticked, self._items.values())))

    def _copy(self) -> None:
        army, declared = self._armies[self._source.currentIndex()], self._editor.rules.declared
        made_for = declaration_of(army.rules)
        chosen = [command for command, item in self._items.items() if is_ticked(item)]
        self._editor.edit(
            "Reuse an army", lambda scenario: with_army(scenario, army.forces, chosen, declared, made_for)
        )
