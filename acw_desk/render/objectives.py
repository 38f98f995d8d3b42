"""The ground that scores, outlined on the map of a game."""

from collections.abc import Iterator

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import parts, to_shape
from acw_desk.ground.terrain import Ground
from acw_desk.model.victory import Objective
from acw_desk.render.space import grown, path_of, pen, smoothly
from acw_desk.render.style import Style

DOTS = (0.01, 2.1)
WIDTH = 1.7


def colour_of_objectives(style: Style) -> QColor:
    return style.pick("#6b2a7a", "#000000")


def objective_areas(ground: Ground) -> Iterator[tuple[list[Objective], BaseGeometry]]:
    """Ground that both sides want has one area. It is empty for an objective with no zone on the table."""
    alike: dict[object, list[Objective]] = {}
    for objective in ground.scenario.victory.objectives:
        alike.setdefault(objective.zone or objective.id, []).append(objective)
    for objectives in alike.values():
        on_table = parts(to_shape(zone).intersection(ground.bounds)) if (zone := objectives[0].zone) else []
        yield objectives, shapely.union_all([part for part in on_table if part.area])


class ObjectiveOutlines:
    def __init__(self, ground: Ground) -> None:
        # The table's edge needs no marking.
        inside = ground.bounds.buffer(-0.05, join_style="mitre")
        self._paths = [
            path_of(shapely.line_merge(area.boundary & inside)) for _, area in objective_areas(ground) if area
        ]

    def paint(self, painter: QPainter, scale: float, exposed: QRectF, style: Style) -> None:
        halo, dots = QColor(style.paper), pen(colour_of_objectives(style), 1.5 * WIDTH / scale)
        halo.setAlphaF(0.6)
        dots.setDashPattern(DOTS)
        with smoothly(painter):
            for path in self._paths:
                if grown(path.boundingRect(), 4 / scale).intersects(exposed):
                    painter.strokePath(path, pen(halo, dots.widthF() + 0.8 / scale))
                    painter.strokePath(path, dots)
