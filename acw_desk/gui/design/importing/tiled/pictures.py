"""Each tile's own picture, cut from its tileset's."""

from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QImageReader

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.tiled.files import companion
from acw_desk.exchange.imports.tiled.reading import TiledMap
from acw_desk.exchange.imports.tiled.tilesets import TiledTile

Pictures = dict[str, QImage]
"""By the tile's key."""
SIDE = 32
_FORMATS = (b"png", b"jpeg", b"jpg", b"bmp", b"gif", b"webp")
"""Not SVG, which may name other files in its turn."""


def _place(tile: TiledTile, sheet: QImage) -> QRect:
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
