from pathlib import Path

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QProgressDialog

from acw_desk.gui.play.replay.opening import show_replay
from acw_desk.storage.files import open_file, save_game
from tests.support.battles import AWKWARD, battle, unit, write_photo


@pytest.fixture
def path(tmp_path):
    save_game(battle(), path := tmp_path / "game.acwgame")
    return path


def moment(user):
    return user.find("Moment").text()


def test_stepping_playing_and_jumping(launch, path):
    user = launch(path)
    user.menu("Game", "Replay")
    assert moment(user) == "The start"
    user.press("Right")
    assert (moment(user), [each.kind for each in user.front.traces]) == ("Turn 1, 9:00 am · Pembroke", ["move"])
    user.click("Next card")
    assert "Alden fires at Calloway:" in user.log
    assert [each.kind for each in user.front.traces] == ["fire"]
    assert len(user.front.view.map.counters[unit(user.game, "Alden").id].stands) == 5
    user.press("PgDown")
    assert len(user.front.view.map.counters[unit(user.game, "Alden").id].stands) == 4
    ribbon = user.find("Timeline")
    QTest.mouseClick(ribbon, Qt.MouseButton.LeftButton, pos=ribbon.block(2).center().toPoint())
    assert moment(user) == "Turn 1, 9:00 am · Whitlock"
    user.press("Home", "Space")
    assert moment(user) == "Turn 1, 9:00 am · Pembroke"
    user.click("Pause")
    user.press("Esc")
    assert user.front is user.window
    assert not user.window.files.document.unsaved


def test_a_note_with_a_photograph_is_added_edited_and_removed(launch, path, tmp_path):
    user = launch(path)
    album = user.game.history.album
    user.press("Ctrl+J")
    user.type("<b>Бой")
    user.click("Choose a photograph…")
    user.name_file(path)
    assert "game.acwgame cannot be read as a picture" in user.sees()
    user.click("Choose a photograph…")
    user.name_file(write_photo(tmp_path / "a.jpg"))
    user.click("Keep the note")
    assert user.window.files.document.unsaved
    photo = QImage.fromData(album.photo(album.notes[0].photo))
    assert (photo.width(), photo.height(), photo.pixelColor(700, 50).red() > 200) == (800, 1600, True)
    user.press("Ctrl+S", "Ctrl+Shift+H")
    user.click_row("Notes", "<b>Бой")
    assert moment(user) == "Turn 2, 9:30 am · Pembroke"
    user.click("Edit…")
    user.click("Take the photograph out")
    user.click("Keep the note")
    assert ([(each.text, each.photo) for each in album.notes], user.window.files.document.unsaved) == (
        [("<b>Бой", None)],
        True,
    )
    user.click_row("Notes", "<b>Бой")
    user.click("Remove")
    user.click("Remove the note")
    assert album.notes == ()


def test_branching_asks_to_save_the_original_and_plays_on(launch, path):
    user = launch(path)
    user.press("Ctrl+Shift+H", "Right")
    user.click("Add a note…")
    user.type("Here")
    user.press("Ctrl+Enter")
    user.click("Branch from here")
    assert "Save this game first?" in user.sees()
    user.click("Save")
    original = open_file(path).game
    assert (original.now.state.turn, original.history.album.notes[0].text) == (2, "Here")
    played = user.window.files.document.played
    assert (played.path, played.unsaved, user.game.now.state.turn) == (None, True, 1)
    assert "Calloway moves." in user.log
    assert "Alden fires" not in user.log


def test_another_game_is_replayed_without_disturbing_the_document(launch):
    user = launch(Path(__file__).parents[2] / "storage" / "released" / "v1.acw")
    document = user.window.files.document
    show_replay(user.window.files, battle())
    user.settle()
    user.press("End")
    assert "Add a &note…" not in user.sees()
    assert (user.window.files.document, document.game, document.unsaved) == (document, None, False)
    user.click("Branch from here")
    assert (user.window.files.document.scenario.title, user.game.now.state.turn) == (AWKWARD, 2)


@pytest.mark.parametrize("cancelled", [False, True])
def test_the_report_is_written_from_the_menu_unless_cancelled(launch, path, tmp_path, cancelled):
    user, output = launch(path), tmp_path / "r.pdf"

    def cancel():
        if isinstance(bar := QApplication.activeModalWidget(), QProgressDialog):
            QTest.keyClick(bar, Qt.Key.Key_Escape)

    impatience = QTimer(interval=0)
    impatience.timeout.connect(cancel)
    user.menu("Game", "Battle report")
    user.click("Write the report…")
    if cancelled:
        impatience.start()
    user.name_file(output)
    impatience.stop()
    assert user.front is user.window
    assert output.exists() != cancelled


def test_a_note_is_not_thrown_away_unasked(launch, path):
    user = launch(path)
    user.press("Ctrl+J")
    user.type("A long story")
    user.press("Esc")
    user.click("Cancel")
    assert user.find("Note").toPlainText() == "A long story"
    user.press("Esc")
    user.click("Throw it away")
    user.settle()
    assert (user.front, list(user.game.history.album.notes)) == (user.window, [])


def test_a_report_of_hidden_units_says_that_it_is_the_umpires(launch, tmp_path):
    save_game(battle(hidden_units=True), path := tmp_path / "hidden.acwgame")
    user = launch(path)
    user.menu("Game", "Battle report")
    assert user.find("For").currentText() == "The umpire: every unit"
