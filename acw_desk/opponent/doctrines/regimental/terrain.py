"""The ground as a coarse grid, for weighing many moves cheaply and finding a way round."""

import heapq
import math
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import toward
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import ARMS, Arm, Point
from acw_desk.rules.regimental.going import IMPASSABLE, TOO_DEEP, country_of

Cell = tuple[int, int]
_MOST_CELLS = 120
"""Along the table. Up to that, a cell is an inch."""
_ELBOW_ROOM = 2.4
"""What the middle of a line needs between it and the water."""
_BARRED, _TIGHT, _SLOW = 60, 4, 2
"""What a cell costs to cross. Even a barred one has a price, so that a search always ends."""
_HASTE = 1.2
"""The search gives up the very best way for one that is found sooner."""
_AROUND = [(x, y, math.hypot(x, y)) for x, y in product((-1, 0, 1), repeat=2) if x or y]


class Terrain:
    def __init__(self, ground: Ground) -> None:
        table, country = ground.table, country_of(ground)
        self.size = max(1, max(table.width, table.depth) / _MOST_CELLS)
        self._across, self._up = math.ceil(table.width / self.size), math.ceil(table.depth / self.size)
        self._sight = ground.scenario.sight
        self.woods, self._screens = self._cells(country.woods), self._cells(ground.screens.shape)
        self._levels = {cell: level for level, hill in ground.heights.items() for cell in self._cells(hill.shape)}
        shelter = [shape for feature, shape in ground.placed if ground.cover_of(feature) != "none"]
        self.cover = self._cells(shapely.union_all([each for each in shelter if each.area]))
        self.walls = self._cells(shapely.union_all([each for each in shelter if not each.area]), 0.7)
        self.roads = shapely.union_all([shape for feature, shape in ground.placed if feature.kind == "road"])
        rivers = shapely.union_all([shape for feature, shape in ground.placed if feature.kind == "river"])
        self.barred: dict[Arm, frozenset[Cell]] = {}
        self.tight: dict[Arm, frozenset[Cell]] = {}
        self.goings: dict[Arm, dict[Cell, str]] = {}
        for arm in ARMS:
            goings = dict(country.goings(arm))
            water, deep = (goings.pop(bar, shapely.Polygon()) for bar in (IMPASSABLE, TOO_DEEP))
            self.barred[arm] = self._cells(water, 0.75 * self.size) | self._cells(deep, 0.75 * self.size)
            self.tight[arm] = self._cells(water, _ELBOW_ROOM) | self.barred[arm]
            self.goings[arm] = {cell: going for going, area in goings.items() for cell in self._cells(area)}
        self.bridges = self._cells(rivers, self.size) - self.barred["infantry"]
        self._seen: dict[tuple[Cell, Cell], bool] = {}
        self._search = lru_cache(maxsize=4096)(self._cheapest)

    def _cells(self, shape: BaseGeometry, margin: float = 0) -> frozenset[Cell]:
        xs, ys = np.indices((self._across, self._up)).reshape(2, -1)
        area = shape.buffer(margin) if margin else shape
        inside = shapely.contains_xy(area, (xs + 0.5) * self.size, (ys + 0.5) * self.size)
        return frozenset(zip(xs[inside].tolist(), ys[inside].tolist(), strict=True))

    def cell(self, point: Point) -> Cell:
        return int(point[0] // self.size), int(point[1] // self.size)

    def _middle(self, cell: Cell) -> Point:
        return (cell[0] + 0.5) * self.size, (cell[1] + 0.5) * self.size

    def along(self, start: Point, end: Point) -> list[Cell]:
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
        path = [*map(self._middle, self._search(arm, self.cell(start), self.cell(goal))), goal]
        way, at = [], start
        for here, onward in pairwise(path):
            if not tight.isdisjoint(self.along(at, onward)) and math.dist(at, here) > 1.5 * self.size:
                way.append(at := here)
        return [*way, goal]

    def _cheapest(self, arm: Arm, start: Cell, goal: Cell) -> list[Cell]:
        """The cells between, by A*."""
        barred, tight, slow = self.barred[arm], self.tight[arm], self.goings[arm]
        costs, came, frontier = {start: 0.0}, dict[Cell, Cell](), [(0.0, start)]
        here, done = start, set()
        while frontier and math.dist(here := heapq.heappop(frontier)[1], goal) > _ELBOW_ROOM:
            if here in done:
                continue
            done.add(here)
            for east, north, length in _AROUND:
                cell = here[0] + east, here[1] + north
                price = _BARRED if cell in barred else _TIGHT if cell in tight else _SLOW if cell in slow else 1
                cost = costs[here] + length * price
                if 0 <= cell[0] < self._across and 0 <= cell[1] < self._up and cost < costs.get(cell, math.inf):
                    costs[cell], came[cell] = cost, here
                    heapq.heappush(frontier, (cost + _HASTE * math.dist(cell, goal), cell))
        path = []
        while here != start:
            path.append(here)
            here = came[here]
        return path[::-1]


terrain_of = lru_cache(maxsize=4)(Terrain)
