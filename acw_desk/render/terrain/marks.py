"""A mark is a small path and the coat of paint that it takes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import parts
from acw_desk.render.space import Array, path_of, path_through, pen
from acw_desk.render.style import Style

_FIGURES_A_MARK = 40
_POINTS_A_RUN = 24


class Layer(IntEnum):
    """From the paper up."""

    HILLS = auto()
    WASHES = auto()
    TEXTURES = auto()
    TREES = auto()
    SLOPES = auto()
    BOULDERS = auto()
    ROADS = auto()
    WATER = auto()
    BARRIERS = auto()
    CROSSINGS = auto()
    RAILWAYS = auto()
    BUILDINGS = auto()


@dataclass(frozen=True, eq=False)
class Coat:
    """A fill, or a stroke if it has a width. A coat goes on everywhere before the next, so that roads merge."""

    layer: Layer
    step: float
    colour: str
    grey: str
    """In black and white. A coat is left out of a style for which it has no colour."""
    inches: float = 0
    pixels: float = 0
    """Added to the inches, so that a line never vanishes."""
    from_scale: float = 0
    below_scale: float = math.inf
    dashes: tuple[float, ...] = ()
    square: bool = False

    def shows(self, style: Style, scale: float) -> bool:
        return self.from_scale <= scale < self.below_scale and bool(self.grey if style.monochrome else self.colour)

    def load(self, painter: QPainter, style: Style, scale: float) -> None:
        colour = style.pick(self.colour, self.grey)
        # Lines thin a little on a thumbnail, where they would choke the map.
        width = self.inches + self.pixels * min(1, 0.5 + scale / 12) / scale
        if width:
            line = pen(colour, width, Qt.PenCapStyle.FlatCap if self.square else Qt.PenCapStyle.RoundCap)
            if self.dashes:
                line.setDashPattern(self.dashes)
            painter.setPen(line)
            painter.setBrush(Qt.BrushStyle.NoBrush)
        else:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)


class Mark(NamedTuple):
    coats: tuple[Coat, ...]
    path: QPainterPath
    box: QRectF


def _mark(path: QPainterPath, coats: tuple[Coat, ...]) -> Mark:
    # A level line has an empty box, which would meet nothing.
    return Mark(coats, path, path.controlPointRect().adjusted(-0.01, -0.01, 0.01, 0.01))


def areas(shape: BaseGeometry, *coats: Coat) -> Iterator[Mark]:
    for part in parts(shape):
        if isinstance(part, shapely.Polygon):
            yield _mark(path_of(part), coats)


def lines(shape: BaseGeometry, *coats: Coat) -> Iterator[Mark]:
    """In short runs, since Qt strokes the whole of a path however little of it shows."""
    for part in parts(shape):
        points = shapely.get_coordinates(part)
        for first in range(0, len(points) - 1, _POINTS_A_RUN):
            yield _mark(path_through(points[np.newaxis, first : first + _POINTS_A_RUN + 1]), coats)


def figures(points: Array, *coats: Coat, curved: bool = False) -> Iterator[Mark]:
    """Many small figures, a few to a path. Rounding them makes a PDF much smaller."""
    for first in range(0, len(points), _FIGURES_A_MARK):
        yield _mark(path_through(points[first : first + _FIGURES_A_MARK].round(3), curved), coats)
