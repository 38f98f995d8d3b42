"""A tree of commands to tick."""

from collections.abc import Collection

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from acw_desk.model.base import SIDES, Side
from acw_desk.model.forces import Command, Forces


class CommandTicks(QTreeWidget):
    """The commands of one side, or of both under their sides' names, each with a box."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setIndentation(13)
        self.setAccessibleName(name)
        self.by_id: dict[str, QTreeWidgetItem] = {}
        self._listed: object = None

    def list_side(self, forces: Forces, side: Side | None) -> None:
        """List a side's commands, or none. If they have not changed the items stay, since one may be reporting."""
        commands = [command for _, command in forces.tree(side)] if side else []
        if commands != self._listed:
            self._listed, self.by_id = commands, {}
            self.clear()
            self._add(self, commands)

    def list_both(self, forces: Forces) -> None:
        """List every command, unticked."""
        self._listed, self.by_id = None, {}
        self.clear()
        for side in SIDES:
            self._add(self._item(self, side.capitalize()), [command for _, command in forces.tree(side)])

    def _add(self, top: QTreeWidget | QTreeWidgetItem, commands: list[Command]) -> None:
        for command in commands:
            self.by_id[command.id] = self._item(self.by_id[command.parent] if command.parent else top, command.name)

    def _item(self, above: QTreeWidget | QTreeWidgetItem, text: str) -> QTreeWidgetItem:
        with QSignalBlocker(self):
            item = QTreeWidgetItem(above, [text])
            item.setCheckState(0, Qt.CheckState.Unchecked)
        item.setExpanded(True)
        return item

    def ticked(self) -> tuple[str, ...]:
        return tuple(key for key, item in self.by_id.items() if item.checkState(0) == Qt.CheckState.Checked)

    def tick(self, commands: Collection[str]) -> None:
        """Tick just these, without signalling a change."""
        with QSignalBlocker(self):
            for key, item in self.by_id.items():
                item.setCheckState(0, Qt.CheckState.Checked if key in commands else Qt.CheckState.Unchecked)
