"""Square and hex cells: where they lie and how far apart they are (G3, G5)."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from acw_desk.ground.shapes import offset, turn_between
from acw_desk.model.base import Point
from acw_desk.model.table import Grid, Table

_HAIR = 1e-7
_ROUNDING = 0.0051
"""How far a coordinate moves when it is written with two decimal places."""


class Cell(NamedTuple):
    """A cell's column and row, eastwards and northwards from the grid's origin, whatever the labels say."""

    column: int
    row: int


class CornerMesh(NamedTuple):
    """A rectangular mesh that has a point at every corner and every centre of a grid."""

    origin: Point
    steps: Point

    def unrounded(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        """The points, with each that is a rounded copy of one of the mesh put back exactly on it."""
        exact = np.round((points - self.origin) / self.steps) * self.steps + self.origin
        near = np.abs(exact - points).max(axis=1, keepdims=True) <= min(_ROUNDING, min(self.steps) / 20)
        return np.where(near, exact, points)


class Lattice:
    """A grid laid over a table.

    Hexes lie in *lines*: rows when pointy-topped, columns when flat-topped. The sums are done along and across
    those lines, so that one set serves both.
    """

    def __init__(self, grid: Grid, table: Table) -> None:
        self.grid = grid
        self.table = table
        self._hex = grid.kind == "hex"
        self._flat = self._hex and grid.top == "flat"
        self._origin = grid.origin or (grid.size / 2, grid.size / 2)
        self._pitch = grid.size * (math.sqrt(3) / 2 if self._hex else 1)
        self._shift = (0.5 if grid.shifted == "even" else -0.5) if self._hex else 0

    @property
    def mesh(self) -> CornerMesh:
        along, across = self.grid.size / 2, self._pitch / (3 if self._hex else 2)
        return CornerMesh(self._origin, (across, along) if self._flat else (along, across))

    def _cell(self, place: int, line: int) -> Cell:
        return Cell(line, place) if self._flat else Cell(place, line)

    def _along(self, cell: Cell) -> tuple[float, int]:
        place, line = (cell.row, cell.column) if self._flat else cell
        return place + self._shift * (line % 2), line

    def centre(self, cell: Cell) -> Point:
        place, line = self._along(cell)
        along, across = place * self.grid.size, line * self._pitch
        dx, dy = (across, along) if self._flat else (along, across)
        return self._origin[0] + dx, self._origin[1] + dy

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        sides = 6 if self._hex else 4
        radius = self.grid.size / 2 / math.cos(math.pi / sides)
        first = 0 if self._flat else math.pi / sides
        angles = (first + math.tau * corner / sides for corner in range(sides))
        return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]

    def outline(self, cell: Cell) -> shapely.Polygon:
        return shapely.Polygon(self.corners(cell))

    def cell_at(self, point: Point) -> Cell:
        """The cell that holds a point. One on a border belongs east and north, unless that is off the table."""
        x = min(point[0] + _HAIR, self.table.width - _HAIR)
        y = min(point[1] + _HAIR, self.table.depth - _HAIR)
        return self._nearest((x, y))

    def _nearest(self, point: Point) -> Cell:
        dx, dy = point[0] - self._origin[0], point[1] - self._origin[1]
        along, across = (dy, dx) if self._flat else (dx, dy)
        below = math.floor(across / self._pitch)
        near = [
            self._cell(round(along / self.grid.size - self._shift * (line % 2)), line) for line in (below, below + 1)
        ]
        return min(near, key=lambda cell: math.dist(self.centre(cell), point))

    def distance(self, start: Cell, end: Cell) -> float:
        """The distance between two cells, in cells (G5)."""
        (place, line), (end_place, end_line) = self._along(start), self._along(end)
        along, across = abs(end_place - place), abs(end_line - line)
        if self._hex:
            return across + max(0, along - across / 2)
        return max(along, across) + (self.grid.diagonal - 1) * min(along, across)

    @cached_property
    def facings(self) -> tuple[float, ...]:
        """The bearing of each neighbour, clockwise from north: eight on squares, six on hexes."""
        return tuple(map(float, range(0, 360, 45) if not self._hex else range(0 if self._flat else 30, 360, 60)))

    def nearest_facing(self, facing: float) -> float:
        return min(self.facings, key=lambda each: abs(turn_between(facing, each)))

    def toward(self, cell: Cell, facing: float) -> Cell:
        """The neighbour that lies nearest to a bearing, on the table or off it."""
        return self._nearest(offset(self.centre(cell), self.nearest_facing(facing), self.grid.size))

    def around(self, cell: Cell) -> list[Cell]:
        return [self.toward(cell, facing) for facing in self.facings]

    def share_a_side(self, one: Cell, other: Cell) -> bool:
        return math.isclose(math.dist(self.centre(one), self.centre(other)), self.grid.size)

    @cached_property
    def last(self) -> Cell:
        """The highest column and the highest row that reach the table."""
        width, depth, size = self.table.width, self.table.depth, self.grid.size
        span = (width - self._origin[0], depth - self._origin[1])
        along, across = reversed(span) if self._flat else span
        reach = size / math.sqrt(3) if self._hex else size / 2
        return self._cell(
            math.ceil(along / size + 0.5 - min(self._shift, 0) - _HAIR) - 1,
            math.ceil((across + reach) / self._pitch - _HAIR) - 1,
        )

    def on_table(self, cell: Cell) -> bool:
        table = shapely.box(0, 0, self.table.width, self.table.depth)
        return self.table.holds(self.centre(cell)) or self.outline(cell).intersection(table).area > _HAIR

    def cells(self) -> Iterator[Cell]:
        """Every cell that may touch the table, the nameless slivers included."""
        first = self.cell_at((0, 0))
        for row in range(first.row - 1, self.last.row + 1):
            for column in range(first.column - 1, self.last.column + 1):
                yield Cell(column, row)
