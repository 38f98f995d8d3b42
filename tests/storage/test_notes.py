import base64
import json
import random

from acw_desk.engine.history.journal import AlbumNote
from acw_desk.storage.files import open_file, save_game
from acw_desk.storage.recovery import Recorder, recoverable
from tests.support.battles import AWKWARD, battle, draw, march

PHOTO = random.Random(1).randbytes(300_000)


def test_a_photograph_is_saved_once_and_goes_with_its_last_note(tmp_path):
    game, path = battle(), tmp_path / "game.acwgame"
    album = game.history.album
    for text in (AWKWARD, ""):
        album.add(AlbumNote(entry=2, text=text, photo=album.keep(PHOTO)))
    save_game(game, path)
    assert path.read_bytes().count(base64.b64encode(PHOTO)) == 1
    opened = open_file(path).game.history.album
    assert (opened.notes, opened.photo(opened.notes[0].photo)) == (album.notes, PHOTO)
    for note in album.notes:
        album.replace(note, None)
    save_game(game, path)
    assert not {"notes", "photos"} & json.loads(path.read_bytes()).keys()


def test_notes_survive_a_crash_and_the_record_holds_a_photograph_once(user_folder):
    game = battle()
    album, recorder = game.history.album, Recorder(game)
    recorder.record()
    album.add(AlbumNote(entry=1, text="First", photo=album.keep(PHOTO)))
    recorder.record()
    (kept,) = user_folder.rglob("*.jpg")
    written = kept.stat().st_ino, kept.stat().st_mtime_ns
    draw(game, "union", 3)
    recorder.record()
    album.replace(album.notes[0], album.notes[0].but(text=AWKWARD))
    recorder.record()
    march(game, "Alden", -2)
    recorder.record()
    recorder.leave()
    assert (kept.stat().st_ino, kept.stat().st_mtime_ns) == written
    assert max(each.stat().st_size for each in kept.parent.iterdir() if each != kept) < len(PHOTO) / 2
    (found,) = recoverable()
    for generation, text in ((None, AWKWARD), (found.generations()[0][0], "First")):
        recovered = found.recover(generation).history.album
        assert [(note.text, recovered.photo(note.photo)) for note in recovered.notes] == [(text, PHOTO)]


def test_a_removed_note_stays_removed_after_a_crash():
    game = battle()
    album, recorder = game.history.album, Recorder(game)
    album.add(AlbumNote(text="A mistake"))
    recorder.record()
    album.replace(album.notes[0], None)
    recorder.record()
    recorder.leave()
    assert recoverable()[0].recover().history.album.notes == ()
