"""A plate that reuses marks from before an edit must look just like one drawn afresh."""

import pytest
import shapely

from acw_desk.render.plate import TerrainPainter
from acw_desk.render.terrain.marks import cached_marks
from acw_desk.render.terrain.washes import clusters
from tests.render.samples import feature, ground, painted

pytestmark = pytest.mark.usefixtures("qapp")


def square(west, south, side):
    return [[(west, south), (west + side, south), (west + side, south + side), (west, south + side)]]


def view(features, scale=6.5, **fields):
    plate = TerrainPainter(ground(*features, **fields))
    return painted(lambda painter, exposed: plate.paint(painter, scale, exposed), scale)


def afresh(features, **how):
    cached_marks.cache_clear()
    return view(features, **how)


ACROSS, SLANTED = [(0, 12), (24, 12)], [(0, 7), (24, 17)]
NEIGHBOURS = {
    "woods by a road": (feature("woods"), "road", ACROSS, SLANTED),
    "woods by a river outside": (feature("woods", square(4, 4, 9)), "river", [(0, 13.2), (24, 13.2)], SLANTED),
    "woods that merge": (feature("woods", square(2, 2, 8)), "woods", square(10, 2, 8), square(12, 2, 8)),
    "town by a railway": (feature("town"), "railway", ACROSS, SLANTED),
    "orchard by a wall": (feature("orchard"), "wall", ACROSS, SLANTED),
    "marsh by a lake": (feature("marsh"), "lake", square(6, 6, 5), square(11, 11, 5)),
    "rocks by a farm": (feature("rocks"), "farm", square(6, 6, 3), square(11, 11, 3)),
    "farm by a road": (feature("farm", square(10, 10, 4)), "road", ACROSS, SLANTED),
    "bridge on a road": (feature("bridge"), "road", [(12, 0), (13, 24)], SLANTED),
    "ford on a river": (feature("ford"), "river", ACROSS, SLANTED),
    "hills that merge": (feature("contour", square(2, 2, 8), steep=True), "contour", square(9, 3, 8), square(12, 2, 8)),
}


@pytest.mark.parametrize("case", NEIGHBOURS)
def test_adding_moving_and_removing_a_neighbour(case):
    stays, kind, first, second = NEIGHBOURS[case]
    for neighbours in ([], [feature(kind, first)], [feature(kind, second)], []):
        assert (view([stays, *neighbours]) == afresh([stays, *neighbours])).all()


def test_changing_a_feature_the_table_or_the_zoom():
    hill, road, wood = feature("contour"), feature("road"), feature("woods")
    peak = feature("contour", square(1, 21, 2), level=9)
    for features, how in (
        ([hill, road, wood], {"width": 12}),
        ([hill, road, wood], {}),
        ([hill, road, wood], {"scale": 3}),
        ([hill, road, wood], {"scale": 14}),
        ([hill | {"steep": True}, road | {"minor": True}, wood | {"id": "other"}], {}),
        ([hill | {"level": 2}, road | {"kind": "river"}, wood | {"kind": "orchard"}], {}),
        ([hill | {"level": 2}, peak], {}),
    ):
        assert (view(features, **how) == afresh(features, **how)).all()


def test_an_edit_redraws_only_what_it_touches():
    stays = [feature("woods", square(1, 8, 8)), feature("contour", square(1, 8, 8))]
    afresh([*stays, feature("road", [(0, 12), (16, 12), (24, 12)])])
    drawn = cached_marks.cache_info().misses
    view([*stays, feature("road", [(0, 12), (16, 12), (24, 20)])])
    assert cached_marks.cache_info().misses == drawn + 1


def test_clusters_follow_chains():
    west, far, east, middle = (shapely.box(x, 0, x + 1, 1) for x in (0, 9, 3, 1.5))
    assert clusters([west, far, east, middle], 0.6) == [[west, east, middle], [far]]
