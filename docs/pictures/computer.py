"""The pictures of computer.md. Run it from the project's root, with -m."""

import os
import tempfile
import time

from PySide6.QtWidgets import QApplication, QComboBox, QSpinBox

from acw_desk.gui.theme import follow_system
from docs.take_pictures import IMAGES
from tests.support.user import User


def wait_for(user, done):
    while not done():
        user.settle()
        time.sleep(0.02)
    user.settle()


def take():
    user = User("crossroads")
    user.click("Playtest the balance…")
    user.find("Number of games", QSpinBox).setValue(8)
    user.click("Play the games")
    run = user.find("Play the games")
    wait_for(user, run.isEnabled)
    run.window().grab().save(str(IMAGES / "playtest.png"))
    run.window().close()

    user.start_game()
    user.menu("Game", "Hand over")
    user.click("The whole Confederate side")
    user.press("Enter")
    user.find("Pace", QComboBox).setCurrentText("Quick")
    solo = user.window.workspace.solo
    wait_for(user, lambda: not solo.pilot.busy)
    user.press("F4")
    wait_for(user, lambda: not solo.adviser.busy)
    user.window.grab().save(str(IMAGES / "solo.png"))
    user.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ACW_DESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        follow_system(QApplication([]))
        take()
