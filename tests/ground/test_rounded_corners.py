"""A line along a cell's edge grazes it, however the file has rounded the cell's corners."""

import pytest

from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.places import find_place
from acw_desk.ground.sight import look
from acw_desk.model.table import Grid, Table
from acw_desk.storage.files import bundled, open_file
from tests.render.samples import feature, ground


@pytest.mark.clause("S3")
@pytest.mark.parametrize("places", [2, 3, 5])
@pytest.mark.parametrize("size", [0.5, 1.3, 3.937, 12, 101.6])
@pytest.mark.parametrize("top", ["pointy", "flat"])
@pytest.mark.parametrize("kind", ["woods", "contour"])
def test_a_line_along_any_edge_of_one_hex_is_clear_and_one_through_it_is_not(kind, top, size, places):
    grid = {"kind": "hex", "size": size, "top": top, "origin": (0.3465, 0.1523)}
    lattice, cell = Lattice(Grid(**grid), Table(width=9 * size, depth=9 * size)), Cell(4, 3)
    ring = [(round(x, places), round(y, places)) for x, y in lattice.corners(cell)]
    field = ground(feature(kind, [ring]), width=9 * size, depth=9 * size, grid=grid)
    around = [lattice.centre(each) for each in lattice.around(cell)]
    assert {look(field, around[side], around[side - 2]).verdict for side in range(6)} == {"clear"}
    assert {look(field, around[side], around[side - 3]).verdict for side in range(6)} == {"blocked"}


def test_first_battle_along_the_edge_of_a_wood():
    field = open_file(bundled()["first-battle"]).now.ground
    assert look(field, find_place(field, "E-3"), find_place(field, "F-5")).verdict == "clear"
