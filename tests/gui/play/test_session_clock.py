"""The session clock in the Turn dock, on a clock that the test moves."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from acw_desk.engine.procedures.questions import Roll
from acw_desk.gui.files.document import GameWork
from acw_desk.storage.files import save_game
from acw_desk.storage.recovery import recoverable

MINUTE, WEEK = 60, 7 * 24 * 3600


@pytest.fixture
def wall(monkeypatch):
    wall = SimpleNamespace(time=datetime(2026, 3, 4, 19).timestamp())
    monkeypatch.setattr(GameWork, "wall_clock", staticmethod(lambda: wall.time))
    return wall


@pytest.fixture
def user(wall, launch):
    user = launch("gettysburg-day2")
    user.start_game()
    return user


def play_a_turn(user, wall, minutes):
    turn = user.game.settled.state.turn
    wall.time += minutes * MINUTE
    while user.game.settled.state.turn == turn:
        question = user.game.question
        user.press("R" if isinstance(question, Roll) else "Enter" if question else "Space")


def close_at(user, hour):
    user.press("Ctrl+Shift+K")
    user.enter(hour)


def test_it_gives_the_pace_and_warns_that_the_game_will_not_finish(user, wall):
    log = user.log
    close_at(user, "10.00 pm")
    assert "3 h left: allow 20 min a turn." in user.sees()
    assert (user.find("Room closes").text(), user.log) == ("10:00 pm", log)
    play_a_turn(user, wall, 28)
    assert user.find("Pace").text() == "28 min a turn"
    assert "Running late: time for 6 of 9 turns.\nTo finish, play 19 min a turn." in user.sees()
    close_at(user, "2330")
    assert "On time: turn 9 ends at about 23:12." in user.sees()
    assert "Running late" not in user.sees()


def test_a_bad_hour_is_refused_and_esc_gives_the_keyboard_back(user):
    close_at(user, "22:30")
    close_at(user, "soon")
    assert "Type it as 22:30" in user.sees()
    user.press("Esc")
    assert "Type it as" not in user.sees()
    assert user.find("Room closes").text() == "22:30"
    user.enter("law")
    assert user.question == "Law"


def test_a_game_resumed_next_week_keeps_its_pace_and_asks_the_hour_again(user, wall, launch, tmp_path):
    close_at(user, "22:00")
    play_a_turn(user, wall, 20)
    save_game(user.game, path := tmp_path / "game.acwgame")
    user.leave()
    wall.time += WEEK
    user = launch(path)
    assert (user.find("Room closes").text(), user.find("Pace").text()) == ("", "20 min a turn")
    user.press("Space")
    play_a_turn(user, wall, 10)
    assert user.find("Pace").text() == "15 min a turn"


def test_the_hour_and_the_pace_are_recovered(user, wall):
    play_a_turn(user, wall, 20)
    close_at(user, "22:00")
    user.window.files.document.played.session.autosave._recorder.leave()
    (left,) = recoverable()
    assert left.recover().session_clock == user.game.session_clock
    assert user.game.session_clock.closes
