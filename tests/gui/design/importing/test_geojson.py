import json

import pytest
import shapely
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from acw_desk.model.earth import Anchor
from tests.support.geojson import collection, record
from tests.support.user import LEFT

RING = [[-77.25, 39.8], [-77.24, 39.8], [-77.24, 39.81], [-77.25, 39.8]]
RECORDS = [
    ({"highway": "primary", "name": "Pike"}, "LineString", [[-77.26, 39.8], [-77.22, 39.82]]),
    ({"leisure": "park", "use": "trees"}, "Polygon", [RING]),
]


@pytest.fixture
def path(tmp_path):
    records = [
        {"type": "Feature", "properties": tags, "geometry": {"type": sort, "coordinates": coordinates}}
        for tags, sort, coordinates in RECORDS
    ]
    (tmp_path / "osm.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": records}))
    return tmp_path / "osm.geojson"


@pytest.fixture
def begin(qtbot):
    def begin(user, path):
        user.menu("File", "Import", "GeoJSON")
        user.name_file(path)
        qtbot.waitUntil(lambda: hasattr(user.front, "background"))
        dialog = user.front

        def proposed():
            qtbot.waitUntil(lambda: not dialog.background.busy)
            return dialog.proposal and dialog.proposal.scenario

        proposed()
        return proposed

    return begin


def fill(user, name, text):
    user.find(name).setFocus()
    user.press("Ctrl+A")
    user.enter(text)


def pick(user, name, words):
    user.find(name).setFocus()
    user.type(words)


def test_the_rest_are_mapped_and_it_is_one_undo_step(launch, begin, path):
    user = launch()
    proposed = begin(user, path)
    assert [each.kind for each in proposed().features] == ["road"]
    assert "1 of leisure=park" in user.find("Skipped").toPlainText()
    assert "--map" not in user.find("Skipped").toPlainText()
    pick(user, "Sort the rest by", "u")
    proposed()
    pick(user, "Take use=trees for", "or")
    proposed()
    middle = user.front.geometry().center()
    user.click("Import")
    assert "Imported osm.geojson\n2 features added" in user.sees()
    assert user.front.geometry().center() == middle
    user.click("Close")
    assert [each.kind for each in user.editor.scenario.features] == ["road", "orchard"]
    user.press("Ctrl+Z")
    assert (user.editor.scenario.features, user.editor.scenario.earth) == ((), None)


def test_the_table_is_placed_by_typing_or_dragging_and_cancel_changes_nothing(launch, begin, path):
    user = launch()
    proposed = begin(user, path)
    fitted, bar = proposed(), user.front.findChild(QTabBar)
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(0).center())
    for name, text in (("Latitude", "39.8"), ("Longitude", "-77.26"), ("Ground scale", "100")):
        fill(user, name, text)
        proposed()
    assert proposed().earth == Anchor(latitude=39.8, longitude=-77.26)
    assert proposed().features[0].geometry.coordinates[1] == pytest.approx((37.47, 24.28), abs=0.02)
    locator = user.find("The table on the ground")
    QTest.mousePress(locator, LEFT, Qt.KeyboardModifier.NoModifier, QPoint(100, 100))
    QTest.mouseRelease(locator, LEFT, Qt.KeyboardModifier.NoModifier, QPoint(100, 80))
    assert proposed().earth.longitude == -77.26
    assert 39.802 < proposed().earth.latitude < 39.807
    user.click("Fit the table to the file")
    assert proposed() == fitted
    pick(user, "Coordinates", "t")
    assert (proposed().earth, proposed().features) == (None, ())
    user.click("Cancel")
    assert user.editor.stack.count() == 0


def test_a_damaged_file_is_explained(launch, begin, path):
    path.write_text(path.read_text()[:60])
    user = launch()
    begin(user, path)
    assert "Cannot import osm.geojson: it is cut off" in user.sees()
    assert not user.find("Import").isEnabled()


def test_an_edited_export_can_take_the_place_of_the_terrain(launch, begin, tmp_path, qtbot):
    user, path = launch("first-battle"), tmp_path / "out.geojson"
    before = user.editor.scenario.features
    user.menu("File", "Export", "Map for a GIS")
    user.name_file(path)
    qtbot.waitUntil(path.exists)
    value = json.loads(path.read_text("utf-8"))
    path.write_text(json.dumps(value | {"features": value["features"][1:]}))
    proposed = begin(user, path)
    assert proposed().features == before
    user.click("Remove the terrain that is there now")
    assert proposed().features == before[1:]


def test_the_table_page_sets_and_clears_the_place(launch):
    user = launch().new_scenario()
    user.tab("Scenario")
    user.click("Table")
    box = user.find("The table has a place on the earth")
    box.setFocus()
    user.press("Space")
    for name, text in (("Latitude", "35.125"), ("Longitude", "-88.35"), ("North points to", "12")):
        fill(user, name, text)
    assert user.editor.scenario.earth == Anchor(latitude=35.125, longitude=-88.35, angle=12)
    box.setFocus()
    user.press("Space")
    assert user.editor.scenario.earth is None


def test_contours_with_heights_become_the_levels_that_are_typed(launch, begin, tmp_path):
    rings = [record(shapely.Point(30, 24).buffer(20 - 5 * step), ELEV=400 + 50 * step) for step in range(3)]
    (path := tmp_path / "survey.geojson").write_text(json.dumps(collection(*rings)))
    user = launch()
    proposed = begin(user, path)
    assert [each.level for each in proposed().features] == [1, 2, 3]
    pick(user, "Contours are in", "f")
    fill(user, "Levels begin at", "tall")
    assert proposed() is None
    fill(user, "Levels begin at", "450, 500")
    assert [each.level for each in proposed().features] == [1, 2]
    assert "contours of 450 and 500 feet" in user.find("Skipped").toPlainText()
