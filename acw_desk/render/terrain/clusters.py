"""Shapes in groups that can be drawn separately, so that an edit redraws only what it has changed."""

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import welded


def clusters(shapes: list[BaseGeometry], gap: float) -> list[list[BaseGeometry]]:
    """The shapes in groups that are more than a gap apart, and so can be drawn and kept separately."""
    if not shapes:
        return []
    leaders = list(range(len(shapes)))

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = index = leaders[leaders[index]]
        return index

    for first, second in shapely.STRtree(shapes).query(shapes, "dwithin", gap).T.tolist():
        leaders[leader(first)] = leader(second)
    groups: dict[int, list[BaseGeometry]] = {}
    for index, shape in enumerate(shapes):
        groups.setdefault(leader(index), []).append(shape)
    return list(groups.values())


def merged(shapes: list[BaseGeometry], table: BaseGeometry, margin: float = 0) -> BaseGeometry:
    """A cluster as one area, cut off so far beyond the table, and with no more corners than can be seen."""
    shape = shapes[0] if len(shapes) == 1 else welded(shapes)
    if not table.covers(shape):
        shape = shape.intersection(table.buffer(margin, join_style="mitre"))
    return shape.simplify(0.004, preserve_topology=False).buffer(0)
