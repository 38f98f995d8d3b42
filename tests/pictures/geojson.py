"""The pictures of docs/import-geojson.md."""

import json
import time

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from acw_desk.ground.earth import EarthFrame
from acw_desk.ground.shapes import as_drawn
from acw_desk.model.earth import Anchor
from acw_desk.render.picture import Picture, paint_table
from acw_desk.render.style import INK
from acw_desk.storage.files import locate, open_file
from tests.pictures import IMAGES
from tests.support.user import User

FRAME = EarthFrame(Anchor(latitude=39.77915, longitude=-77.26677), 50)
TAGS = {
    "woods": {"natural": "wood"},
    "orchard": {"landuse": "orchard"},
    "road": {"highway": "secondary"},
    "stream": {"waterway": "stream"},
    "fence": {"barrier": "fence"},
    "wall": {"barrier": "wall"},
    "farm": {"landuse": "farmyard"},
    "field": {"landuse": "grass"},
    "rocks": {"geological": "outcrop", "tourism": "attraction"},
}


def write_terrain(ground, folder):
    records = [
        {
            "type": "Feature",
            "properties": {**TAGS[each.kind], "name": each.name},
            "geometry": shapely.transform(as_drawn(each.geometry), FRAME.to_earth).__geo_interface__,
        }
        for each in ground.features
        if each.kind in TAGS
    ]
    (folder / "export.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": records}))
    return folder / "export.geojson"


def write_scan(ground, folder):
    image = QImage(1080, 1440, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_table(painter, Picture(ground, (), ()), QRectF(image.rect()), INK)
    image.save(str(folder / "survey.jpg"))
    (left, top), (right, foot) = FRAME.to_earth([(0, 96), (72, 0)])
    world = ((right - left) / image.width(), 0, 0, (foot - top) / image.height(), left, top)
    (folder / "survey.jgw").write_text("\n".join(map(str, world)))
    return folder / "survey.jpg"


def show(item, path, name, boxes=()):
    user = User()
    user.menu("File", "Import", item)
    user.name_file(path)
    user.front.resize(1040, 640)
    for box, text in (*boxes, (None, "")):
        while user.front.background.busy:
            time.sleep(0.02)
            user.settle()
        if box:
            user.find(box).setFocus()
            user.press("Ctrl+A")
            user.enter(text)
    user.settle()
    user.front.grab().save(str(IMAGES / f"{name}.png"))
    user.leave()


def take(folder):
    ground = open_file(locate("gettysburg-day2")).now.ground
    show("GeoJSON", write_terrain(ground, folder), "import-geojson")
    show("Map picture", write_scan(ground, folder), "import-scan", [("Ground scale", "40")])
