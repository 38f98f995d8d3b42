"""The picture of docs/house-rules.md."""

from tests.pictures import IMAGES
from tests.support.user import User


def take(folder):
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
