import pytest
from PySide6.QtWidgets import QDialog


@pytest.mark.parametrize("item", ["Replay", "Playtest", "Edit the charts"])
def test_a_large_window_opens_with_room_for_its_title_bar(newcomer, item):
    newcomer.window.resize(1280, 680)
    newcomer.menu("Game", item)
    (opened,) = [each for each in newcomer.window.findChildren(QDialog) if each.isVisible()]
    assert opened.geometry().top() - opened.screen().availableGeometry().top() >= 30
    assert opened.width() < 1280
