"""The viewshed says of every cell what `look` says of its centre."""

import numpy as np
import pytest

from acw_desk.ground.viewshed import Viewshed
from acw_desk.storage.files import locate, open_file
from tests.benchmarks.sight_agreement import agreement
from tests.support.maps import area, box, ground

HILL = box("contour", 10, 0, 20, 40, level=1)
WOOD = box("woods", 30, 0, 40, 40)
MIXED = (
    area("contour", (8, 6), (27, 4), (31, 22), (18, 33), (6, 24), level=1),
    box("contour", 14, 14, 22, 21, level=3),
    area("woods", (24, 9), (41, 7), (43, 19), (26, 17), holes=[((33, 10), (38, 10), (37, 15))]),
    box("town", 40, 26, 51, 33),
)


@pytest.fixture(scope="module")
def gettysburg():
    return open_file(locate("gettysburg-day2")).now.ground


def seen_spans(field, eye_x):
    """The stretches of the line y = 20.125 that are seen from a point on it."""
    row = Viewshed(field).visible_from([(eye_x, 20.125)])[79]
    return (np.flatnonzero(np.diff(row, prepend=False, append=False)) / 4).reshape(-1, 2).tolist()


def test_row_0_is_the_north_edge():
    seen = Viewshed(ground(box("woods", 0, 30, 10, 40))).visible_from([(30, 20)])
    assert seen.shape == (160, 240)
    assert [seen[0, 0], seen[0, -1], seen[-1, 0], seen[-1, -1]] == [False, True, True, True]


@pytest.mark.parametrize("eye", [(0, 0), (60, 40), (30, 20), (30.125, 20.125), (-5, 70)])
def test_all_of_a_bare_table_is_seen(eye):
    assert Viewshed(ground()).visible_from([eye]).all()


def test_what_any_eye_sees_is_seen():
    viewshed = Viewshed(ground(WOOD))
    west, east = (viewshed.visible_from([eye]) for eye in ((5, 20), (55, 20)))
    assert not (west & east).any()
    assert (viewshed.visible_from([(5, 20), (55, 20)]) == west | east).all()
    assert not viewshed.visible_from([]).any()


@pytest.mark.parametrize(
    ("width", "depth", "cells_per_inch", "shape"),
    [(72, 96, 8, (768, 576)), (1200, 600, None, (300, 600)), (1200, 0.1, None, (1, 600)), (10.1, 5, None, (20, 41))],
)
def test_the_raster_is_as_fine_as_asked_or_else_bounded(width, depth, cells_per_inch, shape):
    viewshed = Viewshed(ground(table={"width": width, "depth": depth}), cells_per_inch)
    assert viewshed.visible_from([(0, 0)]).shape == shape


@pytest.mark.clause("S1", "S3")
def test_dead_ground_is_as_deep_as_the_viewer_is_behind_the_crest():
    assert seen_spans(ground(HILL), 14) == [[0, 6], [10, 20], [26, 60]]
    assert seen_spans(ground(HILL), 20) == [[10, 60]]
    assert seen_spans(ground(HILL), 4) == [[0, 16]]


@pytest.mark.clause("S2", "S4", "S5")
@pytest.mark.parametrize(
    ("eye_x", "spans"), [(20, [[0, 31]]), (30, [[0, 40]]), (30.5, [[0, 40]]), (35, [[30, 40]]), (39, [[30, 60]])]
)
def test_sight_reaches_an_inch_into_or_out_of_a_wood_and_all_through_ones_own(eye_x, spans):
    assert seen_spans(ground(box("woods", 30, 0, 35, 40), box("woods", 35.005, 0, 40, 40)), eye_x) == spans


@pytest.mark.clause("S7")
def test_the_scenarios_sight_settings_are_followed():
    assert seen_spans(ground(WOOD, sight={"screen_depth": 3}), 20) == [[0, 33]]
    assert seen_spans(ground(WOOD, sight={"screen_height": 0.5}), 20) == [[0, 31], [40, 60]]
    assert seen_spans(ground(HILL, sight={"eye_height": 1}), 4) == [[0, 60]]


@pytest.mark.clause("S4")
@pytest.mark.parametrize(
    "grid", [{"kind": "square"}, {"kind": "hex"}, {"kind": "hex", "top": "flat", "shifted": "odd", "origin": (1, 2)}]
)
def test_a_game_that_moves_by_cells_agrees_exactly(grid):
    field = ground(*MIXED, grid=grid | {"size": 6, "governs_movement": True})
    viewshed, random = Viewshed(field), np.random.default_rng(2)
    assert [agreement(field, viewshed, eye, random, 40) for eye in ((17, 17), (28, 13), (46, 28))] == [1, 1, 1]


@pytest.mark.parametrize(
    "eye",
    [(56.3, 31.5), (48.2, 50.4), (34.7, 90.9), (72, 96)],
    ids=["hilltop", "just in woods", "behind a crest", "corner"],
)
def test_it_agrees_with_look_on_gettysburg(gettysburg, eye):
    assert agreement(gettysburg, Viewshed(gettysburg), eye, np.random.default_rng(1), 200) >= 0.99
