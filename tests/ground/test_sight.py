import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import bearing, offset
from acw_desk.ground.sight import look
from tests.support.maps import area, box, ground


def sees(field, start, end):
    there, back = look(field, start, end), look(field, end, start)
    assert there.verdict == back.verdict
    return there.verdict


def hill(level, west, east, **more):
    return box("contour", west, 0, east, 40, level=level, **more)


def strip(kind, west, east, **more):
    return box(kind, west, 0, east, 40, **more)


@pytest.mark.clause("S1")
def test_the_level_is_the_highest_contour_and_a_hole_is_low():
    crater = box("contour", 30, 0, 50, 20, level=1, holes=[[(35, 5), (45, 5), (45, 15), (35, 15)]])
    field = ground(hill(3, 12, 14), hill(1, 10, 20), crater)
    assert [field.level_at((x, 10)) for x in (5, 11, 13, 32, 40)] == [0, 1, 3, 1, 0]


@pytest.mark.clause("S2")
@pytest.mark.parametrize("kind", ["woods", "orchard", "town", "farm", "rocks", "rough", "marsh", "lake", "field"])
def test_which_areas_screen(kind):
    screens = kind in ("woods", "orchard", "town")
    assert sees(ground(strip(kind, 10, 12)), (5, 5), (20, 5)) == ("blocked" if screens else "clear")


@pytest.mark.clause("S2")
def test_a_screen_stands_one_level_above_its_ground():
    ends = (hill(1, 0, 6), hill(1, 19, 25), strip("woods", 10, 12))
    assert sees(ground(*ends), (5, 5), (20, 5)) == "clear"
    assert sees(ground(*ends, hill(1, 9, 13)), (5, 5), (20, 5)) == "blocked"


@pytest.mark.clause("S2")
@pytest.mark.parametrize("kind", [{"kind": "woods"}, {"kind": "contour", "level": 1}])
@pytest.mark.parametrize(("gap", "verdict"), [(0, "blocked"), (0.009, "blocked"), (0.05, "clear")])
@pytest.mark.pitfall("seams")
def test_no_leak_at_a_seam_or_a_t_joint(kind, gap, verdict):
    boxes = [(10, 0, 20, 10), (10, 10 + gap, 15, 20), (15, 10 + gap, 20, 20)]
    field = ground(*(box("", *each) | kind for each in boxes))
    assert sees(field, (5, 10 + gap / 2), (25, 10 + gap / 2)) == verdict


@pytest.mark.clause("S2")
@pytest.mark.pitfall("seams")
def test_no_leak_where_corners_meet():
    assert sees(ground(box("woods", 5, 5, 10, 10), box("town", 10, 10, 15, 15)), (5, 15), (15, 5)) == "blocked"


@pytest.mark.clause("S2")
@pytest.mark.pitfall("seams")
def test_a_self_crossing_outline_is_repaired():
    field = ground(area("woods", (10, 10), (20, 20), (20, 10), (10, 20)))
    assert [sees(field, (x, 0), (x, 30)) for x in (11, 19)] == ["blocked"] * 2


@pytest.mark.clause("S2", "S3")
@pytest.mark.parametrize("top", ["pointy", "flat"])
@pytest.mark.parametrize("edge", range(6))
@pytest.mark.pitfall("hex edges")
def test_along_a_hex_edge(top, edge):
    lattice = ground(grid={"kind": "hex", "size": 4, "top": top}).lattice
    cell = Cell(5, 5)
    corners, centre = lattice.corners(cell), lattice.centre(cell)
    one, other = corners[edge], corners[edge - 1]
    across = lattice.cell_at((one[0] + other[0] - centre[0], one[1] + other[1] - centre[1]))
    woods = [area("woods", *[(round(x, 4), round(y, 4)) for x, y in lattice.corners(each)]) for each in (cell, across)]
    ends = offset(one, bearing(one, other), -2), offset(other, bearing(one, other), 2)
    assert [sees(ground(*each), *ends) for each in (woods, woods[:1], woods[1:])] == ["blocked", "clear", "clear"]


@pytest.mark.clause("S3")
def test_grazing_does_not_block():
    field = ground(box("woods", 10, 10, 20, 20))
    assert sees(field, (5, 10), (25, 10)) == sees(field, (5, 15), (15, 5)) == "clear"
    assert sees(field, (5, 10.01), (25, 10.01)) == "blocked"


@pytest.mark.clause("S3")
@pytest.mark.parametrize(("x", "verdict"), [(23.9, "blocked"), (24, "clear"), (40, "clear")])
def test_dead_ground_is_nearer_the_crest_than_the_viewer(x, verdict):
    assert sees(ground(hill(1, 0, 20)), (16, 5), (x, 5)) == verdict


@pytest.mark.clause("S4")
@pytest.mark.parametrize(("x", "verdict"), [(19.5, "clear"), (19, "clear"), (18.9, "blocked")])
def test_an_inch_into_a_screen_whatever_the_heights(x, verdict):
    assert sees(ground(strip("woods", 10, 20)), (x, 5), (30, 5)) == verdict
    assert sees(ground(strip("woods", 10, 20), hill(5, 29.9, 31)), (x, 5), (30, 5)) == verdict


@pytest.mark.clause("S4", "G2")
def test_by_cells_the_end_cells_never_block():
    field = ground(
        strip("woods", 0, 10), strip("woods", 20, 30), grid={"kind": "square", "size": 10, "governs_movement": True}
    )
    assert sees(field, (1, 1), (29, 9)) == "clear"
    assert sees(field, (1, 1), (31, 9)) == "blocked"
    assert look(field, (1, 1), (29, 9)).range == 20


@pytest.mark.clause("S5")
@pytest.mark.parametrize(("kind", "cover"), [("woods", "cover"), ("orchard", "none")])
def test_within_one_screen(kind, cover):
    sight = look(ground(strip(kind, 0, 10), strip(kind, 10, 30)), (5, 5), (25, 5))
    assert (sight.verdict, sight.cover) == ("same-woods", cover)


@pytest.mark.clause("S5")
def test_ground_or_a_clearing_ends_the_same_woods():
    assert sees(ground(strip("woods", 0, 30), hill(1, 10, 12)), (5, 5), (25, 5)) == "blocked"
    field = ground(strip("woods", 0, 30, holes=[[(10, 2), (20, 2), (20, 8), (10, 8)]]))
    assert [sees(field, (9.5, 5), (x, 5)) for x in (20.5, 22)] == ["clear", "blocked"]


@pytest.mark.clause("S7")
def test_the_answer_names_the_first_blocker_and_gives_the_profile():
    field = ground(strip("woods", 20, 22, name="Far Wood"), hill(1, 10, 12, name="Near Hill"))
    sight = look(field, (5, 5), (30, 5))
    assert (sight.range, sight.reason) == (25, "Blocked by Near Hill, 5 inches away.")
    assert sight.blocker.at == pytest.approx((10, 5), abs=1e-3)
    profile = [(round(each.end), each.level, each.screened) for each in sight.profile]
    assert profile == [(5, 0, False), (7, 1, False), (15, 0, False), (17, 0, True), (25, 0, False)]
    assert look(field, (30, 5), (5, 5)).blocker.feature.name == "Far Wood"


@pytest.mark.clause("S7")
@pytest.mark.parametrize(
    ("change", "x"),
    [
        ({"sight": {"eye_height": 1}}, 5),
        ({"sight": {"screen_height": 0.5}}, 5),
        ({"sight": {"screen_depth": 3}}, 17),
        ({"terrain": {"woods": {"screens": False}}}, 5),
    ],
)
def test_the_scenario_sets_heights_depth_and_effects(change, x):
    woods = strip("woods", 10, 20)
    assert [sees(ground(woods, **each), (x, 5), (30, 5)) for each in ({}, change)] == ["blocked", "clear"]


# Whole inches make lines run along edges and through corners, where the faults are.
POINTS = st.tuples(*[st.integers(0, 12) | st.floats(0, 12).map(lambda each: round(each, 3))] * 2)
KINDS = st.sampled_from([{"kind": "woods"}, {"kind": "contour", "level": 1}, {"kind": "contour", "level": 2}])
AREAS = st.builds(lambda corners, kind: area("", *corners) | kind, st.lists(POINTS, min_size=3, max_size=5), KINDS)


@pytest.mark.clause("S3")
@settings(deadline=None, derandomize=True, max_examples=150)
@given(st.lists(AREAS, min_size=1, max_size=4), POINTS, POINTS)
@pytest.mark.pitfall("mutual sight")
def test_sight_is_mutual(features, start, end):
    field = ground(*features)
    assert look(field, start, end).verdict == look(field, end, start).verdict
