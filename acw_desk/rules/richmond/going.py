"""What the ground does to a move on the map: what bars it, and what calls for a roll (R9, R11, O2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.ground.lanes import ON_ROAD
from acw_desk.ground.shapes import offset, parts, points_of, shrunk
from acw_desk.ground.terrain import FeatureShape, Ground
from acw_desk.ground.tracks import Track
from acw_desk.model.base import ARMS, Arm, Point, listed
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
    return _going(now.ground, feature, unit.arm)


def going_words(now: Situation, feature: Feature) -> str:
    if feature.kind == "road":
        return f"a march column goes {now.charts['road'].at('march column multiplier')} times as far"
    if feature.kind in ("bridge", "ford"):
        return "march columns only" if feature.kind == "bridge" else f"beat {now.charts['terrain'].at('ford')} to cross"
    goings = {arm: _going(now.ground, feature, arm) for arm in ARMS}
    words = []
    for going in (each for each in dict.fromkeys(goings.values()) if each != "clear"):
        arms = [arm for arm in ARMS if goings[arm] == going]
        effect = f"beat {now.charts['terrain'].at(going)} to cross" if going in OBSTACLES else going
        words.append(effect if len(arms) == len(ARMS) else f"{listed(arms)}: {effect}")
    return "; ".join(words)


def _going(ground: Ground, feature: Feature, arm: Arm) -> str:
    usual = "slope" if feature.kind == "contour" and feature.steep else _GOING.get(feature.kind, "clear")
    return ground.going_override(feature, arm) or usual


def _crossings(ground: Ground, shape: BaseGeometry, kinds: Sequence[str]) -> list[BaseGeometry]:
    return [each.shape for each in ground.near(shape, _CROSSING) if each.feature.kind in kinds]


def barring_ground(now: Situation, unit: Piece, disrupting_too: bool = False) -> list[BaseGeometry]:
    return list(barriers_to(now.ground, unit.arm, is_marching(unit), disrupting_too))


@lru_cache(maxsize=24)
def barriers_to(ground: Ground, arm: Arm, marching: bool, disrupting_too: bool = False) -> tuple[BaseGeometry, ...]:
    """Only a march column may use a bridge. A doubletime or special move must also avoid disrupting terrain."""
    barred = ("impassable", *(OBSTACLES if disrupting_too else ()))
    gates = [*(["bridge"] if marching else []), *([] if disrupting_too else ["ford"])]
    barriers = []
    for feature, shape in ground.placed:
        if _going(ground, feature, arm) in barred:
            # Wide enough to keep the stands of a column clear of it as well.
            barrier = shape.buffer(_BANK, quad_segs=1, join_style="mitre", mitre_limit=2).simplify(0.1)
            for gate in _crossings(ground, shape, gates) if feature.kind in _WATER else ():
                barrier = barrier.difference(gate.buffer(_CROSSING, quad_segs=2))
            if disrupting_too and marching and feature.kind not in _WATER:
                for road in _crossings(ground, shape, ["road"]):
                    barrier = barrier.difference(road.buffer(0.05, quad_segs=1))
            barriers += parts(barrier)
    return tuple(barriers)


@lru_cache(maxsize=12)
def may_be_barred(ground: Ground, arm: Arm) -> bool:
    """Many tables have no impassable ground to look for."""
    return any(_going(ground, feature, arm) == "impassable" for feature in ground.features)


def first_meeting(
    trails: Sequence[shapely.LineString], shape: BaseGeometry, among: BaseGeometry | None = None
) -> tuple[float, Point] | None:
    """The share of the move at which any trail first meets a shape, and where; `among` limits the parts that count."""
    found: list[tuple[float, Point]] = []
    for trail in compress(trails, shapely.intersects(trails, shape)):
        if points := points_of((trail if among is None else among).intersection(shape)):
            found += zip(
                shapely.line_locate_point(trail, shapely.points(points), normalized=True).tolist(), points, strict=True
            )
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
        inner = shrunk(shape, _GRAZE) if shape.area else shape
        among = across_country
        if water:
            wet = _wettings(now, unit, lines, inner)
            inner, among = inner.intersection(shapely.union_all([each.buffer(_GRAZE) for each in wet])), None
            going = "ford" if all(_crossings(now.ground, each, ["ford"]) for each in wet) else going
        met = first_meeting(lines, inner, among)
        if met is None:
            continue
        obstacles.append(Obstacle(*met, going, feature.name or f"the {feature.title}"))
    return sorted(obstacles, key=lambda obstacle: obstacle.share)


def disruption_underfoot(now: Situation, unit: Piece) -> str | None:
    """The name of disrupting terrain that a unit would touch whichever way it set off."""
    assert unit.placement is not None
    head, facing, marching = unit.placement.at, unit.placement.facing, is_marching(unit)
    points = [head] if marching else [stand.centre for stand in now.stands(unit)]
    feet = shapely.MultiPoint(points)
    under = [
        each
        for each in now.ground.near(feet)
        if going_of(now, each.feature, unit) in OBSTACLES and shrunk(each.shape, _GRAZE).intersects(feet)
    ]
    if not under or (marching and any(each.feature.kind == "road" for each in now.ground.near(feet, ON_ROAD))):
        return None
    steps = [shapely.LineString([at, offset(at, facing, _GRAZE)]) for at in points]
    for feature, _ in _without_easy_slopes(now, under, steps):
        # Under O2 it can always leave a slope by going down.
        if not (feature.kind == "contour" and now.has_option("O2")):
            return feature.name or f"the {feature.title}"
    return None


def _wettings(
    now: Situation, unit: Piece, lines: Sequence[shapely.LineString], water: BaseGeometry
) -> list[BaseGeometry]:
    """Each place where a unit enters some water, other than by a bridge. A line's whole front is one place."""
    met = shapely.MultiLineString(lines).intersection(water)
    places = [each for each in (parts(met) if len(lines) == 1 else [met.convex_hull]) if not each.is_empty]
    return [each for each in places if not (is_marching(unit) and _crossings(now.ground, each, ["bridge"]))]


def _without_easy_slopes(
    now: Situation, near: list[FeatureShape], lines: Sequence[shapely.LineString]
) -> list[FeatureShape]:
    """A unit that stays above a contour is not on that slope, and under O2 it rolls for none that it only descends."""
    if all(each.feature.kind != "contour" for each in near):
        return near
    first, last = (sum(now.ground.level_at(points_of(line)[end]) for line in lines) for end in (0, -1))

    def counts(feature: Feature, shape: BaseGeometry) -> bool:
        if feature.kind != "contour":
            return True
        trails = shapely.MultiLineString(lines)
        above = [each.shape for each in now.ground.near(trails) if (each.feature.level or 0) > (feature.level or 0)]
        if above and _joined(tuple(map(IdentityKey, above))).covers(trails):
            return False
        if not now.has_option("O2") or any(_enters(line, shape) for line in lines):
            return True
        return last >= first and shape.covers(trails)

    return [each for each in near if counts(*each)]


@lru_cache(maxsize=64)
def _joined(areas: tuple[IdentityKey[BaseGeometry], ...]) -> BaseGeometry:
    return shapely.union_all([each.it for each in areas])


def _enters(line: shapely.LineString, area: BaseGeometry) -> bool:
    """Whether it is ever in the area after being out of it."""
    inside, outside = line.intersection(area), line.difference(area)
    if not (inside.length and outside.length):
        return False
    within, without = ([line.project(shapely.Point(at)) for at in points_of(each)] for each in (inside, outside))
    return max(within) > min(without) + _GRAZE
