"""The counters and names on the map. An item holds an id, and asks the scene for the rest."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsScene, QStyleOptionGraphicsItem, QWidget

from acw_desk.engine.counters import FLAG_RADIUS, Counter, Flag
from acw_desk.engine.situation import Situation
from acw_desk.ground.footprints import footprint
from acw_desk.ground.terrain import Ground
from acw_desk.gui.canvas.dead_ground import paint_shade
from acw_desk.gui.canvas.tiles import Tiles
from acw_desk.model.base import Point
from acw_desk.model.features import Kind
from acw_desk.render.counters import flag_radius, paint_counter, paint_flag
from acw_desk.render.dead_ground import paint_eyes
from acw_desk.render.entries import paint_entries
from acw_desk.render.lettering import Names, lay_out_names
from acw_desk.render.space import grown, path_of, pen, smoothly, table_rect, to_map
from acw_desk.render.style import COLOUR, Style

GLOW = QColor("#ffc933")
_MARGIN = 12
"""Pixels round a counter for its edge and its glow."""


@dataclass(frozen=True)
class Showing:
    """What is drawn. Sight and cover still count the rest."""

    hidden_kinds: frozenset[Kind] = frozenset()
    units: bool = True
    underlay: bool = False
    pinned_names: bool = False


class _Item(QGraphicsItem):
    def __init__(self, scene: "MapScene", z: float) -> None:
        super().__init__()
        self.map = scene
        self._bounds = QRectF()
        self.setZValue(z)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        scene.addItem(self)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def cover(self, bounds: QRectF) -> None:
        self.prepareGeometryChange()
        self._bounds = bounds
        self.update()


class _CounterItem(_Item):
    def __init__(self, scene: "MapScene", unit_id: str) -> None:
        super().__init__(scene, 2)
        self.id = unit_id
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        counter, scale = self.map.counters[self.id], self.map.scale
        if width := self.map.glows.get(self.id):
            with smoothly(painter):
                painter.setPen(pen(GLOW, width / scale))
                painter.drawPath(path_of(footprint(counter.stands)))
        paint_counter(painter, counter, scale, self.map.look)


class _FlagItem(_Item):
    def __init__(self, scene: "MapScene", command_id: str) -> None:
        super().__init__(scene, 3)
        self.id = command_id
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        paint_flag(painter, self.map.flags[self.id], self.map.scale, self.map.look)


class _Layer(_Item):
    """Covers the table, and paints what is exposed of it."""

    def __init__(self, scene: "MapScene", z: float, paint: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__(scene, z)
        self._paint = paint
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        self._paint(painter, option.exposedRect)


class _TiledLayer(_Layer):
    """For text, which is slow to paint."""

    _tiles: Tiles

    def cover(self, bounds: QRectF) -> None:
        self._tiles = Tiles(bounds, lambda painter, _, exposed: self._paint(painter, exposed))
        super().cover(bounds)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if math.isclose(painter.worldTransform().m11(), self.map.scale):
            self._tiles.paint(painter, option.exposedRect, self.map.scale)
        else:
            self._tiles.paint_stretched(painter, option.exposedRect)


class MapScene(QGraphicsScene):
    def __init__(self, now: Situation) -> None:
        super().__init__()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.ground = self.drawn = now.ground
        self.showing = Showing()
        self.look: Style = COLOUR
        self.scale = 1.0
        """The pixels to an inch that names and lines are sized for."""
        self.counters: dict[str, Counter] = {}
        self.flags: dict[str, Flag] = {}
        self.glows: dict[str, float] = {}
        self._counter_items: dict[str, _CounterItem] = {}
        self._flag_items: dict[str, _FlagItem] = {}
        self.eyes: Sequence[Point] = ()
        self._sight_layers = [_Layer(self, 0, self._paint_shade), _Layer(self, 5, self._paint_eyes)]
        self._layers = [
            _TiledLayer(self, 1, self._paint_ground),
            _TiledLayer(self, 4, self._paint_units),
            *self._sight_layers,
        ]
        self.show(now, self.showing)
        self.redraw()

    @cached_property
    def names(self) -> Names:
        return lay_out_names(
            self.drawn,
            list(self.counters.values()),
            list(self.flags.values()),
            self.scale,
            self.look,
            pinning=self.showing.pinned_names,
        )

    def _paint_ground(self, painter: QPainter, exposed: QRectF) -> None:
        self.names.paint_ground(painter, exposed)
        paint_entries(painter, self.ground.scenario, self.scale, self.look)

    def _paint_units(self, painter: QPainter, exposed: QRectF) -> None:
        self.names.paint_units(painter, exposed)

    def _paint_shade(self, painter: QPainter, exposed: QRectF) -> None:
        if self.eyes:
            paint_shade(painter, self.ground, self.eyes, self.look, self.scale)

    def _paint_eyes(self, painter: QPainter, exposed: QRectF) -> None:
        paint_eyes(painter, self.eyes, self.scale)

    def shade_from(self, eyes: Sequence[Point]) -> None:
        """Shade the ground that none of these points can see; with none, no ground."""
        if eyes != self.eyes:
            self.eyes = eyes
            for layer in self._sight_layers:
                layer.update()

    def show(self, now: Situation, showing: Showing) -> None:
        counters = {each.id: each for each in now.counters() if showing.units}
        flags = {each.id: each for each in now.flags() if showing.units}
        if (now.ground, showing, counters, flags) != (self.ground, self.showing, self.counters, self.flags):
            ground, hidden = now.ground, showing.hidden_kinds
            self.ground, self.showing, self.counters, self.flags = ground, showing, counters, flags
            self.drawn = (
                Ground(ground.scenario, [each for each in ground.features if each.kind not in hidden])
                if hidden
                else ground
            )
            self.redraw()

    def highlight(self, acting: Collection[str], chosen: Collection[str]) -> None:
        glows = dict.fromkeys(acting, 5.0) | dict.fromkeys(chosen, 12.0)
        before, self.glows = self.glows, glows
        for key, item in self._counter_items.items():
            if before.get(key) != glows.get(key):
                item.update()

    def redraw(self) -> None:
        """After a change of counters, scale or style."""
        self.__dict__.pop("names", None)
        margin = 0.5 + _MARGIN / self.scale
        for key in self._counter_items.keys() - self.counters.keys():
            self.removeItem(self._counter_items.pop(key))
        for key in self._flag_items.keys() - self.flags.keys():
            self.removeItem(self._flag_items.pop(key))
        for key, counter in self.counters.items():
            item = self._counter_items[key] = self._counter_items.get(key) or _CounterItem(self, key)
            xs, ys = zip(*(corner for stand in counter.stands for corner in stand.corners), strict=True)
            item.cover(grown(QRectF(to_map((min(xs), max(ys))), to_map((max(xs), min(ys)))), margin))
        for key, flag in self.flags.items():
            flag_item = self._flag_items[key] = self._flag_items.get(key) or _FlagItem(self, key)
            flag_item.cover(grown(QRectF(to_map(flag.at), to_map(flag.at)), FLAG_RADIUS + margin))
        for layer in self._layers:
            layer.cover(grown(table_rect(self.ground.table), margin))

    def unit_at(self, point: Point) -> str | None:
        """The counter under the pointer, or the nearest within a few pixels."""
        spot = shapely.Point(point)
        near = (item.id for item in self.items(to_map(point)) if isinstance(item, _CounterItem))
        gaps = {key: footprint(self.counters[key].stands).distance(spot) for key in near}
        return min((key for key in gaps if gaps[key] <= 7 / self.scale), key=gaps.__getitem__, default=None)

    def flag_at(self, point: Point) -> str | None:
        near = (flag for flag in self.flags.values() if math.dist(flag.at, point) <= flag_radius(flag, self.scale))
        return next((flag.id for flag in near), None)
