import struct

import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from acw_desk.editing import underlay
from acw_desk.model.base import BadInput
from acw_desk.render.scan import LONGEST_SIDE, read_scan
from acw_desk.render.underlay import paint_underlay
from tests.render.samples import painted, pixels, printed, scenario, subject

pytestmark = pytest.mark.usefixtures("qapp")
PAPER, RED_ON_PAPER = [200, 200, 100], [200, 0, 0]


def marked(path, width=200, height=100, ground="white", form=QImage.Format.Format_ARGB32):
    """Red in its top left quarter."""
    image = QImage(width, height, form)
    image.fill(QColor(ground))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, width // 2, height // 2, QColor("red"))
    assert image.save(str(path))
    return path


def laid(path):
    return underlay.fade_to(underlay.lay(scenario(), *read_scan(path)), 1)


def seen(design, scale=4):
    def paint(painter, exposed):
        painter.fillRect(exposed, QColor(*PAPER))
        paint_underlay(painter, design, scale, exposed)

    return painted(paint, scale)[..., :3]


def at(design, x, y):
    return pytest.approx(seen(design)[(24 - y) * 4, x * 4].tolist(), abs=4)


def test_it_darkens_the_terrain_where_it_lies_and_turns_clockwise(tmp_path):
    design = laid(marked(tmp_path / "map.png"))
    assert [at(design, *point) for point in ((3, 15), (20, 15), (3, 9), (3, 21))] == [RED_ON_PAPER, *[PAPER] * 3]
    assert at(underlay.turn_to(design, 90), 15, 21) == RED_ON_PAPER
    assert at(underlay.fade_to(design, 0.5), 3, 15) == [200, 100, 50]


def test_it_is_never_printed(tmp_path):
    traced, bare = (printed(subject(each)).pages for each in (laid(marked(tmp_path / "map.png")), scenario()))
    assert [page.get_contents().get_data() for page in traced] == [page.get_contents().get_data() for page in bare]


def test_fine_lines_blend_when_zoomed_out(tmp_path):
    image = QImage(1920, 1920, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        for x in range(0, 1920, 4):
            painter.fillRect(x, 0, 1, 1920, QColor("black"))
    image.save(str(tmp_path / "lines.png"))
    assert abs(seen(laid(tmp_path / "lines.png"))[2:-2, 2:-2, 0] - 150).max() < 8


@pytest.mark.parametrize("text", ["bm90IGEgcGljdHVyZQ==", "abc", "é", ""])
def test_a_damaged_picture_paints_nothing(text):
    design = scenario(images={f"key {text}": text}, underlay={"image": f"key {text}", "centre": (12, 12), "width": 24})
    assert (seen(design) == seen(scenario())).all()


def test_a_photograph_taken_sideways_is_stood_upright(tmp_path):
    path = marked(tmp_path / "photo.jpg")
    turn_clockwise = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    data = path.read_bytes()
    path.write_bytes(data[:2] + b"\xff\xe1" + struct.pack(">H", len(turn_clockwise) + 2) + turn_clockwise + data[2:])
    design = laid(path)
    assert design.underlay.width == 12
    assert at(design, 15, 21) == RED_ON_PAPER


@pytest.mark.pitfall("large scans")
def test_a_huge_scan_is_scaled_down_whole(tmp_path):
    scan = read_scan(marked(tmp_path / "huge.jpg", 9000, 9000, form=QImage.Format.Format_RGB32))
    image = QImage.fromData(scan.data)
    assert image.size().toTuple() == (LONGEST_SIDE, LONGEST_SIDE)
    assert [image.pixelColor(x, x).green() > 128 for x in (2240, 2260)] == [False, True]


def test_what_is_transparent_stays_clear_when_a_picture_is_converted(tmp_path):
    scan = read_scan(marked(tmp_path / "strip.png", 6000, 60, ground="transparent"))
    assert pixels(QImage.fromData(scan.data))[-1, -1].min() > 250


def test_a_modest_picture_is_kept_as_it_is_whatever_its_suffix(tmp_path):
    path = marked(tmp_path / "map.png").rename(tmp_path / "map.jpg")
    assert read_scan(path) == (path.read_bytes(), 2)


def test_a_picture_cut_short_is_refused_by_name(tmp_path):
    path = marked(tmp_path / "map.png")
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(BadInput, match=r"map\.png cannot be read as a picture"):
        read_scan(path)
