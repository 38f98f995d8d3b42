import pytest

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.procedures.plots import Plot
from acw_desk.engine.procedures.questions import Objection, Roll
from acw_desk.engine.state.game_state import Settings
from acw_desk.model.base import SIDES, enemy_of
from acw_desk.opponent.computer import Computer, usual_reply
from acw_desk.opponent.match import Match
from acw_desk.rules import rule_set
from acw_desk.session.session import Session
from tests.support.small_battles import ONE_FOR_EACH_RULE_SET, small_battle


def match_of(game, *sides, commands=()):
    session = Session(game)
    return Match(session, [Computer(session, side, commands) for side in sides])


def new_game(name, **settings):
    scenario = small_battle(name)
    return Game.new(rule_set(scenario.rules), scenario, Settings(on_map=True, **settings), "fixed")


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("name", ONE_FOR_EACH_RULE_SET)
def test_the_computer_never_takes_the_persons_turn_nor_leaves_him_its_own(name, side):
    game, person = new_game(name, computer={side: ()}), enemy_of(side)
    match, acted, offered = match_of(game, side), set(), 0
    while not game.now.state.outcome:
        question, acting = game.question, {unit.side for unit in game.rules.acting(game.now)}
        onward = next((each for each in game.actions() if each.role == "next"), None)
        if given := match.next_input():
            assert not (question and question.by and question.by.side == person)
            assert question or given.what != onward.label or person not in acting
            acted.add(given.unit and game.now.unit(given.unit).side)
            match.give(given)
        elif question:
            assert not (question.by and question.by.side == side)
            forced = isinstance(question, Objection)
            game.roll() if isinstance(question, Roll) else game.answer(forced or usual_reply(question).value)
        else:
            card = game.now.state.deck.up
            assert side != (game.now.forces.card(card).side if card else game.rules.guidance(game.now).side)
            offered += bool(game.now.state.turn and person in acting)
            game.begin(ActionCall(name=onward.name))
    assert acted - {None} == {side}
    assert offered


def test_the_umpires_questions_are_left_to_him_when_the_computer_has_both_sides():
    game = new_game("crossroads-grid")
    game.begin(ActionCall(name="free-dice"))
    assert game.question
    assert match_of(game, *SIDES).next_input() is None


def in_its_first_turn():
    game = new_game("crossroads-grid")
    while not game.now.state.turn:
        game.begin(ActionCall(name="begin"))
        while game.question:
            game.answer(True)
    return game


def test_a_person_who_shares_a_side_with_the_computer_ends_its_phase():
    game = in_its_first_turn()
    match = match_of(game, "confederate", commands=["ashcraft"])
    while given := match.next_input():
        match.give(given)
    assert {entry.command.unit for entry in game.history.journal} == {None, "boykin"}
    assert game.rules.guidance(game.now).side == "confederate"


def test_a_computer_that_is_handed_a_half_made_move_takes_it_back_to_think_again():
    game = in_its_first_turn()
    game.begin(ActionCall(name="face", unit="boykin"))
    assert isinstance(game.question, Plot)
    match = match_of(game, "confederate")
    match.give(match.next_input())
    assert (game.unfinished, game.history.journal[-1].command.unit) == ((), None)
