"""Sight from one cell to all the others, in a game that moves by cells (S4)."""

import numpy as np
import shapely

from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.rays import HAIR, HEADINGS, Flags, Floats, Outlines, Spots
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Point

_NUDGE = 1e-7 + 1e-7j
"""A spot on a border belongs east and north."""


class CellSight:
    """Dead ground by cells: each spot takes the verdict of its cell, which gets a ray of its own."""

    def __init__(self, ground: Ground, lattice: Lattice, outlines: Outlines, spots: Spots) -> None:
        self._ground, self._lattice, self._outlines = ground, lattice, outlines
        self._centres, cell_of = np.unique(_nearest_centres(lattice, spots + _NUDGE), return_inverse=True)
        self._cell_of = cell_of.reshape(spots.shape)
        self._heights = np.full(len(self._centres), ground.scenario.sight.eye_height, float)
        points = shapely.points(self._centres.real, self._centres.imag)
        for level, region in ground.heights.items():
            shapely.prepare(region.shape)
            self._heights[shapely.dwithin(region.shape, points, HAIR)] = level + ground.scenario.sight.eye_height
        corners = np.array([complex(*each) for each in lattice.corners(Cell(0, 0))])
        self._sides = (corners + np.roll(corners, 1)) / 2 - complex(*lattice.centre(Cell(0, 0)))

    def visible_from(self, eye: Point) -> Flags:
        centre = self._lattice.centre(self._lattice.cell_at(eye))
        lines = self._centres - complex(*centre)
        seen = np.ones(len(lines), bool)
        for heading in HEADINGS:
            turned = lines * heading.conjugate()
            cells = np.flatnonzero((turned.real > HAIR) & (turned.real >= abs(turned.imag)))
            if len(cells):
                cells = cells[np.argsort(turned.imag[cells] / turned.real[cells])]
                seen[cells] = self._clear(centre, heading, lines[cells], self._heights[cells])
        return seen[self._cell_of]

    def _clear(self, eye: Point, heading: complex, lines: Spots, heights: Floats) -> Flags:
        settings, turned = self._ground.scenario.sight, lines * heading.conjugate()
        found = self._outlines.profiles(complex(*eye), heading, turned.imag / turned.real, turned.real.max())
        height = self._ground.level_at(eye) + settings.eye_height
        length, rise = turned.real[found.ray], heights[found.ray] - height

        def under(growth: float, spared: Floats | float) -> Flags:
            """Whether the line runs below what grows on each stretch, leaving out a share of it at either end."""
            start, end = np.maximum(found.start / length, spared), np.minimum(found.end / length, 1 - spared)
            lowest = height + np.minimum(rise * start, rise * end)
            return np.asarray((end - start > HAIR) & (lowest < found.level + growth - HAIR))

        in_end_cell = 1 / (lines[:, np.newaxis] / self._sides).real.max(axis=1)
        blocked = under(0, 0) | found.screened & under(settings.screen_height, in_end_cell[found.ray])
        return np.asarray(np.bincount(found.ray[blocked], minlength=len(lines)) == 0)


def _nearest_centres(lattice: Lattice, spots: Spots) -> Spots:
    """The centre of each spot's cell: a corner of the rhombus of centres that the spot lies in."""
    origin, east, north = (complex(*lattice.centre(cell)) for cell in (Cell(0, 0), Cell(1, 0), Cell(0, 1)))
    east, north = east - origin, north - origin
    columns = np.floor(((spots - origin) / north).imag / (east / north).imag)
    rows = np.floor(((spots - origin) / east).imag / (north / east).imag)
    corners = np.stack([origin + (columns + i) * east + (rows + j) * north for i in (0, 1) for j in (0, 1)])
    return np.asarray(np.take_along_axis(corners, abs(corners - spots).argmin(axis=0)[np.newaxis], axis=0)[0])
