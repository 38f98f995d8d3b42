import pytest
from PySide6.QtGui import QColor, QImage

from acw_desk.model.earth import Anchor
from acw_desk.storage.files import save_scenario
from tests.render.samples import scenario

CENTRE = (0.015 * 85_640 / 45.72, 0.01 * 111_031 / 45.72)


@pytest.fixture
def user(launch, tmp_path):
    save_scenario(scenario(width=48, depth=48).but(earth=Anchor(latitude=39.8, longitude=-77.25)), tmp_path / "a.acw")
    return launch(tmp_path / "a.acw")


@pytest.fixture
def picture(tmp_path):
    image = QImage(300, 200, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    image.save(str(tmp_path / "map.png"))
    (tmp_path / "map.pgw").write_text("0.0001\n0\n0\n-0.0001\n-77.24995\n39.81995\n")
    return tmp_path / "map.png"


def test_the_dialog_lays_it_in_one_undo_step(user, picture, qtbot):
    user.menu("File", "Import", "Map picture")
    user.name_file(picture)
    qtbot.waitUntil(lambda: getattr(user.front, "proposal", None) is not None)
    preview = user.find("Preview").grab().toImage()
    assert preview.pixelColor(preview.rect().center()).green() < 150
    user.click("Import")
    assert user.editor.scenario.underlay.centre == pytest.approx(CENTRE, abs=0.02)
    user.press("Ctrl+Z")
    assert (user.editor.scenario.underlay, user.editor.scenario.images) == (None, {})


def trace(user, picture):
    user.tab("Tracing")
    user.click("Choose a picture…")
    user.name_file(picture)


def test_the_tracing_dock_lines_it_up(user, picture):
    trace(user, picture)
    assert user.editor.scenario.underlay.centre == pytest.approx(CENTRE, abs=0.02)


def test_with_a_bad_world_file_the_dock_says_so_and_fits_it(user, picture):
    picture.with_suffix(".pgw").write_text("1 2")
    trace(user, picture)
    assert "map.png could not be lined up: its world file, map.pgw, should hold six numbers" in user.sees()
    assert user.editor.scenario.underlay.centre == (24, 24)
