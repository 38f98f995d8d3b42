"""Two people at one screen plot their moves in turn, and neither sees the other's."""

import pytest

from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.model.base import BadInput
from acw_desk.session.desk import DeskSeat
from acw_desk.session.seats import GameSeat
from acw_desk.session.session import Session
from tests.rules.regimental.support import blue, grey, mapped
from tests.support.positions import reopened, to
from tests.support.seats import session_of

pytestmark = pytest.mark.clause("N4")


def at_the_desk(**settings):
    units = grey("texas", at=(20, 10)), blue("ohio", at=(20, 30))
    return DeskSeat(session_of(mapped(*units, phase="movement"), **settings))


def plot(desk, unit, place):
    desk.begin(ActionCall(name="move", unit=unit))
    desk.answer(to(place))


def go_on(desk):
    desk.begin(next(each.call for each in desk.actions() if each.role == "next"))


def plots_in(view):
    """The units whose plots it shows, in its state and its log, and how many arrows it draws."""
    told = (event for entry in view.log for event in entry.events if isinstance(event, o.OrdersPlotted))
    ordered = [key for key, unit in view.state.units.items() if "order" in unit.notes]
    return ordered, [key for event in told for key in event.unit_ids], len(view.arrows)


@pytest.mark.parametrize("hidden_units", [False, True])
def test_each_side_sees_only_its_own_plots_until_the_moves_are_made(hidden_units):
    desk = at_the_desk(hidden_units=hidden_units)
    plot(desk, "texas", (20, 12))
    assert (plots_in(desk.view), desk.actions("ohio")) == ((["texas"], ["texas"], 1), ())
    go_on(desk)
    for second in (desk, DeskSeat(Session(reopened(desk.session.game).game))):
        assert (plots_in(second.view), second.acting) == (([], [], 0), ("ohio",))
    with pytest.raises(BadInput):
        plot(desk, "texas", (20, 11))
    plot(desk, "ohio", (20, 28))
    assert plots_in(desk.view) == (["ohio"], ["ohio"], 1)
    screen = desk.session.view(GameSeat.onlooker())
    assert (plots_in(screen), screen.sides_acting) == (([], [], 0), ("union",))
    go_on(desk)
    assert [round(desk.now.unit(each).place.at[1]) for each in ("texas", "ohio")] == [12, 28]
    assert desk.seat.readers == ()


def plots_replayed(desk):
    moments = Timeline(desk.session.game).moments
    return [
        key for each in moments for told in each.events if isinstance(told, o.OrdersPlotted) for key in told.unit_ids
    ]


@pytest.mark.parametrize("hidden_units", [False, True])
def test_the_replay_and_papers_hold_no_plot_of_the_other_side_until_the_moves_are_made(hidden_units):
    desk = at_the_desk(hidden_units=hidden_units)
    plot(desk, "texas", (20, 12))
    go_on(desk)
    plot(desk, "ohio", (20, 28))
    timeline = Timeline(desk.session.game)
    assert plots_replayed(desk) == []
    assert "order" not in timeline.branch(len(timeline.moments) - 1).now.unit("texas").notes
    assert [key for key, unit in desk.without_secrets.state.units.items() if "order" in unit.notes] == ["ohio"]
    go_on(desk)
    assert plots_replayed(desk) == ["texas", "ohio"]


def test_the_first_side_has_the_screen_again_next_turn():
    desk = at_the_desk()
    while (desk.now.state.turn, desk.now.state.phase) != (2, "movement"):
        go_on(desk)
    assert desk.acting == ("texas",)


def test_there_is_no_hand_over_to_the_computer():
    desk = at_the_desk(computer={"union": ()})
    go_on(desk)
    assert desk.now.state.turn == 2
