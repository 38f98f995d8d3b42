"""A heat map: how often each part of the table was attacked."""

import math
from collections.abc import Mapping

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from acw_desk.model.table import Table
from acw_desk.render.space import Array, smoothly

_ACROSS = 160
"""Samples on the table's long side."""
_SPREAD = 1 / 45
"""Of the long side: about half a unit's front."""
# Darker as well as redder, so that it reads without its hues.
_STOPS = (0, 0.12, 0.4, 0.7, 1)
_RGBA = ((255, 214, 64, 0), (255, 200, 50, 110), (244, 122, 24, 185), (200, 30, 30, 210), (96, 0, 40, 230))


def density(blows: Mapping[tuple[int, int], float], table: Table) -> Array:
    """The blows on each square inch, spread out. Rows run from north to south."""
    side = max(table.width, table.depth)

    def spread(length: float, places: list[float]) -> Array:
        count = math.ceil(_ACROSS * length / side)
        samples = (np.arange(count) + 0.5) * length / count
        return np.exp(-0.5 * (np.subtract.outer(samples, places) / max(1, side * _SPREAD)) ** 2)

    across = spread(table.width, [x + 0.5 for x, _ in blows])
    down = spread(table.depth, [table.depth - y - 0.5 for _, y in blows])
    return np.asarray((down * np.array(list(blows.values()), dtype=float)) @ across.T)


def paint_heat(painter: QPainter, frame: QRectF, heat: Array, most: float) -> None:
    """Paint a heat map that is darkest at `most`. Maps to be compared are given the same."""
    shares = heat / (most or 1)
    pixels = np.dstack([np.interp(shares, _STOPS, channel) for channel in zip(*_RGBA, strict=True)]).astype(np.uint8)
    rows, columns = shares.shape
    data = pixels.tobytes()
    with smoothly(painter):
        painter.drawImage(frame, QImage(data, columns, rows, 4 * columns, QImage.Format.Format_RGBA8888))


def paint_heat_key(painter: QPainter, frame: QRectF) -> None:
    paint_heat(painter, frame, np.linspace(0, 1, 64)[np.newaxis], 1)
