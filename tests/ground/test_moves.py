import math
from itertools import pairwise

import networkx
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from acw_desk.ground.route_finder import RouteFinder
from acw_desk.ground.shapes import points_of, toward
from acw_desk.ground.tracks import length_of, point_along
from acw_desk.storage.files import locate, open_file
from tests.support.maps import ground, line

OPEN = ground()
PIKE = ground(line("road", (0, 10), (60, 10)))
COUNTRY = ground(
    line("road", (0, 10), (20, 10), (30, 18), (60, 14)),
    line("road", (12, 0), (16, 22), (10, 40)),
    line("road", (40, 5), (44, 30), (25, 34)),
)
LAKE = shapely.box(20, 10, 30, 30)
CLUTTER = [LAKE, shapely.box(27, 25, 42, 28), shapely.Point(48, 15).buffer(4, quad_segs=2)]
GAIN = 5 / 3
"""At this gain the best ramp is a 3-4-5 triangle: 3 along the road for every 4 across."""

points = st.tuples(st.integers(0, 600), st.integers(0, 400)).map(lambda each: (each[0] / 10, each[1] / 10))
clear_points = points.filter(lambda point: not shapely.intersects_xy(CLUTTER, *point).any())
briefly = settings(max_examples=40, deadline=None)


def near(*track):
    return tuple(pytest.approx(point, abs=1e-3) for point in track)


@pytest.mark.clause("M2")
def test_plain_lengths_are_clamped_to_the_track():
    track = ((0, 0), (3, 4), (3, 4), (3, 10))
    assert length_of(track) == 11
    assert tuple(point_along(track, each) for each in (-1, 2.5, 8, 99)) == near((0, 0), (1.5, 2), (3, 7), (3, 10))


@pytest.mark.clause("M2")
@pytest.mark.parametrize(
    ("track", "cost"),
    [
        (((5, 10), (20, 10)), 10),
        (((20, 10), (5, 10), (5, 14)), 14),
        (((5, 10.0005), (20, 10.0005)), 10),
        (((5, 10.002), (20, 10.002)), 15),
        (((5, 9), (5, 11)), 2),
        (((0, 9), (60, 11)), math.hypot(60, 2)),
        (((5, 10), (5, 10)), 0),
    ],
    ids=["along", "back and off", "a hair off", "beside", "across", "across at a slant", "nowhere"],
)
def test_only_running_along_a_road_is_cheaper(track, cost):
    assert RouteFinder(PIKE, 1.5).cost(track) == pytest.approx(cost)


@pytest.mark.clause("M2")
def test_a_leg_is_cut_where_the_road_begins_and_ends():
    going = RouteFinder(ground(line("road", (10, 5), (15, 5), (20, 5))), 2)
    assert going.stretches(((0, 5), (40, 5))) == [
        ((0, 5), (10, 5), False),
        ((10, 5), (20, 5), True),
        ((20, 5), (40, 5), False),
    ]


@pytest.mark.clause("M2")
def test_without_a_gain_the_roads_are_never_built():
    land = ground(line("road", (0, 10), (60, 10)))
    going = RouteFinder(land, 1, [LAKE])
    assert going.stretches(((0, 10), (9, 10))) == [((0, 10), (9, 10), False)]
    going.suggest((15, 20), (35, 20))
    going.reach((15, 20), 9)
    assert "roads" not in vars(land)


@pytest.mark.clause("M2")
def test_a_road_cannot_be_slower():
    with pytest.raises(ValueError, match="slower"):
        RouteFinder(PIKE, 0.5)


@pytest.mark.clause("M2")
def test_a_track_is_cut_by_cost():
    going, track = RouteFinder(PIKE, 1.5), ((5, 6), (5, 10), (20, 10), (20, 15))
    assert going.cut(track, 0) == ((5, 6),)
    assert going.cut(track, 4) == track[:2]
    assert going.cut(track, 8) == near((5, 6), (5, 10), (11, 10))
    assert going.cut(track, 16) == near(*track[:3], (20, 12))
    assert going.cut(track, 99) == track


@pytest.mark.clause("M2")
@briefly
@given(points, points, st.lists(st.floats(0, 1), min_size=1, max_size=9))
@pytest.mark.pitfall("move costs")
def test_one_leg_or_ten_cost_the_same(start, end, shares):
    going = RouteFinder(COUNTRY, 1.5)
    track = (start, *COUNTRY.roads.route(start, end).path, end)
    split = (*(toward(*leg, share) for leg in pairwise(track) for share in (0, *sorted(shares))), end)
    cost = going.cost(track)
    assert going.cost(split) == pytest.approx(cost, abs=1e-3)
    assert going.cost(going.cut(track, cost * shares[0])) == pytest.approx(cost * shares[0], abs=1e-3)


@pytest.mark.clause("M3")
def test_a_road_is_joined_and_left_at_the_best_angle():
    going = RouteFinder(PIKE, GAIN)
    track = going.suggest((5, 14), (47, 2))
    assert track == near((5, 14), (8, 10), (41, 10), (47, 2))
    assert going.cost(track) == pytest.approx(5 + 33 / GAIN + 10)


@pytest.mark.clause("M3")
@pytest.mark.parametrize("ends", [((5, 14), (12, 14)), ((1, 10), (59, 10)), ((5, 5), (5, 30))])
def test_straight_when_straight_is_cheapest(ends):
    assert RouteFinder(ground(line("road", (0, 10), (9, 10), (30, 10), (60, 10))), GAIN).suggest(*ends) == ends


@pytest.mark.clause("M3")
def test_a_move_cuts_between_roads():
    going = RouteFinder(ground(line("road", (0, 10), (30, 10)), line("road", (20, 14), (60, 14))), GAIN)
    assert going.cost(going.suggest((0, 10), (60, 14))) == pytest.approx(57 / GAIN + 5)


@pytest.mark.clause("M3")
def test_a_move_goes_round_the_nearer_end_of_a_barrier():
    assert RouteFinder(OPEN, 1, [LAKE]).suggest((17, 14), (33, 14)) == ((17, 14), (20, 10), (30, 10), (33, 14))


@pytest.mark.clause("M3")
def test_a_blocked_road_is_left_and_joined_again():
    track = RouteFinder(PIKE, GAIN, [shapely.box(20, 6, 30, 20)]).suggest((0, 10), (60, 10))
    assert track == near((0, 10), (17, 10), (20, 6), (30, 6), (33, 10), (60, 10))


@pytest.mark.clause("M3")
def test_a_road_along_the_edge_of_a_barrier_is_open():
    going = RouteFinder(PIKE, GAIN, [LAKE])
    assert going.suggest((5, 14), (47, 14)) == near((5, 14), (8, 10), (44, 10), (47, 14))


@pytest.mark.clause("M3")
def test_a_river_is_crossed_only_at_a_gap():
    south, north = shapely.box(20, 0, 22, 20), shapely.box(20, 21, 22, 40)
    assert RouteFinder(OPEN, 1, [south, north]).suggest((10, 1), (30, 1)) == ((10, 1), (20, 20), (22, 20), (30, 1))
    assert RouteFinder(OPEN, 1, [south, shapely.box(20, 20, 22, 40)]).suggest((10, 20), (30, 20)) is None


@pytest.mark.clause("M3")
@pytest.mark.parametrize("ends", [((5, 5), (25, 20)), ((5, 5), (61, 5)), ((-1, 5), (5, 5))])
def test_no_way_into_a_barrier_or_off_the_table(ends):
    assert RouteFinder(OPEN, 1, [LAKE]).suggest(*ends) is None


@pytest.mark.clause("M3")
def test_only_the_barrier_that_holds_the_start_is_ignored():
    going = RouteFinder(OPEN, 1, [LAKE | shapely.box(40, 18, 42, 30)])
    assert going.suggest((25, 20), (50, 20)) == ((25, 20), (40, 18), (42, 18), (50, 20))
    assert going.suggest((20, 14), (30, 14)) == ((20, 14), (20, 10), (30, 10), (30, 14))


@pytest.mark.clause("M3")
def test_a_start_inside_one_barrier_still_respects_another_that_it_touches():
    going = RouteFinder(OPEN, 1, [LAKE, shapely.box(15, 12, 21, 16)])
    assert going.suggest((20, 14), (30, 14)) == ((20, 14), (20, 10), (30, 10), (30, 14))


@pytest.mark.clause("M3")
def test_a_start_on_a_seam_is_not_trapped():
    assert RouteFinder(OPEN, 1, [LAKE, shapely.box(15, 10, 20, 30)]).suggest((20, 14), (40, 14)) == ((20, 14), (40, 14))


@pytest.mark.clause("M3")
@briefly
@given(points, points)
def test_never_dearer_than_the_straight_line_or_the_road_route(start, end):
    going = RouteFinder(COUNTRY, 1.5)
    by_road = (start, *COUNTRY.roads.route(start, end).path, end)
    assert going.cost(going.suggest(start, end)) <= min(math.dist(start, end), going.cost(by_road)) + 1e-3


@pytest.mark.clause("M3")
def test_no_way_through_closely_spaced_points_is_cheaper():
    going, solid = RouteFinder(COUNTRY, 1.5, CLUTTER), shapely.union_all(CLUTTER).buffer(-0.001)
    roads = shapely.MultiLineString(list(COUNTRY.roads.graph.edges)).segmentize(2)
    ends = [(2, 3), (18, 20), (33, 22), (58, 38), (55, 9), (30, 38)]
    places = {*ends, *points_of(roads), *points_of(shapely.GeometryCollection(CLUTTER))}
    graph = networkx.Graph()
    for leg in networkx.complete_graph(places).edges:
        if not solid.intersects(shapely.LineString(leg)):
            graph.add_edge(*leg, weight=going.cost(leg))
    for start in ends:
        sampled = networkx.single_source_dijkstra_path_length(graph, start)
        for end in set(ends) - {start}:
            track = going.suggest(start, end)
            assert not solid.intersects(shapely.LineString(track))
            assert sampled[end] - 0.5 < going.cost(track) < sampled[end] + 1e-3


@pytest.mark.clause("M3")
def test_open_reach_is_a_disc_clipped_to_the_table():
    assert RouteFinder(OPEN).reach((0, 0), 10).area == pytest.approx(25 * math.pi, rel=0.005)
    assert RouteFinder(PIKE, 1.5).reach((5, 5), math.inf).area == pytest.approx(60 * 40)
    assert RouteFinder(OPEN).reach((5, 5), 0).is_empty


@pytest.mark.clause("M3")
def test_reach_is_drawn_out_along_a_road():
    assert RouteFinder(PIKE, 1.5).reach((30, 10), 8).bounds == pytest.approx((18, 2, 42, 18), abs=0.03)


@pytest.mark.clause("M3")
def test_reach_bends_round_a_barrier():
    area = RouteFinder(OPEN, 1, [shapely.box(20, 10, 21, 30)]).reach((17, 14), 10)
    assert points_of(area & shapely.LineString([(21.01, 10), (21.01, 30)]))[-1] == pytest.approx((21.01, 14), abs=0.03)


@pytest.mark.clause("M3")
@briefly
@given(clear_points, st.floats(1, 30), st.sampled_from([1, 1.5]), st.lists(clear_points, min_size=10, max_size=10))
@pytest.mark.pitfall("move costs")
def test_reach_agrees_with_the_suggested_cost(start, allowance, gain, ends):
    going = RouteFinder(COUNTRY, gain, CLUTTER)
    area = going.reach(start, allowance)
    for end in ends:
        track = going.suggest(start, end)
        assert area.dwithin(shapely.Point(going.cut(track, allowance)[-1]), 0.05)
        assert going.cost(track) < allowance + 0.05 or not area.intersects(shapely.Point(end))


@pytest.mark.clause("M3")
def test_the_edge_of_reach_at_gettysburg_costs_the_allowance():
    going = RouteFinder(open_file(locate("gettysburg-day2")).now.ground, 1.5)
    edge = points_of(going.reach((36, 48), 18).boundary)
    costs = [going.cost(going.suggest((36, 48), point)) for point in edge]
    assert (min(costs), max(costs)) == pytest.approx((18, 18), abs=0.05)
