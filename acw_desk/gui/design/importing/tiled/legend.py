"""The list of a map's tiles, objects and layers, with what each is taken for."""

from collections.abc import Collection, Mapping
from typing import get_args

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QBrush, QColor, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from acw_desk.exchange.imports.tiled.legend import LegendEntry, Sort
from acw_desk.gui.common.theme import colours
from acw_desk.gui.common.widgets import tip
from acw_desk.gui.design.importing.tiled.pictures import SIDE, Pictures

_KEY = Qt.ItemDataRole.UserRole
_CENTRE = Qt.AlignmentFlag.AlignCenter


def _taken(entry: LegendEntry) -> str:
    titles = [meaning.title if meaning else "not known" for meaning, _ in entry.taken.most_common()]
    return (
        titles[0] if len(set(titles)) == 1 else "tile by tile" if entry.sort == "Layers" else "various"
    ).capitalize()


class LegendList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pictures: Pictures = {}
        self._rows: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName("Tiles, objects and layers")
        self.setHeaderLabels(["In the map", "Used", "Taken as"])
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setIconSize(QSize(SIDE, SIDE))
        self.setIndentation(12)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.headerItem().setTextAlignment(1, _CENTRE)
        self.setColumnWidth(1, 58)
        self.setColumnWidth(2, 136)

    @property
    def selected(self) -> list[str]:
        return [item.data(0, _KEY) for item in self.selectedItems()]

    def show_entries(self, entries: Mapping[str, LegendEntry], chosen: Collection[str]) -> None:
        """Show the legend. The rows stay where they are, selected or not, unless there are others to list."""
        if entries.keys() != self._rows.keys():
            self._fill(entries)
        for key, entry in entries.items():
            row, face = self._rows[key], self.font()
            face.setBold(key in chosen)
            row.setText(1, f"{entry.uses:,}")
            row.setText(2, _taken(entry))
            row.setFont(2, face)
            row.setForeground(2, QBrush() if any(entry.taken) else QColor(colours().muted))

    def _fill(self, entries: Mapping[str, LegendEntry]) -> None:
        self.clear()
        self._rows, bold = {}, self.font()
        bold.setBold(True)
        ordered = sorted(entries.items(), key=lambda pair: -pair[1].uses)
        for sort in get_args(Sort):
            if alike := [(key, entry) for key, entry in ordered if entry.sort == sort]:
                heading = QTreeWidgetItem(self, [sort])
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
                heading.setFont(0, bold)
                self._rows |= {key: self._row(heading, key, entry) for key, entry in alike}
        self.expandAll()

    def _row(self, heading: QTreeWidgetItem, key: str, entry: LegendEntry) -> QTreeWidgetItem:
        row = QTreeWidgetItem(heading, [entry.title])
        row.setData(0, _KEY, key)
        row.setToolTip(0, tip(entry.title))
        row.setTextAlignment(1, _CENTRE)
        if key in self.pictures:
            row.setIcon(0, QPixmap.fromImage(self.pictures[key]))
        return row
