"""Which hex tiles go where, level by level."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import shapely
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.grid import Lattice
from acw_desk.ground.labels import label_of
from acw_desk.ground.shapes import parts
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import counted, listed
from acw_desk.model.table import Table
from acw_desk.render.sheets.flow import Strip
from acw_desk.render.sheets.maps.legend import in_rows
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.sheets.tables import CellText, TableRow, Tabulator
from acw_desk.render.space import path_of, pen, smoothly, table_rect
from acw_desk.render.style import Style
from acw_desk.render.text import Face, width_of, write, write_centred

_SLIVER = 0.03
"""Less of a tile than this is not worth a cut."""
_MOST_TILES = 5000
_MOST_LISTED = 60
_TALLEST_PLAN = 385
_CAPTION = 30
_TITLE = Face(18, bold=True)


class HexTile(NamedTuple):
    """One hex of modular terrain."""

    label: str
    shape: BaseGeometry
    """As much of it as is on the table."""


class TileLayer(NamedTuple):
    """The tiles that make one level of the table."""

    title: str
    ground: BaseGeometry
    whole: list[HexTile]
    cut: list[HexTile]
    """By a slope, or by the table's edge."""
    copies: int = 1
    """Where contours skip a level, the same tiles are stacked."""


def hex_strips(ground: Ground, typesetter: Typesetter) -> list[Strip]:
    lattice = ground.lattice
    if lattice is None or lattice.grid.kind != "hex":
        return []
    size = lattice.grid.size
    name = "Geo-Hex" if abs(size - 12) < 0.1 else "Hexon" if abs(size - 3.95) < 0.1 else "Hex"
    heading = typesetter.heading(f"{name} tiles, level by level")
    if ground.bounds.area / lattice.grid.cell_area > _MOST_TILES:
        return [*heading, *typesetter.paragraph("These hexes are too many to lay as tiles. Use a printed mat.")]
    tiles = _tiles(ground, lattice)
    layers = list(_layers(ground, lattice, tiles))
    pitch = typesetter.width / 2
    plans = [_plan(layer, tiles, ground.table, pitch - 20, typesetter.style) for layer in layers]
    words = (
        "Lay each level on the one before, with north at the top. Dark tiles are whole. Pale ones are cut, by a slope "
        "or by the table's edge; on a hill they have a heavy outline, and the tint shows the part that stands."
    )
    return [*heading, *typesetter.paragraph(words), *in_rows(plans, 2, pitch), Strip(8), *_counts(layers, typesetter)]


def _tiles(ground: Ground, lattice: Lattice) -> list[HexTile]:
    every = (
        HexTile(label_of(lattice, cell) or "", lattice.outline(cell).intersection(ground.bounds))
        for cell in lattice.cells()
    )
    return [tile for tile in every if tile.shape.area > min(lattice.grid.cell_area, ground.bounds.area) * _SLIVER]


def _layers(ground: Ground, lattice: Lattice, tiles: list[HexTile]) -> Iterator[TileLayer]:
    full = lattice.grid.cell_area * (1 - _SLIVER)
    whole = [tile for tile in tiles if tile.shape.area >= full]
    yield TileLayer("Base", ground.bounds, whole, [tile for tile in tiles if tile.shape.area < full])
    below = 0
    for level, region in ground.heights.items():
        high = region.shape.intersection(ground.bounds)
        if not high.area:
            return
        # However small a hill is, it needs a tile.
        summits = shapely.multipoints([part.point_on_surface() for part in parts(high)])
        whole, cut = [], []
        for tile in tiles:
            standing = tile.shape.intersection(high).area
            if standing >= full:
                whole.append(tile)
            elif standing > lattice.grid.cell_area * _SLIVER or tile.shape.intersects(summits):
                cut.append(tile)
        title = f"Level {level}" if level == below + 1 else f"Levels {below + 1} to {level}"
        yield TileLayer(title, high, whole, cut, level - below)
        below = level


def _plan(layer: TileLayer, tiles: list[HexTile], table: Table, width: float, style: Style) -> Strip:
    scale = min(width / table.width, _TALLEST_PLAN / table.depth)
    paint = partial(_paint_plan, layer=layer, tiles=tiles, table=table, scale=scale, style=style)
    return Strip(_CAPTION + table.depth * scale + 10, paint, layer.title)


def _paint_plan(
    painter: QPainter, layer: TileLayer, tiles: list[HexTile], table: Table, scale: float, style: Style
) -> None:
    write(painter, QPointF(0, _CAPTION - 8), layer.title, _TITLE, style.ink)
    tally = f"{len(layer.whole)} whole, {len(layer.cut)} cut{' in each' if layer.copies > 1 else ''}"
    write(painter, QPointF(width_of(layer.title, _TITLE) + 10, _CAPTION - 8), tally, Face(16), style.faint)
    painter.translate(0, _CAPTION + table.depth * scale)
    sloping = layer.ground.area < table.width * table.depth
    with smoothly(painter):
        painter.scale(scale, scale)
        painter.fillPath(path_of(layer.ground), style.pick("#efdfb8", "#ececec"))
        for tile in layer.whole:
            painter.fillPath(path_of(tile.shape), style.pick("#cfb176", "#c8c8c8"))
        for tile in tiles:
            painter.strokePath(path_of(tile.shape), pen(style.pick("#a89a7c", "#909090"), 0.6 / scale))
        if sloping:
            painter.strokePath(path_of(layer.ground), pen(style.pick("#9a6630", "#555555"), 1 / scale))
            for tile in layer.cut:
                painter.strokePath(path_of(tile.shape), pen(style.ink, 1.5 / scale))
        painter.setPen(pen(style.ink, 1.2 / scale))
        painter.drawRect(table_rect(table))
    face = Face(12, bold=True)
    for label, shape in (*layer.whole, *layer.cut):
        west, south, east, north = shape.bounds
        room = QRectF(west * scale, -north * scale, (east - west) * scale, (north - south) * scale)
        if room.width() > width_of(label, face) + 3 and room.height() > 1.6 * face.pixels:
            write_centred(painter, room.center(), label, face, style.ink)


def _counts(layers: list[TileLayer], typesetter: Typesetter) -> list[Strip]:
    rows = [
        TableRow([CellText(each.title, bold=True), *_tally(each.whole, each.copies), *_tally(each.cut, each.copies)])
        for each in layers
    ]
    whole = sum(len(each.whole) * each.copies for each in layers)
    cut = sum(len(each.cut) * each.copies for each in layers)
    rows.append(
        TableRow(
            [CellText("In all", bold=True), CellText(str(whole), bold=True), "", CellText(str(cut), bold=True), ""]
        )
    )
    columns = [("Level", 11), ("Whole", 8), ("Where", 35), ("Cut", 7), ("Where", 40)]
    return Tabulator(typesetter, columns).strips(rows)


def _tally(tiles: list[HexTile], copies: int) -> tuple[str, str]:
    labels = [tile.label for tile in tiles if tile.label]
    if nameless := len(tiles) - len(labels):
        labels.append(f"{counted(nameless, 'cell')} with no label")
    return str(len(tiles) * copies), listed(labels) if len(labels) <= _MOST_LISTED else "As on the plan"
