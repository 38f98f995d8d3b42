"""Retake the manual's pictures by driving the real window. Run it from the project's root, with -m."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from acw_desk.ground.places import point_in
from acw_desk.gui.theme import follow_system
from tests.support.user import LEFT, User

IMAGES = Path(__file__).parent / "images"


def save(user, name):
    QTest.qWait(300)
    user.window.grab().save(str(IMAGES / f"{name}.png"))
    user.leave()


def play():
    user = User("gettysburg-day2")
    user.press("Ctrl+2")
    user.click("On the map")
    user.start_game("Draw real cards, and enter each")
    user.press("Space")
    user.enter("mclaws", "kershaw")
    user.press("F")
    user.enter("graham", "", "2", "cabell")
    user.press("F")
    save(user, "play")


def move():
    user = User("first-battle")
    user.start_game("Draw real cards, and enter each")
    user.press("Space")
    user.enter("pembroke", "fontaine")
    user.press("M")
    user.click_map((11, 25))
    save(user, "move")


def ruler():
    user = User("gettysburg-day2")
    user.click("Ruler")
    user.hold((56.3, 31.5))
    user.hover((27, 36), LEFT)
    save(user, "ruler")


def design():
    user = User().new_scenario("Generated field")
    user.click_map(
        point_in(
            max(
                (each.shape for each in user.editor.now.ground.placed if each.feature.kind == "woods"),
                key=lambda shape: shape.area,
            )
        )
    )
    save(user, "design")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ACW_DESK_HOME=home, QT_QPA_PLATFORM="offscreen")
        app = QApplication([])
        follow_system(app)
        for picture in (play, move, ruler, design):
            picture()
