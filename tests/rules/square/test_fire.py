from fractions import Fraction
from functools import partial

import pytest

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.drills import DrillRunner
from acw_desk.model.base import BadInput
from tests.rules.square.support import RULES, SQUARES, blue, grey, mapped, north_of, patch, position

pytestmark = pytest.mark.clause("Q3")
firing = partial(mapped, phase="bombardment")
GUNS = grey("pegram", (5, 2), gun=True)


@pytest.mark.parametrize("start", [position, mapped])
def test_hits_land_only_when_all_have_fired(start):
    game = start(grey("archer", (5, 4)), blue("cutler", (5, 6), left=1), phase="bombardment")
    game.do("archer", "fire", "cutler", {}, [5]).do("cutler", "fire", "archer", {}, [6])
    assert (game["cutler"].strength, game.legal("archer")) == (1, set())
    game.onward()
    assert (game["cutler"].status, game["archer"].strength, game["archer"].markers) == ("lost", 3, {})


@pytest.mark.parametrize("start", [position, mapped])
def test_guns_roll_two_dice_and_then_cannot_move(start):
    game = start(GUNS, grey("archer", (0, 0)), blue("cutler", (5, 6)), phase="bombardment")
    game.do("pegram", "fire", "cutler", {}, [4, 5]).onward()
    assert game["cutler"].strength == 3
    assert "bombarded" in game.offered("pegram")["move"]


def test_targets_must_be_in_range_and_in_sight_but_units_hide_nothing():
    enemies = [blue("near", (5, 4)), blue("behind", (5, 6)), blue("far", (5, 7)), blue("hidden", (8, 2))]
    game = firing(GUNS, *enemies, features=[patch("woods", (7, 2))]).start("pegram", "fire")
    assert [name for name, objection in game.choices.items() if not objection] == ["near", "behind"]
    field = game.shaded(game.question.overlay(), "fire")
    assert field & {(5, 3), (5, 6), (5, 7), (7, 2), (8, 2)} == {(5, 6), (7, 2)}


@pytest.mark.parametrize(("diagonal", "fires"), [(1, True), (1.5, False)])
def test_the_cost_of_a_diagonal_holds_for_range(diagonal, fires):
    game = firing(grey("archer", (3, 3)), blue("cutler", (5, 5)), grid=SQUARES | {"diagonal": diagonal})
    assert ("fire" in game.legal("archer")) == fires


@pytest.mark.parametrize(
    ("feature", "dice"), [(patch("woods", (5, 6)), 1), (north_of("wall", 5), 1), (north_of("wall", 6), 2)]
)
def test_cover_takes_a_die_away(feature, dice):
    game = firing(GUNS, blue("cutler", (5, 6)), features=[feature])
    assert game.start("pegram", "fire", "cutler", {}).dice == dice


def test_the_table_remembers_cover_and_a_shot_with_no_dice_is_not_spent():
    game = position(grey("archer"), blue("cutler"), phase="bombardment").do("archer", "fire", "cutler", {"cover": True})
    assert game.told(o.Fired)[0].failed == "hopeless"
    assert game.start("archer", "fire", "cutler").fields == {"cover": True}


def test_neither_the_engaged_nor_the_mounted_fire():
    game = firing(
        GUNS, blue("cutler", (6, 3)), blue("gamble", (5, 4), mounted=True), blue("devin", (3, 2), mounted=False)
    )
    assert [unit.id for unit in RULES.acting(game.now)] == ["devin"]


def test_hits_on_a_shared_square_fall_on_the_gun_last():
    game = firing(GUNS, blue("cutler", (5, 5), left=1), blue("hall", (5, 5), gun=True)).start("pegram", "fire")
    assert "takes the hits first" in game.choices["hall"]
    game.give("cutler", {}, [6, 6]).onward()
    assert (game["cutler"].strength, game["hall"].strength) == (0, 3)


def test_the_table_is_asked_about_a_gun_only_when_hits_are_left_over():
    game = position(GUNS, blue("cutler", left=1), blue("hall", gun=True), phase="bombardment")
    assert game.do("pegram", "fire", "cutler", {}, [6, 6]).onward("hall")["hall"].strength == 3


def test_the_option_moves_skirmishing_to_the_combat_phase():
    game = firing(GUNS, grey("archer", (5, 4)), blue("cutler", (5, 6)), options=["Q3"])
    assert [unit.id for unit in RULES.acting(game.now)] == ["pegram"]
    game.onward().onward().onward().do("archer", "fire", "cutler", {}, [5]).onward()
    assert (game["cutler"].strength, game.state.turn) == (3, 2)


@pytest.mark.parametrize(
    ("arm", "squares"), [("infantry", "3"), ("artillery", "5"), ("artillery", "1"), ("cavalry", "0")]
)
def test_the_drill_refuses_a_range_that_is_not_allowed(arm, squares):
    with pytest.raises(BadInput, match=r"reaches|does not fire"):
        DrillRunner(RULES, "fire", {"arm": arm, "range": squares}).resolve()


def test_the_drill_gives_exact_odds_even_with_no_dice():
    odds = DrillRunner(RULES, "fire", {"arm": "artillery", "range": "4"}).odds()
    assert {result["hits"]: chance * 9 for result, chance in odds} == {0: 4, 1: 4, 2: 1}
    covered = DrillRunner(RULES, "fire", {"arm": "infantry", "range": "2", "cover": "true"})
    assert covered.odds() == [({"hits": 0}, Fraction(1))]
