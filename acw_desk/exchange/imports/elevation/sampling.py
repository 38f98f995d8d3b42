"""The file's values at even steps across the table."""

import math
from dataclasses import dataclass

import numpy as np

from acw_desk.exchange.imports.elevation.placing import TablePlacing
from acw_desk.exchange.imports.elevation.raster import Floats, Raster
from acw_desk.exchange.imports.job import Progress

_MESH = 33
"""Points each way that are projected exactly. A projection is all but straight between them."""
_FINER = 3
"""Cells read each way, and averaged, for each sample."""


@dataclass(frozen=True, eq=False)
class Samples:
    """A file's heights at even steps across the table."""

    values: Floats
    """Rows from the south, from edge to edge of the table, with NaN for no data."""
    cell: float
    """The size of the file's cells, in table inches."""
    outside: bool = False
    """The table is nowhere over the file."""


def interpolated(values: Floats, x: Floats, y: Floats) -> Floats:
    """Values interpolated at places counted in columns and rows. Beyond an edge, the edge's value holds."""
    rows, columns = values.shape
    x, y = x.clip(0, columns - 1), y.clip(0, rows - 1)
    left, top = x.astype(int), y.astype(int)
    right, bottom = np.minimum(left + 1, columns - 1), np.minimum(top + 1, rows - 1)
    x, y = x - left, y - top
    upper = values[top, left] * (1 - x) + values[top, right] * x
    return np.asarray(upper * (1 - y) + (values[bottom, left] * (1 - x) + values[bottom, right] * x) * y)


def block_sums(values: Floats, side: int) -> Floats:
    rows, columns = (np.arange(0, each, side) for each in values.shape)
    return np.asarray(np.add.reduceat(np.add.reduceat(values, rows, axis=0), columns, axis=1))


def _spread(low: Floats | float, high: Floats, counts: tuple[int, int]) -> list[Floats]:
    ends = np.broadcast_to(low, 2)
    return list(np.meshgrid(*(np.linspace(ends[axis], high[axis], counts[axis]) for axis in (0, 1))))


def sampled(raster: Raster, placing: TablePlacing, progress: Progress, along: int = 400) -> Samples:
    """The heights under the table. Only those cells are read, and no more finely than the samples need."""
    size = placing.size
    columns, rows = (max(2, round(each) + 1) for each in size / size.max() * along)
    mesh = raster.to_cells(placing.frame.to_earth(np.stack(_spread(0, size, (_MESH, _MESH)), axis=-1)))
    places = _spread(0, np.full(2, _MESH - 1.0), (columns, rows))
    x, y = (interpolated(mesh[..., axis], *places) for axis in (0, 1))
    inside = (x >= -0.5) & (x <= raster.columns + 0.5) & (y >= -0.5) & (y <= raster.rows + 0.5)
    values = np.full((rows, columns), np.nan)
    if not inside.any():
        return Samples(values, 0, outside=True)
    pitch = float(np.nanmedian(np.hypot(np.diff(x), np.diff(y))))
    x, y, margin = x[inside], y[inside], math.ceil(pitch) + 1
    left, top = (max(0, int(each.min()) - margin) for each in (x, y))
    right, bottom = min(raster.columns, int(x.max()) + margin + 1), min(raster.rows, int(y.max()) + margin + 1)
    cells = raster.read((left, top, right, bottom), max(1, int(pitch / _FINER)), progress)
    across, down = cells.shape[1] / (right - left), cells.shape[0] / (bottom - top)
    skip = max(1, int(pitch * across / _FINER))
    side = max(1, int(pitch * across / skip))
    cells = cells[min(skip, len(cells)) // 2 :: skip, min(skip, cells.shape[1]) // 2 :: skip]
    x, y = (x - left) * across / skip / side - 0.5, (y - top) * down / skip / side - 0.5
    # Cells with no data have no weight, so they neither spread nor pull their neighbours down.
    known = np.isfinite(cells)
    total, weight, whole = (
        interpolated(block_sums(each.astype(float), side), x, y)
        for each in (np.where(known, cells, 0), known, np.ones_like(known))
    )
    values[inside] = np.where(weight > whole / 2, total / np.maximum(weight, 1e-9), np.nan)
    return Samples(values, float(size[0]) / (columns - 1) / max(pitch, 1e-9))
