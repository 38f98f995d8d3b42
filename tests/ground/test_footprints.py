import pytest
import shapely

from acw_desk.ground.footprints import footprint, lay_out, overlap, ranks_of
from acw_desk.model.forces import Placement
from acw_desk.model.table import StandSize

pytestmark = pytest.mark.clause("R10")


def stands(layout, count, gap=0, size=(2, 1), **placement):
    return lay_out(Placement(at=(10, 10), **placement), layout, count, StandSize(front=size[0], depth=size[1]), gap)


def fronts(laid):
    return [(round(each.front[0], 3), round(each.front[1], 3), round(each.facing) % 360) for each in laid]


@pytest.mark.parametrize(
    ("layout", "count", "ranks"),
    [
        ("rank", 7, [7]),
        ("two-lines", 6, [4, 2]),
        ("two-lines", 1, [1]),
        ("block", 4, [2, 2]),
        ("block", 9, [3, 3, 3]),
        ("block", 10, [3, 3, 3, 1]),
        ("file", 3, [1, 1, 1]),
    ],
)
def test_ranks(layout, count, ranks):
    assert ranks_of(layout, count) == ranks


def test_a_line_runs_from_left_to_right_behind_its_front():
    laid = stands("rank", 3, facing=90)
    assert fronts(laid) == [(10, 12, 90), (10, 10, 90), (10, 8, 90)]
    assert footprint(laid).equals(shapely.box(9, 7, 10, 13))


def test_the_second_line_is_two_inches_behind_the_first():
    assert fronts(stands("two-lines", 3, gap=2)) == [(9, 10, 0), (11, 10, 0), (10, 7, 0)]


@pytest.mark.clause("G6")
def test_stands_are_the_size_that_the_scenario_says():
    assert footprint(stands("block", 4, size=(3, 2))).bounds == (7, 6, 13, 10)


def test_a_column_follows_its_trail_and_carries_on_past_the_end():
    laid = stands("file", 4, facing=90, line=((10, 10), (8, 10), (8, 9)))
    assert fronts(laid) == [(10, 10, 90), (9, 10, 90), (8, 10, 0), (8, 9, 0)]


def test_a_line_bends_with_what_it_is_laid_along():
    laid = stands("rank", 4, line=((6, 10), (10, 10), (10, 6)))
    assert fronts(laid) == [(7, 10, 0), (9, 10, 0), (10, 9, 90), (10, 7, 90)]


@pytest.mark.clause("O8")
@pytest.mark.parametrize(
    ("refused", "facings"), [("left", [270, 0, 0, 0]), ("right", [0, 0, 0, 90]), ("both", [270, 0, 0, 90])]
)
def test_a_refused_stand_faces_outwards_and_overlaps_no_other(refused, facings):
    laid = stands("rank", 4, refused=refused)
    assert [each.facing for each in laid] == facings
    assert (footprint(laid).geom_type, footprint(laid).area) == ("Polygon", pytest.approx(8))


def test_base_contact_is_not_overlap():
    line = footprint(stands("rank", 3))
    assert not overlap(line, footprint(stands("rank", 3, facing=180)))
    assert overlap(line, footprint(stands("rank", 3, facing=170)))
