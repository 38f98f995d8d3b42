"""The whole table as one picture, for thumbnails, exports and the printed map."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from acw_desk.engine.counters import Counter, Flag
from acw_desk.ground.terrain import Ground
from acw_desk.model.table import Table
from acw_desk.render import furniture
from acw_desk.render.counters import paint_counter, paint_flag
from acw_desk.render.entries import paint_entries
from acw_desk.render.lettering import lay_out_names
from acw_desk.render.plate import Plate
from acw_desk.render.space import pen, smoothly, table_rect
from acw_desk.render.style import COLOUR, Style

FURNITURE_HEIGHT = furniture.SCALE_BAR_HEIGHT + 4
_THUMBNAIL = 420
"""A picture with fewer pixels than this on its long side has no room for text or furniture."""
_plate = lru_cache(2)(Plate)


@dataclass(frozen=True)
class Picture:
    ground: Ground
    counters: Sequence[Counter]
    flags: Sequence[Flag]


def fitted(table: Table, space: QRectF) -> QRectF:
    """The largest rectangle of the table's shape in the middle of a space."""
    frame = QRectF(QPointF(), QSizeF(table.width, table.depth).scaled(space.size(), Qt.AspectRatioMode.KeepAspectRatio))
    frame.moveCenter(space.center())
    return frame


def paint_picture(painter: QPainter, picture: Picture, target: QRectF, style: Style) -> None:
    """Fit the table in a rectangle of pixels, with its border, and its furniture underneath."""
    table, border = picture.ground.table, furniture.BORDER
    space = target.adjusted(border, border, -border, -border - FURNITURE_HEIGHT)
    frame = fitted(table, space)
    if space.isEmpty() or max(frame.width(), frame.height()) < _THUMBNAIL:
        _paint_thumbnail(painter, picture, target, style)
        return
    paint_table(painter, picture, frame, style)
    scale = frame.width() / table.width
    furniture.paint_border(painter, frame, scale, style)
    # A narrow table lends its furniture the width of the whole target.
    span = frame if frame.width() > 300 else space
    foot = frame.bottom() + border + FURNITURE_HEIGHT
    furniture.paint_scale_bar(painter, QPointF(span.left() - border, foot), scale, table, style)
    radius = furniture.NORTH_ARROW_RADIUS
    furniture.paint_north_arrow(painter, QPointF(span.right() + border - radius, foot - radius), style)


def _paint_thumbnail(painter: QPainter, picture: Picture, target: QRectF, style: Style) -> None:
    space = target.adjusted(1, 1, -1, -1)
    if not space.isEmpty():
        frame = fitted(picture.ground.table, space)
        paint_table(painter, picture, frame, style, named=False)
        with smoothly(painter):
            painter.setPen(pen(style.faint, 1))
            painter.drawRect(frame)


def paint_table(painter: QPainter, picture: Picture, frame: QRectF, style: Style, named: bool = True) -> None:
    """Fill a frame of the table's own shape with the map and all that is on it."""
    ground = picture.ground
    scale, whole = frame.width() / ground.table.width, table_rect(ground.table)
    names = lay_out_names(ground, picture.counters, picture.flags, scale, style) if named else None
    with smoothly(painter):
        painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
        painter.translate(frame.bottomLeft())
        painter.scale(scale, scale)
        _plate(ground, style).paint(painter, scale, whole)
        if names:
            names.paint_ground(painter, whole)
        paint_entries(painter, ground.scenario, scale, style)
        for counter in picture.counters:
            paint_counter(painter, counter, scale, style)
        for flag in picture.flags:
            paint_flag(painter, flag, scale, style)
        if names:
            names.paint_units(painter, whole)


def picture_image(picture: Picture, size: QSize, style: Style = COLOUR) -> QImage:
    """Exactly this size, with paper wherever the table does not reach."""
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(style.paper)
    if not image.isNull():
        with QPainter(image) as painter:
            paint_picture(painter, picture, QRectF(image.rect()), style)
    return image
