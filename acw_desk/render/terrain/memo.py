"""Marks kept from one ground to the next, so that an edit redraws only what it has changed."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import welded
from acw_desk.render.terrain.marks import Mark

_MOST_MARKS = 50_000
"""Several zooms of a large battlefield."""


class Memo:
    """When it is full, it forgets what has gone longest unused."""

    def __init__(self, most: int = _MOST_MARKS) -> None:
        self._room = most
        self._kept: OrderedDict[Hashable, list[Mark]] = OrderedDict()

    def marks(self, key: Hashable, draw: Callable[[], Iterable[Mark]]) -> list[Mark]:
        """The key must hold all that the drawing depends on."""
        if (marks := self._kept.get(key)) is not None:
            self._kept.move_to_end(key)
            return marks
        marks = self._kept[key] = list(draw())
        # An entry with no marks still takes room.
        self._room -= len(marks) + 1
        while self._room < 0:
            self._room += len(self._kept.popitem(last=False)[1]) + 1
        return marks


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
