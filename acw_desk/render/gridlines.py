"""The lines between cells, drawn quietly."""

import math
from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from acw_desk.ground.grid import Cell, Lattice
from acw_desk.render.space import path_through, pen
from acw_desk.render.style import Style

_SMALLEST_CELL = 7
"""Pixels. Finer than this, a grid is only a grey veil."""


def cells_in(lattice: Lattice, exposed: QRectF, stride: int = 1) -> Iterator[list[Cell]]:
    """Row by row, every cell that may touch a part of the table; or those whose numbers the stride divides."""
    first = lattice.cell_at((exposed.left(), -exposed.bottom()))
    last = lattice.cell_at((exposed.right(), -exposed.top()))
    columns, rows = (
        range(math.ceil((low - 1) / stride) * stride, high + 2, stride) for low, high in zip(first, last, strict=True)
    )
    for row in rows:
        yield [Cell(column, row) for column in columns]


def paint_grid(painter: QPainter, lattice: Lattice, scale: float, exposed: QRectF, style: Style) -> None:
    across = lattice.grid.size * scale
    if across < _SMALLEST_CELL:
        return
    colour = style.pick("#4a3c28", "#000000")
    colour.setAlphaF(min(0.3, 0.1 + across / 300))
    line = pen(colour, min(1.3, 0.7 + across / 600) / scale, Qt.PenCapStyle.FlatCap)
    corners = np.array(lattice.corners(Cell(0, 0))) - lattice.centre(Cell(0, 0))
    # Each cell draws half of its outline and its neighbours the rest, so that no edge is darkened twice.
    half = corners[: len(corners) // 2 + 1]
    for row in cells_in(lattice, exposed):
        centres = np.array([lattice.centre(cell) for cell in row])
        painter.strokePath(path_through(half + centres[:, np.newaxis]), line)
