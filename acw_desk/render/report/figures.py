"""The report's maps, and its chart of losses."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from acw_desk.engine.replay.traces import Trace
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, Side
from acw_desk.model.table import Table
from acw_desk.render import furniture
from acw_desk.render.arrows import KEY_HEIGHT, paint_key, paint_traces
from acw_desk.render.lettering import lay_out_names
from acw_desk.render.picture import Picture, paint_exposed
from acw_desk.render.report.content import FULL_WIDTH, Illustration
from acw_desk.render.space import grown, pen, smoothly, table_rect, to_map
from acw_desk.render.style import COLOUR
from acw_desk.render.text import Face, write, write_centred

_SMALL = QSizeF(680, 620)
"""Two to a page, with a column of text beside each."""
_LARGE = QSizeF(FULL_WIDTH, 1080)
_WITH_PHOTOS = QSizeF(FULL_WIDTH, 800)
_CROWDED = 30
"""More counters than this need a large map."""


def scene_of(table: Table, traces: Sequence[Trace]) -> QRectF:
    """The part of the table where it all happened. Every turn's map shows the same part, so that they compare."""
    whole = table_rect(table)
    if not traces:
        return whole
    part = grown(QPolygonF([to_map(at) for each in traces for at in each.points]).boundingRect(), whole.width() / 10)
    part = part.intersected(whole)
    middle, side = part.center(), max(part.width(), part.height() * 1.1, min(whole.width(), whole.height()) * 0.6)
    part.setSize(part.size().expandedTo(QSizeF(side, side * 0.6)).boundedTo(whole.size()))
    part.moveLeft(min(max(middle.x() - part.width() / 2, whole.left()), whole.right() - part.width()))
    part.moveTop(min(max(middle.y() - part.height() / 2, whole.top()), whole.bottom() - part.height()))
    return part


def map_of(
    now: Situation, traces: Sequence[Trace], part: QRectF, caption: str, large: bool = False, photos: bool = False
) -> Illustration:
    """A map of a part of the table, with arrows. With `photos` it leaves room for some on its page."""
    picture, style = Picture(now.ground, now.counters(), now.flags()), COLOUR
    room = _LARGE if large or len(picture.counters) > _CROWDED else _SMALL
    room = room.boundedTo(_WITH_PHOTOS) if photos else room
    frame = QRectF(QPointF(), part.size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
    scale, width = frame.width() / part.width(), round(max(frame.width(), _SMALL.width()))

    def paint(painter: QPainter) -> None:
        names = lay_out_names(picture.ground, picture.counters, picture.flags, scale, style)
        with smoothly(painter):
            painter.setClipRect(frame)
            painter.translate(frame.topLeft() - part.topLeft() * scale)
            painter.scale(scale, scale)
            paint_exposed(painter, picture, scale, part, style, None, lambda over: names.paint_ground(over, part))
            paint_traces(painter, traces, scale, style)
            names.paint_units(painter, part)
        with smoothly(painter):
            inset = furniture.NORTH_ARROW_RADIUS + 6
            furniture.paint_scale_bar(painter, frame.bottomLeft() + QPointF(6, -6), scale, now.ground.table, style)
            furniture.paint_north_arrow(painter, frame.bottomRight() - QPointF(inset, inset), style)
            painter.setPen(pen(style.ink, 1.2))
            painter.drawRect(grown(frame, -0.6))
            painter.translate(0, frame.bottom() + 4)
            paint_key(painter, {trace.kind for trace in traces}, style, style.ink)

    return Illustration(QSize(width, round(frame.height()) + KEY_HEIGHT + 4), paint, caption)


def loss_chart(losses: Mapping[int, Mapping[Side, int]], caption: str) -> Illustration:
    """A chart with a pair of bars for each turn, each with its figure."""
    style, face = COLOUR, Face(15)
    plot = QRectF(44, 50, FULL_WIDTH - 50, 190)
    most = max(1, *(count for turn in losses.values() for count in turn.values()))
    tick = next(size * 10**power for power in range(9) for size in (1, 2, 5) if most <= 5 * size * 10**power)
    rise, pitch = plot.height() / (math.ceil(most / tick) * tick), plot.width() / len(losses)
    bar = min(46, pitch * 0.38)

    def paint(painter: QPainter) -> None:
        with smoothly(painter):
            for level in range(0, most + tick, tick):
                top = plot.bottom() - level * rise
                painter.fillRect(QRectF(plot.left(), top, plot.width(), 0.8), style.rule if level else style.ink)
                write_centred(painter, QPointF(plot.left() - 20, top), str(level), face, style.faint)
            write(painter, QPointF(4, plot.bottom() + 16 + face.drop), "Turn", face, style.faint)
            for index, (turn, counts) in enumerate(losses.items()):
                middle = plot.left() + (index + 0.5) * pitch
                if index % math.ceil(28 / pitch) == 0:
                    write_centred(painter, QPointF(middle, plot.bottom() + 16), str(turn), face, style.ink)
                for side, left in zip(SIDES, (middle - bar, middle), strict=True):
                    if counts[side] > 0:
                        box = QRectF(left, plot.bottom() - counts[side] * rise, bar, counts[side] * rise)
                        painter.setPen(pen(style.liveries[side].edge, 1))
                        painter.setBrush(style.liveries[side].body)
                        painter.drawRect(box)
                        if bar >= 12:
                            at = QPointF(box.center().x(), box.top() - 11)
                            write_centred(painter, at, str(counts[side]), face, style.side(side))
            painter.translate(plot.left(), 0)
            paint_key(painter, (), style, style.ink)

    return Illustration(QSize(FULL_WIDTH, 272), paint, caption)
