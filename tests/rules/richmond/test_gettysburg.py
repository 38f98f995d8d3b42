"""The bundled scenario's schedule and victory conditions, as a game applies them."""

import pytest

from acw_desk.engine.scoring import loss_points, losses_of
from tests.support.positions import gettysburg

pytestmark = pytest.mark.clause("R3")


def at(turn, card=None, phase=None):
    return gettysburg().run("begin").run("correct-clock", {"turn": turn}).until(phase, card=card)


def losing(**stands):
    game = gettysburg().run("begin")
    for unit, lost in stands.items():
        game.run("paper-result", unit, "", {f"lost/{unit}": lost})
    return game


@pytest.mark.parametrize(
    ("turn", "card", "unit", "may"),
    [
        (1, "hood", "law", {"move", "fire"}),
        (1, "mclaws", "kershaw", {"fire"}),
        (1, "mclaws", "alexander", {"fire"}),
        (1, "anderson", "wright", {"fire"}),
        (1, "iii-corps", "ward", set()),
        (2, "anderson", "wright", {"move", "fire"}),
        (3, "ii-corps", "webb", {"move", "fire"}),
    ],
)
def test_the_schedule(turn, card, unit, may):
    assert at(turn, card).legal(unit) & {"move", "fire"} == may


def test_the_union_is_reminded_of_its_limit_at_half_past_four():
    game = at(2, "iii-corps")
    assert "fire" in game.legal("ward")
    assert "within 12 inches" in game.rules.guidance(game.now).reminders[0]


def test_a_zero_releases_one_reserve_battalion_from_five_o_clock():
    game = at(1, phase="turn-end").run("end-turn").until("turn-end").run("end-turn", [1]).until("turn-end")
    assert game["ransom"].status == "waiting"
    game.run("end-turn", [0], "ransom", "ii-corps")
    assert [game[each].status for each in ("mcgilvery", "ransom", "fitzhugh")] == ["waiting", "due", "waiting"]
    game.until(card="ii-corps")
    assert "move" in game.legal("ransom")
    assert game.now.ground.label_at(game.now.counter(game["ransom"]).centre) == "D-6"


def test_ayres_enters_at_six_on_the_card_of_his_corps():
    game = at(3).until("turn-end", turn=4)
    assert game["weed"].status == "waiting"
    game.until(turn=5, card="v-corps")
    assert game.now.clock == "Turn 5, 6:00 pm"
    assert all(each.present for each in (game["day"], game["burbank"], game["weed"], game.leader("ayres")))


def test_longstreet_takes_his_guns_to_hoods_card_before_the_shuffle():
    game = at(1).run("rides/first-corps").until(card="hood")
    assert "move" in game.legal("alexander")
    assert "rides/first-corps" not in game.offered()


@pytest.mark.clause("R28")
def test_longstreet_never_helps_anderson():
    now = gettysburg().now
    helped = [
        unit
        for unit in ("law", "kershaw", "wright")
        if "Longstreet" in [e.name for e in now.leaders_of(now.unit(unit))]
    ]
    assert helped == ["law", "kershaw"]


def test_the_last_markers_are_cleared_once_without_advance_or_revenge():
    game = at(9, phase="turn-end")
    game.run("paper-result", "law", "posey", "", {"marker/law": True, "marker/posey": True}).run("end-turn")
    assert "Law and Posey" in game.offered()["score"]
    assert game.do("law", "test", {}, [0, 0])["law"].notes["result"] == "no-effect"
    assert game.do("posey", "test", {}, [0, 1], False)["posey"].strength == 3
    assert game.run("score", {}).state.outcome.points == -3


def test_guns_generals_and_flags_count_double():
    game = losing(law=2, semmes=4, henry=1).run("correct-commander", "hood", {"fallen": True})
    assert losses_of(game.now, "confederate").total == 2 + (3 + 2) + 2 + 2


@pytest.mark.parametrize(
    ("union", "confederate", "points"),
    [(0, 0, 0), (3, 3, 0), (4, 3, 1), (3, 2, 2), (5, 3, 2), (4, 2, 3), (1, 0, 3), (4, 5, -1), (2, 4, -3)],
)
def test_points_for_losses(union, confederate, points):
    assert loss_points(losing(ward=union, kershaw=confederate).now)[0] == points


@pytest.mark.parametrize(
    ("losses", "held", "points", "verdict"),
    [
        ({"ward": 1}, [0], 4, "confederate major"),
        ({}, [0, 1, 2], 3, "confederate minor"),
        ({}, [0, 1], 2, "confederate minor"),
        ({}, [0, 1, 2, 3, 4], 1, "draw"),
        ({}, [], 0, "draw"),
        ({}, [3], -1, "union minor"),
        ({}, [3, 4], -2, "union minor"),
        ({"law": 1}, [], -3, "union major"),
    ],
)
def test_the_verdict(losses, held, points, verdict):
    game = losing(**losses).run("end-now").start(None, "score")
    questions = list(game.fields)
    outcome = game.give({questions[each]: True for each in held}).state.outcome
    assert outcome.points == points
    assert outcome.verdict.lower().startswith(verdict)
