"""What an umpire would measure between units on the map: aspect, threats and the nearest enemy (R19, R29)."""

import math
from collections.abc import Sequence

import shapely

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import aims, arcs, cover_against
from acw_desk.ground.footprints import Stand, centre_of
from acw_desk.ground.shapes import bearing, offset, turn_between
from acw_desk.ground.sight import look
from acw_desk.model.base import Point
from acw_desk.rules.richmond.forces import is_marching
from acw_desk.rules.richmond.records import Aspect

ARC = 45
_HAIR = 1e-6
_LINING = 1.0
"""A stand lines a fence or wall that is this near ahead of it."""


def centre(now: Situation, unit: Piece) -> Point:
    return centre_of(now.stands(unit))


def front_rank(now: Situation, unit: Piece, ranks: int = 1) -> list[Stand]:
    return [stand for stand in now.stands(unit) if stand.rank < ranks]


def is_bent(unit: Piece) -> bool:
    """It has refused a flank, or been laid along a feature."""
    place = unit.placement
    return bool(place and not is_marching(unit) and (place.line or place.refused))


def aspect_of(now: Situation, unit: Piece, enemy_centre: Point) -> Aspect:
    """Which side of a unit an enemy is on. Under O8, a bent line is judged by the stand that is nearest."""
    assert unit.placement is not None
    front, facing, middle = unit.placement.at, unit.placement.facing, centre(now, unit)
    if is_bent(unit) and now.has_option("O8"):
        stand = min(front_rank(now, unit), key=lambda each: math.dist(each.centre, enemy_centre))
        if _ahead_of(stand.front, stand.facing, enemy_centre) or not (
            unit.placement.refused and _ahead_of(front, facing, enemy_centre)
        ):
            front, facing = stand.front, stand.facing
    if _ahead_of(front, facing, enemy_centre):
        return "front"
    return "rear" if abs(turn_between(facing + 180, bearing(middle, enemy_centre))) <= ARC + _HAIR else "flank"


def _ahead_of(front: Point, facing: float, point: Point) -> bool:
    return abs(turn_between(facing, bearing(front, point))) <= 90 + _HAIR


def sees(now: Situation, viewer: Piece, target: Piece, reach: float) -> bool:
    """Whichever way it faces, and over any units."""
    lines = [aim for stand in front_rank(now, viewer) for aim in aims(stand, now.stands(target)) if aim.range <= reach]
    return any(
        look(now.ground, aim.start, aim.end).verdict != "blocked" for aim in sorted(lines, key=lambda aim: aim.range)
    )


def has_enemy_ahead(now: Situation, unit: Piece, reach: float) -> bool:
    ahead = arcs(front_rank(now, unit), ARC, reach)
    return any(gap <= reach and now.outline(enemy).intersects(ahead) for gap, enemy in now.enemies_by_distance(unit))


def lines(now: Situation, stands: Sequence[Stand], kinds: Sequence[str]) -> bool:
    """Whether half or more of these stands are right behind a feature of one of these kinds."""

    def behind(stand: Stand) -> bool:
        muzzle = shapely.LineString([stand.centre, offset(stand.front, stand.facing, _LINING)])
        return any(each.feature.kind in kinds for each in now.ground.near(muzzle))

    return 2 * sum(map(behind, stands)) >= len(stands) > 0


def morale_facts(now: Situation, unit: Piece) -> Facts:
    """Its cover is what it has against the nearest enemy."""
    assert unit.placement is not None
    enemies, reach = now.enemies_by_distance(unit), now.distance("distances", "threat to a flank").value
    danger = centre(now, enemies[0][1]) if enemies else offset(unit.placement.at, unit.placement.facing, reach)
    flanked = any(
        gap <= reach and aspect_of(now, unit, centre(now, enemy)) != "front" and sees(now, enemy, unit, math.inf)
        for gap, enemy in enemies
    )
    return Facts(cover=cover_against(now.ground, [danger], now.stands(unit)), flanked=flanked)
