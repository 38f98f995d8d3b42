import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QFontInfo

from acw_desk.render.fonts import FAMILY, font
from acw_desk.render.picture import picture_image
from acw_desk.render.style import COLOUR
from tests.render.samples import feature, picture, pixels, scenario

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize(("side", "named"), [(200, False), (600, True)])
def test_only_a_large_picture_is_lettered(side, named):
    with_name, without = (
        picture_image(picture(scenario(feature("lake", name=name))), QSize(side, side)) for name in ("Pond", None)
    )
    assert with_name.size() == QSize(side, side)
    assert (with_name != without) == named


def test_a_dense_screen_gets_the_same_picture_in_more_pixels():
    with_name, without = (
        picture_image(picture(scenario(feature("lake", name=name))), QSize(200, 200), ratio=3)
        for name in ("Pond", None)
    )
    assert with_name.size() == QSize(600, 600)
    assert with_name == without


def test_a_table_keeps_its_shape():
    flooded = scenario(feature("lake", [[(-9, -9), (99, -9), (99, 99), (-9, 99)]]), width=48, depth=24)
    wet = (pixels(picture_image(picture(flooded), QSize(200, 200))) != COLOUR.paper.getRgb()).any(axis=-1)
    assert wet.any(axis=0).sum() / wet.any(axis=1).sum() == pytest.approx(2, abs=0.05)


def test_the_bundled_font_is_used():
    info = QFontInfo(font(12, bold=True, italic=True))
    assert (info.family(), info.styleName(), info.pixelSize()) == (FAMILY, "Bold Italic", 12)


def test_an_application_starts_silently_whatever_the_environment_names():
    script = (
        "from acw_desk.render.headless import ensure_application as start; from acw_desk.render.fonts import font;"
        "from PySide6.QtGui import QGuiApplication; start(); start(); font(9); print(QGuiApplication.platformName())"
    )
    environment = os.environ | {"QT_QPA_PLATFORM": "no-such-platform", "DISPLAY": ""}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("offscreen", "")
