"""From heights to the ground that each level covers: smooth outlines, or whole cells."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.editing.cells import shape_of_cells
from acw_desk.exchange.imports.elevation.raster import Floats
from acw_desk.exchange.imports.elevation.sampling import block_sums, interpolated
from acw_desk.exchange.imports.job import Progress
from acw_desk.ground.grid import Lattice
from acw_desk.ground.shapes import parts, welded
from acw_desk.model.table import Table

_GRAINS = 80
"""Detail is measured in grains, of which a table is this many across: about an inch on a large one."""
_BLUR, _NARROWEST, _TOLERANCE = 0.25, 0.4, 0.035
_BORDER = 1000
"""Inches. The outermost samples are carried this far, so that hills meet the table's edge squarely."""
_BATCH = 500
"""Cells joined between one report of progress and the next."""


def _filled(values: Floats) -> Floats:
    """The heights with each gap filled from a coarser copy, and so from the ground around it."""
    known = ~np.isnan(values)
    if known.all():
        return values
    counts = block_sums(known.astype(float), 2)
    coarse = _filled(block_sums(np.nan_to_num(values), 2) / np.where(counts, counts, np.nan))
    y, x = np.indices(values.shape) / 2 - 0.25
    values = np.where(known, values, interpolated(coarse, x, y))
    for _ in range(8):
        values = np.where(known, values, _blurred(values, 1))
    return values


def _blurred(values: Floats, sigma: float) -> Floats:
    reach = math.ceil(3 * sigma)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    for _ in range(2):
        padded = np.pad(values, ((0, 0), (reach, reach)), mode="edge")
        values = (np.lib.stride_tricks.sliding_window_view(padded, len(kernel), axis=1) @ kernel / kernel.sum()).T
    return values


def _areas(shape: BaseGeometry) -> list[shapely.Polygon]:
    return [each for each in parts(shape) if isinstance(each, shapely.Polygon)]


class HeightSurface:
    """The ground under a table, with its gaps filled and its roughness smoothed."""

    def __init__(self, feet: Floats, table: Table, cell: float, smoothing: float = 1) -> None:
        """`cell` is the size of the file's cells, whose corners should not show."""
        self._table, self._box = table, shapely.box(0, 0, table.width, table.depth)
        self._grain = math.sqrt(table.width * table.depth) / _GRAINS * smoothing
        self._step = max(table.width, table.depth) / (max(feet.shape) - 1)
        sigma = min(max(_BLUR * self._grain, 0.25 * cell) / self._step, 12)
        self._feet = _blurred(_filled(feet), sigma)
        self.known: BaseGeometry = self._box
        """Where there is data, or a gap that the data goes round."""
        if np.isnan(feet).any():
            data = self._above(_blurred(np.isfinite(feet).astype(float), 2 * sigma), 0.5)
            closed = data.buffer(self._grain).buffer(-self._grain).simplify(_TOLERANCE * self._grain)
            solid = shapely.union_all([shapely.Polygon(each.exterior) for each in _areas(closed)])
            self.known = shapely.MultiPolygon(_areas(solid & self._box))

    def _above(self, values: Floats, height: float) -> BaseGeometry:
        from contourpy import contour_generator

        x, y = (
            np.concatenate([[-_BORDER], np.linspace(0, length, count), [length + _BORDER]])
            for length, count in zip((self._table.width, self._table.depth), values.shape[::-1], strict=True)
        )
        # Ground at exactly a level's height belongs to it, whatever rounding has done.
        bands = contour_generator(x, y, np.pad(values, 1, mode="edge"), fill_type="OuterOffset")
        points, offsets = bands.filled(height - 1e-3, np.inf)[:2]
        pieces = (np.split(np.asarray(each), np.asarray(at)[1:-1]) for each, at in zip(points, offsets, strict=True))
        # Noisy ground has thousands of crumbs, which would be slow to smooth away.
        kept = ([ring for ring in rings if shapely.Polygon(ring).area > self._grain**2 / 4] for rings in pieces)
        shape = shapely.MultiPolygon([shapely.Polygon(rings[0], rings[1:]) for rings in kept if rings])
        return shapely.make_valid(shape, method="structure", keep_collapsed=False)

    def smooth(self, cuts: Sequence[float], progress: Progress) -> Iterator[list[shapely.Polygon]]:
        """The hills of each level in turn, each within the level below."""
        below, least, radius = self.known, self._grain**2, _NARROWEST * self._grain / 2
        for level, cut in enumerate(cuts):
            shape = self._above(self._feet, cut).simplify(_TOLERANCE * self._grain / 4)
            # Out, in and out again closes cracks and drops threads.
            for distance in (radius, -2 * radius, radius):
                progress(level / len(cuts))
                shape = shape.buffer(distance, quad_segs=5)
            shape = shape.simplify(_TOLERANCE * self._grain)
            pinholes = [each for each in _areas(self._box - shape) if each.area < least]
            shape = shapely.union_all([shape, *(each.buffer(radius / 10) for each in pinholes)]) & below
            shape = shapely.set_precision(shapely.MultiPolygon(_areas(shape)), 1e-3)
            hills = [each for each in _areas(shape) if each.area >= least]
            below = shapely.MultiPolygon(hills)
            yield hills

    def stepped(self, cuts: Sequence[float], lattice: Lattice, progress: Progress) -> Iterator[list[shapely.Polygon]]:
        """The hills of each level in whole cells, each cell at the level of its average height."""
        cells, size = list(lattice.cells()), np.array([self._table.width, self._table.depth])
        centres = np.array([lattice.centre(cell) for cell in cells])
        corners = np.array(lattice.corners(cells[0])) - centres[0]
        spots = centres[:, np.newaxis] + np.vstack([[(0, 0)], corners * 0.45, corners * 0.75])
        x, y = np.moveaxis(spots / size * (np.array(self._feet.shape[::-1]) - 1), -1, 0)
        levels = np.searchsorted(cuts, interpolated(self._feet, x, y).mean(axis=1) + 1e-3)
        levels[~shapely.intersects_xy(self.known, *centres.clip(0, size).T)] = 0
        for level in range(len(cuts)):
            raised, batches = [cells[index] for index in np.flatnonzero(levels > level)], []
            for first in range(0, len(raised), _BATCH):
                progress((level + first / len(raised)) / len(cuts))
                batches += _areas(shape_of_cells(lattice, raised[first : first + _BATCH]))
            yield _areas(welded(batches).simplify(1e-4)) if batches else []
