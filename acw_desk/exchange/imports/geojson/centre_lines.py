"""The line down the middle of a river that is drawn by its banks."""

from collections import Counter

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import parts, points_of
from acw_desk.model.base import Point

_MOST_POINTS = 3000
"""Along the banks of one area."""
_SHORTEST_BRANCH = 3
"""In half widths of the river where it forks. Anything shorter is a bay, or a corner of the outline."""


def _ends(line: BaseGeometry) -> tuple[Point, Point]:
    points = points_of(line)
    return points[0], points[-1]


def _joined(lines: list[BaseGeometry]) -> tuple[list[BaseGeometry], Counter[Point]]:
    """The lines run together between their forks, and how many meet at each end."""
    lines = parts(shapely.line_merge(shapely.GeometryCollection(lines)))
    return lines, Counter(end for line in lines for end in _ends(line))


def _is_spur(line: BaseGeometry, meeting: Counter[Point], banks: BaseGeometry) -> bool:
    tip, fork = sorted(_ends(line), key=meeting.__getitem__)
    return meeting[tip] == 1 < meeting[fork] and line.length < _SHORTEST_BRANCH * banks.distance(shapely.Point(fork))


def _carried_on(line: BaseGeometry, banks: BaseGeometry) -> BaseGeometry:
    """The line with its last end carried straight on to the edge of the water."""
    points = points_of(line)
    end, reach = np.array(points[-1]), banks.distance(shapely.Point(points[-1]))
    heading = end - points_of(line.interpolate(max(line.length - 2 * reach, 0)))[0]
    if not heading.any():
        return line
    ahead = shapely.LineString([end, end + heading / np.hypot(*heading) * 4 * reach]) & banks
    hits = sorted(points_of(ahead), key=lambda hit: float(np.hypot(*(hit - end))))
    return shapely.LineString(points + hits[:1])


def _long_axis(area: BaseGeometry) -> BaseGeometry:
    corners = np.array(points_of(shapely.oriented_envelope(area)))
    middles = (corners[:-1] + corners[1:]) / 2
    return max(shapely.LineString(middles[::2]), shapely.LineString(middles[1::2]), key=shapely.length) & area


def _of_one(area: BaseGeometry) -> list[BaseGeometry]:
    step = max(area.area / area.length / 2, area.length / _MOST_POINTS)
    banks = area.simplify(step / 4).boundary
    # Rounded, since points in a perfect row leave the diagram's corners a hair apart.
    diagram = shapely.voronoi_polygons(banks.segmentize(step), only_edges=True)
    edges = shapely.get_parts(shapely.transform(diagram, lambda points: points.round(6)))
    shapely.prepare(area)
    lines, meeting = _joined([each for each in edges[shapely.contains(area, edges)] if each.length])
    while len(kept := [line for line in lines if not _is_spur(line, meeting, banks)]) < len(lines):
        lines, meeting = _joined(kept)
    whole = []
    for line in lines:
        for _ in range(2):
            line = (_carried_on(line, area.boundary) if meeting[_ends(line)[1]] == 1 else line).reverse()
        whole.append(line.simplify(step / 4))
    return whole or parts(_long_axis(area))


def centre_lines(water: BaseGeometry) -> BaseGeometry:
    """The lines that keep midway between the banks, from end to end, up each branch and round each island."""
    return shapely.GeometryCollection([line for area in parts(water) if area.area for line in _of_one(area)])
