"""Map space is table inches with y negated, so that north is up on a painter whose y runs down."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import parts
from acw_desk.model.base import Point
from acw_desk.model.table import Table

Array = NDArray[np.float64]
_ELEMENT = np.dtype([("kind", ">i4"), ("at", ">f8", 2)])
_MOVE, _LINE, _CURVE, _CURVE_DATA = range(4)
_HINT = QPainter.RenderHint
_SMOOTH = _HINT.Antialiasing | _HINT.TextAntialiasing | _HINT.SmoothPixmapTransform
_NO_PEN, _NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()


def to_map(point: Point) -> QPointF:
    return QPointF(point[0], -point[1])


def to_table(point: QPointF) -> Point:
    return point.x(), -point.y()


def grown(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(-by, -by, by, by)


def table_rect(table: Table) -> QRectF:
    return QRectF(0, -table.depth, table.width, table.depth)


def box_of(shapes: Sequence[BaseGeometry]) -> QRectF | None:
    """What holds them all, in map space; nothing if they have no extent."""
    if all(shape.is_empty for shape in shapes):
        return None
    west, south, east, north = shapely.total_bounds(shapes).tolist()
    return QRectF(west, -north, east - west, north - south)


def path_of(shape: BaseGeometry) -> QPainterPath:
    """The areas and lines of a shape, in map space. Holes stay holes."""
    path = QPainterPath()
    for part in parts(shape):
        area = isinstance(part, shapely.Polygon)
        for line in shapely.get_rings(part) if area else [part]:
            path.addPath(path_through(shapely.get_coordinates(line)[np.newaxis]))
            if area:
                path.closeSubpath()
    return path


def path_through(figures: Array, curved: bool = False) -> QPainterPath:
    """One path from an array of figures × points × (x, y) in table inches. Where figures overlap, they merge.

    A curved figure is a start and then cubic Béziers. The path is read from a stream because thousands of
    calls to `lineTo` would cost more than painting it.
    """
    elements = np.empty(figures.shape[:2], _ELEMENT)
    elements["at"] = figures * (1, -1)
    elements["kind"] = _CURVE_DATA if curved else _LINE
    if curved:
        elements["kind"][:, 1::3] = _CURVE
    elements["kind"][:, 0] = _MOVE
    path = QPainterPath()
    if elements.size:
        tail = struct.pack(">ii", elements.size - figures.shape[1], Qt.FillRule.WindingFill.value)
        data = QByteArray(struct.pack(">i", elements.size) + elements.tobytes() + tail)
        QDataStream(data) >> path
    return path


def pen(colour: QColor, width: float, cap: Qt.PenCapStyle = Qt.PenCapStyle.RoundCap) -> QPen:
    """Never cosmetic, so that a line is as wide on paper as on the screen."""
    return QPen(colour, width, Qt.PenStyle.SolidLine, cap, Qt.PenJoinStyle.RoundJoin)


@contextmanager
def smoothly(painter: QPainter) -> Iterator[None]:
    """Paint with antialiasing and no pen or brush yet, and leave the painter as it was."""
    painter.save()
    try:
        painter.setRenderHints(_SMOOTH)
        painter.setPen(_NO_PEN)
        painter.setBrush(_NO_BRUSH)
        yield
    finally:
        painter.restore()
