"""The scanned map that a designer traces from. Only the Design workspace shows it."""

import base64
import math

from cachetools import LRUCache, cached
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from acw_desk.model.scenario import Scenario
from acw_desk.render.space import smoothly, table_rect, to_map


@cached(LRUCache(2), key=lambda scenario, key: key)
def _halvings(scenario: Scenario, key: str) -> list[QImage]:
    """A picture, to which each halving of it is added when it is needed."""
    try:
        image = QImage.fromData(base64.b64decode(scenario.images[key]))
    except ValueError:
        image = QImage()
    # Qt would convert any other format each time that it painted it.
    return [image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)]


def underlay_size(scenario: Scenario) -> tuple[float, float] | None:
    """The underlay's width and height in table inches; None if there is none, or its picture is damaged."""
    underlay = scenario.underlay
    if underlay is None or (image := _halvings(scenario, underlay.image)[0]).isNull():
        return None
    return underlay.width, underlay.width * image.height() / image.width()


def paint_underlay(painter: QPainter, scenario: Scenario, scale: float, exposed: QRectF) -> None:
    """Paint the underlay in map space. It darkens what is there, as on a light table, so that both show."""
    if scenario.underlay and scenario.underlay.opacity:
        with smoothly(painter):
            painter.setClipRect(exposed, Qt.ClipOperation.IntersectClip)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Multiply)
            painter.setOpacity(scenario.underlay.opacity)
            _paint_picture(painter, scenario, scale)


def paint_overhang(painter: QPainter, scenario: Scenario, scale: float, exposed: QRectF) -> None:
    """Paint the part that is off the table, faintly, so that one can see what to bring on."""
    beyond = QPainterPath()
    beyond.addRect(exposed)
    beyond.addRect(table_rect(scenario.table).intersected(exposed))
    with smoothly(painter):
        painter.setClipPath(beyond, Qt.ClipOperation.IntersectClip)
        painter.setOpacity(0.6)
        _paint_picture(painter, scenario, scale)


def _paint_picture(painter: QPainter, scenario: Scenario, scale: float) -> None:
    underlay, size = scenario.underlay, underlay_size(scenario)
    if underlay is None or size is None:
        return
    width, height = size
    images = _halvings(scenario, underlay.image)
    # Qt samples only four pixels for each one that it paints, so a picture shrunk much further loses its lines.
    pixels = max(1, width * scale * painter.device().devicePixelRatioF())
    halved = max(0, math.floor(math.log2(images[0].width() / pixels) + 0.3))
    while len(images) <= halved:
        half = (images[-1].size() / 2).expandedTo(QSize(1, 1))
        images.append(images[-1].scaled(half, mode=Qt.TransformationMode.SmoothTransformation))
    painter.translate(to_map(underlay.centre))
    painter.rotate(underlay.angle)
    painter.drawImage(QRectF(-width / 2, -height / 2, width, height), images[halved])
