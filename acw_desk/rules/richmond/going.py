"""What the ground does to a move on the map: what bars it, and what calls for a roll (R9, R11, O2)."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.ground.shapes import parts, points_of
from acw_desk.ground.terrain import Placed
from acw_desk.ground.tracks import Track
from acw_desk.model.base import Point
from acw_desk.model.features import Feature, Kind
from acw_desk.rules.richmond.declaration import OBSTACLES
from acw_desk.rules.richmond.forces import is_marching

_GOING: dict[Kind, str] = {
    "woods": "woods",
    "marsh": "woods",
    "abatis": "woods",
    "rocks": "slope",
    "rough": "slope",
    "stream": "ford",
    "river": "impassable",
    "lake": "impassable",
}
_WATER = ("stream", "river", "lake")
_BANK = 0.25
"""Half the width of a line that bars the way."""
_CROSSING = 0.9
"""How near a bridge or ford a unit must pass to use it."""
_GRAZE = 0.01


@dataclass(frozen=True)
class Obstacle:
    share: float
    """How far through the move it is met, from 0 to 1."""
    at: Point
    going: str
    name: str


def going_of(now: Situation, feature: Feature, unit: Piece) -> str:
    usual = "slope" if feature.kind == "contour" and feature.steep else _GOING.get(feature.kind, "clear")
    return now.ground.going_override(feature, unit.arm) or usual


def _crossings(now: Situation, shape: BaseGeometry, kinds: Sequence[str]) -> list[BaseGeometry]:
    return [each.shape for each in now.ground.near(shape, _CROSSING) if each.feature.kind in kinds]


def barring_ground(now: Situation, unit: Piece, disrupting_too: bool = False) -> list[BaseGeometry]:
    """Only a march column may use a bridge. A doubletime or special move must also avoid disrupting terrain."""
    barred = ("impassable", *(OBSTACLES if disrupting_too else ()))
    gates = [*(["bridge"] if is_marching(unit) else []), *([] if disrupting_too else ["ford"])]
    barriers = []
    for feature, shape in now.ground.placed:
        if going_of(now, feature, unit) in barred:
            # Wide enough to keep the stands of a column clear of it as well.
            barrier = shape.buffer(_BANK, quad_segs=1, join_style="mitre", mitre_limit=2).simplify(0.1)
            for gate in _crossings(now, shape, gates) if feature.kind in _WATER else ():
                barrier = barrier.difference(gate.buffer(_CROSSING, quad_segs=2))
            if disrupting_too and is_marching(unit) and feature.kind not in _WATER:
                for road in _crossings(now, shape, ["road"]):
                    barrier = barrier.difference(road.buffer(0.05, quad_segs=1))
            barriers += parts(barrier)
    return barriers


def first_meeting(
    trails: Sequence[shapely.LineString], shape: BaseGeometry, among: BaseGeometry | None = None
) -> tuple[float, Point] | None:
    """The share of the move at which any trail first meets a shape, and where; `among` limits the parts that count."""
    found = []
    for trail in trails:
        if trail.intersects(shape):
            met = (trail if among is None else among).intersection(shape)
            found += [(trail.project(shapely.Point(at), normalized=True), at) for at in points_of(met)]
    return min(found, default=None)


def obstacles_on(
    now: Situation, unit: Piece, trails: Sequence[Track], off_road: Sequence[Track] | None = None
) -> list[Obstacle]:
    """One for each feature, in the order met. A march column gives the stretches that it makes off the road."""
    lines = [shapely.LineString(trail) for trail in trails if len(set(trail)) > 1]
    if not lines:
        return []
    across_country = None if off_road is None else shapely.MultiLineString([list(each) for each in off_road])
    near = [
        each for each in now.ground.near(shapely.MultiLineString(lines)) if going_of(now, each.feature, unit) != "clear"
    ]
    obstacles = []
    for feature, shape in _without_easy_slopes(now, near, lines):
        water, going = feature.kind in _WATER, going_of(now, feature, unit)
        met = first_meeting(lines, shape.buffer(-_GRAZE) if shape.area else shape, None if water else across_country)
        if met is None:
            continue
        # A line crosses water wherever its middle does.
        crossing = (
            shapely.Point(met[1]) if len(lines) == 1 else shapely.MultiLineString(lines).intersection(shape).convex_hull
        )
        if water and is_marching(unit) and _crossings(now, crossing, ["bridge"]):
            continue
        if water and _crossings(now, crossing, ["ford"]):
            going = "ford"
        obstacles.append(Obstacle(*met, going, feature.name or f"the {feature.title}"))
    return sorted(obstacles, key=lambda obstacle: obstacle.share)


def _without_easy_slopes(now: Situation, near: list[Placed], lines: Sequence[shapely.LineString]) -> list[Placed]:
    """A unit that stays above a contour is not on that slope, and under O2 one that only descends rolls for none."""
    ends = [[now.ground.level_at(points_of(line)[end]) for line in lines] for end in (0, -1)]
    lowest = min(*ends[0], *ends[1])
    descending = now.has_option("O2") and sum(ends[1]) < sum(ends[0])

    def counts(feature: Feature) -> bool:
        level = feature.level or 0
        return feature.kind != "contour" or (level >= lowest and not (descending and level <= max(ends[0])))

    return [each for each in near if counts(each.feature)]
