"""The picture of players-screen.md."""

from tests.gui.play.test_players_screen import HIDDEN, Viewer
from tests.pictures import IMAGES
from tests.support.user import User


def take(folder):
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
