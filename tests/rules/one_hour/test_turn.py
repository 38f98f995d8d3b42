"""The armies, the turn, and what a scenario or the umpire adds to it."""

import pytest

from acw_desk.engine.checks.soundness import require_sound
from acw_desk.engine.game import Game
from acw_desk.engine.state.game_state import Settings
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from tests.rules.one_hour.support import RULES, SQUARES, Played, blue, field, grey, mapped, position
from tests.support.maps import box
from tests.support.positions import reopened, to


def warned(*units, **more):
    return [each.message for each in RULES.warnings(field(*units, **more))]


def new_game(*units, on_map=True, **more):
    return Played(Game.new(RULES, field(*units, **more), Settings(on_map=on_map), "fixed"))


@pytest.mark.clause("H1")
def test_small_armies_and_odd_numbers_of_commanders_draw_warnings():
    def army(size):
        return [grey(f"unit-{number}") for number in range(size)]

    assert warned(*army(3)) == ["The Confederate side has 3 units; a side usually has 4 to 8."]
    assert warned(*army(4)) == warned(*army(7)) == []
    assert warned(*army(12)) == ["The Confederate side has 1 commander for 12 units; about one to 4 is usual."]
    more = [{"id": key, "name": key, "side": "confederate", "commander": {"name": key}} for key in "ab"]
    assert warned(*army(12), commands=more) == []


@pytest.mark.clause("H4")
def test_a_unit_set_up_on_ground_that_bars_it_draws_a_warning():
    assert "Guns is barred by the woods." in warned(
        grey("guns", (5, 5), "artillery"), features=[box("woods", 0, 0, 10, 10)]
    )


@pytest.mark.clause("H2")
def test_the_sides_alternate_through_the_phases_in_which_someone_can_act():
    game = position(grey("law"), blue("ward"), blue("carr", hits=6))
    seen = [game.heading, *(game.on().heading for _ in range(5))]
    assert seen == [
        "Confederate move phase",
        "Confederate shoot phase",
        "Union rally phase",
        "Union move phase",
        "Union shoot phase",
        "Union disorder phase",
    ]
    assert (game.on({}).heading, game.state.turn) == ("Confederate move phase", 2)


@pytest.mark.clause("H2")
def test_on_the_map_shooting_is_passed_over_when_nobody_has_a_target():
    assert mapped(grey("law", (20, 10)), blue("ward", (20, 30))).on().heading == "Union move phase"
    assert mapped(grey("law", (20, 10)), blue("ward", (20, 17))).on().heading == "Confederate shoot phase"


@pytest.mark.clause("H2")
def test_a_unit_does_one_thing_a_turn_in_its_own_phase():
    game = position(grey("law"), grey("hood"), blue("ward"))
    assert "not the shoot phase" in game.offered("law")["fire"]
    assert "Confederate turn" in game.offered("ward")["move"]
    game.do("law", "move", [1]).on()
    assert game.offered("law")["fire"] == "Law has already moved this turn."
    assert game.legal("hood") == {"fire", "promote"}
    assert game.do("law", "fire", True, "ward", {}, [2]).hits("ward") == 2
    assert "move" in game.on().on().on().legal("law")


@pytest.mark.clause("H2")
def test_the_game_ends_after_the_second_side_s_last_turn_and_can_be_extended():
    game = position(grey("law"), blue("ward"), schedule={"turns": 1}).on().on().on()
    assert game.state.outcome is None
    assert game.on().state.outcome.verdict == "Draw"
    assert (game.run("extend").heading, game.state.turn) == ("Confederate move phase", 2)


@pytest.mark.clause("H7")
def test_the_game_ends_when_a_side_has_no_units_left():
    game = position(grey("law", hits=6), blue("ward"), phase="disorder").on({"leaves": True})
    assert (game.state.outcome.winner, game.state.turn) == ("union", 1)


def test_the_sides_set_up_in_order_on_ground_that_is_open_to_them():
    game = new_game(grey("guns", (20, 5), "artillery"), blue("ward", (20, 40)), features=[box("woods", 0, 0, 10, 10)])
    assert "Confederate side is setting up" in game.offered("ward")["deploy"]
    (ghost,) = game.start("guns", "deploy").plan((5, 5)).ghosts
    assert not any(shape.buffer(-0.02).intersects(game.now.outline(ghost)) for _, shape in game.now.ground.placed)
    assert game.give(to((30, 6))).centre("guns") == (30, 5)
    assert game.run("side-set").legal("ward") == {"deploy"}
    assert game.run("begin").heading == "Confederate move phase"


def test_the_schedule_holds_units_back():
    def held(enemy_at, **rule):
        schedule = {"restrictions": [{"turns": [1], "side": "confederate", "text": "Wait.", **rule}]}
        return mapped(grey("law", (20, 10)), blue("ward", enemy_at), schedule=schedule)

    assert held((20, 17), may_move="no").offered("law")["move"] == "The schedule forbids it: Wait."
    assert held((20, 17), may_fire=False).on().heading == "Union move phase"
    assert held((20, 23), may_move="if-threatened").offered("law")["move"] is None
    assert "No enemy is within 12 inches" in held((20, 25), may_move="if-threatened").offered("law")["move"]


@pytest.mark.parametrize("grid", [None, SQUARES])
def test_arrivals_enter_in_their_side_s_turn_with_their_commander(grid):
    late = {"id": "late", "name": "Late", "side": "union", "commander": {"name": "Ayres"}}
    schedule = {
        "entries": [{"id": "north", "name": "North", "side": "union", "at": [33, 48], "facing": 180}],
        "arrivals": [{"id": "late", "name": "Late", "command": "late", "entry": "north", "turn": 1}],
    }
    units = grey("law", (9, 3)), blue("day", command="late"), blue("guns", arm="artillery", command="late")
    game = new_game(*units, commands=[late], schedule=schedule, grid=grid).run("begin")
    assert game["day"].status == "due"
    game.on()
    assert game.leader("late").attached == "day"
    assert {game.now.stands(game[each])[0].facing for each in ("day", "guns")} == {180}
    assert "move" in game.legal("day")
    assert not grid or game.cell("day") != game.cell("guns")


def test_a_game_begun_at_the_table_without_places_goes_on_on_the_map():
    game = position(grey("law", hits=6), grey("hood"), blue("ward")).run("switch-way")
    assert game.do("hood", "move", [3], {}).on().heading == "Confederate disorder phase"


@pytest.mark.parametrize("notes", [{"did": "slept"}, {"disorders": -1}, {"attackers": ["nobody"]}])
def test_damaged_notes_are_refused(notes):
    game = position(grey("law"))
    state = game.state.but(units={"law": game["law"].but(notes=notes)})
    with pytest.raises(BadInput):
        require_sound(RULES, Situation(game.context, state))


def test_an_attacker_that_the_umpire_strikes_off_is_forgotten():
    game = position(grey("law"), grey("hood"), blue("ward"), phase="shoot").do("law", "fire", "ward", {}, [1])
    assert "attackers" not in reopened(game.run("remove-unit", "law", "struck"))["ward"].notes
