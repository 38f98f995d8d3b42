"""Dice that have been seen are binding, at every seat."""

import pytest

from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.outcomes import types as o
from acw_desk.model.base import SIDES, BadInput
from acw_desk.opponent import computer as computers
from acw_desk.opponent.computer import Computer
from acw_desk.opponent.match import Match
from acw_desk.opponent.orders import GiveUpError
from acw_desk.session.seats import UMPIRE, GameSeat
from acw_desk.session.session import Session
from tests.rules.one_hour.support import blue, grey, mapped
from tests.support.positions import reopened, to
from tests.support.seats import Sitting, session_of

pytestmark = pytest.mark.clause("M9")
MOVE = ActionCall(name="move", unit="law")


def sitting(seat=UMPIRE, **settings):
    return Sitting(session_of(mapped(grey("law", (30, 10)), blue("ward", (30, 40))), **settings), seat)


@pytest.mark.parametrize("seat", [UMPIRE, GameSeat.player("confederate"), GameSeat.computer("confederate")])
@pytest.mark.parametrize("way_out", ["cancel", "back"])
def test_an_action_can_be_left_before_its_roll_and_not_after(seat, way_out):
    law = sitting(seat).start("law", "move").send(way_out).start("law", "move", [1])
    after_the_app_rolled = sitting(seat, app_rolls_for=SIDES).start("law", "move")
    after_reopening = Sitting(Session(reopened(law.session.game).game), seat)
    for bound in (law, after_the_app_rolled, after_reopening):
        with pytest.raises(BadInput):
            bound.send(way_out, MOVE)
        with pytest.raises(BadInput):
            bound.start("law", "face")
        assert bound.questions == ["plot/law"]


def test_a_player_may_go_back_from_an_objection_as_far_as_the_dice():
    law = sitting(GameSeat.player("confederate")).start("law", "move", [1], to((30, 35), beyond=True))
    assert law.view.under_way[0].objected_to
    assert law.send("back").questions == ["plot/law"]
    assert law.view.log == ()


@pytest.mark.parametrize("app_rolls", [False, True])
def test_the_umpires_undo_takes_dice_back_and_the_log_keeps_it(app_rolls):
    umpire = sitting(app_rolls_for=SIDES * app_rolls).start("law", "move", *[[3]] * (not app_rolls))
    umpire.send("undo")
    assert umpire.questions == ([] if app_rolls else ["move/law"])
    saved = Session(reopened(umpire.session.game).game)
    for seat in (UMPIRE, GameSeat.player("union")):
        assert [entry.kind for entry in saved.view(seat).log] == ["unroll"]
    assert saved.commands_done == 0


def test_the_computer_finishes_a_move_that_it_would_have_given_up(monkeypatch):
    class Fickle:
        def answer(self, staff, question):
            raise GiveUpError

        def scale(self, now):
            return doctrine_for(now.declared).scale(now)

    doctrine_for = computers.doctrine_for
    monkeypatch.setattr(computers, "doctrine_for", lambda _: Fickle())
    law = sitting().start("law", "move", [2])
    match = Match(law.session, [Computer(law.session, "confederate")])
    match.give(match.next_input())
    assert [type(event) for event in law.events if isinstance(event, o.MoveOutcome)] == [o.Stayed]
