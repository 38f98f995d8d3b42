import pytest

from acw_desk.engine.game import Game
from acw_desk.engine.state.game_state import Settings
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from tests.rules.square.support import RULES, SQUARES, Position, blue, grey, mapped, position, skirmish, through

ARMIES = (grey("archer", (5, 4)), blue("cutler", (5, 6)))
both_ways = pytest.mark.parametrize("start", [position, mapped])


@pytest.mark.clause("Q1")
@pytest.mark.parametrize(("choice", "first"), [("first", "confederate"), ("second", "union")])
def test_the_higher_die_chooses_the_order(choice, first):
    game = position(*ARMIES, phase="initiative").start(None, "initiative", [2], [5])
    assert game.question.by.side == "confederate"
    game.give(choice).onward()
    assert RULES.guidance(game.now).side == first


@pytest.mark.clause("Q1")
def test_a_scenario_bonus_is_added_and_shown():
    game = position(*ARMIES, phase="initiative", schedule={"initiative": {"union": 1}})
    game.run("initiative", [4], [4], "first")
    assert "+1 for this scenario" in game.said
    assert "The Union side moves first" in game.said


@pytest.mark.clause("Q1")
def test_a_tie_keeps_the_order_but_is_rolled_again_on_the_first_turn():
    assert "Union side moves first" in position(*ARMIES, phase="initiative", first="union").onward([3], [3]).said
    game = position(*ARMIES, phase="initiative", first=None).onward([3], [3], [1], [2], "first")
    assert "Confederate side moves first" in game.said


@pytest.mark.clause("Q2")
def test_space_goes_through_the_turn_in_order():
    game = position(*ARMIES, phase="initiative").onward([1], [6], "first")
    steps = []
    while game.state.turn == 1:
        steps.append((game.state.phase, RULES.guidance(game.now).side))
        game.onward()
    assert steps == [("bombardment", None), ("first-move", "confederate"), ("second-move", "union"), ("combat", None)]


@pytest.mark.clause("Q2")
def test_the_map_passes_over_phases_in_which_nobody_can_act():
    game = mapped(grey("archer", (0, 0)), blue("cutler", (9, 9)), phase="initiative").onward([1], [6], "first")
    assert game.state.phase == "first-move"
    assert "not the Union move" in game.offered("cutler")["move"]
    assert (game.onward().onward().state.turn, game.state.phase) == (2, "initiative")


@both_ways
def test_ending_the_game_lands_the_hits_and_it_can_be_extended(start):
    game = start(*ARMIES, phase="bombardment").do("archer", "fire", "cutler", {}, [6]).run("end-now")
    assert (game["cutler"].strength, game.state.outcome.winner) == (3, "confederate")
    assert (game.run("extend").state.phase, game.state.outcome) == ("initiative", None)


def arriving(start, *more, **arrival):
    late = [grey(name, command="late", gun=name == "guns") for name in ("guns", "lane", "scales")]
    schedule = {
        "entries": [{"id": "pike", "name": "the pike", "side": "confederate", "at": [33, 0], "facing": 0}],
        "arrivals": [{"id": "late", "name": "Pender", "command": "late", "entry": "pike", "turn": 2, **arrival}],
    }
    commands = [{"id": "late", "name": "Pender", "side": "confederate", "parent": "grey-corps"}]
    game = start(
        *late,
        blue("cutler", (11, 11)),
        *more,
        phase="second-move",
        commands=commands,
        flags={"late": None, "grey-corps": None},
        features=[through("road", (5, 0), (5, 11))],
        schedule=schedule,
    )
    while (game.state.turn, game.state.phase) != (2, "first-move"):
        game.onward(*([[1], [1]] if game.state.phase == "initiative" else []))
    return game


def test_a_column_comes_on_along_its_road_and_has_the_rest_of_its_move():
    game = arriving(mapped)
    assert [game.cell(each) for each in ("lane", "guns", "scales")] == [(5, 1), (5, 1), (5, 0)]
    assert game.reach("lane") == {(5, 1), (5, 2)}
    assert game.leader("late").present


def test_a_deployed_arrival_lines_the_edge_and_is_no_column():
    game = arriving(mapped, deployed=True)
    assert {game.cell(each)[1] for each in ("lane", "guns", "scales")} == {0}
    assert max(row for _, row in game.reach("lane")) == 1


def test_arrivals_keep_clear_of_an_enemy_at_their_entry():
    game = arriving(mapped, blue("gamble", (5, 0)))
    assert all(abs(game.cell(each)[0] - 5) > 1 for each in ("lane", "guns", "scales"))


@both_ways
def test_a_corps_commander_comes_with_the_arrival_that_names_him(start):
    game = arriving(start, with_commanders=["grey-corps"])
    assert game.leader("grey-corps").present
    assert not game.history.start.leaders["grey-corps"].present


@both_ways
def test_the_schedule_holds_a_side_back(start):
    held = {"turns": [1], "side": "confederate", "may_fire": False, "may_move": "no", "text": "Wait for Lee."}
    game = start(*ARMIES, phase="bombardment", schedule={"restrictions": [held]})
    assert "Wait for Lee" in game.offered("archer")["fire"]
    assert RULES.guidance(game.onward().now).side == "union"


@pytest.mark.parametrize(("row", "free"), [(6, True), (7, False), (2, False)])
def test_a_held_unit_moves_only_when_an_enemy_is_near_ahead(row, free):
    held = {"turns": [1], "side": "confederate", "may_move": "if-threatened", "text": "Hold."}
    game = mapped(ARMIES[0], blue("cutler", (5, row)), schedule={"restrictions": [held]})
    assert ("move" in game.legal("archer")) == free


def test_setting_up_snaps_a_counter_to_its_cell():
    game = Position(Game.new(RULES, skirmish(*ARMIES), Settings(on_map=True)))
    game.do("archer", "deploy", {"via": [[13.9, 7.2]], "facing": 50})
    assert (game.now.centre(game["archer"]), game.facing("archer")) == (pytest.approx((15, 9)), 45)


def test_a_unit_with_no_room_in_its_set_up_cell_is_named_but_does_not_stop_the_game():
    scenario = skirmish(*(grey(name, (0, 0), setup=["A-1"]) for name in ("archer", "davis")))
    game = Position(Game.new(RULES, scenario, Settings(on_map=True)))
    assert RULES.guidance(game.now).reminders == ("Outside the cells laid down for them: Davis.",)
    assert game.onward().state.turn == 1


def test_a_map_without_a_governing_grid_is_played_at_the_table_and_says_so():
    scenario = skirmish(*ARMIES, flags={"grey": None, "blue": None}, grid=SQUARES | {"governs_movement": False})
    (warning,) = RULES.warnings(scenario)
    assert "only at the table" in warning.message
    game = Position(Game.new(RULES, scenario, Settings(on_map=True))).onward().onward([1], [2], "first").onward()
    assert "obstacle" in game.start("archer", "move").fields


@pytest.mark.clause("Q10")
def test_a_strength_that_is_not_its_grades_is_warned_of():
    (warning,) = RULES.warnings(skirmish(grey("davis", grade="green", strength=4), flags={"grey": None, "blue": None}))
    assert warning.message == "Davis can take 4 hits; green units take 3."


@pytest.mark.parametrize("damage", [{"phase": "cards"}, {"notes": {}}])
def test_a_damaged_state_is_refused(damage):
    game = position(*ARMIES)
    with pytest.raises(BadInput):
        RULES.check_state(Situation(game.context, game.state.but(**damage)))
