import pytest

from tests.support.maps import ground, line

pytestmark = pytest.mark.clause("M1")


def route(start, end, *roads):
    return ground(*(line("road", *points) for points in roads)).roads.route(start, end)


def test_roads_join_where_they_cross():
    way = route((0, 10), (10, 20), [(0, 10), (20, 10)], [(10, 0), (10, 20)])
    assert (way.length, way.path) == (20, ((0, 10), (10, 10), (10, 20)))


def test_a_route_starts_and_ends_at_the_nearest_points():
    way = route((3, 12), (7, 5), [(0, 10), (20, 10)])
    assert (way.length, way.path) == (4, ((3, 10), (7, 10)))


@pytest.mark.parametrize(("gap", "length"), [(0, 20), (0.25, 20), (0.26, None)])
def test_an_end_joins_within_a_quarter_inch(gap, length):
    way = route((0, 10), (10, 20), [(0, 10), (20, 10)], [(10, 10 + gap), (10, 20)])
    assert (way and way.length) == length


def test_the_shorter_way_round_a_ring():
    assert route((0, 1), (2, 0), [(0, 0), (9, 0), (9, 9), (0, 9), (0, 0)]).length == 3


def test_roads_that_share_a_stretch():
    assert route((0, 0), (15, 5), [(0, 0), (10, 0)], [(5, 0), (15, 0), (15, 5)]).length == 20


def test_no_roads_and_no_distance():
    assert route((0, 0), (5, 5)) is None
    assert route((3, 0), (3, 0), [(0, 0), (9, 0)]).length == 0
