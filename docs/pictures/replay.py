"""The picture of replay.md, from a game of random moves. Run it from the project's root, with -m."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acw_desk.gui.theme import follow_system
from acw_desk.storage.files import save_game
from docs.take_pictures import IMAGES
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
    user.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ACW_DESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        follow_system(QApplication([]))
        take(Path(home))
