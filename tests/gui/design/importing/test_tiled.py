import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QDoubleSpinBox, QTreeWidget

from tests.support.tiled import TILES, drawn, layer, letters, tmx
from tests.support.user import LEFT, NO_MODIFIER


@pytest.fixture
def importing(launch, qtbot):
    def begin(path, scenario=None):
        user = launch(scenario)
        user.menu("File", "Import", "Tiled map")
        user.name_file(path)
        dialog = user.front
        user.wait = lambda: qtbot.waitUntil(lambda: not dialog.background.busy)
        user.wait()
        return user

    return begin


def click_row(user, title):
    rows = user.find("Tiles, objects and layers", QTreeWidget)
    (row,) = rows.findItems(title, Qt.MatchFlag.MatchRecursive)
    QTest.mouseClick(rows.viewport(), LEFT, NO_MODIFIER, rows.visualItemRect(row).center())
    user.settle()
    return row


def take_as(user, words):
    box = user.find("Take the selected rows as", QComboBox)
    user.press("Alt+T")
    user.press("Home") if words == box.itemText(0) else user.type(words[:4])
    assert box.currentText() == words
    user.wait()


def test_a_tile_is_shown_given_a_meaning_and_imported_in_one_step(importing, tmp_path):
    sheet = QImage(13, 13, QImage.Format.Format_RGB32)
    sheet.fill(QColor("green"))
    for x, y in ((1, 10), (2, 10), (1, 11), (2, 11)):
        sheet.setPixelColor(x, y, QColor("red"))
    sheet.save(str(tmp_path / "land.png"))
    tileset = (
        '<tileset firstgid="1" name="land" tilewidth="2" tileheight="2" margin="1" spacing="1">'
        f'<image source="land.png"/>{TILES}</tileset>'
    )
    user = importing(drawn(tmp_path, "f?? ?g.", tileset=tileset))
    before = user.editor.scenario
    row = click_row(user, "land:12")
    assert (row.text(1), row.text(2)) == ("3", "Not known")
    picture = row.icon(0).pixmap(32).toImage()
    assert {picture.pixelColor(at, at).name() for at in (0, 31)} == {"#ff0000"}
    take_as(user, "Orchard")
    assert row.text(2) == "Orchard"
    user.find("Cell size, across the flats", QDoubleSpinBox).setFocus()
    user.press("Ctrl+A")
    user.enter("5")
    user.wait()
    user.click("Import")
    assert letters(user.editor.scenario, 3, 2) == "woo o.."
    assert (user.editor.scenario.table.width, user.editor.scenario.table.depth) == (15, 10)
    user.press("Ctrl+Z")
    assert user.editor.scenario == before


def test_hidden_layers_and_old_terrain_are_the_users_to_choose_and_cancel_changes_nothing(importing, tmp_path):
    user = importing(tmx(tmp_path, layer("f.") + layer(".v", "Later", visible=0), width=2, height=1), "first-battle")
    before, dialog = user.editor.scenario, user.front
    assert len(dialog.proposal.scenario.features) == len(before.features) + 1
    user.click("Remove the terrain that is already there")
    user.click("Include hidden layers and objects")
    user.wait()
    assert [each.kind for each in dialog.proposal.scenario.features] == ["woods", "town"]
    click_row(user, "Ground")
    take_as(user, "Left out")
    assert [each.kind for each in dialog.proposal.scenario.features] == ["town"]
    take_as(user, "What the map says")
    assert len(dialog.proposal.scenario.features) == 2
    user.click("Cancel")
    assert user.editor.scenario is before


def test_an_isometric_map_is_refused_with_the_cause(importing, tmp_path):
    user = importing(drawn(tmp_path, "f", orientation="isometric"))
    assert "Cannot import field.tmx: its orientation is isometric" in user.sees()
    assert not user.find("Import", QAbstractButton).isEnabled()
