"""Our cells against Tiled's own pictures of them."""

import math
import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage, QPainter

from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.terrain import ground_of
from tests.support.tiled import brought, layer, letters, size_of, tmx

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")
ROOT_3 = math.sqrt(3)
COLOURS = ("red", "green", "blue")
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


def coloured_tileset(folder, axis, width, height, side):
    """Three hexes that fill their tiles, in the order of COLOURS. They are painted by the letters g, f and v."""
    along, across = (width, height) if axis == "y" else (height, width)
    slope = (across - side) / 2
    right = [(along / 2, 0), (along, slope), (along, across - slope), (along / 2, across)]
    corners = [*right, (0, across - slope), (0, slope)]
    for colour in COLOURS:
        tile = QImage(width, height, QImage.Format.Format_ARGB32)
        tile.fill(0)
        with QPainter(tile) as painter:
            painter.setPen(QColor(colour))
            painter.setBrush(QColor(colour))
            painter.drawPolygon([QPointF(*(each if axis == "y" else each[::-1])) for each in corners])
        tile.save(str(folder / f"{colour}.png"))
    tiles = "".join(f'<tile id="{n}"><image source="{colour}.png"/></tile>' for n, colour in enumerate(COLOURS))
    return f'<tileset firstgid="1" name="hexes" tilewidth="{width}" tileheight="{height}" columns="0">{tiles}</tileset>'


@needs_tiled
@pytest.mark.parametrize(("axis", "index", "at"), [each[:3] for each in DRAWN])
@pytest.mark.parametrize(("width", "height", "side"), [(40, 30, 10), (32, 32, 16)])
def test_a_map_matches_tileds_rendering_cell_for_cell(tmp_path, axis, index, at, width, height, side):
    """Each tile becomes a hill of its own height, so the level at a centre says which colour should be there."""
    rows = "gf.vvgf v.gf.fg fvvg.gv .gfvf.g vf.ggvf gvf.vfg"
    shape = {"tilewidth": width, "tileheight": height, "hexsidelength": side, "staggeraxis": axis}
    shape |= {"staggerindex": index, "infinite": int(bool(at)), **size_of(rows)}
    tileset = coloured_tileset(tmp_path, axis, width, height, side)
    path = tmx(tmp_path, layer(rows, at=at), tileset, orientation="hexagonal", **shape)
    # Tiled pads an infinite map to whole chunks, so its picture is cut down to what is painted.
    picture = rendered(path)
    ys, xs = np.nonzero(picture[..., 3])
    picture = picture[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
    ground = ground_of(brought(path, mapping={str(gid): f"hill{gid}" for gid in (1, 2, 3)}).scenario)
    colours = [(0, 0, 0, 0), *(QColor(each).getRgb() for each in COLOURS)]
    centres = [ground.lattice.centre(Cell(column, row)) for column in range(7) for row in range(6)]
    down, across = picture.shape[0] / ground.table.depth, picture.shape[1] / ground.table.width
    seen = [colours.index(tuple(picture[-round(y * down), round(x * across)])) for x, y in centres]
    assert [ground.level_at(centre) for centre in centres] == seen
    assert sum(map(bool, seen)) == sum(map(str.isalpha, rows))
