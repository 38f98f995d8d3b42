"""Joining the centres of neighbouring cells into roads and streams."""

from collections import defaultdict
from collections.abc import Collection

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.tiled.layout import CellLayout

Centre = tuple[int, int]
"""In the layout's steps."""
Link = tuple[Centre, Centre]


def sides(layout: CellLayout) -> list[Centre]:
    """The way to a neighbour, for one of each opposite pair."""
    if not layout.hex:
        return [(2, 0), (0, 2)]
    return [(0, 2), (3, 1), (3, -1)] if layout.flat else [(2, 0), (1, 3), (-1, 3)]


def _moved(centre: Centre, by: Centre, times: int = 1) -> Centre:
    return centre[0] + by[0] * times, centre[1] + by[1] * times


def beside(centre: Centre, layout: CellLayout) -> list[Centre]:
    ways = sides(layout) + ([] if layout.hex else [(2, 2), (2, -2)])
    return [_moved(centre, way, times) for way in ways for times in (1, -1)]


def links(cells: Collection[Centre], layout: CellLayout, progress: Progress) -> list[Link]:
    """The neighbours to join: straight runs first, and none that would tie a knot the size of a cell."""
    by_straightness: tuple[list[Link], ...] = ([], [], [])
    corners: list[Link] = []
    ways = sides(layout)
    for cell in sorted(cells):
        progress(0)
        for way in ways:
            if (other := _moved(cell, way)) in cells:
                by_straightness[(_moved(cell, way, -1) in cells) + (_moved(other, way) in cells)].append((cell, other))
        for x, y in () if layout.hex else (_moved(cell, (2, 2)), _moved(cell, (2, -2))):
            if (x, y) in cells and (x, cell[1]) not in cells and (cell[0], y) not in cells:
                corners.append((cell, (x, y)))
    joined: defaultdict[Centre, set[Centre]] = defaultdict(set)
    found = []
    for one, other in (link for group in reversed(by_straightness) for link in group):
        progress(0)
        near = joined[one] if layout.hex else {far for each in joined[one] for far in joined[each]}
        if near.isdisjoint(joined[other]):
            joined[one].add(other)
            joined[other].add(one)
            found.append((one, other))
    return found + corners
