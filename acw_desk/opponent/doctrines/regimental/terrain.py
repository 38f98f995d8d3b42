"""The ground as a coarse grid, for weighing many moves cheaply and finding a way round."""

import math
from functools import cache, lru_cache
from itertools import pairwise, product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import toward
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import ARMS, Arm, Point
from acw_desk.rules.regimental.aiming import woods_on
from acw_desk.rules.regimental.declaration import GOING
from acw_desk.tactics.going import IMPASSABLE
from acw_desk.tactics.marches import Gradient, MarchNet
from acw_desk.tactics.pacing import TOO_DEEP, footing_of

GridSquare = tuple[int, int]
_MOST_CELLS = 120
"""Along the table. Up to that, a cell is an inch."""
_ELBOW_ROOM = 2.4
"""What the middle of a line needs between it and the water."""
_BARRED, _TIGHT, _SLOW = 60, 4, 2
"""What a cell costs to cross. Even a barred one has a price, so that a search always ends."""
_AROUND = [(x, y, math.hypot(x, y)) for x, y in product((-1, 0, 1), repeat=2) if x or y]


class CoarseTerrain:
    def __init__(self, ground: Ground) -> None:
        table = ground.table
        self.size = max(1, max(table.width, table.depth) / _MOST_CELLS)
        self._across, self._up = math.ceil(table.width / self.size), math.ceil(table.depth / self.size)
        self._sight = ground.scenario.sight
        self.woods, self._screens = self._cells(woods_on(ground)), self._cells(ground.screens.shape)
        self._levels = {cell: level for level, hill in ground.heights.items() for cell in self._cells(hill.shape)}
        shelter = [shape for feature, shape in ground.placed if ground.cover_of(feature) != "none"]
        self.cover = self._cells(shapely.union_all([each for each in shelter if each.area]))
        self.walls = self._cells(shapely.union_all([each for each in shelter if not each.area]), 0.7)
        self.roads = shapely.union_all([shape for feature, shape in ground.placed if feature.kind == "road"])
        rivers = shapely.union_all([shape for feature, shape in ground.placed if feature.kind == "river"])
        self.barred: dict[Arm, frozenset[GridSquare]] = {}
        self.tight: dict[Arm, frozenset[GridSquare]] = {}
        self.goings: dict[Arm, dict[GridSquare, str]] = {}
        for arm in ARMS:
            goings = dict(footing_of(GOING, ground, arm).areas)
            water, deep = (goings.pop(bar, shapely.Polygon()) for bar in (IMPASSABLE, TOO_DEEP))
            self.barred[arm] = self._cells(water, 0.75 * self.size) | self._cells(deep, 0.75 * self.size)
            self.tight[arm] = self._cells(water, _ELBOW_ROOM) | self.barred[arm]
            self.goings[arm] = {cell: going for going, area in goings.items() for cell in self._cells(area)}
        self.bridges = self._cells(rivers, self.size) - self.barred["infantry"]
        self._seen: dict[tuple[GridSquare, GridSquare], bool] = {}
        self._net, self._toward = cache(self._net_for), lru_cache(maxsize=256)(self._gradient)

    def _cells(self, shape: BaseGeometry, margin: float = 0) -> frozenset[GridSquare]:
        xs, ys = np.indices((self._across, self._up)).reshape(2, -1)
        area = shape.buffer(margin) if margin else shape
        inside = shapely.contains_xy(area, (xs + 0.5) * self.size, (ys + 0.5) * self.size)
        return frozenset(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True))

    def cell(self, point: Point) -> GridSquare:
        return int(point[0] // self.size), int(point[1] // self.size)

    def _middle(self, cell: GridSquare) -> Point:
        return (cell[0] + 0.5) * self.size, (cell[1] + 0.5) * self.size

    def along(self, start: Point, end: Point) -> list[GridSquare]:
        """Those that a straight line comes to, after its first."""
        steps = int(math.dist(start, end) / self.size) + 1
        return [self.cell(toward(start, end, step / steps)) for step in range(1, steps + 1)]

    def level(self, point: Point) -> int:
        return self._levels.get(self.cell(point), 0)

    def sees(self, eye: Point, target: Point) -> bool:
        ends = self.cell(eye), self.cell(target)
        if ends not in self._seen:
            self._seen[ends] = self._is_clear(*map(self._middle, ends))
        return self._seen[ends]

    def _is_clear(self, eye: Point, target: Point) -> bool:
        cells, sight = self.along(eye, target), self._sight
        near, far, edge = self.level(eye), self.level(target), sight.screen_depth / self.size
        if self.cell(eye) in self._screens and self._screens.issuperset(cells):
            return True
        for step, cell in enumerate(cells[:-1], 1):
            screened = cell in self._screens and edge < step < len(cells) - edge
            height = near + (far - near) * step / len(cells) + sight.eye_height
            if self._levels.get(cell, 0) + sight.screen_height * screened > height:
                return False
        return True

    def way(self, arm: Arm, start: Point, goal: Point) -> list[Point]:
        """Waypoints that keep clear of water, and guns out of woods. The last is the goal."""
        tight = self.tight[arm]
        if tight.isdisjoint(self.along(start, goal)):
            return [goal]
        places = self._toward(arm, self.cell(goal)).way_from(self._number(self.cell(start)))
        path = [*(self._middle(divmod(each, self._up)) for each in places), goal]
        way, at = [], start
        for here, onward in pairwise(path):
            if not tight.isdisjoint(self.along(at, onward)) and math.dist(at, here) > 1.5 * self.size:
                way.append(at := here)
        return [*way, goal]

    def _number(self, cell: GridSquare) -> int:
        return min(max(cell[0], 0), self._across - 1) * self._up + min(max(cell[1], 0), self._up - 1)

    def _net_for(self, arm: Arm) -> MarchNet:
        prices, (xs, ys) = np.ones(self._across * self._up), np.indices((self._across, self._up)).reshape(2, -1)
        for cells, price in ((self.goings[arm], _SLOW), (self.tight[arm], _TIGHT), (self.barred[arm], _BARRED)):
            prices[list(map(self._number, cells))] = price
        links = []
        for east, north, length in _AROUND:
            starts = np.flatnonzero(np.isin(xs + east, xs) & np.isin(ys + north, ys))
            links.append((starts, ends := starts + east * self._up + north, length * prices[ends]))
        return MarchNet(*map(np.concatenate, zip(*links, strict=True)))

    def _gradient(self, arm: Arm, goal: GridSquare) -> Gradient:
        """A march ends once it is within elbow room of its goal."""
        gaps = np.hypot(*(np.indices((self._across, self._up)).reshape(2, -1).T - goal).T)
        return self._net(arm).spread(np.where(gaps <= _ELBOW_ROOM, 0, math.inf))


terrain_of = lru_cache(maxsize=4)(CoarseTerrain)
