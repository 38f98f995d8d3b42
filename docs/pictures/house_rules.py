"""The picture of docs/house-rules.md. Run it from the project's root, with -m."""

import os
import tempfile

from PySide6.QtWidgets import QApplication

from acw_desk.gui.theme import follow_system
from docs.take_pictures import IMAGES
from tests.support.user import User


def take():
    user = User("gettysburg-day2")
    user.press("Shift+F2")
    user.click("Confirm the chart")
    user.click_row("Charts", "Rifled")
    user.enter(10, 3)
    user.press("Space")
    user.enter(24)
    user.press("Space", "Space")
    user.enter(22)
    user.front.grab().save(str(IMAGES / "house-rules.png"))
    user.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ACW_DESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        follow_system(QApplication([]))
        take()
