"""Amending an earlier action of the turn, while those after it stand."""

import json

import pytest

from acw_desk.engine.amending import amendable
from acw_desk.engine.history.events import DiceRolled
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.model.base import BadInput
from acw_desk.session.seats import GameSeat
from tests.recorded.games import FOLDER, new_game
from tests.rules.regimental import support as regimental
from tests.support.positions import Scripted, blue, grey, position, reopened
from tests.support.seats import Sitting, session_of

TARGET, FACTS, DICE = "0", "1", "2"


def two_shots(law=4, ward=5, **more):
    """Law's die is given, and Benning then kills a stand of Ward."""
    game = position(grey("law"), grey("benning"), blue("ward", ward), blue("carr"), **more)
    return game.do("law", "fire", "ward", {"range": 8}, [law]).do("benning", "fire", "ward", {"range": 6}, [0])


def amend(game, label, *answers):
    game.start(None, "amend")
    return game.give(next(each.value for each in game.question.options if each.label == label), *answers)


def losses(game):
    return game["ward"].losses, game["carr"].losses


@pytest.mark.parametrize(
    ("answers", "lost"),
    [
        ((DICE, [9]), (1, 0)),
        ((FACTS, {"cover": "cover"}), (1, 0)),
        ((FACTS, {"range": 3}), (2, 0)),
        ((TARGET, "carr", {}), (1, 1)),
        (("strike-out",), (1, 0)),
    ],
)
def test_one_answer_is_changed_and_the_other_dice_stand(answers, lost):
    game = amend(two_shots(), "Law: Fire", *answers)
    assert (game.question, losses(game)) == (None, lost)


def test_an_amendment_is_saved_and_is_undone_and_redone_as_one_step():
    game = reopened(amend(two_shots(), "Law: Fire", TARGET, "carr", {}))
    assert (losses(game), game.to_undo) == ((1, 1), "Amending 'Law: Fire'")
    game.undo()
    game = reopened(game)
    assert losses(game) == (2, 0)
    game.redo()
    assert losses(game) == (1, 1)
    for _ in range(3):
        game.undo()
    assert (losses(game), game.to_undo) == ((0, 0), None)


def test_an_amendment_that_is_half_made_is_saved():
    game = reopened(amend(two_shots(), "Law: Fire", DICE))
    assert losses(game.give([9])) == (1, 0)


def test_the_replay_tells_only_the_amended_game():
    game = amend(two_shots(), "Law: Fire", TARGET, "carr", {})
    shots = [each for moment in Timeline(game.game).moments for each in moment.events if isinstance(each, o.Fired)]
    assert [each.target.id for each in shots] == ["carr", "ward"]


def test_a_test_that_is_no_longer_owed_is_struck_out_and_listed():
    game = position(grey("law"), blue("ward")).do("law", "fire", "ward", {"range": 8}, [6]).run("next-card")
    game.do("ward", "test", {}, [0, 1], False)
    assert game["ward"].losses == 1
    amend(game, "Law: Fire", DICE, [9])
    assert (game["ward"].losses, game.state.deck.up) == (0, "blue")
    assert "Struck out, as it can no longer be done: Ward: Test." in game.said


def test_an_action_that_now_breaks_a_rule_stands_and_is_listed():
    game = position(grey("law"), blue("ward")).do("law", "fire", "ward", {"range": 8}, [9]).run("next-card")
    amend(game.do("ward", "fire", "law", {}, [0]), "Law: Fire", DICE, [6])
    assert (game["law"].losses, game.markers("ward")) == (1, 1)
    assert "Stands, but now breaks a rule: Ward: Fire. Ward must first clear its markers." in game.said


def test_a_shot_at_a_unit_that_is_now_destroyed_is_struck_out():
    game = amend(two_shots(law=9, ward=1), "Law: Fire", DICE, [0])
    assert "Benning: Fire" in game.said
    assert "fire" not in game["benning"].notes.get("steps", ())


def test_a_later_roll_that_now_takes_other_dice_is_asked_again():
    game = position(grey("law"), blue("ward", 7)).do("law", "fire", "ward", {"range": 8}, [0]).run("next-card")
    game.do("ward", "pass", "blue").do("ward", "fire", "law", {}, [9])
    amend(game, "Law: Fire", DICE, [6])
    assert len(game.question.pool.throws) == 2
    assert game.give([0, 9])["law"].losses == 1


def test_only_this_turn_can_be_amended():
    game = two_shots(law=9).until(turn=2).until(card="grey").do("law", "move", "half", "")
    assert "Law: Fire" not in [each.label for each in game.start(None, "amend").question.options]


@pytest.mark.parametrize("seat", [GameSeat.player("confederate"), GameSeat("umpire", ("confederate",))])
def test_only_an_umpire_who_sees_both_sides_may_amend(seat):
    with pytest.raises(BadInput):
        Sitting(session_of(two_shots()), seat).start(None, "amend")


def test_the_cover_that_a_later_shot_accepted_stands():
    game = position(grey("law"), grey("benning"), blue("ward"))
    game.do("law", "fire", "ward", {"range": 8, "cover": "cover"}, [9]).do("benning", "fire", "ward", {"range": 6}, [4])
    assert amend(game, "Law: Fire", "strike-out")["ward"].losses == 0


def test_a_roll_that_the_new_facts_call_for_does_not_take_the_volleys_dice():
    game = amend(two_shots(), "Law: Fire", FACTS, {"woods": True})
    assert game.question.key == "woods/law"
    assert losses(game.give([9])) == (2, 0)


def test_a_test_that_now_comes_out_differently_is_listed():
    game = position(grey("law"), blue("ward")).do("law", "fire", "ward", {"range": 8}, [6]).run("next-card")
    amend(game.do("ward", "test", {}, [2, 8]), "Law: Fire", DICE, [0])
    assert "Comes out differently: Ward: Test." in game.said


def test_a_regiments_hits_stand_against_another_target():
    game = regimental.at_table(regimental.grey("texas"), *map(regimental.blue, ("ohio", "iowa")), phase="infantry-fire")
    amend(game.do("texas", "fire", "ohio", {"range": 3}, {"tally": {"hit": 2}}), "Texas: Fire", TARGET, "iowa", {})
    assert (game["ohio"].markers, game["iowa"].markers) == ({}, {"hit": 2})


@pytest.mark.parametrize("way", ["table", "map"])
@pytest.mark.parametrize("name", ["first-battle", "crossroads", "crossroads-grid"])
def test_giving_the_same_dice_again_changes_nothing_in_a_recorded_turn(name, way):
    game = new_game(name, way == "map")
    lines = map(json.loads, (FOLDER / f"{name}.{way}.jsonl").read_text(encoding="utf-8").splitlines())
    for number, (unit, action, *answers) in enumerate(each for each in lines if isinstance(each, list)):
        if game.now.state.turn == 2 and len(list(amendable(game.history))) >= 6:
            break
        if number:
            Scripted(game).start(unit, action)
        for answer in answers:
            game.answer(answer)
    before, history = game.now.state, game.history
    rolled = (history.done[count] for count in amendable(history))
    place = [e for e in rolled if any(isinstance(each, DiceRolled) for each in history.journal[e].events)][-1]
    answers = history.journal[place].answers
    part = next(n for n, e in enumerate(answers) if isinstance(e.value, dict) and {"faces", "tally"} & {*e.value})
    Scripted(game).run("amend", str(place), str(part), answers[part].value)
    assert (game.now.state, game.to_undo.startswith("Amending")) == (before, True)
