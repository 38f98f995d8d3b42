"""Our cells against Tiled's own pictures of them."""

import math
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from PySide6.QtGui import QColor, QImage

from acw_desk.exchange.imports.job import unwatched
from acw_desk.exchange.imports.tiled.reading import read_map
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.terrain import ground_of
from tests.support.tiled import brought, layer, letters, tmx

SAMPLES = Path(__file__).parents[4] / "shared/samples/tiled/bevy_ecs_tiled/assets/maps/hexagonal"
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
ROOT_3 = math.sqrt(3)
ROWS = "v.f .w. fgv 1.2"
# Where tmxrasterizer 1.8 draws the middle of the north-west tile of ROWS, and of the south-east one, in the map's
# pixels. The tiles are 40 by 30 with sides of 10, which is far from regular.
DRAWN = [
    ("y", "odd", None, (20, 15), (120, 75)),
    ("y", "even", None, (40, 15), (100, 75)),
    ("x", "odd", None, (20, 15), (70, 105)),
    ("x", "even", None, (20, 30), (70, 120)),
    ("y", "odd", (-3, -5), (-80, -85), (-20, -25)),
    ("y", "even", (-3, -5), (-100, -85), (0, -25)),
    ("x", "odd", (-3, -5), (-55, -120), (-5, -30)),
    ("x", "even", (-3, -5), (-55, -135), (-5, -45)),
]


def hexes(folder, axis, index, at, more="", **rest):
    shape = {"tilewidth": 40, "tileheight": 30, "hexsidelength": 10, "staggeraxis": axis, "staggerindex": index}
    body = layer(ROWS, at=at) + more
    return tmx(folder, body, orientation="hexagonal", width=3, infinite=int(bool(at)), **shape, **rest)


def rendered(path):
    picture = path.with_suffix(".png")
    subprocess.run(["tmxrasterizer", "--no-smoothing", path, picture], check=True, capture_output=True, timeout=60)
    return pixels(QImage(str(picture)))


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)


@pytest.mark.parametrize(("axis", "index", "at", "first", "last"), DRAWN)
def test_tiles_and_objects_lie_in_the_cells_where_tiled_draws_them(tmp_path, axis, index, at, first, last):
    points = "".join(f'<object name="P" x="{x}" y="{y}"><point/></object>' for x, y in (first, last))
    scenario = brought(hexes(tmp_path, axis, index, at, f"<objectgroup>{points}</objectgroup>")).scenario
    lattice = Lattice(scenario.grid, scenario.table)
    assert letters(scenario, 3, 4) == "t.w .l. w.t 1.2"
    extent = (7, 13 / ROOT_3) if axis == "y" else (10 / ROOT_3, 9)
    assert (scenario.table.width, scenario.table.depth) == pytest.approx(extent)
    labels = [each.geometry.coordinates for each in scenario.features if each.kind == "label"]
    assert labels == [pytest.approx(lattice.centre(cell), abs=1e-4) for cell in (Cell(0, 3), Cell(2, 0))]
    (lake,) = (each.shape for each in ground_of(scenario).placed if each.feature.kind == "lake")
    assert lake.symmetric_difference(lattice.outline(Cell(1, 2))).area < 1e-3


@needs_tiled
@pytest.mark.parametrize(("axis", "index", "at", "first", "last"), DRAWN)
def test_those_are_the_places_where_tiled_draws_them(tmp_path, axis, index, at, first, last):
    """Each tile is a red dot, and a blue tile object is put on each of the two places."""
    for name in ("red", "blue"):
        dot = QImage(40, 30, QImage.Format.Format_ARGB32)
        dot.fill(0)
        dot.setPixelColor(20, 15, QColor(name))
        dot.save(str(tmp_path / f"{name}.png"))
    tiles = "".join(
        f'<tile id="{n}"><image source="{"blue" if n == 8 else "red"}.png"/></tile>' for n in range(9)
    )  # fmt: skip
    tileset = f'<tileset firstgid="1" name="dots" tilewidth="40" tileheight="30" columns="0">{tiles}</tileset>'
    marks = "".join(f'<object gid="9" x="{x - 20}" y="{y + 15}" width="40" height="30"/>' for x, y in (first, last))
    bare = rendered(hexes(tmp_path, axis, index, at, tileset=tileset))
    marked = rendered(hexes(tmp_path, axis, index, at, f"<objectgroup>{marks}</objectgroup>", tileset=tileset))
    red, blue = np.argwhere(bare[..., 0] > 0).tolist(), np.argwhere(marked[..., 2] > 0).tolist()
    assert len(red) == 8
    assert blue == [min(red), max(red)]


def _art(tile):
    own, tileset = tile.record, tile.tileset.record
    sheet = pixels(QImage(str(tile.tileset.folder / (own.image or tileset.image))))
    if own.image:
        return sheet
    row, column = divmod(tile.id, sheet.shape[1] // tileset.tilewidth)
    return sheet[row * tileset.tileheight :, column * tileset.tilewidth :][: tileset.tileheight, : tileset.tilewidth]


@needs_tiled
@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.tmx")), ids=lambda path: path.stem)
def test_a_sample_matches_tileds_rendering_cell_for_cell(tmp_path, sample):
    """Each tile becomes a hill of its own height, so the level at a centre says which picture should be there."""
    tree, path = ElementTree.parse(sample), tmp_path / "map.tmx"
    root = tree.getroot()
    for each in root.findall("imagelayer") + root.findall("objectgroup"):
        root.remove(each)
    root.find("tileset").set("source", str(sample.parent / root.find("tileset").get("source")))
    tree.write(path)
    whole, drawn = rendered(path), read_map(path, unwatched)
    art = {gid: _art(tile.shown) for gid, tile in drawn.tiles.items()}
    mapping = {str(gid): f"hill{gid}" for gid in art}
    everything = brought(path, mapping=mapping).scenario
    box, (west, south, east, north) = (
        (0, 0, *whole.shape[1::-1]),
        (0, 0, everything.table.width, everything.table.depth),
    )
    if "infinite" in sample.name:
        # Tiled's picture is padded to whole chunks, so the two are lined up by the bounds of what is painted.
        ys, xs = np.nonzero(whole[..., 3])
        box = (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)
        west, south, east, north = shapely.total_bounds([each.shape for each in ground_of(everything).placed])
    cells = [Cell(column, row) for column in range(drawn.span.columns) for row in range(drawn.span.rows)]
    wrong, painted = [], 0
    for shown in root.findall("layer"):
        for each in root.findall("layer"):
            each.set("visible", str(int(each is shown)))
        tree.write(path)
        picture = rendered(path)
        ground = ground_of(brought(path, mapping=mapping).scenario)
        for cell in cells:
            x, y = ground.lattice.centre(cell)
            left = round(box[0] + (x - west) / (east - west) * (box[2] - box[0]))
            top = round(box[3] - (y - south) / (north - south) * (box[3] - box[1]))
            seen = picture[top - 3 : top + 3, left - 3 : left + 3]
            gid = max((each.level for each in ground.features_at((x, y))), default=0)
            down, across = (side // 2 for side in art[gid].shape[:2]) if gid else (0, 0)
            wanted = art[gid][down - 3 : down + 3, across - 3 : across + 3] if gid else np.zeros_like(seen)
            solid = wanted[..., 3] == 255
            painted += bool(gid)
            if (seen[..., 3] != wanted[..., 3]).any() or (seen[solid] != wanted[solid]).any():
                wrong.append((*cell, gid))
    assert wrong == []
    assert painted == sum(len(each.cells) for each in drawn.layers) > 0
