import subprocess
import sys

import pytest

from acw_desk.engine.history.journal import ReportEdit
from acw_desk.model.base import BadInput
from acw_desk.storage.files import open_file
from acw_desk.storage.recovery import Recorder, recoverable
from tests.support.positions import Scripted, blue, grey, position

PLAY_AND_WAIT = """
from acw_desk.storage.recovery import Recorder
from tests.support.positions import blue, grey, position

game = position(grey("law"), blue("ward"))
game.watchers.append(Recorder(game).record)
game.do("law", "charge", "ward", {}).until("melee").start(None, "fight/law", {}, [3], {}, [0])
print("ready", flush=True)
input()
"""


@pytest.fixture
def game():
    return position(grey("law"), blue("ward"))


@pytest.fixture
def recorder(game):
    recorder = Recorder(game)
    game.watchers.append(recorder.record)
    recorder.record()
    yield recorder
    recorder.leave()


def left_behind(recorder):
    recorder.leave()
    (found,) = recoverable()
    return found


def test_nothing_is_lost_when_the_process_is_killed(pytestconfig):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", PLAY_AND_WAIT], cwd=pytestconfig.rootpath, text=True, **pipes
    ) as child:
        try:
            assert child.stdout.readline() == "ready\n"
            assert recoverable() == []
        finally:
            child.kill()
    (found,) = recoverable()
    game = Scripted(found.recover())
    assert (found.title, game["law"].strength, game.question.prompt) == ("Mill Creek", 5, "Melee: Law against Ward")


def test_a_game_is_offered_only_when_left_and_until_discarded(game, recorder):
    assert recoverable() == []
    left_behind(recorder).discard()
    assert recoverable() == []


def test_a_saved_game_is_offered_again_only_once_it_has_changed(game, recorder, tmp_path):
    recorder.discard(tmp_path / "a.acwgame")
    assert recoverable() == []
    game.run("next-card")
    assert left_behind(recorder).path == tmp_path / "a.acwgame"


def test_undoing_and_cancelling_are_recorded(game, recorder):
    game.until(turn=2).undo()
    game.start(None, "free-dice").cancel()
    again = left_behind(recorder).recover()
    assert (again.now.state, again.history.journal, again.question) == (game.state, game.history.journal, None)


@pytest.mark.parametrize(
    ("tail", "warned"),
    [
        (b'{"entries": [{"lab', False),
        (b"\xff\x00\n{}\n", True),
        (b'{"entries": [{"kind": "redo", "label": ""}]}\n', True),
    ],
)
def test_a_torn_or_damaged_line_costs_only_itself(game, recorder, tail, warned):
    game.run("next-card")
    found = left_behind(recorder)
    with next(found.folder.glob("*.jsonl")).open("ab") as journal:
        journal.write(tail)
    again = found.recover()
    assert (again.now.state, "damaged" in again.notice) == (game.state, warned)


@pytest.mark.pitfall("autosaves")
def test_several_generations_are_kept_and_the_next_stands_in_for_a_damaged_one(game, recorder):
    game.until(turn=5)
    found = left_behind(recorder)
    snapshots = [path for path, _ in found.generations()]
    assert [open_file(path).now.state.turn for path in snapshots] == [5, 4, 3]
    snapshots[0].write_bytes(b"")
    again = found.recover()
    assert (again.now.state.turn, again.now.state.phase, "damaged" in again.notice) == (4, "turn-end", True)


def test_recording_makes_up_for_a_failure(game, recorder, user_folder):
    next(user_folder.rglob("*.jsonl")).unlink()
    with pytest.raises(BadInput, match="Cannot write"):
        game.run("next-card")
    game.run("next-card")
    assert left_behind(recorder).recover().now.state == game.state


def test_a_line_that_leaves_an_impossible_game_costs_only_itself(game, recorder):
    before = game.state
    game.do("law", "fire", "ward", {"range": 8}, [3])
    found = left_behind(recorder)
    (journal,) = found.folder.glob("*.jsonl")
    journal.write_bytes(journal.read_bytes().replace(b'"command": "blue"', b'"command": "nobody"'))
    again = found.recover()
    assert (again.history.state, "damaged" in again.notice) == (before, True)


def test_the_edits_of_the_report_are_recovered(game, recorder):
    edit = ReportEdit(part="title", text="Club night")
    game.history.album.edit_report(edit)
    recorder.record()
    recorder.record()
    assert left_behind(recorder).recover().history.album.report_edits == (edit,)
