"""A full disk, a failed rename and a read-only folder."""

import contextlib
import errno
import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtTest import QTest

from acw_desk.engine.history.journal import AlbumNote
from acw_desk.gui.common.faults import fault_in
from acw_desk.storage import house_rules
from acw_desk.storage.atomic import write_whole
from acw_desk.storage.drafts import DraftKeeper, recoverable_drafts
from acw_desk.storage.files import open_file, save_game, save_scenario
from acw_desk.storage.games import as_saved
from acw_desk.storage.recovery import Recorder, recoverable
from tests.support.released import GAMES, HOUSE_RULES, SCENARIOS, player_of


@contextlib.contextmanager
def room_for(size):
    """The system cuts a write short where a file reaches this size, and refuses the next, as a full disk does."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextlib.contextmanager
def renaming_refused():
    def refuse(*_):
        raise OSError(errno.EACCES, "The file is in use")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        patch.setattr("time.sleep", lambda seconds: None)
        yield


FAILURES = {"full": (lambda: room_for(200), "file too large"), "rename": (renaming_refused, "the file is in use")}


def contents(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def saver(kind, folder):
    """Saves something under a name that is part of what it holds."""
    game, house = open_file(GAMES["everything"]).game, house_rules.open_rules(HOUSE_RULES)

    def save(name):
        game.history.album.add(AlbumNote(text=name))
        if kind == "game":
            save_game(game, folder / "a.acwgame")
        elif kind == "scenario":
            save_scenario(game.context.scenario.but(title=name), folder / "a.acw")
        elif kind == "shared rules":
            house_rules.save_rules(house.but(name=name), folder / "a.acwrules")
        else:
            house_rules.keep(house.but(options={name: True}))

    return save


@pytest.mark.pitfall("rename or full disk")
@pytest.mark.parametrize("failure", FAILURES)
@pytest.mark.parametrize("kind", ["game", "scenario", "shared rules", "my rules"])
def test_a_failed_save_changes_nothing_and_the_next_succeeds(tmp_path, kind, failure):
    save, (failing, cause) = saver(kind, tmp_path), FAILURES[failure]
    save("O2")
    before = contents(tmp_path)
    with failing():
        fault = fault_in(lambda: save("O3"))
    assert (cause in fault, contents(tmp_path)) == (True, before)
    save("O3")
    assert any(b'"O3"' in data and b'"O3"' not in before.get(path, b"") for path, data in contents(tmp_path).items())


def as_a_crash_would_leave(keeper, offered):
    """Without ending the keeping, as `leave` would."""
    keeper._lock.release(force=True)
    (found,) = offered()
    keeper._lock.acquire()
    return found.recover()


@pytest.mark.parametrize("room", [0, 1, 40])
def test_a_journal_line_cut_short_costs_only_itself_until_there_is_room(user_folder, room):
    game = open_file(GAMES["richmond"]).game
    recorder, player = Recorder(game), player_of(game, 1)
    recorder.record()
    accepted, (journal,) = as_saved(game), user_folder.rglob("*.jsonl")
    for _ in range(2):
        player.step(game)
        with room_for(room):
            fault = fault_in(recorder.record)
        assert ("file too large" in fault, journal.stat().st_size) == (True, room)
        recovered = as_a_crash_would_leave(recorder, recoverable)
        assert (as_saved(recovered), recovered.notice) == (accepted, "")
    for _ in range(2):
        recorder.record()
        assert as_saved(as_a_crash_would_leave(recorder, recoverable)) == as_saved(game) != accepted
        player.step(game)


@pytest.mark.parametrize("failure", FAILURES)
def test_a_note_is_not_recorded_without_its_photograph(failure):
    game = open_file(GAMES["everything"]).game
    recorder, album = Recorder(game), game.history.album
    recorder.record()
    accepted = as_saved(game)
    album.add(AlbumNote(photo=album.keep(random.Random(1).randbytes(5000))))
    with FAILURES[failure][0]():
        fault = fault_in(recorder.record)
    assert (bool(fault), as_saved(as_a_crash_would_leave(recorder, recoverable))) == (True, accepted)
    recorder.record()
    assert as_saved(as_a_crash_would_leave(recorder, recoverable)) == as_saved(game)


def test_an_edit_cut_short_costs_only_itself_until_there_is_room(user_folder):
    field, keeper = open_file(SCENARIOS["richmond"]).scenario, DraftKeeper(None)
    edits = [field.but(features=field.features[1:], title=str(number)) for number in range(4)]
    keeper.note(field)
    keeper.note(edits[0])
    (journal,) = user_folder.rglob("*.jsonl")
    with room_for(journal.stat().st_size + 9):
        fault = fault_in(lambda: keeper.note(edits[1]))
    assert ("file too large" in fault, as_a_crash_would_leave(keeper, recoverable_drafts)) == (True, edits[0])
    for edit in edits[2:]:
        keeper.note(edit)
        assert as_a_crash_would_leave(keeper, recoverable_drafts) == edit


def test_the_window_warns_of_a_full_disk_and_catches_up_by_itself(launch, monkeypatch, user_folder):
    monkeypatch.setattr("acw_desk.gui.files.document._RETRY_MS", 0)
    user = launch(GAMES["one-hour"])
    with room_for(200):
        user.enter("2")
        warned = user.sees()
    assert "This game would not survive a crash." in warned
    QTest.qWait(20)
    assert "would not survive" not in user.sees()
    assert open_file(max(user_folder.rglob("*.acwgame"))).saved == as_saved(user.game)


READ_ONLY = """
import json, os, shutil, tempfile
from pathlib import Path
from tests.faults.test_disks import *

folder = Path(tempfile.mkdtemp())
os.environ["ACW_DESK_HOME"] = str(folder / "user")
game = open_file(GAMES["everything"]).game
writers = [saver(kind, folder) for kind in ("game", "scenario", "shared rules", "my rules")]
writers += [lambda _: Recorder(game).record(), lambda _: DraftKeeper(None).note(game.context.scenario)]
for write in writers:
    write("O2")
before, folders = contents(folder), [folder, *folder.rglob("*/")]
if os.getuid() == 0:
    for each in (folder, *folder.rglob("*")):
        os.chown(each, 65534, 65534)
    os.setuid(65534)
for mode in (0o555, 0o755):
    for each in folders:
        each.chmod(mode)
    faults = [fault_in(lambda: write("O3")) for write in writers]
    print(json.dumps([faults, contents(folder) == before, bool(open_file(folder / "a.acwgame").game)]))
(folder / "a.acw").chmod(0o444)
print(json.dumps(fault_in(lambda: writers[1]("O4"))))
shutil.rmtree(folder)
"""


@pytest.mark.skipif(not hasattr(os, "setuid"), reason="a folder's mode does not bar writing here")
def test_a_read_only_folder_is_explained_and_left_as_it_was(pytestconfig):
    ran = subprocess.run([sys.executable, "-c", READ_ONLY], cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    (faults, *barred), allowed, one_file = map(json.loads, ran.stdout.splitlines())
    assert ([each.endswith("permission denied.") for each in faults], barred) == ([True] * 6, [True, True])
    assert allowed == [[""] * 6, False, True]
    assert one_file.endswith("the file is read-only.")


def test_what_a_crash_left_half_written_is_swept_up_once_it_is_old(tmp_path):
    old, recent, theirs = (tmp_path / f".acw-{name}.part" for name in ("a" * 12, "b" * 12, "mine"))
    for each in (old, recent, theirs):
        each.touch()
    for each in (old, theirs):
        os.utime(each, (0, 0))
    saver("scenario", tmp_path)("O2")
    assert set(tmp_path.glob("*.part")) == {recent, theirs}


def test_a_record_that_was_being_removed_is_not_offered_without_its_latest_work(user_folder, monkeypatch):
    recorder = Recorder(open_file(GAMES["square"]).game)
    recorder.record()
    with monkeypatch.context() as patch:
        patch.setattr("acw_desk.storage.recovery_folders._remove", lambda _: None)
        recorder.discard()
    assert list(user_folder.rglob("*.acwgame"))
    assert (recoverable(), list(user_folder.glob("recovery/*"))) == ([], [])


def test_work_from_a_file_whose_name_is_not_unicode_is_still_recorded():
    game = open_file(GAMES["square"]).game
    recorder = Recorder(game, Path("M\udcfcller.acwgame"))
    recorder.record()
    assert as_saved(as_a_crash_would_leave(recorder, recoverable)) == as_saved(game)


def test_a_save_outlasts_a_rename_that_is_refused_for_a_moment(tmp_path, monkeypatch):
    rename, refusals = Path.replace, [PermissionError(13, "The file is in use")] * 3

    def held_by_a_scanner(source, target):
        if refusals:
            raise refusals.pop()
        return rename(source, target)

    (path := tmp_path / "held.acw").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held_by_a_scanner)
    write_whole(path, b"new")
    assert (path.read_bytes(), refusals) == (b"new", [])
