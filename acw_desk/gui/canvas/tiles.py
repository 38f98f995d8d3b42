"""A layer of the map as cached tiles, so that a frame only copies pixels, and an edit redraws only what it touches."""

import math
from collections.abc import Callable, Iterable

from cachetools import LRUCache
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion, QTransform

from acw_desk.render.space import smoothly, turn_of

TILE = 512
_STEP = 8
"""Every edge falls on a multiple of this, and so on a whole pixel of a screen that is scaled by eighths."""
_KEPT = 40
_OVERVIEW = 700
_MOST_PATCHES = 6
Paint = Callable[[QPainter, float, QRectF], None]
"""Given a painter in map space, the scale, and the part that must be right. It may paint beyond that."""


def _to_pixels(scale: float, turn: int) -> QTransform:
    return QTransform().rotate(turn).scale(scale, scale)


def _pixels(rect: QRectF, to_pixels: QTransform) -> QRect:
    left, top, right, bottom = (each / _STEP for each in to_pixels.mapRect(rect).getCoords())  # type: ignore[attr-defined]
    left, top, right, bottom = math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom)
    return QRect(left * _STEP, top * _STEP, (right - left) * _STEP, (bottom - top) * _STEP)


def in_view(painter: QPainter) -> QRectF:
    """All that a painter can reach, in its own space."""
    return painter.worldTransform().inverted()[0].mapRect(QRectF(painter.window()))


class _Tile:
    """One square of pixels, with the patches of it that are out of date."""

    def __init__(self, rect: QRect, pixmap: QPixmap) -> None:
        self.rect, self.pixmap = rect, pixmap
        self.spoilt: list[QRect] = []

    def spoil(self, rect: QRect) -> None:
        """Mark a patch as out of date. Patches that touch become one, since each costs a pass over what is in it."""
        while touching := [each for each in self.spoilt if each.intersects(rect) or len(self.spoilt) >= _MOST_PATCHES]:
            self.spoilt = [each for each in self.spoilt if each not in touching]
            for each in touching:
                rect = rect.united(each)
        self.spoilt.append(rect)


class Tiles:
    """A picture cached as tiles, which are drawn turned as the view is.

    Qt's own item cache misplaces and crops an item that is larger than the view.
    """

    def __init__(self, bounds: QRectF, paint: Paint, opaque: bool = False) -> None:
        """An `opaque` layer covers all of its bounds, and is quicker to copy."""
        self.bounds, self._paint, self._opaque = bounds, paint, opaque
        self.scale = 0.0
        """That of the tiles now kept."""
        self._ratio, self._turn = 0.0, 0
        self._to_pixels = _to_pixels(self.scale, self._turn)
        self._whole = QRect()
        self._tiles = LRUCache[tuple[int, int], _Tile](_KEPT)
        self._overview: QPixmap | None = None

    def spoil(self, rects: Iterable[QRectF]) -> None:
        """Have these parts drawn again when they are next shown."""
        for rect in rects:
            self._overview, pixels = None, _pixels(rect, self._to_pixels)
            for tile in list(self._tiles.values()):
                if tile.rect.intersects(pixels):
                    tile.spoil(tile.rect.intersected(pixels))

    def keep_at(self, scale: float, painter: QPainter) -> None:
        """Drop any tiles of another scale or turn, or for a screen of another density."""
        ratio, turn = painter.device().devicePixelRatioF(), turn_of(painter)
        if (scale, ratio, turn) != (self.scale, self._ratio, self._turn):
            self.scale, self._ratio, self._turn, self._to_pixels = scale, ratio, turn, _to_pixels(scale, turn)
            self._whole = _pixels(self.bounds, self._to_pixels)
            self._tiles.clear()

    def paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        """Paint it sharply, at a scale that has settled. The painter is in map space."""
        world = painter.worldTransform()
        if (world.m11() and world.m12()) or not math.isclose(abs(world.m11() + world.m12()), scale):
            # Tiles can only be copied pixel for pixel.
            with smoothly(painter):
                self._paint(painter, scale, exposed)
            return
        self.keep_at(scale, painter)
        origin = world.map(QPointF()).toPoint()
        painter.setWorldTransform(QTransform())
        try:
            for place in self._places(exposed):
                tile = self._tile(*place)
                painter.drawPixmap(origin + tile.rect.topLeft(), tile.pixmap)
        finally:
            painter.setWorldTransform(world)

    def prepare(self, area: QRectF) -> bool:
        """Draw one tile that a pan might uncover. Whether there was one to draw."""
        places = self._places(area)
        missing = [place for place in places if place not in self._tiles] if len(places) <= _KEPT else []
        if missing:
            # Those that it has already must not be the ones to make room.
            for place in self._tiles.keys() & places:
                self._tiles.get(place)
            self._tile(*missing[0])
        return bool(missing)

    def _places(self, area: QRectF) -> list[tuple[int, int]]:
        pixels = _pixels(area, self._to_pixels).intersected(self._whole)
        if pixels.isEmpty():
            return []
        columns = range(pixels.left() // TILE, pixels.right() // TILE + 1)
        return [(column, row) for row in range(pixels.top() // TILE, pixels.bottom() // TILE + 1) for column in columns]

    def paint_overview(self, painter: QPainter) -> None:
        """Paint all of it coarsely, to fill what a zoom uncovers."""
        scale = _OVERVIEW / max(self.bounds.width(), self.bounds.height())
        to_pixels = _to_pixels(scale, 0)
        whole = _pixels(self.bounds, to_pixels)
        if self._overview is None:
            self._overview = self._render(whole, whole, scale, 0, 1)
        painter.drawPixmap(_in_inches(whole, to_pixels), self._overview, QRectF(self._overview.rect()))

    def paint_stretched(self, painter: QPainter, exposed: QRectF) -> None:
        """Paint the tiles that are already drawn, stretched, while a zoom is under way."""
        world, wanted = painter.worldTransform(), _pixels(exposed, self._to_pixels)
        painter.setWorldTransform(self._to_pixels.inverted()[0], combine=True)
        try:
            for tile in list(self._tiles.values()):
                if tile.rect.intersects(wanted):
                    self._mend(tile)
                    painter.drawPixmap(QRectF(tile.rect), tile.pixmap, QRectF(tile.pixmap.rect()))
        finally:
            painter.setWorldTransform(world)

    def _tile(self, column: int, row: int) -> _Tile:
        if (tile := self._tiles.get((column, row))) is None:
            rect = QRect(column * TILE, row * TILE, TILE, TILE).intersected(self._whole)
            tile = self._tiles[column, row] = _Tile(rect, self._render(rect, rect, self.scale, self._turn, self._ratio))
        if tile.spoilt:
            self._mend(tile)
        return tile

    def _mend(self, tile: _Tile) -> None:
        while tile.spoilt:
            # Painted on a whole tile and copied, since Qt draws a thin line differently when it is clipped.
            fresh = self._render(tile.rect, tile.spoilt[-1], self.scale, self._turn, self._ratio)
            with QPainter(tile.pixmap) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
                painter.setClipRegion(QRegion(tile.spoilt.pop().translated(-tile.rect.topLeft())))
                painter.drawPixmap(QPoint(), fresh)

    def _render(self, rect: QRect, wanted: QRect, scale: float, turn: int, ratio: float) -> QPixmap:
        to_pixels = _to_pixels(scale, turn)
        pixmap = QPixmap(rect.size() * ratio)
        pixmap.setDevicePixelRatio(ratio)
        covered = self._opaque and self.bounds.contains(_in_inches(rect, to_pixels))
        pixmap.fill(Qt.GlobalColor.white if covered else Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.translate(-rect.topLeft())
            painter.setWorldTransform(to_pixels, combine=True)
            painter.setClipRect(self.bounds)
            self._paint(painter, scale, _in_inches(wanted, to_pixels))
        return pixmap


def _in_inches(pixels: QRect, to_pixels: QTransform) -> QRectF:
    return to_pixels.inverted()[0].mapRect(QRectF(pixels))
