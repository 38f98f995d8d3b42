"""No stored picture keeps its metadata."""

import base64
import json
import struct
import zlib

import pytest
from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QColor, QImage, QImageWriter

from acw_desk.editing import underlay
from acw_desk.render.photos import read_photo
from acw_desk.render.scan import read_scan
from acw_desk.storage.files import open_file, save_scenario
from acw_desk.storage.formats import to_json
from tests.render.samples import scenario

HOME = b"GPS 39.8309 N 77.2311 W"


def encoded(kind, progressive=False):
    image, buffer = QImage(48, 32, QImage.Format.Format_RGB32), QBuffer()
    for x in range(48):
        for y in range(32):
            image.setPixelColor(x, y, QColor(x * 5, y * 8, x * y % 256))
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, kind)
    writer.setProgressiveScanWrite(progressive)
    writer.write(image)
    return bytes(buffer.data().data())


def jpeg(progressive=False):
    """With a thumbnail in its Exif, XMP, a comment, and a second picture after its end."""
    plain = encoded(b"jpeg", progressive)
    bodies = ((0xE1, b"Exif\0\0" + HOME + plain), (0xE1, b"http://ns.adobe.com/xap/1.0/\0" + HOME), (0xFE, HOME))
    segments = b"".join(struct.pack(">BBH", 0xFF, kind, len(body) + 2) + body for kind, body in bodies)
    return plain[:2] + segments + plain[2:] + b"\xff\xd8" + HOME


def png():
    plain, bodies = encoded(b"png"), (b"eXIfMM\0*" + HOME, b"tEXtWhere\0" + HOME)
    chunks = b"".join(struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in bodies)
    return plain[:33] + chunks + plain[33:] + HOME


PICTURES = {"jpeg": jpeg, "progressive": lambda: jpeg(progressive=True), "png": png}


def check_stored(held, original):
    stored = base64.b64decode(held.images[held.underlay.image])
    assert HOME not in stored
    assert len(held.images) == 1
    assert QImage.fromData(stored).width() == 48
    assert QImage.fromData(stored) == QImage.fromData(original)


@pytest.mark.parametrize("kind", PICTURES)
def test_a_photograph_laid_for_tracing_or_added_to_a_game(tmp_path, kind):
    (path := tmp_path / "photo").write_bytes(picture := PICTURES[kind]())
    check_stored(underlay.lay(scenario(), *read_scan(path)), picture)
    assert HOME not in read_photo(path)


@pytest.mark.parametrize("kind", PICTURES)
def test_an_old_scenarios_picture_when_it_is_saved(tmp_path, kind):
    picture = PICTURES[kind]()
    laid = {
        "underlay": {"image": "a", "centre": [9, 9], "width": 18},
        "images": {"a": base64.b64encode(picture).decode()},
    }
    (path := tmp_path / "old.acw").write_text(json.dumps(to_json(scenario()) | laid | {"version": 1}))
    save_scenario(open_file(path).scenario, path)
    check_stored(open_file(path).scenario, picture)
