"""A tree of commands to tick."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from acw_desk.model.base import Side
from acw_desk.model.forces import Forces


def tick(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


def is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) == Qt.CheckState.Checked


def command_items(top: QTreeWidget | QTreeWidgetItem, forces: Forces, side: Side) -> dict[str, QTreeWidgetItem]:
    """Add a side's commands, unticked, and give them by id."""
    items: dict[str, QTreeWidgetItem] = {}
    for _, command in forces.tree(side):
        item = items[command.id] = QTreeWidgetItem(items[command.parent] if command.parent else top, [command.name])
        item.setCheckState(0, tick(False))
        item.setExpanded(True)
    return items
