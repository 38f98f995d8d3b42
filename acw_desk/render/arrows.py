"""Movement and fire arrows, in map space, and their key."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import shapely
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF
from shapely.ops import substring

from acw_desk.engine.replay.traces import Kind, Trace
from acw_desk.render.space import pen, smoothly, to_map
from acw_desk.render.style import Style
from acw_desk.render.text import Face, width_of, write

KEY: dict[Kind, str] = {"move": "Move", "retreat": "Retreat", "fire": "Fire", "charge": "Attack", "lost": "Unit lost"}
KEY_HEIGHT = 24
_WIDTHS: dict[Kind, float] = {"move": 4, "retreat": 2.8, "fire": 2.3, "charge": 5.5, "lost": 3}
_DASHES: dict[Kind, list[float]] = {"retreat": [2.4, 1.6], "fire": [0.1, 1.9]}
_CLEAR = 7
"""Pixels between an arrow's point and the middle of the counter that it points at."""
_CASING = QColor(255, 255, 255, 215)
_FLASH = QColor("#ffc933")


def paint_traces(painter: QPainter, traces: Iterable[Trace], scale: float, style: Style) -> None:
    for trace in traces:
        _paint_trace(painter, trace, scale, style.side(trace.side).darker(115))


def _paint_trace(painter: QPainter, trace: Trace, scale: float, colour: QColor) -> None:
    width = _WIDTHS[trace.kind]
    with smoothly(painter):
        painter.scale(1 / scale, 1 / scale)
        if trace.kind == "lost":
            at = to_map(trace.points[0]) * scale
            cross = [QLineF(at - arm, at + arm) for arm in (QPointF(6, 6), QPointF(6, -6))]
            for stroke in (pen(_CASING, width + 3), pen(colour, width)):
                painter.setPen(stroke)
                painter.drawLines(cross)
            return
        way = shapely.LineString([(x * scale, -y * scale) for x, y in trace.points])
        if way.length < 4:
            return
        reach = way.length - min(_CLEAR, way.length / 5)
        head = min(5 + width * 1.9, reach * 0.8)
        shaft = [QPointF(x, y) for x, y in substring(way, 0, reach - head * 0.8).coords]
        tip, neck = (QPointF(*way.interpolate(along).coords[0]) for along in (reach, reach - head))
        stroke = pen(colour, width, Qt.PenCapStyle.RoundCap if trace.kind == "fire" else Qt.PenCapStyle.FlatCap)
        if trace.kind in _DASHES:
            stroke.setDashPattern(_DASHES[trace.kind])
        for each in (pen(_CASING, width + (1 if trace.kind == "fire" else 3)), stroke):
            painter.setPen(each)
            painter.drawPolyline(shaft)
        across = QPointF(neck.y() - tip.y(), tip.x() - neck.x()) * 0.55
        blow = trace.kind in ("fire", "charge")
        painter.setPen(pen(colour, 1.5) if blow else pen(_CASING, 0.8))
        painter.setBrush(_FLASH if blow else colour)
        painter.drawPolygon(QPolygonF([tip, neck + across, neck - across]))


def paint_key(painter: QPainter, kinds: Collection[Kind], style: Style, ink: QColor) -> None:
    """Paint a row from the painter's origin: the sides' colours, and then these arrows."""
    face, left, middle = Face(14), 0.0, KEY_HEIGHT / 2
    with smoothly(painter):
        for side, livery in style.liveries.items():
            painter.setPen(pen(livery.edge, 1))
            painter.setBrush(livery.body)
            painter.drawRect(round(left) + 1, round(middle) - 4, 18, 9)
            write(painter, QPointF(left + 24, middle + face.drop), side.title(), face, ink)
            left += 38 + width_of(side.title(), face)
        for kind in (each for each in KEY if each in kinds):
            sample, room = Trace(kind, "union", "", ((left, -middle), (left + 38, -middle))), 41
            if kind == "lost":
                sample, room = replace(sample, points=((left + 7, -middle),)), 20
            _paint_trace(painter, sample, 1, style.ink)
            write(painter, QPointF(left + room, middle + face.drop), KEY[kind], face, ink)
            left += room + 12 + width_of(KEY[kind], face)
