"""Commands and answers, and taking them back."""

import pytest

from acw_desk.model.base import BadInput
from tests.support.positions import Scripted, blue, gettysburg, grey, position, reopened

SHOT = ("law", "fire", "ward", {"range": 5})


@pytest.fixture
def game():
    return position(grey("law", 12), blue("ward"))


def rolled(game):
    game.roll()
    return game.history.journal[-1].answers[-1].value["faces"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ([1], "Too few"),
        ([1, 2, 3], "Too many"),
        ([1, 10], "cannot show 10"),
        ("x", "faces"),
        ({"tally": {"kill": 3}}, "cannot score"),
    ],
)
def test_bad_dice_change_nothing(game, answer, cause):
    before = game.start(*SHOT).state, game.unfinished
    with pytest.raises(BadInput, match=cause):
        game.give(answer)
    assert (game.state, game.unfinished) == before
    assert game.give([0, 9])["ward"].strength == 5


def test_a_roll_can_be_answered_with_its_tally(game):
    assert game.do(*SHOT, {"tally": {"kill": 2}})["ward"].strength == 4


def test_one_command_at_a_time(game):
    with pytest.raises(BadInput, match="Finish or cancel 'Law: Fire'"):
        game.start(*SHOT).run("next-card")


def test_an_illegal_action_is_explained_and_can_be_forced(game):
    assert "not the card of Ward" in game.start("ward", "move").question.prompt
    assert "Forced by the umpire" in game.give(True, "half", "").said


def test_cancelling_leaves_no_trace(game):
    before = game.state
    game.start(*SHOT).cancel()
    assert (game.state, game.question, game.history.journal) == (before, None, [])


@pytest.mark.parametrize("reopen", [lambda game: game, reopened], ids=["at once", "reopened"])
@pytest.mark.pitfall("undo")
def test_undo_and_redo_restore_each_state_and_are_logged(game, reopen):
    states = [game.state, game.do(*SHOT, [0, 6]).state, game.run("next-card").state]
    for state in states[1::-1]:
        game = reopen(game)
        game.undo()
        assert game.state == state
    assert (game.said, game.to_undo) == ("Undone: Law: Fire", None)
    for state in states[1:]:
        game = reopen(game)
        game.redo()
        assert game.state == state
    assert game.to_redo is None


def test_a_new_command_ends_the_chance_to_redo(game):
    game.do(*SHOT, [0, 0]).undo()
    assert game.run("next-card").to_redo is None
    assert game["ward"].strength == 6


@pytest.mark.parametrize("reopen", [lambda game: game, reopened], ids=["at once", "reopened"])
def test_undo_and_redo_step_through_an_unfinished_command(game, reopen):
    game = reopen(game.start(*SHOT))
    asked = []
    for step in [game.undo] * 3 + [game.redo] * 3:
        step()
        asked.append(game.question and game.question.key)
    assert asked == ["fire/law/ward", "target/law", None, "target/law", "fire/law/ward", "fire/law"]


def test_undoing_gives_no_free_reroll():
    game = position(grey("law", 60), grey("benning", 60), blue("ward", 99))
    first = rolled(game.start(*SHOT))
    game.undo()
    other = rolled(game.start("benning", *SHOT[1:]))
    game = reopened(game)
    assert rolled(game.start(*SHOT)) == first != other
    assert rolled(game.start(*SHOT[:2], True, *SHOT[2:])) != first


def test_undoing_gives_no_new_shuffle():
    game = gettysburg().run("begin").run("shuffle")
    deck = game.state.deck
    game.undo()
    assert game.run("shuffle").state.deck == deck
    assert game.until("cards", turn=2).state.deck != deck


def test_the_app_rolls_for_the_side_that_asks_it_to(game):
    game.run("settings", {"confederate": True}).do(*SHOT)
    assert "the app's dice" in game.said
    assert game.start("ward", "special", True).question.key == "special/ward"


def test_real_cards_are_entered_as_they_are_drawn():
    game = gettysburg(real_cards=True).run("begin").run("shuffle", "v-corps")
    assert game.state.deck.up == "v-corps"
    assert list(game.start(None, "next-card").choices) == ["hood", "mclaws", "anderson", "ii-corps", "iii-corps"]


def test_games_in_a_row_each_have_one_card_per_command():
    for seed in "abc":
        deck = gettysburg(seed).until("cards").state.deck
        assert sorted((deck.up, *deck.pile)) == ["anderson", "hood", "ii-corps", "iii-corps", "mclaws", "v-corps"]


def test_restarting_keeps_the_setup_and_the_players():
    game = gettysburg().run("correct-unit", "law", {"place": "20, 20"})
    units = game.state.units
    game.until("cards").run("remove-unit", "law", "lost").run("players", {"hood": "Ann"})
    again = Scripted(game.restarted())
    assert (again.state.units, again.state.turn, again.now.player_of(again["law"])) == (units, 0, "Ann")
    assert again.context.seed != game.context.seed
    assert again.until("cards").state.turn == 1


def test_watchers_hear_of_accepted_inputs_only(game):
    heard = []
    game.watchers.append(lambda: heard.append(game.doing))
    with pytest.raises(BadInput):
        game.start("law", "fire", "nobody")
    game.cancel()
    assert heard == ["Law: Fire", ""]
