"""A layer of the map as cached tiles, so that panning only copies pixels."""

import math
from collections import OrderedDict
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

TILE = 512
_KEPT = 40
_OVERVIEW = 700


class Tiles:
    """Qt's own item cache misplaces and crops an item that is larger than the view."""

    def __init__(self, bounds: QRectF, paint: Callable[[QPainter, float, QRectF], None]) -> None:
        self._bounds, self._paint = bounds, paint
        self._scale = 0.0
        self._ratio = 0.0
        self._tiles: OrderedDict[tuple[int, int], QPixmap] = OrderedDict()
        self._overview: QPixmap | None = None

    def paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        """Sharp, at a scale that has settled. The painter is in map space."""
        ratio = painter.device().devicePixelRatioF()
        if (scale, ratio) != (self._scale, self._ratio):
            self._scale, self._ratio = scale, ratio
            self._tiles.clear()
        area, side = exposed.intersected(self._bounds), TILE / scale
        if area.isEmpty():
            return
        origin = painter.worldTransform().map(QPointF()).toPoint()
        painter.save()
        painter.setWorldTransform(QTransform())
        for row in range(math.floor(area.top() / side), math.ceil(area.bottom() / side)):
            for column in range(math.floor(area.left() / side), math.ceil(area.right() / side)):
                painter.drawPixmap(origin.x() + column * TILE, origin.y() + row * TILE, self._tile(column, row))
        painter.restore()

    def paint_overview(self, painter: QPainter) -> None:
        """All of it, coarsely, to fill what a zoom uncovers."""
        if self._overview is None:
            self._overview = self._render(self._bounds, _OVERVIEW / max(self._bounds.width(), self._bounds.height()), 1)
        painter.drawPixmap(self._bounds, self._overview, QRectF(self._overview.rect()))

    def paint_stretched(self, painter: QPainter, exposed: QRectF) -> None:
        """Whatever is already drawn, while a zoom is under way."""
        for (column, row), tile in self._tiles.items():
            if (rect := self._rect(column, row)).intersects(exposed):
                painter.drawPixmap(rect, tile, QRectF(tile.rect()))

    def _rect(self, column: int, row: int) -> QRectF:
        side = TILE / self._scale
        return QRectF(column * side, row * side, side, side)

    def _tile(self, column: int, row: int) -> QPixmap:
        if (column, row) not in self._tiles:
            self._tiles[column, row] = self._render(self._rect(column, row), self._scale, self._ratio)
            if len(self._tiles) > _KEPT:
                self._tiles.popitem(last=False)
        self._tiles.move_to_end((column, row))
        return self._tiles[column, row]

    def _render(self, rect: QRectF, scale: float, ratio: float) -> QPixmap:
        pixmap = QPixmap(max(1, round(rect.width() * scale * ratio)), max(1, round(rect.height() * scale * ratio)))
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.scale(scale, scale)
            painter.translate(-rect.topLeft())
            painter.setClipRect(self._bounds)
            self._paint(painter, scale, rect)
        return pixmap
