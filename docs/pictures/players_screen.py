"""The picture of players-screen.md. Run it from the project's root, with -m."""

import os
import tempfile

from PySide6.QtWidgets import QApplication

from acw_desk.gui.theme import follow_system
from docs.take_pictures import IMAGES
from tests.gui.test_players_screen import HIDDEN, Viewer
from tests.support.user import User


def take():
    user = User("gettysburg-day2")
    user.press("Ctrl+2")
    user.click("On the map")
    user.start_game("Draw real cards, and enter each", HIDDEN)
    user.press("Space")
    user.enter("mclaws", "kershaw")
    user.press("F")
    user.enter("graham")
    user.press("Enter")
    while user.game.question:
        user.press("R")
    viewer = Viewer(user)
    viewer.window.resize(1280, 720)
    viewer.settle()
    viewer.window.board.grab().save(str(IMAGES / "players-screen.png"))
    user.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ACW_DESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        follow_system(app := QApplication([]))
        take()
