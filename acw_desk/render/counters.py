"""Units stand by stand, commanders, and the badges of markers. Their names are written by `lettering`."""

import math

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from acw_desk.engine.rule_data.declaration import Marker
from acw_desk.engine.state.counters import FLAG_RADIUS, Counter, Flag
from acw_desk.ground.footprints import Stand
from acw_desk.ground.shapes import offset
from acw_desk.render import figures
from acw_desk.render.space import path_of, pen, smoothly, stand_upright, to_map, turn_of
from acw_desk.render.style import Livery, Style
from acw_desk.render.text import Face, width_of, write

_FIGURES_FROM = 20
"""The depth of a stand, in pixels, at which its men can be made out."""
_CREW_FROM = 44
LAG_OPACITY = 0.5
LAG_GAP = 3
"""Pixels between a lagging counter and its ring."""
_SHADOW = QColor(40, 28, 12, 70)
_SHAPES = {
    "flag": (
        "#ffffff",
        ((-0.7, 0.9), (-0.7, -0.85), (0.85, -0.85), (0.45, -0.3), (0.85, 0.25), (-0.42, 0.25), (-0.42, 0.9)),
    ),
    "arrow": (
        "#f08a3c",
        ((0, -0.9), (0.85, 0.1), (0.35, 0.1), (0.35, 0.85), (-0.35, 0.85), (-0.35, 0.1), (-0.85, 0.1)),
    ),
}


def paint_counter(painter: QPainter, counter: Counter, scale: float, style: Style) -> None:
    livery = style.liveries[counter.side]
    with smoothly(painter):
        if counter.lagging:
            paint_lag_ring(painter, _ring_round(counter.stands, LAG_GAP / scale), scale, style)
            painter.setOpacity(LAG_OPACITY)
        _paint_tie(painter, counter, scale, style)
        shadow = QTransform().rotate(-turn_of(painter)).map(QPointF(1, 1) * min(0.03 + 1 / scale, 0.3))
        # All the shadows first, so that none falls on a neighbouring stand.
        for stand in counter.stands:
            outline = QPolygonF([to_map(corner) for corner in stand.corners])
            if style.monochrome:
                painter.setPen(pen(style.paper, 3 / scale))
            else:
                painter.setBrush(_SHADOW)
                outline.translate(shadow)
            painter.drawPolygon(outline)
        for index, stand in enumerate(counter.stands):
            with smoothly(painter):
                painter.translate(to_map(stand.centre))
                painter.rotate(stand.facing)
                _paint_stand(painter, counter, stand, scale, livery)
                if counter.letters[index:]:
                    _paint_letter(painter, counter.letters[index], stand, scale, livery)
        if counter.figure:
            _paint_strength(painter, counter, scale, livery)
        _paint_pointer(painter, counter, scale, livery)


def _ring_round(stands: tuple[Stand, ...], gap: float) -> QPainterPath:
    return path_of(shapely.MultiPoint([corner for stand in stands for corner in stand.corners]).convex_hull.buffer(gap))


def paint_lag_ring(painter: QPainter, ring: QPainterPath, scale: float, style: Style) -> None:
    """Paint the broken ring that marks a counter which its unit has left behind."""
    painter.fillPath(ring, _faded(QColor("white"), 0.8))
    dashes = pen(style.ink, 1.6 / scale, Qt.PenCapStyle.FlatCap)
    dashes.setDashPattern([2.4, 1.6])
    painter.strokePath(ring, dashes)


def _paint_tie(painter: QPainter, counter: Counter, scale: float, style: Style) -> None:
    """Tint the ground between ranks that stand apart, which would otherwise pass for two units."""
    first = counter.stands[0]
    if len({stand.rank for stand in counter.stands}) == 2 and all(s.facing == first.facing for s in counter.stands):
        hull = shapely.MultiPoint([corner for stand in counter.stands for corner in stand.corners]).convex_hull
        if hull.area > 1.5 * first.width * first.depth * len(counter.stands):
            path = path_of(hull)
            painter.fillPath(path, _faded(style.side(counter.side), 0.05 if style.monochrome else 0.13))
            painter.strokePath(path, pen(_faded(style.side(counter.side), 0.55), 0.7 / scale))


def _paint_stand(painter: QPainter, counter: Counter, stand: Stand, scale: float, livery: Livery) -> None:
    base = QRectF(-stand.width / 2, -stand.depth / 2, stand.width, stand.depth)
    painter.fillRect(base, livery.body)
    detailed = stand.depth * scale >= _FIGURES_FROM
    if counter.arm == "artillery" and stand.depth * scale >= _CREW_FROM:
        _paint_figure(painter, figures.gun(stand.width, stand.depth, counter.marching), livery)
    elif counter.arm == "artillery":
        # The sign moves over to leave room for its letter.
        room = 0.52 if counter.letters else 1
        aside = QPointF(stand.width * (1 - room) / 2.2, 0)
        sign = figures.gun_sign(stand.width * room, stand.depth, counter.marching)
        painter.fillPath(sign.bright.translated(-aside), livery.figure)
    elif detailed:
        ranks = 2 if counter.arm == "infantry" and not counter.mounted else 1
        _paint_figure(painter, figures.troops(stand.width, stand.depth, counter.mounted, ranks), livery)
    elif counter.mounted:
        painter.setBrush(livery.figure)
        painter.drawPolygon([base.bottomLeft(), base.topRight(), base.bottomRight()])
    if counter.arm == "cavalry" and not counter.mounted:
        painter.setPen(pen(livery.figure, (0.6 if detailed else 1.2) / scale, Qt.PenCapStyle.FlatCap))
        painter.drawLine(base.bottomLeft(), base.topRight())
    front = min(stand.depth * 0.3, 0.07 + 1.1 / scale)
    painter.fillRect(QRectF(base.left(), base.top(), stand.width, front), livery.edge)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(livery.edge, min(0.01 + 0.8 / scale, stand.depth / 6)))
    painter.drawRect(base)


def _paint_figure(painter: QPainter, figure: figures.Miniature, livery: Livery) -> None:
    painter.fillPath(figure.dim, _faded(livery.figure, 0.58))
    painter.fillPath(figure.bright, livery.figure)


def _faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def _paint_letter(painter: QPainter, letter: str, stand: Stand, scale: float, livery: Livery) -> None:
    """Paint a stand's letter upright, whichever way the stand faces."""
    room = min(stand.depth, stand.width * 0.8) * scale
    if room < 9:
        return
    small = stand.depth * scale < _CREW_FROM
    face = Face(round(max(8, room * 0.48) if small else max(13, room * 0.22)), bold=True)
    at = QPointF(stand.width * (0.25 if small else 0.36), stand.depth * (0.08 if small else 0.33))
    stand_upright(painter, at, scale)
    write(painter, QPointF(-width_of(letter, face) / 2, face.drop), letter, face, livery.figure)


def _paint_strength(painter: QPainter, counter: Counter, scale: float, livery: Livery) -> None:
    """Paint the strength on a plaque: in the middle of a small counter, at the right or rear of a large one."""
    last = counter.stands[-1]
    room = min(last.depth * (last.rank + 1), last.width * (1 if last.rank else len(counter.stands))) * scale
    face = Face(round(min(max(9, room * 0.62), max(15, room * 0.3))), bold=True)
    wide, high = width_of(counter.figure, face) + face.pixels * 0.35, face.pixels * 1.1
    if room < 5:
        return
    aside = (
        (last.width - (wide + 4) / scale) / 2 if room > 2 * high or (len(counter.stands) == 1 and room > high) else 0
    )
    at = offset(last.centre, last.facing, 0, max(0, aside)) if aside or room >= _FIGURES_FROM else counter.centre
    with smoothly(painter):
        stand_upright(painter, to_map(at), scale)
        painter.setPen(pen(livery.edge, 0.8))
        painter.setBrush(QColor("white"))
        painter.drawRoundedRect(QRectF(-wide / 2, -high / 2, wide, high), 2.5, 2.5)
        write(painter, QPointF(-width_of(counter.figure, face) / 2, face.drop), counter.figure, face, QColor("black"))


def pointer_length(scale: float) -> float:
    """How far the arrowhead that shows a unit's facing stands out from its front, in inches."""
    return min(0.2 + 2.6 / scale, 0.7)


def _paint_pointer(painter: QPainter, counter: Counter, scale: float, livery: Livery) -> None:
    front = [stand for stand in counter.stands if stand.rank == counter.stands[0].rank]
    left, right = front[(len(front) - 1) // 2], front[len(front) // 2]
    straight = left.facing == right.facing
    painter.translate((to_map(left.front) + to_map((right if straight else left).front)) / 2)
    painter.rotate(left.facing)
    length = pointer_length(scale)
    half = min(length * 1.1, left.width / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(livery.edge)
    painter.drawPolygon([QPointF(-half, 0.02), QPointF(0, -length), QPointF(half, 0.02)])


def flag_radius(flag: Flag, scale: float) -> float:
    """A flag's radius in inches: true size, or a little more where that would be too small to see."""
    return max(FLAG_RADIUS, min((6 if flag.senior else 5) / scale, 2 * FLAG_RADIUS))


def paint_flag(painter: QPainter, flag: Flag, scale: float, style: Style) -> None:
    """Paint a star on a disc for the Union, or on a square for the Confederacy. A senior's has a second rim."""
    livery, radius = style.liveries[flag.side], flag_radius(flag, scale)
    with smoothly(painter):
        stand_upright(painter, to_map(flag.at), 1 / radius)
        pixel = 1 / (radius * scale)
        half, rounding = (1, 1) if flag.side == "union" else (0.88, 0.18)

        def plaque(share: float) -> None:
            size = half * share
            painter.drawRoundedRect(QRectF(-size, -size, 2 * size, 2 * size), rounding * share, rounding * share)

        painter.setPen(pen(livery.edge, 0.03 + 0.8 * pixel))
        painter.setBrush(style.pick("#f2c94c", "#ffffff") if flag.senior else livery.body)
        plaque(1)
        if flag.senior:
            painter.setPen(pen(livery.edge, 0.02 + 0.3 * pixel))
            painter.setBrush(livery.body)
            plaque(0.74)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(livery.figure)
        painter.drawPolygon(_star(5, 0.62 if flag.senior else 0.72, 0.42))


def paint_marker(painter: QPainter, rect: QRectF, marker: Marker, style: Style) -> None:
    """Paint a marker's badge. Each symbol has its own outline, so that they differ in black and white too."""
    with smoothly(painter):
        painter.translate(rect.center())
        radius = min(rect.width(), rect.height()) / 2
        painter.scale(radius, radius)
        edge = style.pick("#4a2a08", "#000000")
        painter.setPen(pen(edge, 0.13))
        if marker.symbol == "burst":
            painter.setBrush(style.pick("#ffc226", "#ffffff"))
            painter.drawPolygon(_star(8, 0.93, 0.6))
        elif marker.symbol == "ring":
            for colour, width in ((edge, 0.56), (style.pick("#ffe9a0", "#ffffff"), 0.3)):
                painter.setPen(pen(colour, width))
                painter.drawEllipse(QPointF(), 0.6, 0.6)
        elif marker.symbol == "dot":
            painter.setBrush(style.pick("#d8402c", "#000000"))
            painter.drawEllipse(QPointF(), 0.62, 0.62)
        elif marker.symbol in _SHAPES:
            fill, corners = _SHAPES[marker.symbol]
            painter.setBrush(style.pick(fill, "#ffffff"))
            painter.drawPolygon([QPointF(*corner) for corner in corners])
        elif marker.symbol == "smoke":
            painter.setBrush(style.pick("#f4f1ea", "#ffffff"))
            puffs = (
                shapely.Point(x, y).buffer(r) for x, y, r in ((-0.45, -0.15, 0.42), (0, 0.2, 0.52), (0.45, -0.15, 0.42))
            )
            painter.drawPath(path_of(shapely.union_all(list(puffs))))
        else:
            for colour, width in ((style.paper, 0.7), (style.ink, 0.38)):
                painter.setPen(pen(colour, width))
                painter.drawLine(QPointF(-0.55, -0.55), QPointF(0.55, 0.55))
                painter.drawLine(QPointF(-0.55, 0.55), QPointF(0.55, -0.55))


def _star(points: int, radius: float, waist: float) -> QPolygonF:
    corners = ((math.pi * each / points, radius * (waist if each % 2 else 1)) for each in range(2 * points))
    return QPolygonF([QPointF(math.sin(angle), -math.cos(angle)) * reach for angle, reach in corners])
