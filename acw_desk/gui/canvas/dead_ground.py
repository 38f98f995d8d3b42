"""The dead-ground shade, worked out when it is next painted so that a quick drag skips the steps between."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtGui import QImage, QPainter

from acw_desk.ground.terrain import Ground
from acw_desk.ground.viewshed import Viewshed
from acw_desk.model.base import Point
from acw_desk.render.dead_ground import dead_ground_image, paint_dead_ground
from acw_desk.render.style import Style

_viewshed = lru_cache(2)(Viewshed)


@lru_cache(1)
def _image(ground: Ground, eyes: tuple[Point, ...], style: Style) -> QImage:
    return dead_ground_image(_viewshed(ground).visible_from(eyes), style)


def paint_shade(painter: QPainter, ground: Ground, eyes: Sequence[Point], style: Style, scale: float) -> None:
    paint_dead_ground(painter, _image(ground, tuple(eyes), style), ground.table, (), scale)
