from functools import cache
from itertools import product

import pytest

from acw_desk import rules
from acw_desk.editing.armies import with_army
from acw_desk.editing.conversion import converted
from acw_desk.editing.converter import RulesConverter
from acw_desk.editing.seating import snapped_to_cells
from acw_desk.editing.transforms import Transform, transformed
from acw_desk.editing.validity import checked
from acw_desk.engine.game import Game
from acw_desk.engine.state.game_state import Settings
from acw_desk.engine.state.roster import as_designed
from acw_desk.engine.state.seating import cell_under, may_share, occupants
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table
from acw_desk.storage.files import bundled, open_file


@cache
def scenario(name):
    return open_file(bundled()[name]).scenario


def designed(of):
    return as_designed(rules.declaration_of(of.rules), of)


def unit(of, unit_id):
    return next(each for each in of.forces.units if each.id == unit_id)


@pytest.mark.parametrize(("name", "to"), list(product(bundled(), rules.names())))
def test_any_scenario_keeps_its_ground_and_its_units_under_any_rules_and_a_game_begins(name, to):
    before = scenario(name)
    after, attention = converted(before, to)
    after = checked(after, before)
    assert [each.geometry for each in after.features] == [each.geometry for each in before.features]
    assert [(each.name, each.arm) for each in after.forces.units] == [(u.name, u.arm) for u in before.forces.units]
    assert bool(attention) == (to != before.rules)
    assert bool(after.forces.cards) == rules.rule_set(to).declared.cards
    assert Game.new(rules.rule_set(to), after, Settings(on_map=True)).now.on_map


def test_grades_and_strengths_are_translated_and_what_was_dropped_is_listed():
    after, attention = converted(scenario("gettysburg-day2"), "square")
    assert [(unit(after, each).grade, unit(after, each).strength) for each in ("robertson", "law")] == [
        ("elite", 5),
        ("regular", 4),
    ]
    said = " ".join(attention)
    assert all(words in said for words in ("veteran to regular", "cards", "commanders' ratings", "optional rules"))
    assert (after.victory.losses.stand, after.victory.losses.unit) == (0, 1)


def test_a_strong_unit_stays_stronger_than_a_weak_one():
    after, _ = converted(scenario("gettysburg-day2"), "regimental")
    assert unit(after, "kershaw").strength > unit(after, "law").strength > unit(after, "semmes").strength


def test_rules_that_need_cells_give_a_free_form_map_a_grid_and_seat_everyone():
    after, attention = converted(scenario("shiloh"), "square")
    assert after.grid.governs_movement
    assert any("need a grid" in line for line in attention)
    assert all(may_share(first, others) for first, *others in occupants(designed(after)).values())


def test_an_army_reused_under_other_rules_is_translated():
    day1, day2 = scenario("gettysburg-day1"), scenario("gettysburg-day2")
    declared = (rules.rule_set(each.rules).declared for each in (day1, day2))
    after = checked(with_army(day1, day2.forces, ["hood"], *declared), day1)
    assert {each.strength for each in after.forces.units if each.name == "Robertson"} == {5}
    assert not after.forces.cards


def moved(before, unit_id, by):
    return snapped_to_cells(transformed(before, [Ref("unit", unit_id)], by), before)


def test_in_design_a_counter_snaps_to_the_cell_that_it_is_dropped_in_and_turns_by_facings():
    before = scenario("crossroads-grid")
    now = designed(before)
    piece = now.present("confederate")[0]
    after = designed(moved(before, piece.id, Transform(shift=(0.4, 13))))
    cell = cell_under(now, piece)._replace(row=cell_under(now, piece).row + 2)
    assert after.centre(after.unit(piece.id)) == pytest.approx(now.ground.lattice.centre(cell), abs=1e-4)
    turned = moved(before, piece.id, Transform(about=now.centre(piece), degrees=15))
    assert abs((unit(turned, piece.id).placement.facing - piece.placement.facing + 180) % 360 - 180) == 45


def test_going_through_other_rule_sets_and_back_loses_nothing():
    design = original = scenario("gettysburg-day2")
    converter = RulesConverter()
    for name in ("one-hour", "square", "richmond"):
        design = snapped_to_cells(checked(converter.under(design, name), design), design)
    assert design == original


def test_an_empty_table_takes_the_square_rules_scale_and_hour():
    empty = Scenario(title="New", rules="richmond", table=Table(width=72, depth=48))
    square, _ = converted(empty, "square")
    assert (square.grid.size * square.table.yards_per_inch, square.schedule.minutes_per_turn) == (600, 60)
    drawn = scenario("crossroads")
    square, attention = converted(drawn, "square")
    assert (square.table, square.schedule.minutes_per_turn) == (drawn.table, 15)
    assert any("or 300 yards" in line for line in attention)
