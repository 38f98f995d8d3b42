"""The bundled Gettysburg, 2 July: its ground, forces, schedule and victory conditions."""

from collections import Counter
from itertools import combinations

import networkx
import pytest
import shapely

from acw_desk import paths
from acw_desk.engine.state.counters import FLAG_RADIUS, deployment, describe
from acw_desk.ground.footprints import footprint
from acw_desk.ground.places import find_place
from acw_desk.ground.shapes import as_drawn, offset, to_shape
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import Ground
from acw_desk.model.scenario import Scenario
from acw_desk.rules.richmond.declaration import DECLARATION
from acw_desk.storage.formats import unknown_fields, validated
from acw_desk.storage.jsontext import read_json

CREST = (56.3, 31.5)
BY_THE_ORCHARD = (38, 55)


@pytest.fixture(scope="module")
def scenario():
    return validated(Scenario, read_json(paths.SCENARIOS / "gettysburg-day2.acw"))


@pytest.fixture(scope="module")
def ground(scenario):
    return Ground(scenario)


@pytest.fixture(scope="module")
def counters(scenario):
    return {counter.id: counter for counter in deployment(scenario, DECLARATION)[0]}


def of_kind(ground, kind):
    return [each for each in ground.placed if each.feature.kind == kind]


def kinds_at(ground, point):
    return {feature.kind for feature in ground.features_at(point)} - {"contour"}


def test_the_file_has_no_unknown_fields(scenario):
    assert list(unknown_fields(scenario)) == []


def test_every_feature_is_sound_and_on_the_table(ground):
    shapes = {feature.id: as_drawn(feature.geometry) for feature in ground.features}
    assert [name for name, shape in shapes.items() if not (shape.is_valid and ground.bounds.covers(shape))] == []


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("Little Round Top", "C-5", "contour"),
        ("Devil's Den", "C-4", "rocks"),
        ("Peach Orchard", "E-3", "orchard"),
        ("Wheatfield", "E-4", "field"),
        ("Big Round Top", "B-4", "contour"),
        ("Houck's Ridge", "D-3 D-4", "contour"),
        ("Cemetery Ridge", "F-5 G-6 H-5", "contour"),
        ("Plum Run", "C-4 C-5 D-4", "stream"),
    ],
)
def test_named_places_lie_in_their_hexes(ground, name, cells, kind):
    at = find_place(ground, name)
    assert ground.label_at(at) in cells.split()
    assert (name, kind) in {(feature.name, feature.kind) for feature in ground.features_at(at)}


def test_plum_run_flows_from_g5_through_a4_and_off_the_table(ground):
    (run,) = (shape for feature, shape in of_kind(ground, "stream") if feature.name == "Plum Run")
    assert ground.label_at(run.coords[0]) == "G-5"
    assert "A-4" in {ground.label_at(point) for point in run.coords}
    assert run.coords[-1][1] == 0


def test_little_round_top_overlooks_the_open_ground_by_the_peach_orchard(ground):
    assert look(ground, CREST, BY_THE_ORCHARD).verdict == "clear"
    assert kinds_at(ground, BY_THE_ORCHARD) == set()


def test_little_round_top_is_bare_to_the_west_and_wooded_to_the_east(ground):
    assert kinds_at(ground, CREST) == kinds_at(ground, (53.5, 32)) == {"rocks"}
    assert kinds_at(ground, (59, 31.5)) == {"woods"}


def test_a_ridge_that_blocks_sight_is_named(ground):
    assert look(ground, (26.5, 62), (48, 66)).blocker.feature.name == "Peach Orchard rise"
    assert all(feature.name for feature, _ in of_kind(ground, "contour"))


def test_contours_nest_and_hills_of_one_level_stand_apart(ground):
    contours = of_kind(ground, "contour")
    for feature, shape in contours:
        below = [other for each, other in contours if each.level == feature.level - 1]
        assert feature.level == 1 or any(other.contains_properly(shape) for other in below), feature.id
        assert shape.area > 10, feature.id
    for (one, shape), (other, other_shape) in combinations(contours, 2):
        assert one.level != other.level or shape.distance(other_shape) > 1, (one.id, other.id)


def test_the_five_ridges_are_there_and_big_round_top_is_highest(ground):
    tops = {name: ground.level_at(find_place(ground, name)) for name in {f.name for f, _ in of_kind(ground, "contour")}}
    ridges = ["Seminary Ridge", "Warfield Ridge", "Peach Orchard rise", "Houck's Ridge", "Cemetery Ridge"]
    assert [tops[name] for name in ridges] == [1] * 5
    assert tops["Little Round Top"] == 2
    assert [feature.name for feature, _ in of_kind(ground, "contour") if feature.level > 2] == ["Big Round Top"]


def test_only_the_round_tops_and_houcks_ridge_are_steep(ground):
    rough = {"Round Tops", "Big Round Top", "Little Round Top", "Houck's Ridge"}
    for feature, _ in of_kind(ground, "contour"):
        assert feature.steep == (feature.name in rough), feature.id


def test_walls_slow_only_artillery(ground):
    wall = of_kind(ground, "wall")[0].feature
    assert [ground.going_override(wall, arm) for arm in ("infantry", "cavalry", "artillery")] == [None, None, "ford"]


def test_roads_and_lanes_are_one_network(ground):
    assert networkx.number_connected_components(ground.roads.graph) == 1


def test_no_farm_fence_or_wall_stands_on_a_road(ground):
    roads = shapely.union_all([shape for _, shape in of_kind(ground, "road")])
    built = [each for kind in ("farm", "fence", "wall") for each in of_kind(ground, kind)]
    assert [feature.id for feature, shape in built if shape.distance(roads) < 0.3] == []


@pytest.mark.parametrize("cell", ["D-6", "F-6"])
def test_entries_are_on_roads_at_the_east_edge(scenario, ground, cell):
    entry = scenario.schedule.entry(cell.lower())
    assert (ground.label_at(entry.at), entry.at[0], entry.facing) == (cell, 72, 270)
    assert "road" in kinds_at(ground, entry.at)


def test_the_grades_are_historys(scenario):
    others = {unit.id: unit.grade for unit in scenario.forces.units if unit.grade not in ("veteran", None)}
    regular = "posey mahone webb smyth willard graham carr brewster burling tilton-and-sweitzer weed"
    assert others == {"robertson": "elite", "barksdale": "elite"} | dict.fromkeys(regular.split(), "regular")


def test_stand_totals(scenario):
    totals = Counter()
    for unit in scenario.forces.units:
        totals[unit.side, unit.arm] += unit.strength
    assert totals == {
        ("confederate", "infantry"): 66,
        ("union", "infantry"): 96,
        ("confederate", "artillery"): 9,
        ("union", "artillery"): 18,
    }


def test_the_guns(scenario):
    guns = {unit.id: describe(unit, DECLARATION) for unit in scenario.forces.units if unit.arm == "artillery"}
    assert guns == {
        **dict.fromkeys(["henry", "cabell", "lane"], "1 rifled, 1 smoothbore"),
        **dict.fromkeys(["alexander", "randolph"], "1 rifled, 2 smoothbore"),
        **dict.fromkeys(["hazard", "martin", "mcgilvery", "fitzhugh"], "2 rifled, 1 smoothbore"),
        "ransom": "3 smoothbore",
    }


def test_six_cards_and_six_seats(scenario):
    forces = scenario.forces
    assert [card.id for card in forces.cards] == ["hood", "mclaws", "anderson", "ii-corps", "iii-corps", "v-corps"]
    cardless = [command.id for command in forces.commands if forces.own_card(command.id) is None]
    assert cardless == ["first-corps", "artillery-reserve"]
    assert forces.command("first-corps").rides_with == "mclaws"
    assert [card.id for card in forces.cards_below("first-corps")] == ["hood", "mclaws"]
    seated = tuple(command for seat in forces.seats for command in seat.commands)
    assert len(forces.seats) == 6
    assert all(forces.is_under(command.id, seated) for command in forces.commands)


def test_only_the_reinforcements_start_off_the_table(scenario, counters):
    forces = scenario.forces
    assert {unit.command for unit in forces.units if unit.id not in counters} == {"ayres", "artillery-reserve"}
    assert [command.id for command in forces.commands if command.commander and not command.commander.at] == ["ayres"]


def test_counters_are_on_the_table_and_clear_of_each_other(scenario, ground, counters):
    shapes = {counter.name: footprint(counter.stands) for counter in counters.values()}
    shapes |= {flag.name: shapely.Point(flag.at).buffer(FLAG_RADIUS) for flag in deployment(scenario, DECLARATION)[1]}
    assert [name for name, shape in shapes.items() if not ground.bounds.covers(shape)] == []
    assert [(a, b) for a, b in combinations(shapes, 2) if shapes[a].distance(shapes[b]) < 0.3] == []


def test_units_start_in_their_hexes(scenario, ground, counters):
    for unit in scenario.forces.units:
        if unit.placement:
            assert ground.label_at(counters[unit.id].centre) in scenario.forces.setup_cells(unit), unit.id


@pytest.mark.parametrize(
    ("guns", "corps"),
    [("alexander", "first-corps"), ("hazard", "ii-corps"), ("randolph", "iii-corps"), ("martin", "v-corps")],
)
def test_corps_guns_start_with_their_infantry(scenario, ground, counters, guns, corps):
    forces = scenario.forces
    (battalion,) = (unit for unit in forces.units if unit.command == corps)
    brigades = [
        unit
        for unit in forces.units
        if unit.arm == "infantry" and unit.placement and forces.is_under(unit.command, (corps,))
    ]
    assert battalion.id == guns
    assert set(battalion.setup) == {cell for unit in brigades for cell in forces.setup_cells(unit)}
    assert ground.label_at(counters[guns].centre) in {ground.label_at(counters[unit.id].centre) for unit in brigades}


def test_guns_have_a_field_of_fire(ground, counters):
    for counter in counters.values():
        if counter.arm == "artillery":
            lines = [look(ground, stand.front, offset(stand.front, stand.facing, 10)) for stand in counter.stands]
            assert any(line.verdict == "clear" for line in lines), counter.id


@pytest.mark.parametrize(
    ("point", "expected"),
    [
        (CREST, {"east-of-plum-run", "little-round-top"}),
        ((52, 18), {"east-of-plum-run"}),  # Big Round Top
        ((60, 79), {"east-of-plum-run", "cemetery-ridge"}),
        ((57.5, 68), {"east-of-plum-run", "cemetery-ridge"}),  # behind the wall in G-5
        ((54, 68), {"east-of-plum-run"}),  # below the ridge in G-5
        ((66, 48), {"east-of-plum-run", "cemetery-ridge"}),
        ((60, 41), {"east-of-plum-run"}),  # high ground, but in D-5
        ((52, 90), {"east-of-plum-run"}),  # north of the run's head
        ((51, 90), {"west-of-plum-run"}),
        (BY_THE_ORCHARD, {"west-of-plum-run"}),
        ((33.6, 51), {"west-of-plum-run", "sickles-line"}),
        ((45, 44), {"west-of-plum-run", "sickles-line"}),
        ((46, 35), {"west-of-plum-run", "sickles-line"}),
    ],
)
def test_objective_zones(scenario, point, expected):
    objectives = scenario.victory.objectives
    assert {each.id for each in objectives if to_shape(each.zone).contains(shapely.Point(point))} == expected


def test_what_scores(scenario):
    victory = scenario.victory
    assert {each.id: (each.side, each.points, "artillery" in each.arms) for each in victory.objectives} == {
        "east-of-plum-run": ("confederate", 1, True),
        "little-round-top": ("confederate", 1, True),
        "cemetery-ridge": ("confederate", 1, False),
        "west-of-plum-run": ("union", -1, True),
        "sickles-line": ("union", -1, True),
    }
    losses = victory.losses
    assert (losses.stand, losses.artillery_stand, losses.flag_stand, losses.general) == (1, 2, 2, 2)
    assert [(step.ratio, step.points) for step in losses.steps] == [(1, 1), (1.5, 2), (2, 3)]


def test_verdicts(scenario):
    assert [scenario.victory.verdict(points).name for points in range(-3, 5)] == [
        "Union major victory",
        *["Union minor victory"] * 2,
        *["Draw"] * 2,
        *["Confederate minor victory"] * 2,
        "Confederate major victory",
    ]


def test_schedule(scenario):
    schedule = scenario.schedule
    assert (schedule.clock(1), schedule.clock(schedule.turns)) == ("4:00 pm", "8:00 pm")
    assert [(each.turns, each.side, each.commands, each.may_move, each.may_fire) for each in schedule.restrictions] == [
        ((1,), "confederate", ("mclaws", "anderson"), "no", True),
        ((1,), "union", (), "no", False),
        ((2,), "union", (), "if-threatened", True),
    ]
    assert [(each.command, each.entry, each.turn, each.on_roll, each.one_at_a_time) for each in schedule.arrivals] == [
        ("artillery-reserve", "d-6", 3, (0,), True),
        ("ayres", "f-6", 5, (), False),
    ]
    assert all(schedule.record(turn) for turn in range(1, 10))


def test_options(scenario):
    assert DECLARATION.options_on(scenario.options) == ("O5", "O7", "O8", "O9", "O10", "O11")
    assert scenario.offered_options == ("O6",)
