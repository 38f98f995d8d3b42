"""Who may drag counters, and which are left behind by their units."""

import pytest

from acw_desk.engine.history.events import CountersDragged
from acw_desk.engine.history.journal import ActionCall, JournalEntry
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.outcomes.base import Distance
from acw_desk.model.base import BadInput
from acw_desk.session.seats import UMPIRE, GameSeat, SeatInput
from acw_desk.session.session import Session
from tests.support.battles import battle, unit


def drag_of(piece):
    return SeatInput(
        "drag", value=CountersDragged(units={piece.id: piece.place.shifted((1, 1))}).model_dump(mode="json")
    )


def at_the_table():
    game = battle(on_map=False)
    session = Session(game)
    for piece in game.now.present():
        session.give(UMPIRE, drag_of(piece))
    return session, unit(game, "Alden"), unit(game, "Calloway")


@pytest.mark.parametrize(
    ("outcome", "moves"),
    [
        (lambda own, _: o.Moved(unit=own), True),
        (lambda own, _: o.FellBack(unit=own, cause="melee"), True),
        (lambda own, _: o.Routed(unit=own, distance=Distance.of(18)), True),
        (lambda own, foe: o.ChargeClosed(attacker=own, target=foe), True),
        (lambda own, foe: o.ChargeFailed(attacker=own, target=foe, because="called-off"), False),
        (lambda own, foe: o.Fired(attacker=own, target=foe), False),
        (lambda own, _: o.PlainNote(text="Alden moves", about=[own]), False),
    ],
)
def test_only_an_outcome_that_moves_a_unit_leaves_its_counter_behind(outcome, moves):
    session, own, foe = at_the_table()
    session.game.add_entry(JournalEntry(label="Act", events=(outcome(own, foe),)))
    assert session.view(UMPIRE).lagging == (own.id,) * moves


def test_a_move_that_a_side_may_not_know_of_marks_nothing_on_its_screen():
    session, own, foe = at_the_table()
    session.game.add_entry(JournalEntry(label="Act", events=(o.Moved(unit=own, hidden_from=(foe.side,)),)))
    assert session.view(GameSeat.onlooker(own.side)).lagging == (own.id,)
    assert session.view(GameSeat.onlooker(foe.side)).lagging == ()


def test_only_the_umpire_drags_and_only_at_the_table():
    session, own, _ = at_the_table()
    for seat, given in (
        (GameSeat.player(own.side), drag_of(own)),
        (UMPIRE, drag_of(own.but(id="nobody"))),
        (UMPIRE, SeatInput("drag", value={"units": {own.id: {"at": "here"}}})),
    ):
        with pytest.raises(BadInput):
            session.give(seat, given)
    session.give(UMPIRE, SeatInput("begin", ActionCall(name="switch-way")))
    with pytest.raises(BadInput, match="On the map"):
        session.give(UMPIRE, drag_of(own))
