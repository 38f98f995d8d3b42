from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from acw_desk.exchange.pictures import png_bytes, svg_bytes
from acw_desk.model.table import Table
from acw_desk.render.dead_ground import dead_ground_image, paint_dead_ground
from acw_desk.render.picture import Picture, paint_table
from acw_desk.render.style import COLOUR, INK
from tests.render.samples import counter, feature, ground, is_grey, painted, pixels

pytestmark = pytest.mark.usefixtures("qapp")
SVG = "{http://www.w3.org/2000/svg}"
BELT = feature("woods", [[(0, 10), (120, 10), (120, 13), (0, 13)]])


def south_only(rows=24, columns=24):
    visible = np.ones((rows, columns), bool)
    visible[: rows // 2] = False
    return visible


def table_pixels(picture):
    """At ten pixels an inch."""

    def paint(painter, _):
        painter.save()
        painter.resetTransform()
        paint_table(painter, picture, QRectF(0, 0, 240, 240), COLOUR, named=False)
        painter.restore()

    return painted(paint, 10)


@pytest.mark.parametrize("style", [COLOUR, INK])
def test_the_shade_is_translucent_on_dead_ground_and_clear_elsewhere(style):
    shade = pixels(dead_ground_image(south_only(6, 5), style))
    assert shade.shape == (6, 5, 4)
    assert 50 < shade[:3, :, 3].min() <= shade[:3, :, 3].max() < 128
    assert not shade[3:, :, 3].any()
    assert is_grey(shade) == style.monochrome


def test_the_shade_covers_the_table_smoothly_with_a_mark_at_each_eye():
    image, table = dead_ground_image(south_only(), COLOUR), Table(width=24, depth=24)
    opacity = painted(lambda painter, _: paint_dead_ground(painter, image, table, [(4, 3), (20, 6)], 10), 10)[..., 3]
    assert opacity[:120].all()
    assert len(set(opacity[115:125, 100])) > 5
    assert [opacity[210, 40], opacity[180, 200], opacity[210, 50]] == [255, 255, 0]


def test_a_picture_shades_dead_ground_under_its_counters_and_marks_eyes_over_them():
    plain = Picture(ground(BELT), [counter(at=(12, 20)), counter(at=(12, 4))], [])
    changed = (table_pixels(plain) != table_pixels(replace(plain, eyes=[(12, 3.5)]))).any(axis=-1)
    assert changed[:110, :60].all()
    assert not changed[150:, :60].any()
    assert not changed[43:47, 95:145].any()
    assert changed[202:208, 117:123].any()


def test_exports_are_shaded_and_say_so_only_when_there_are_eyes():
    plain = Picture(ground(BELT, width=120), [], [])
    sighted = replace(plain, eyes=[(60, 3)])
    for picture, shaded in ((plain, False), (sighted, True)):
        root = ElementTree.fromstring(svg_bytes(picture))
        assert any("Dead ground is shaded" in each.text for each in root.iter(f"{SVG}text")) == shaded
        assert bool(list(root.iter(f"{SVG}image"))) == shaded
    before, after = (pixels(QImage.fromData(png_bytes(each)))[..., :3].mean() for each in (plain, sighted))
    assert after < before - 10
