"""The pictures of computer.md."""

import time

from PySide6.QtWidgets import QComboBox, QDoubleSpinBox

from tests.pictures import IMAGES
from tests.support.user import User


def wait_for(user, done):
    while not done():
        user.settle()
        time.sleep(0.02)
    user.settle()


def take(folder):
    user = User("crossroads")
    user.click("Playtest the balance…")
    user.find("Number of games", QDoubleSpinBox).setValue(8)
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
