"""Finding room on the map for a counter."""

import math
from collections.abc import Iterator

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.counters import stands_of
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.ground.footprints import footprint, overlap
from acw_desk.ground.shapes import offset
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement

_STEP = 0.25


def outline_of(now: Situation, unit: Piece) -> BaseGeometry:
    return footprint(stands_of(unit, now.declared, now.scenario.basing))


def _rings(centre: Point, facing: float, limit: float) -> Iterator[Point]:
    """Points ever further from a centre, those astern first."""
    yield centre
    radius = _STEP
    while radius < limit:
        count = min(24, max(8, round(math.tau * radius / _STEP)))
        for step in sorted(range(count), key=lambda step: min(step, count - step)):
            yield offset(centre, facing + 180 + 360 * step / count, radius)
        radius = max(radius + _STEP, radius * 1.1)


def room_for(now: Situation, unit: Piece, wanted: Placement) -> Placement:
    """The nearest place to the one wanted where a unit is on the table and overlaps nobody, if there is one."""
    shape = outline_of(now, unit.but(placement=wanted))
    if shape.is_empty:
        return wanted
    others = shapely.STRtree([outline_of(now, other) for other in now.present() if other.id != unit.id])
    table = now.ground.table
    west, south, east, north = shape.bounds
    # Slide it on to the table first, so that an arrival ends up at the edge.
    inside = (max(0, -west) - max(0, east - table.width), max(0, -south) - max(0, north - table.depth))
    for dx, dy in _rings(inside, wanted.facing, table.width + table.depth):
        if min(west + dx, south + dy, table.width - east - dx, table.depth - north - dy) < -1e-6:
            continue
        moved = translate(shape, dx, dy)
        if not any(overlap(moved, other) for other in others.geometries[others.query(moved)]):
            return wanted.but(at=(wanted.at[0] + dx, wanted.at[1] + dy))
    return wanted
