"""The session clock's sums."""

from datetime import datetime

import pytest

from acw_desk.engine.history.session_clock import SessionClock
from acw_desk.engine.state.game_state import GameState
from acw_desk.model.base import BadInput
from acw_desk.session.pace import Forecast, forecast, with_closing_hour

SEVEN_PM = int(datetime(2026, 3, 4, 19).timestamp())
MINUTE = 60


@pytest.mark.parametrize(
    ("typed", "minutes", "shown"),
    [
        *((each, 210, "22:30") for each in ("22:30", "2230", "22.30", " 22h30 ", "10:30", "1030", "22,30")),
        *((each, 210, "10:30 pm") for each in ("10.30 pm", "10:30PM", "1030p", "10.30 p.m.")),
        ("10", 180, "22:00"),
        ("930", 150, "21:30"),
        ("midnight", 300, "12:00 am"),
        ("24:00", 300, "00:00"),
        ("0030", 330, "00:30"),
        ("12:30", 330, "00:30"),
    ],
)
def test_an_hour_is_read_as_people_type_it(typed, minutes, shown):
    clock = with_closing_hour(SessionClock(), typed, SEVEN_PM)
    assert clock.closes == SEVEN_PM + minutes * MINUTE
    assert forecast(clock, GameState(last_turn=9), SEVEN_PM).closes == shown


@pytest.mark.parametrize("typed", ["late", "25:00", "22:61", "13 pm", "0 am", "22:3", "-1", "24:30", "18:00", "²²"])
def test_what_is_no_hour_or_has_just_passed_is_refused(typed):
    with pytest.raises(BadInput):
        with_closing_hour(SessionClock(), typed, SEVEN_PM)


def after(*turns, closes="22:00", into_next=0):
    """The forecast for nine turns, after some that took so many minutes, with an input every minute."""
    now, clock = SEVEN_PM, with_closing_hour(SessionClock(turn=0), closes, SEVEN_PM)
    for turn, minutes in enumerate((*turns, into_next), 1):
        clock = clock.after_input(turn, now)
        for _ in range(minutes):
            clock = clock.after_input(turn, now := now + MINUTE)
    return forecast(clock, GameState(turn=len(turns) + 1, last_turn=9), now)


def test_before_any_turn_is_timed_it_shares_out_the_time():
    assert after() == Forecast("22:00", "", "3 h left: allow 20 min a turn.")


def test_a_first_turn_that_overruns_gives_warning_before_it_ends():
    assert not after(into_next=19).is_late
    assert after(into_next=30).outlook == "Running late: time for 6 of 9 turns.\nTo finish, play 18 min a turn."


def test_a_quick_game_says_when_it_will_end():
    assert after(14, 16, into_next=5) == Forecast("22:00", "15 min a turn", "On time: turn 9 ends at about 21:15.")


def test_the_pace_is_that_of_the_last_three_turns():
    said = after(2, 30, 30, 30)
    assert (said.pace, said.is_late) == ("30 min a turn", True)
    assert "time for 6 of 9 turns" in said.outlook


def test_the_last_minutes_and_the_overrun():
    assert "time runs out in turn 3" in after(25, 25, closes="20:00").outlook
    assert after(40, 40, closes="20:00").outlook == "Time is up, with 7 turns to finish."


def test_a_turn_whose_start_was_not_seen_is_not_timed():
    clock = SessionClock(turn=4).after_input(4, SEVEN_PM).after_input(5, SEVEN_PM + MINUTE)
    assert forecast(clock, GameState(turn=5, last_turn=9), SEVEN_PM + MINUTE).pace == ""
