import math

import pytest
import shapely

from acw_desk.ground.arcs import arc, cover_against, lines_of_fire, passes_through
from acw_desk.ground.footprints import Stand
from tests.support.maps import ground, line

pytestmark = pytest.mark.clause("S6")

FIRER = Stand((10, 10), 0, 2, 1)


def target(x, y, depth=1):
    return Stand((x, y), 180, 2, depth)


@pytest.mark.clause("R19")
def test_an_arc_is_a_quarter_circle_from_the_middle_of_the_front():
    shape = arc(FIRER, 45, 12)
    assert shape.area == pytest.approx(math.pi * 36, rel=0.01)
    assert [shape.intersects(shapely.Point(at)) for at in [(14.9, 15), (15.1, 15), (10, 22.1)]] == [True, False, False]


def test_aims_go_to_the_nearest_point_of_each_stand_nearest_first():
    found = lines_of_fire(FIRER, (target(14, 14), target(10, 13)))
    assert [(aim.start, aim.end, aim.range) for aim in found] == [((10, 10), (10, 13), 3), ((10, 10), (13, 14), 5)]


@pytest.mark.clause("R19")
def test_only_the_part_of_a_stand_within_the_arc_is_aimed_at():
    (aim,) = lines_of_fire(FIRER, (target(15, 13.5),), 45)
    assert aim.end == pytest.approx((14, 14), abs=0.001)
    assert lines_of_fire(FIRER, (target(15, 12.9),), 45) == []


def test_grazing_a_unit_is_not_passing_through_it():
    unit = shapely.box(10, 12, 14, 13)
    assert not passes_through((10, 10), (10, 20), unit)
    assert passes_through((10.1, 10), (10.1, 20), unit)


@pytest.mark.clause("C1")
@pytest.mark.parametrize(("firer", "cover"), [((10, 5), "cover"), ((10, 30), "none"), ((30, 21), "none")])
def test_a_deep_stand_lining_a_wall_is_covered_only_from_beyond_it(firer, cover):
    assert cover_against(ground(line("wall", (0, 19.8), (60, 19.8))), [firer], (target(10, 20, depth=2),)) == cover


@pytest.mark.clause("C2")
@pytest.mark.parametrize(("east", "cover"), [(13, "works"), (11, "none")])
def test_a_unit_has_the_cover_of_half_its_stands(east, cover):
    stands = tuple(target(x, 20) for x in (10, 12, 14, 16))
    assert cover_against(ground(line("works", (0, 19.8), (east, 19.8))), [(13, 5)], stands) == cover
