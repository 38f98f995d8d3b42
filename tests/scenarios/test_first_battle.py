"""The teaching scenario: a fair little battle in which everything can happen on the first turn."""

import math

import pytest
import shapely

from acw_desk.engine.checks.problems import problems_in
from acw_desk.engine.state.counters import FLAG_RADIUS, deployment
from acw_desk.ground.footprints import footprint
from acw_desk.ground.shapes import bearing, to_shape, turn_between
from acw_desk.ground.sight import look
from acw_desk.model.base import SIDES
from acw_desk.rules import rule_set
from acw_desk.rules.richmond.declaration import DECLARATION
from acw_desk.storage.files import locate, open_file
from acw_desk.storage.formats import unknown_fields

each_side = pytest.mark.parametrize("side", SIDES)


@pytest.fixture(scope="module")
def ground():
    return open_file(locate("first-battle")).now.ground


@pytest.fixture(scope="module")
def counters(ground):
    return deployment(ground.scenario, DECLARATION)[0]


def shapes_of(ground, *kinds):
    return [shape for feature, shape in ground.placed if feature.kind in kinds]


def own(counters, side, arm):
    return [each for each in counters if each.side == side and each.arm == arm]


def has_a_target(ground, counters, firer, reach):
    """Every stand has an enemy in range, in arc and in sight, past the other units."""

    def bears(stand, enemy, at):
        line = shapely.LineString([stand.front, at])
        return (
            line.length <= reach
            and abs(turn_between(stand.facing, bearing(stand.front, at))) <= 45
            and look(ground, stand.front, at).verdict == "clear"
            and not any(footprint(each.stands).intersects(line) for each in counters if each not in (firer, enemy))
        )

    return any(
        all(any(bears(stand, enemy, target.centre) for target in enemy.stands) for stand in firer.stands)
        for enemy in counters
        if enemy.side != firer.side
    )


def test_the_scenario_has_no_problems(ground):
    scenario = ground.scenario
    assert [*problems_in(scenario, rule_set(scenario.rules)), *unknown_fields(scenario)] == []


def test_hills_and_woods_are_whole_ten_centimetre_hexes(ground):
    lattice = ground.lattice
    assert (lattice.grid.kind, round(lattice.grid.size * 2.54, 3)) == ("hex", 10)
    tiles = [lattice.outline(cell) & ground.bounds for cell in lattice.cells() if lattice.on_table(cell)]
    areas = shapes_of(ground, "contour", "woods")
    assert {round((tile & area).area / tile.area, 2) for tile in tiles for area in areas} == {0, 1}


def test_the_road_crosses_the_river_by_the_bridge(ground):
    (river,), (bridge,) = shapes_of(ground, "river"), shapes_of(ground, "bridge")
    assert (river & shapely.union_all(shapes_of(ground, "road"))).hausdorff_distance(bridge) < 0.05


def test_the_divisions_are_alike_and_nothing_is_diced(ground):
    forces = ground.scenario.forces
    union, confederate = (
        [(unit.arm, unit.strength, unit.grade, unit.traits) for unit in forces.units if unit.side == side]
        for side in SIDES
    )
    assert union == confederate
    assert [(arm, bool(grade)) for arm, _, grade, _ in union] == [
        *[("infantry", True)] * 3,
        ("cavalry", True),
        ("artillery", False),
    ]
    assert [command.commander.rating for command in forces.commands] == ["aggressive"] * 2
    assert sorted(card.side for card in forces.cards) == sorted(seat.side for seat in forces.seats) == sorted(SIDES)


def test_commanders_touch_no_stand(ground, counters):
    stands = shapely.union_all([footprint(each.stands) for each in counters])
    flags = deployment(ground.scenario, DECLARATION)[1]
    assert [stands.distance(shapely.Point(flag.at)) > FLAG_RADIUS for flag in flags] == [True, True]


@each_side
@pytest.mark.parametrize(("arm", "reach"), [("infantry", 12), ("artillery", 20)])
def test_each_side_can_fire_at_once(ground, counters, side, arm, reach):
    assert any(has_a_target(ground, counters, each, reach) for each in own(counters, side, arm) if not each.marching)


@each_side
def test_the_cavalry_has_a_clear_charge(ground, counters, side):
    (horse,) = own(counters, side, "cavalry")
    enemy = min((each for each in counters if each.side != side), key=lambda each: math.dist(each.centre, horse.centre))
    lane = footprint(horse.stands + enemy.stands).convex_hull
    assert horse.mounted
    assert not horse.marching
    assert has_a_target(ground, counters, horse, 24)
    assert {feature.kind for feature, _ in ground.near(lane)} <= {"field"}
    assert {each.id for each in counters if footprint(each.stands).intersects(lane)} == {horse.id, enemy.id}


@each_side
def test_a_brigade_is_marching_on_a_road(ground, counters, side):
    (column,) = (each for each in own(counters, side, "infantry") if each.marching)
    roads = shapely.union_all(shapes_of(ground, "road"))
    assert max(roads.distance(shapely.Point(stand.centre)) for stand in column.stands) < 0.01


def test_each_side_has_an_objective_still_to_take(ground, counters):
    objectives = ground.scenario.victory.objectives
    assert {(each.side, each.points) for each in objectives} == {("confederate", 1), ("union", -1)}
    zones = shapely.union_all([to_shape(each.zone) for each in objectives])
    assert [each.id for each in counters if footprint(each.stands).intersects(zones)] == []
