"""The scale bar and the north arrow, in the view's lower corners."""

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QTransform

from acw_desk.gui.canvas.tiles import Tiles
from acw_desk.model.table import Table
from acw_desk.render.furniture import NORTH_ARROW_RADIUS, SCALE_BAR_HEIGHT, paint_north_arrow, paint_scale_bar
from acw_desk.render.space import grown
from acw_desk.render.style import Style

_INSET = 8
_WIDEST_BAR = 400


class Furniture:
    """Kept as pictures, since their text would be half the cost of a frame."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._pictures: tuple[Tiles, ...] = ()

    def paint(self, painter: QPainter, size: QSize, zoom: float, table: Table, style: Style) -> None:
        if self._made_for != (zoom, table, style):
            self._made_for = zoom, table, style
            self._pictures = (
                Tiles(
                    QRectF(0, -SCALE_BAR_HEIGHT, _WIDEST_BAR, SCALE_BAR_HEIGHT),
                    lambda painter, *_: paint_scale_bar(painter, QPointF(), zoom, table, style),
                ),
                Tiles(
                    grown(QRectF(), NORTH_ARROW_RADIUS + 1),
                    lambda painter, *_: paint_north_arrow(painter, QPointF(), style),
                ),
            )
        world, inset = painter.worldTransform(), NORTH_ARROW_RADIUS + _INSET
        places = (_INSET, size.height() - _INSET), (size.width() - inset, size.height() - inset)
        for picture, place in zip(self._pictures, places, strict=True):
            painter.setWorldTransform(QTransform.fromTranslate(*place))
            picture.paint(painter, picture.bounds, 1)
        painter.setWorldTransform(world)
