"""Where Tiled draws its cells, and how those pixels are stretched over the table."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from acw_desk.exchange.imports.tiled.files import Numbers
from acw_desk.exchange.imports.tiled.records import MapHeader
from acw_desk.ground.grid import Cell
from acw_desk.model.base import Point
from acw_desk.model.table import Grid

Points = NDArray[np.float64]
_ROOT_3 = math.sqrt(3)


class Span(NamedTuple):
    """The cells that a map covers, in Tiled's columns and rows. Its rows run south."""

    left: int
    top: int
    columns: int
    rows: int


class CellLayout:
    """Tiled's cells on a lattice of whole *steps*, east and south, so that neighbours meet exactly.

    A square is 2 steps each way. A hex is 2 across its flats and 4 across its points.
    """

    def __init__(self, header: MapHeader) -> None:
        self.hex = header.orientation == "hexagonal"
        self.flat = self.hex and header.staggeraxis == "x"
        self._parity = int(header.staggerindex == "odd")
        self._axes = [1, 0] if self.flat else [0, 1]
        """Along the lines of cells, and across them."""
        along, across = np.array([header.tilewidth, header.tileheight])[self._axes]
        if self.hex:
            # Tiled works in whole pixels, and so rounds its halves down.
            slope = (across - header.hexsidelength) // 2
            pitch = max(slope + header.hexsidelength, 1)
            pixels, first = (max(along // 2, 1), pitch / 3), (along // 2, (pitch + slope) / 2)
            corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
        else:
            pixels = first = (along / 2, across / 2)
            corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        self.pixels_per_step, self._first = np.array(pixels)[self._axes], np.array(first)[self._axes]
        self.corners: Numbers = np.array(corners)[:, self._axes]
        self.sizes_per_step = np.array([0.5, _ROOT_3 / 6 if self.hex else 0.5])[self._axes]

    def centres(self, cells: Numbers) -> Numbers:
        place, line = cells[:, self._axes].T
        steps = (2 * place + (line % 2 == self._parity), 3 * line) if self.hex else (2 * place, 2 * line)
        return np.column_stack(steps)[:, self._axes]

    def steps(self, pixels: Points) -> Points:
        steps: Points = (pixels - self._first) / self.pixels_per_step
        return steps

    def nearest(self, steps: Points) -> Numbers:
        """The cells that hold some points."""
        if not self.hex:
            return np.floor(steps / 2 + 0.5).astype(np.int64)
        along, across = steps[:, self._axes].T
        one, other = (
            np.column_stack([np.floor((along - (line % 2 == self._parity)) / 2 + 0.5), line])[:, self._axes].astype(int)
            for line in (across // 3, across // 3 + 1)
        )
        gaps = [np.hypot(*((self.centres(cells) - steps) * self.sizes_per_step).T) for cells in (one, other)]
        return np.where((gaps[0] <= gaps[1])[:, None], one, other)


@dataclass(frozen=True)
class MapToTable:
    """A map on the table, with its top to the north."""

    layout: CellLayout
    span: Span
    size: float
    """Inches across the flats."""

    @cached_property
    def _box(self) -> tuple[Numbers, Numbers]:
        """The map's bounds in steps. The first two rows and columns show how the lines are staggered."""
        left, top, columns, rows = self.span
        outer = [
            (left + column, top + row)
            for column in (0, min(1, columns - 1), columns - 1)
            for row in (0, min(1, rows - 1), rows - 1)
        ]
        centres, reach = self.layout.centres(np.array(outer)), self.layout.corners.max(axis=0)
        return centres.min(axis=0) - reach, centres.max(axis=0) + reach

    def inches(self, steps: Points | Numbers) -> Points:
        low, high = self._box
        points: Points = (steps - (low[0], high[1])) * self.layout.sizes_per_step * (self.size, -self.size)
        return points

    def laid(self, shape: BaseGeometry) -> BaseGeometry:
        """A shape in table inches, from steps."""
        return shapely.transform(shape, self.inches)

    @cached_property
    def extent(self) -> Point:
        low, high = self._box
        width, depth = ((high - low) * self.layout.sizes_per_step * self.size).tolist()
        return round(width, 7), round(depth, 7)

    def centre(self, cell: Cell) -> Point:
        """The middle of one of our cells, which are counted from the south-west."""
        theirs = np.array([[self.span.left + cell.column, self.span.top + self.span.rows - 1 - cell.row]])
        x, y = self.inches(self.layout.centres(theirs))[0].tolist()
        return round(x, 7), round(y, 7)

    def grid(self, like: Grid | None) -> Grid:
        """A grid whose cells are the map's own. What does not bear on their places is kept from `like`."""
        flat, origin = self.layout.flat, self.centre(Cell(0, 0))
        behind = self.centre(Cell(1, 0))[1] < origin[1] if flat else self.centre(Cell(0, 1))[0] < origin[0]
        return (like or Grid(kind="square", size=1)).but(
            kind="hex" if self.layout.hex else "square",
            size=self.size,
            top="flat" if flat else "pointy",
            origin=origin,
            shifted="odd" if behind else "even",
        )
