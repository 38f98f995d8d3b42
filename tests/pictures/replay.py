"""The pictures of replay.md, from a game of random moves."""

from PySide6.QtTest import QTest

from acw_desk.storage.files import save_game
from tests.pictures import IMAGES
from tests.support.invariants import played_out
from tests.support.user import User


def take(folder):
    save_game(played_out("first-battle", "2"), path := folder / "first.acwgame")
    user = User(path)
    user.menu("Game", "Replay")
    user.press("End", "PgUp", "Right")
    user.click("Add a note…")
    user.type("Nobody expected this.")
    user.click("Keep the note")
    QTest.qWait(300)
    user.front.grab().save(str(IMAGES / "replay.png"))
    user.press("Esc")
    user.menu("Game", "Battle report")
    user.click_row("Parts of the report", "Turn 2")
    user.find("Words").setFocus()
    user.type("The turn that decided it. ")
    QTest.qWait(900)
    user.front.grab().save(str(IMAGES / "report.png"))
    user.leave()
