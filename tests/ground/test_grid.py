import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acw_desk.ground.grid import Cell
from acw_desk.ground.labels import cell_named, label_of
from acw_desk.ground.places import find_place
from acw_desk.ground.shapes import bearing, offset
from acw_desk.ground.sight import look
from acw_desk.model.base import BadInput
from tests.support.maps import box, ground, line

SHAPES = [
    {"kind": "square"},
    *({"kind": "hex", "top": top, "shifted": shifted} for top in ("pointy", "flat") for shifted in ("even", "odd")),
]
SCHEMES = {
    "style": ("letters", "digits"),
    "letters_on": ("rows", "columns"),
    "rows_from": ("south", "north"),
    "columns_from": ("west", "east"),
    "after_z": ("AA-AB", "AA-BB"),
}
HEXES = {"kind": "hex", "size": 10, "origin": [5, 5]}


@pytest.mark.clause("G1")
def test_facing_is_clockwise_from_north():
    assert [bearing((0, 0), end) for end in ((0, 1), (1, 0), (0, -1), (-1, 0))] == [0, 90, 180, 270]
    assert offset((5, 5), 90, ahead=2, right=1) == pytest.approx((7, 4))


@pytest.mark.clause("G2")
@pytest.mark.parametrize(("grid", "cell"), [(None, None), (HEXES, "C-2"), ({"kind": "square", "size": 4}, "F-4")])
def test_a_grid_names_places_and_leaves_the_terrain_alone(grid, cell):
    field = ground(box("woods", 20, 0, 21, 40), grid=grid)
    assert field.label_at((15, 22)) == cell
    assert look(field, (15, 22), (25, 22)).blocker.distance == pytest.approx(5, abs=1e-3)


@pytest.mark.clause("G3")
def test_the_default_hex_layout():
    field = ground(grid=HEXES)
    assert find_place(field, "A-1") == (5, 5)
    assert find_place(field, "B-1") == pytest.approx((10, 5 + 5 * math.sqrt(3)))
    assert field.label_at((1, 13.6)) is None
    assert field.label_at((59.9, 13.6)) == "B-6"


@pytest.mark.clause("G4")
@pytest.mark.parametrize(
    ("labels", "name"),
    [
        ({}, "C-28"),
        ({"letters_on": "columns"}, "AB-3"),
        ({"letters_on": "columns", "after_z": "AA-BB"}, "BB-3"),
        ({"rows_from": "north"}, "R-28"),
        ({"columns_from": "east"}, "C-3"),
        ({"style": "digits"}, "2803"),
    ],
)
def test_label_schemes(labels, name):
    assert ground(grid={"kind": "square", "size": 2, "labels": labels}).label_at((55, 5)) == name


@pytest.mark.clause("G3", "G4")
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.pitfall("hex names")
def test_labels_round_trip_in_every_scheme(shape):
    for choices in itertools.product(*SCHEMES.values()):
        grid = {**shape, "size": 1, "labels": dict(zip(SCHEMES, choices, strict=True))}
        field = ground(grid=grid, table={"width": 60, "depth": 60})
        for cell in itertools.starmap(Cell, itertools.product((0, 25, 26, 53), (1, 26, 27, 52))):
            label = label_of(field.lattice, cell)
            assert cell_named(field.lattice, label) == cell
            assert field.label_at(find_place(field, label)) == label


@pytest.mark.clause("G4")
def test_a_label_however_it_is_typed():
    field = ground(grid=HEXES)
    assert {find_place(field, text) for text in ("D5", "d-5", "D 5")} == {field.lattice.centre(Cell(4, 3))}


@pytest.mark.clause("G5")
@pytest.mark.parametrize(("diagonal", "cells"), [(1, 5), (1.5, 6.5), (2, 8)])
def test_diagonals(diagonal, cells):
    lattice = ground(grid={"kind": "square", "size": 4, "diagonal": diagonal}).lattice
    assert lattice.distance(Cell(1, 1), Cell(6, 4)) == cells


@pytest.mark.clause("G5")
@pytest.mark.parametrize("shape", SHAPES[1:])
def test_hexes_lie_in_rings(shape):
    lattice = ground(grid={**shape, "size": 2}).lattice
    for middle in (Cell(8, 8), Cell(9, 9)):
        distances = [lattice.distance(middle, cell) for cell in lattice.cells()]
        assert [distances.count(ring) for ring in range(4)] == [1, 6, 12, 18]


@pytest.mark.clause("G5")
@settings(deadline=None, derandomize=True)
@given(st.sampled_from(SHAPES), st.integers(2, 8), st.integers(2, 8), st.floats(0, 360), st.floats(0, 1.49))
@pytest.mark.pitfall("range within a hex")
def test_any_point_in_a_cell_is_that_cell(shape, column, row, direction, distance):
    lattice, cell = ground(grid={**shape, "size": 3}).lattice, Cell(column, row)
    assert lattice.cell_at(offset(lattice.centre(cell), direction, distance)) == cell


def test_places_by_name():
    field = ground(box("woods", 0, 0, 4, 2, name="The Miller’s Wood"), line("road", (0, 9), (10, 9), name="Pike"))
    assert find_place(field, "miller's  wood") == (2, 1)
    assert find_place(field, "PIKE") == (5, 9)
    with pytest.raises(BadInput, match="Did you mean Pike"):
        find_place(field, "Pyke")
