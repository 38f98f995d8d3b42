import pytest

from acw_desk.engine.history.events import ClockMoved
from acw_desk.engine.outcomes.types import PlainNote
from acw_desk.engine.outcomes.wording import sentence_for
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.engine.replay.traces import traces_of
from tests.support.battles import act, battle, march, unit, volley


def note_at(game, place, text):
    game.history.album.add(Timeline(game).blank_note(place).but(text=text))


def noted_steps(game):
    timeline = Timeline(game)
    return [(timeline.step_at(at).turn, timeline.step_at(at).title) for at, _ in timeline.notes()]


def test_a_game_is_told_by_turn_and_card_without_what_was_undone():
    game = battle()
    volley(game, "Dabney", "Brandt", 1)
    game.undo()
    timeline = Timeline(game)
    assert [(step.turn, step.title, step.side) for step in timeline.steps] == [
        (0, "The start", None),
        (1, "Pembroke", "confederate"),
        (1, "Whitlock", "union"),
        (2, "Pembroke", "confederate"),
    ]
    assert timeline.moments[-1].after == game.now.state
    assert not [
        each
        for moment in timeline.moments
        for each in moment.outcomes
        if "Dabney" in [who.name for who in each.participants]
    ]


def test_a_command_that_runs_into_the_next_turn_is_shared_between_them():
    game = battle()
    clock = ClockMoved(turn=3, last_turn=4, phase=game.now.state.phase)
    act(game, PlainNote(text="Dusk."), clock, PlainNote(text="Dawn."))
    turns = {sentence_for(each): moment.after.turn for moment in Timeline(game).moments for each in moment.outcomes}
    assert (turns["Dusk."], turns["Dawn."]) == (2, 3)


def test_arrows_join_the_places_where_units_stood_at_the_time():
    game = battle()
    march(game, "Calloway", 3)
    x, y = game.now.centre(unit(game, "Calloway"))
    start = Timeline(game).situation(game.history.start).centre(game.history.start.units[unit(game, "Calloway").id])
    move, volley, _ = traces_of(game.context, Timeline(game).moments)
    assert (move.kind, move.side, move.points[0], move.points[-1]) == ("move", "confederate", start, (x, y))
    assert (volley.kind, volley.side) == ("fire", "union")
    assert volley.points[1] == pytest.approx((start[0], start[1] + 4))


def test_undoing_moves_a_note_back_and_redoing_returns_it():
    game = battle()
    note_at(game, -1, "Good shot")
    game.undo()
    game.undo()
    assert noted_steps(game) == [(1, "Whitlock")]
    game.redo()
    game.redo()
    assert noted_steps(game) == [(2, "Pembroke")]


def test_a_branch_has_the_past_and_its_notes_and_leaves_the_original_whole():
    game = battle()
    march(game, "Dabney", 2)
    game.undo()
    note_at(game, 1, "Early")
    note_at(game, -1, "Late")
    journal, timeline = list(game.history.journal), Timeline(game)
    branch = timeline.branch(timeline.steps[2].places[-1])
    assert (branch.now.state.turn, unit(branch, "Calloway").losses, unit(branch, "Alden").losses) == (1, 2, 0)
    assert [note.text for note in branch.history.album.notes] == ["Early"]
    assert noted_steps(branch) == [(1, "Pembroke")]
    branch.undo()
    assert unit(branch, "Calloway").losses == 0
    assert (game.history.journal, len(game.history.album.notes)) == (journal, 2)
