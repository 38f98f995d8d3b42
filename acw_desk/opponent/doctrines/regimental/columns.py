"""When to march in column or limbered, and by which way."""

import math
from collections.abc import Iterator
from itertools import pairwise

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.shapes import bearing, offset, turn_between
from acw_desk.ground.tracks import Track, beginning, length_of, tidied
from acw_desk.model.base import Point
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape
from acw_desk.opponent.doctrines.regimental.field import RegimentalField
from acw_desk.opponent.doctrines.regimental.tasks import RegimentTask
from acw_desk.rules.regimental.forces import move_of
from acw_desk.tactics.units import is_artillery

_CHANGES = 2.5
"""The turns lost in forming column and forming line again, and a little over."""
_SWERVES = (25, -25, 50, -50, 80, -80)
_LAST_LEG = 1.0
"""A column forms line the way that its head faces, so it ends its march with this far towards the enemy."""
_ASKEW = 30


def deploying_distance(field: RegimentalField) -> float:
    """Nearer to the enemy than this, a column could be under telling fire before it had formed line."""
    return field.staff.scale.musket + 2 * field.staff.scale.pace


def safe_march(field: RegimentalField, unit: Piece, task: RegimentTask) -> float:
    """How much of the way to its place it could make before it had to deploy, if the enemy came to meet it."""
    start, pace = field.body(unit).front, field.staff.scale.pace
    way = (start, *field.terrain.way(unit.arm, start, task.at))
    far, share = 0.0, pace / move_of(field.staff.now, unit, column=True) / 2
    while far < length_of(way) and field.nearest(beginning(way, far)[-1])[0] > deploying_distance(field) + far * share:
        far += pace
    return min(far, length_of(way) - task.near_enough)


def has_a_defile(field: RegimentalField, unit: Piece, task: RegimentTask) -> bool:
    """Its way crosses water, by a bridge or ford too narrow for a line."""
    start, terrain = field.body(unit).centre, field.terrain
    way = beginning((start, *terrain.way(unit.arm, start, task.at)), field.staff.scale.musket)
    return any(not terrain.bridges.isdisjoint(terrain.along(*leg)) for leg in pairwise(way))


def column_pays(field: RegimentalField, unit: Piece, task: RegimentTask) -> bool:
    line, column = (move_of(field.staff.now, unit, column=each) for each in (False, True))
    far = min(safe_march(field, unit, task), column * field.staff.turns_left)
    return far / line > far / column + _CHANGES


def _by_road(field: RegimentalField, unit: Piece, direct: Track) -> Track | None:
    """If that is quicker, and there is nothing in the way of getting on and off it."""
    now, start, goal = field.staff.now, direct[0], direct[-1]
    roads, gain = field.terrain.roads, now.charts["rates"].at("road").value
    if roads.is_empty:
        return None
    on, off = nearest_point(roads, start), nearest_point(roads, goal)
    across = math.dist(start, on) + math.dist(off, goal)
    if across + math.dist(on, off) / gain >= length_of(direct) or not (route := now.ground.roads.route(on, off)):
        return None
    legs = (*field.terrain.along(start, on), *field.terrain.along(off, goal))
    if across + route.length / gain >= length_of(direct) or not field.terrain.barred[unit.arm].isdisjoint(legs[1:]):
        return None
    # It joins the road at a slant, and not square on.
    joins = beginning(route.path, max(1, math.dist(start, on)))
    return tidied((start, joins[-1], *route.path[len(joins) - 1 :], goal))


def _is_open(field: RegimentalField, unit: Piece, way: Track) -> bool:
    body = field.body(unit)
    near = [
        *field.friends_near(unit, 2 * length_of(way) + body.depth),
        *field.enemies_near(body.front, 2 * length_of(way)),
    ]
    near = [each for each in near if not each.overlaps(body)]
    for start, end in pairwise(way):
        swept = RegimentShape(unit, end, bearing(start, end), body.width, math.dist(start, end))
        if any(each.overlaps(swept) for each in near):
            return False
    return True


def _ways(field: RegimentalField, unit: Piece, goal: Point, far: float) -> Iterator[tuple[Track, bool]]:
    """Best first, and whether each is by road."""
    start, terrain, now = field.body(unit).front, field.terrain, field.staff.now
    direct = tidied((start, *terrain.way(unit.arm, start, goal)))
    if len(direct) < 2:
        return
    if road := _by_road(field, unit, direct):
        yield beginning(road, far * now.charts["rates"].at("road").value), True
    yield beginning(direct, far), False
    for share in (1, 0.5):
        for swerve in _SWERVES:
            end = offset(start, bearing(start, direct[1]) + swerve, share * min(far, length_of(direct)))
            if now.scenario.table.holds(end) and terrain.barred[unit.arm].isdisjoint(terrain.along(start, end)):
                yield (start, end), False


def march(field: RegimentalField, unit: Piece, task: RegimentTask) -> tuple[Sketch, str] | None:
    body, move = field.body(unit), move_of(field.staff.now, unit)
    left = math.dist(body.front, task.at)
    if not (is_artillery(unit) or has_a_defile(field, unit, task)):
        left = safe_march(field, unit, task)
    for way, by_road in _ways(field, unit, task.at, min(move, left)) if left > _LAST_LEG else ():
        if len(way) > 1 and _is_open(field, unit, way):
            facing = task.facing if is_artillery(unit) else field.front_at(way[-1])
            if left <= move and abs(turn_between(bearing(*way[-2:]), facing)) > _ASKEW:
                way = beginning(way, max(_LAST_LEG, min(length_of(way) - _LAST_LEG, move - 3 * _LAST_LEG)))
                way = (*way, offset(way[-1], facing, _LAST_LEG))
            return Sketch(via=way[1:], straight=True), f"{'by road, ' * by_road}{task.purpose}"
    if abs(turn_between(body.facing, task.facing)) > _ASKEW:
        return Sketch(facing=task.facing), "to face the enemy before deploying"
    return None
