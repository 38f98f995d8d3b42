"""What the view shows besides the map: the desk round it, the scale bar, the north arrow and a key."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QTransform

from acw_desk.gui.canvas.tiles import Tiles
from acw_desk.gui.common.theme import colours
from acw_desk.model.table import Table
from acw_desk.render.furniture import (
    LAG_KEY_SIZE,
    NORTH_ARROW_RADIUS,
    SCALE_BAR_HEIGHT,
    paint_lag_key,
    paint_north_arrow,
    paint_scale_bar,
)
from acw_desk.render.space import grown, table_rect, turn_of
from acw_desk.render.style import Style

_INSET = 8
_WIDEST_BAR = 400
_SHADOW = QColor(0, 0, 0, 70)


def _around(hole: QRectF, whole: QRectF) -> list[QRectF]:
    """What is left of a rectangle without a hole."""
    if (hole := hole.intersected(whole)).isEmpty():
        return [whole]
    parts = (
        QRectF(whole.topLeft(), QPointF(whole.right(), hole.top())),
        QRectF(QPointF(whole.left(), hole.bottom()), whole.bottomRight()),
        QRectF(QPointF(whole.left(), hole.top()), hole.bottomLeft()),
        QRectF(hole.topRight(), QPointF(whole.right(), hole.bottom())),
    )
    return [part for part in parts if not part.isEmpty()]


def paint_desk(painter: QPainter, exposed: QRectF, table: Table, zoom: float) -> None:
    top, shadow = table_rect(table), 3 / zoom
    if grown(top, -shadow).contains(exposed):
        return
    # Only round the table: filling what the tiles then cover would be much of a frame.
    for part in _around(grown(top, -shadow), exposed):
        painter.fillRect(part, QColor(colours().desk))
    fall = QTransform().rotate(-turn_of(painter)).map(QPointF(shadow / 3, shadow / 3))
    for part in _around(grown(top, -shadow), grown(top, 2 * shadow / 3).translated(fall)):
        painter.fillRect(part, _SHADOW)


class LagKey:
    """The key to lagging counters, in the top corner while there are any. Kept as a picture."""

    def __init__(self) -> None:
        self._picture: tuple[tuple[int, Style], Tiles] | None = None

    def paint(self, painter: QPainter, count: int, style: Style) -> None:
        if not count:
            return
        if self._picture is None or self._picture[0] != (count, style):
            bounds = QRectF(QPointF(), LAG_KEY_SIZE)
            self._picture = (count, style), Tiles(bounds, lambda on, *_: paint_lag_key(on, QPointF(), count, style))
        world, picture = painter.worldTransform(), self._picture[1]
        painter.setWorldTransform(QTransform.fromTranslate(_INSET, _INSET))
        picture.paint(painter, picture.bounds, 1)
        painter.setWorldTransform(world)


class ScaleAndCompass:
    """The scale bar and the north arrow. Kept as pictures, since their text would be half the cost of a frame."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._pictures: tuple[Tiles, ...] = ()

    def paint(self, painter: QPainter, exposed: QRectF, size: QSize, zoom: float, table: Table, style: Style) -> None:
        world, turn, inset = painter.worldTransform(), turn_of(painter), NORTH_ARROW_RADIUS + _INSET
        if world.mapRect(exposed).bottom() < size.height() - max(2 * inset, _INSET + SCALE_BAR_HEIGHT):
            return
        if self._made_for != (zoom, turn, table, style):
            self._made_for = zoom, turn, table, style
            self._pictures = (
                Tiles(
                    QRectF(0, -SCALE_BAR_HEIGHT, _WIDEST_BAR, SCALE_BAR_HEIGHT),
                    lambda painter, *_: paint_scale_bar(painter, QPointF(), zoom, table, style),
                ),
                Tiles(
                    grown(QRectF(), NORTH_ARROW_RADIUS + 1),
                    lambda painter, *_: paint_north_arrow(painter, QPointF(), style, turn=turn),
                ),
            )
        places = (_INSET, size.height() - _INSET), (size.width() - inset, size.height() - inset)
        for picture, place in zip(self._pictures, places, strict=True):
            painter.setWorldTransform(QTransform.fromTranslate(*place))
            picture.paint(painter, picture.bounds, 1)
        painter.setWorldTransform(world)
