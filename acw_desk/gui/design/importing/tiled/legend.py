"""The list of a map's tiles, objects and layers, with what each is taken for."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.tiled.files import companion
from acw_desk.exchange.imports.tiled.legend import LegendEntry, Sort
from acw_desk.exchange.imports.tiled.reading import TiledMap
from acw_desk.exchange.imports.tiled.tilesets import TiledTile
from acw_desk.gui.common.theme import colours
from acw_desk.gui.common.widgets import set_columns, tip

_KEY = Qt.ItemDataRole.UserRole
_CENTRE = Qt.AlignmentFlag.AlignCenter
Pictures = dict[str, QImage]
"""By the tile's key."""
SIDE = 32
_FORMATS = (b"png", b"jpeg", b"jpg", b"bmp", b"gif", b"webp")
"""Not SVG, which may name other files in its turn."""


def _place(tile: TiledTile, sheet: QImage) -> QRect:
    """The part of its tileset's picture that a tile takes."""
    own, tileset = tile.record, tile.tileset.record
    if own.image:
        return QRect(own.x, own.y, own.width or sheet.width(), own.height or sheet.height())
    across, down = tileset.tilewidth + tileset.spacing, tileset.tileheight + tileset.spacing
    row, column = divmod(tile.id, max(1, (sheet.width() - tileset.margin + tileset.spacing) // max(across, 1)))
    left, top = tileset.margin + column * across, tileset.margin + row * down
    return QRect(left, top, tileset.tilewidth, tileset.tileheight) if top < sheet.height() else QRect()


def _scaled(picture: QImage) -> QImage:
    """A picture at twice the size shown, for dense screens. Small pixel art stays crisp."""
    small = max(picture.width(), picture.height()) <= SIDE
    manner = Qt.TransformationMode.FastTransformation if small else Qt.TransformationMode.SmoothTransformation
    return picture.scaled(2 * SIDE, 2 * SIDE, Qt.AspectRatioMode.KeepAspectRatio, manner)


def tile_pictures(drawn: TiledMap, progress: Progress) -> Pictures:
    """The picture of each tile that has one. Only one sheet is held at a time."""
    placed = (each.tile for layer in drawn.layers for each, _ in layer.objects if each.tile)
    sheets: defaultdict[Path, list[TiledTile]] = defaultdict(list)
    for tile in {*drawn.tiles.values(), *placed}:
        if path := companion(tile.tileset.folder, tile.shown.record.image or tile.tileset.record.image):
            sheets[path].append(tile)
    pictures = {}
    for done, (path, tiles) in enumerate(sheets.items()):
        reader = QImageReader(str(path))
        sheet = reader.read() if reader.format().data() in _FORMATS else QImage()
        for tile in tiles:
            progress(done / len(sheets))
            if not (place := _place(tile.shown, sheet) & sheet.rect()).isEmpty():
                pictures[tile.key] = _scaled(sheet.copy(place))
    return pictures


def _taken(entry: LegendEntry) -> str:
    titles = [meaning.title if meaning else "not known" for meaning, _ in entry.taken.most_common()]
    return (
        titles[0] if len(set(titles)) == 1 else "tile by tile" if entry.sort == "Layers" else "various"
    ).capitalize()


class LegendList(QTreeWidget):
    """A row for each tile, object and layer, with its picture, its count and what it is taken for."""

    def __init__(self) -> None:
        super().__init__()
        self.pictures: Pictures = {}
        self._rows: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName("Tiles, objects and layers")
        set_columns(self, ["In the map", "Used", "Taken as"], wide=0, widths={1: 58, 2: 136})
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setIconSize(QSize(SIDE, SIDE))
        self.setIndentation(12)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.headerItem().setTextAlignment(1, _CENTRE)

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
