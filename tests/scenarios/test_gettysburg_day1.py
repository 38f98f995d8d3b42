"""The bundled Gettysburg, 1 July: its squares, forces, schedule and victory conditions."""

from collections import Counter
from itertools import combinations, pairwise

import networkx
import pytest
import shapely

from acw_desk.engine.checks.problems import problems_in
from acw_desk.engine.state.seating import Seating, seated
from acw_desk.ground.places import find_place
from acw_desk.ground.shapes import to_shape
from acw_desk.ground.sight import look
from acw_desk.rules import rule_set
from acw_desk.rules.square.declaration import DECLARATION
from acw_desk.storage.files import locate, open_file
from acw_desk.storage.formats import unknown_fields

ROADS = {
    "Chambersburg Pike": "H-1 H-2 G-3 G-4 F-5 F-6 E-7 E-8",
    "Fairfield Road": "C-1 C-2 C-3 D-4 D-5 E-6 E-7",
    "Mummasburg Road": "I-5 H-6 G-7 F-7 E-8",
    "Carlisle Road": "I-8 H-8 G-8 F-8 E-8",
    "Harrisburg Road": "I-10 H-10 G-9 F-8",
    "York Pike": "G-12 F-11 F-10 E-9 E-8",
    "Hanover Road": "D-12 E-11 E-10 E-9 E-8",
    "Baltimore Pike": "A-10 B-9 C-8 D-8 E-8",
    "Taneytown Road": "A-8 B-8 C-8 D-8",
    "Emmitsburg Road": "A-6 B-7 C-7 D-8",
}


@pytest.fixture(scope="module")
def ground():
    return open_file(locate("gettysburg-day1")).now.ground


@pytest.fixture(scope="module")
def scenario(ground):
    return ground.scenario


@pytest.fixture(scope="module")
def squares(ground):
    cells = ground.cells
    return {cells.name(cell): cell for cell in cells.lattice.cells() if cells.holds(cell)}


@pytest.fixture(scope="module")
def centres(ground, squares):
    return {name: ground.lattice.centre(cell) for name, cell in squares.items()}


def squares_in(area, centres):
    return {name for name, centre in centres.items() if area.covers(shapely.Point(centre))}


def test_the_scenario_has_no_problems(scenario):
    assert [*problems_in(scenario, rule_set(scenario.rules)), *unknown_fields(scenario)] == []


def test_the_table_is_twelve_by_nine_squares_of_600_yards(scenario):
    table, grid = scenario.table, scenario.grid
    assert (scenario.rules, grid.kind, grid.governs_movement) == ("square", "square", True)
    assert (table.width / grid.size, table.depth / grid.size, grid.size * table.yards_per_inch) == (12, 9, 600)


@pytest.mark.parametrize(
    ("name", "filled"),
    [
        ("Gettysburg", "D-8 E-7 E-8"),
        ("Cemetery Hill", "C-8"),
        ("Culp's Hill", "C-10"),
        ("Oak Hill", "I-6"),
        ("Barlow's Knoll", "H-9"),
        ("Benner's Hill", "D-11"),
        ("Herr Ridge", "E-2 F-2 F-3 G-3"),
        ("McPherson Ridge", "D-5 E-5 F-5 G-5"),
        ("Seminary Ridge", "A-5 B-5 C-6 D-6 E-6 F-6 G-6 H-6 I-5 I-6"),
        ("Cemetery Ridge", "A-7 A-8 B-8 C-8 C-9 C-10 B-10"),
        ("Herbst Woods", "E-5"),
        ("Seminary", "E-6"),
        ("Railway cut", "F-6"),
    ],
)
def test_places_fill_their_squares(ground, squares, name, filled):
    found = {label for label, cell in squares.items() if name in {each.name for each in ground.cells.areas(cell)}}
    assert found == set(filled.split())
    assert ground.label_at(find_place(ground, name)) in found


def test_hills_woods_and_the_town_leave_no_square_in_doubt(ground, squares):
    doubtful = [
        (feature.id, name)
        for feature, shape in ground.placed
        if feature.kind in ("contour", "woods", "town")
        for name, cell in squares.items()
        if 0.3 < (shape & ground.lattice.outline(cell)).area / ground.lattice.grid.cell_area < 0.5
    ]
    assert doubtful == []


def test_no_ridge_hides_the_square_beside_it(ground, squares):
    """A crest that strayed past the square's side would put the foot of the slope in dead ground (S3)."""
    lattice = ground.lattice
    hidden = [
        (one, other)
        for (one, a), (other, b) in combinations(squares.items(), 2)
        if lattice.share_a_side(a, b)
        and max(ground.level_at(lattice.centre(cell)) for cell in (a, b)) == 1
        and look(ground, lattice.centre(a), lattice.centre(b)).verdict == "blocked"
    ]
    assert hidden == []


def test_the_roads_link_these_squares_and_no_others(ground, squares):
    cells = ground.cells
    links = networkx.Graph(
        (name, cells.name(other))
        for name, cell in squares.items()
        for other in cells.neighbours(cell)
        if cells.by_road(cell, other)
    )
    assert set(map(frozenset, links.edges)) == {
        frozenset(step) for road in ROADS.values() for step in pairwise(road.split())
    }
    assert networkx.is_connected(links)
    assert networkx.is_connected(ground.roads.graph)
    assert {feature.name for feature in ground.features if feature.kind == "road"} == set(ROADS)


@pytest.mark.parametrize(("stream", "start", "end"), [("Willoughby Run", "G-4", "F-5"), ("Rock Creek", "I-10", "G-9")])
def test_the_confederates_have_a_stream_to_cross(ground, centres, stream, start, end):
    (course,) = (shape for feature, shape in ground.placed if feature.name == stream)
    assert course.crosses(shapely.LineString([centres[start], centres[end]]))


@pytest.mark.parametrize(
    ("division", "corps", "units"),
    [
        ("Heth", "A. P. Hill", {"regular infantry": 4, "regular artillery": 2}),
        ("Pender", "A. P. Hill", {"regular infantry": 4, "regular artillery": 2}),
        ("Rodes", "Ewell", {"regular infantry": 4, "regular artillery": 1}),
        ("Early", "Ewell", {"elite infantry": 3, "regular artillery": 1}),
        ("Buford", "Reynolds", {"regular cavalry": 2, "regular artillery": 1}),
        ("Wadsworth", "Reynolds", {"elite infantry": 1, "regular infantry": 1}),
        ("Doubleday", "Reynolds", {"regular infantry": 2, "regular artillery": 1}),
        ("Robinson", "Reynolds", {"regular infantry": 2, "regular artillery": 1}),
        ("Schurz", "Howard", {"green infantry": 2}),
        ("Barlow", "Howard", {"green infantry": 2, "regular artillery": 1}),
        ("von Steinwehr", "Howard", {"green infantry": 2, "regular artillery": 1}),
    ],
)
def test_the_order_of_battle(scenario, division, corps, units):
    forces = scenario.forces
    (command,) = (each for each in forces.commands if each.commander.name == division)
    assert forces.command(command.parent).commander.name == corps
    assert Counter(f"{unit.grade} {unit.arm}" for unit in forces.units if unit.command == command.id) == units


def test_there_are_no_other_units_and_strength_follows_grade(scenario):
    units = scenario.forces.units
    assert Counter(unit.side for unit in units) == {"confederate": 21, "union": 19}
    assert {(unit.grade, unit.strength) for unit in units} == {("elite", 5), ("regular", 4), ("green", 3)}


def test_every_command_has_one_seat(scenario):
    forces = scenario.forces
    assert {sum(forces.is_under(each.id, seat.commands) for seat in forces.seats) for each in forces.commands} == {1}


def test_the_schedule(scenario):
    schedule = scenario.schedule
    assert (schedule.turns, schedule.clock(1), schedule.clock(8)) == (8, "10:00 am", "5:00 pm")
    assert [
        (schedule.clock(each.turn), each.command, each.entry, *each.with_commanders) for each in schedule.arrivals
    ] == [
        ("11:00 am", "robinson", "emmitsburg-road"),
        ("11:00 am", "schurz", "taneytown-road"),
        ("12:00 pm", "pender", "chambersburg-pike", "third-corps"),
        ("12:00 pm", "barlow", "emmitsburg-road", "xi-corps"),
        ("12:00 pm", "von-steinwehr", "emmitsburg-road"),
        ("1:00 pm", "rodes", "oak-hill", "second-corps"),
        ("2:00 pm", "early", "harrisburg-road"),
    ]
    assert [each.command for each in schedule.arrivals if each.deployed] == ["pender"]


def test_entries_are_at_the_edge_on_the_places_that_they_name(ground, scenario):
    for entry in scenario.schedule.entries:
        place, square = entry.name.removesuffix(")").split(" (")
        spot = shapely.Point(entry.at)
        assert ground.bounds.exterior.intersects(spot)
        assert ground.label_at(entry.at) == square
        assert place in {feature.name for feature, _ in ground.near(spot, 0.25)}


def test_four_divisions_and_reynolds_start_on_the_table(scenario):
    forces, divisions = scenario.forces, {"heth", "buford", "wadsworth", "doubleday"}
    assert all(bool(unit.placement) == (unit.command in divisions) for unit in forces.units)
    assert {each.id for each in forces.commands if each.commander.at} == {*divisions, "i-corps"}
    assert seated(scenario, DECLARATION) == scenario


def test_no_set_up_square_touches_an_enemy_one(ground, scenario, squares):
    for one, other in combinations(scenario.forces.commands, 2):
        if one.side != other.side:
            assert all(ground.lattice.distance(squares[a], squares[b]) > 1 for a in one.setup for b in other.setup)


def test_everyone_starts_in_command(ground, scenario):
    forces, lattice, seating = scenario.forces, ground.lattice, Seating(scenario, DECLARATION)
    flags = {each.id: lattice.cell_at(each.commander.at) for each in forces.commands if each.commander.at}
    links = [(unit.id, seating.cell_of(unit), flags[unit.command], 3) for unit in forces.units if unit.placement]
    links += [
        (each.id, flags[each.id], flags[each.parent], 6)
        for each in forces.commands
        if {each.id, each.parent} <= set(flags)
    ]
    assert [
        name
        for name, cell, superior, reach in links
        if lattice.distance(cell, superior) > reach
        or look(ground, lattice.centre(cell), lattice.centre(superior)).verdict == "blocked"
    ] == []


@pytest.mark.parametrize(("points", "zone"), [(2, "B-8 C-8"), (1, "D-6 E-6 F-6"), (1, "D-8 E-7 E-8")])
def test_three_places_are_worth_the_same_to_both_sides(scenario, centres, points, zone):
    pair = [
        each for each in scenario.victory.objectives if squares_in(to_shape(each.zone), centres) == set(zone.split())
    ]
    assert [(each.side, each.points) for each in pair] == [("confederate", points), ("union", -points)]
    assert all(each.uncontested for each in pair)


def test_culps_hill_scores_only_for_the_confederates(scenario, centres):
    (hill,) = (each for each in scenario.victory.objectives if "Culp's Hill" in each.text)
    assert (hill.side, hill.points, squares_in(to_shape(hill.zone), centres)) == ("confederate", 1, {"B-10", "C-10"})


def test_losses_count_whole_units_and_demoralised_divisions(scenario):
    losses = scenario.victory.losses
    assert (losses.stand, losses.artillery_stand, losses.flag_stand, losses.general) == (0, 0, 0, 0)
    assert (losses.unit, losses.broken_division) == (1, 1)


@pytest.mark.parametrize(("lead", "victory"), [(1, "minor"), (4, "minor"), (5, "major")])
def test_the_verdicts_are_even_handed_but_for_a_tie(scenario, lead, victory):
    verdict = scenario.victory.verdict
    assert (verdict(lead).name, verdict(-lead).name) == (f"Confederate {victory} victory", f"Union {victory} victory")
    assert verdict(0).name == "Confederate minor victory"
