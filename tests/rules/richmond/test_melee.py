import pytest

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.drills import DrillRunner
from tests.support.positions import RULES, blue, grey, position

HOLD = {"hold": True}


def charged(law=None, ward=None, aspect="front", **scenario):
    game = position(grey("law", **law or {}), blue("ward", **ward or {}), **scenario)
    return game.do("law", "charge", "ward", {"aspect": aspect}).until("melee")


@pytest.mark.clause("R24", "R2")
@pytest.mark.parametrize(
    ("facts", "needs"),
    [
        ({"grade": "elite"}, 8),
        ({"grade": "veteran"}, 7),
        ({"grade": "regular"}, 6),
        ({"grade": "green"}, 5),
        ({"grade": "green", "cavalry": "true"}, 7),
        ({"grade": "green", "commander": "exceptional"}, 7),
        ({"grade": "green", "commander": "firebrand"}, 6),
        ({"grade": "green", "commander": "aggressive"}, 5),
        ({"grade": "green", "commander": "cautious"}, 5),
        ({"grade": "green", "commander": "poltroon"}, 4),
    ],
)
def test_the_roll_to_close(facts, needs):
    exercise = DrillRunner(RULES, "close", facts)
    assert [exercise.resolve([face])[0]["closes"] for face in (needs, needs + 1)] == [True, False]


@pytest.mark.clause("R24")
def test_a_charge_that_does_not_close_forms_line_and_is_still_fired_at():
    game = charged({"formation": "attack-column"}).run("fight/law", {}, [7], {"range": 4}, [0])
    assert (game["law"].formation, game["law"].strength, game["ward"].strength) == ("line", 5, 6)


@pytest.mark.clause("R24")
def test_an_attached_commander_helps_it_close():
    assert any(
        isinstance(event, o.ChargeClosed)
        for event in charged(rating="exceptional").start(None, "fight/law", {"with/law/grey": True}, [8]).events_so_far
    )


@pytest.mark.clause("R24", "O9")
def test_a_target_that_has_moved_and_fired_fires_again_braced():
    game = position(grey("law"), blue("ward"), card="blue", options=["O9"])
    game.do("ward", "move", "half", "").do("ward", "fire", "law", {"range": 9}, [9]).run("next-card")
    game.do("law", "charge", "ward", {}).run("next-card")
    assert game.start(None, "fight/law", {}, [0], {"braced": True}, [5])["law"].strength == 5


@pytest.mark.clause("R24")
def test_defensive_fire_costs_stands_at_once_but_its_marker_waits():
    game = charged().run("fight/law", {}, [0], {}, [0], {}, [6, 0])
    assert "Law: 5 × CV 6† = 30" in game.said
    assert "tie" in game.said
    assert game.markers("law") == 1


@pytest.mark.clause("R24", "R25")
def test_a_flank_charge_draws_no_fire():
    assert charged(aspect="flank").run("fight/law", {}, [0], {}, [3, 3]).told(o.MeleeWon)[0].margin == 36


@pytest.mark.clause("R25")
@pytest.mark.parametrize(
    ("law", "ward", "facts", "values"),
    [
        ({"grade": "elite"}, {"grade": "green"}, {}, [48, 30]),
        ({"formation": "attack-column"}, {"formation": "reinforced-line"}, {}, [42, 42]),
        ({}, {}, {"downhill/law": True, "cover/ward": "works"}, [42, 48]),
        ({}, {}, {"uphill/ward": True, "cover/ward": "cover"}, [36, 48]),
        ({}, {"stands": 5, "grade": "veteran", "morale": 1}, {}, [36, 17]),
        ({}, {"stands": 2, "rifled": 0}, {}, [36, 12]),
        ({}, {"formation": "march-column"}, {}, [36, 0]),
    ],
)
def test_values(law, ward, facts, values):
    game = charged(law, ward).start(None, "fight/law", {}, [0])
    if "hold" in game.fields:
        game.give(HOLD)
    assert [throw.modifier for throw in game.give(facts).question.pool.throws] == values


@pytest.mark.clause("R25")
def test_the_rear_trebles():
    assert charged(aspect="rear").start(None, "fight/law", {}, [0], {}).question.pool.throws[0].modifier == 108


@pytest.mark.clause("R25", "R26")
@pytest.mark.parametrize(
    ("margin", "winner_loses", "loser_loses", "back"),
    [
        (0, 1, 1, 6),
        (1, 1, 1, 6),
        (5, 1, 1, 6),
        (6, 0, 1, 8),
        (15, 0, 1, 8),
        (16, 0, 2, 12),
        (25, 0, 2, 12),
        (26, 0, 3, 18),
    ],
)
def test_results(margin, winner_loses, loser_loses, back):
    extra, face = divmod(margin, 6)
    game = charged({"stands": 6 + extra}).run("fight/law", {}, [0], HOLD, {}, [face, 0])
    assert (game["law"].losses, game["ward"].losses) == (winner_loses, loser_loses)
    assert (game.markers("law"), game.markers("ward")) == (0, int(margin > 0))
    assert f"falls back {back} inches" in game.said.replace("†", "")
    assert ("charge" in game.legal("law")) == (margin >= 26)


@pytest.mark.clause("R25")
def test_several_units_add_up_before_rounding_and_their_owner_shares_the_losses():
    veterans = {"grade": "veteran", "stands": 3}
    game = position(grey("law", **veterans), grey("benning", **veterans), blue("ward"))
    game.do("law", "charge", "ward", {}).do("benning", "charge", "ward", {}).until("melee")
    disorder = {"disordered/law": True, "disordered/benning": True}
    game.run("fight/law", {}, [0], HOLD, {}, [0], HOLD, disorder, [0, 1], "benning", "benning")
    assert [(each.by, each.margin) for each in game.told(o.MeleeWon)] == [("defender", 16)]
    assert [(game[each].strength, game.markers(each)) for each in ("law", "benning")] == [(3, 1), (1, 1)]
    assert game.said.count("falls back 12† inches") == 2


@pytest.mark.clause("R26")
def test_a_bonus_move_must_attack_the_second_line_which_is_in_good_order():
    game = position(grey("law", 12), blue("ward", formation="reinforced-line"), blue("carr"))
    game.do("law", "charge", "ward", {}).until("melee").run("fight/law", {}, [0], HOLD, {}, [0, 0])
    assert game.legal("law") == {"charge"}
    assert "second line" in game.start("law", "charge").choices["carr"]
    game.give("ward", {}).start(None, "fight/law", {}, [0], HOLD, {})
    assert game.question.pool.throws[1].modifier == 12


@pytest.mark.clause("R27")
def test_commanders_in_a_melee_fall_on_three_or_under():
    game = charged().run("fight/law", {"with/law/grey": True}, [0], HOLD, {"with/ward/blue": True}, [0, 0], [3], [4])
    assert (game.leader("grey").status, game.leader("blue").status) == ("fallen", "present")


@pytest.mark.clause("R24")
def test_holding_fire_at_a_charge_that_fell_short_needs_no_range():
    assert "Ward holds its fire" in charged().run("fight/law", {}, [9], HOLD).said
