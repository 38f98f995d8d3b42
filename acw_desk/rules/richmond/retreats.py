"""Moves that the dice order on the map. The counter goes by itself, and can be adjusted (R25, R30)."""

import math
from functools import partial

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.footprints import overlap
from acw_desk.ground.shapes import bearing, offset
from acw_desk.model.base import Point, inches
from acw_desk.model.forces import Placement
from acw_desk.rules.richmond.courses import Course
from acw_desk.rules.richmond.forces import is_guns, is_marching
from acw_desk.rules.richmond.going import barring_ground, first_meeting
from acw_desk.rules.richmond.marching import arrive
from acw_desk.rules.richmond.plotting import SLACK
from acw_desk.rules.richmond.survey import centre
from acw_desk.tactics.placing import Crowd
from acw_desk.tactics.setting_up import put_down

_STAND_OFF = 1.0
"""An advance that is not a charge halts this far short, and so does a retreat with an enemy in its way."""
_BRUSH = 0.25
"""A retreat slips past an enemy that it would clip by no more than this."""
_MOST_ADJUSTMENT = 3.0


def way_to_the_enemy(now: Situation, unit: Piece) -> float:
    """The bearing of the nearest; with none left, its own facing."""
    assert unit.placement is not None
    enemies, middle = now.enemies_by_distance(unit), centre(now, unit)
    if not enemies:
        return unit.placement.facing
    nearest = nearest_point(now.outline(enemies[0][1]), middle)
    return bearing(middle, nearest) if math.dist(middle, nearest) > 1e-6 else unit.placement.facing


def _free_run(shape: BaseGeometry, way: float, distance: float, enemy: BaseGeometry) -> float:
    """How much of a distance a shape can slide and still be short of an enemy."""
    core = shape.convex_hull.buffer(-_BRUSH, join_style="mitre")

    def meets(far: float) -> bool:
        return bool(shapely.union(core, translate(core, *offset((0, 0), way, far))).convex_hull.intersects(enemy))

    clear, blocked = 0.0, distance + _BRUSH + _STAND_OFF
    if not meets(blocked):
        return distance
    while blocked - clear > 1e-4:
        middle = (clear + blocked) / 2
        clear, blocked = (clear, middle) if meets(middle) else (middle, blocked)
    return max(0, clear - _BRUSH - _STAND_OFF)


def _short_of_enemies(now: Situation, unit: Piece, away: float, distance: float, facing: float) -> float:
    assert unit.placement is not None
    own, turned = now.outline(unit), now.outline(unit.but(placement=Placement(at=unit.placement.at, facing=facing)))
    enemies = [now.outline(enemy) for _, enemy in now.enemies_by_distance(unit)]
    # From an enemy too near for it to turn, it draws off as it stands.
    runs = (_free_run(own if overlap(turned, each) else turned, away, distance, each) for each in enemies)
    return min(runs, default=distance)


def _retreat_ends(now: Situation, unit: Piece, distance: float, turns_tail: bool) -> Point:
    """Straight away from the nearest enemy, as far as another in its way or any water that it cannot cross."""
    assert unit.placement is not None
    start, away = unit.placement.at, way_to_the_enemy(now, unit) + 180
    distance = _short_of_enemies(now, unit, away, distance, away if turns_tail else away - 180)
    if not distance:
        return start
    way = [shapely.LineString([start, offset(start, away, distance)])]
    stops = (
        first_meeting(way, barrier)
        for barrier in barring_ground(now, unit)
        if not barrier.intersects(shapely.Point(start))
    )
    share = min((stop[0] for stop in stops if stop), default=None)
    depth = (
        max(math.dist(start, stand.centre) for stand in now.stands(unit) if stand.rank)
        if now.stands(unit)[-1].rank
        else 0
    )
    return offset(
        start, away, distance if share is None else max(0, distance * share - depth - now.stands(unit)[0].depth)
    )


def runs_off(now: Situation, unit: Piece, distance: float) -> bool:
    return not now.scenario.table.holds(_retreat_ends(now, unit, distance, turns_tail=True))


def _lifted(now: Situation, unit: Piece, crowd: Crowd, ordered: Point, sketch: Sketch) -> Plan:
    ghost = put_down(now, unit, crowd, sketch)
    assert unit.placement is not None
    assert ghost.placement is not None
    start, end = unit.placement.at, ghost.placement.at
    most, objection = _MOST_ADJUSTMENT * now.scenario.basing.distance_multiplier, None
    if math.dist(ordered, end) > most + SLACK:
        objection = f"{unit.name} must end within {inches(most)} of where the rules put it (R30)."
    return Plan(ghost.placement, inches(math.dist(start, end)), (ghost,), ((start, end),), objection=objection)


async def retreat(play: Play, unit: Piece, distance: float, facing_the_enemy: bool = True) -> None:
    """With no terrain rolls. It stops at the table's edge."""
    unit = play.unit(unit.id)
    assert unit.placement is not None
    start, toward_them = unit.placement.at, way_to_the_enemy(play, unit)
    turns_tail = not facing_the_enemy or (is_guns(unit) and is_marching(unit))
    way = shapely.LineString([start, _retreat_ends(play, unit, distance, turns_tail)])
    on_table = way.intersection(play.ground.bounds) if way.length else way
    end = nearest_point(on_table, (way.coords[-1][0], way.coords[-1][1])) if on_table.length else start
    suggestion = Sketch(via=(end,), facing=(toward_them + 180 * turns_tail) % 360)
    crowd = Crowd(play, [unit.id])
    ordered = put_down(play, unit, crowd, suggestion).placement
    assert ordered is not None
    judge = partial(_lifted, play, unit, crowd, ordered.at)
    prompt = f"{unit.name} goes back to here"
    plan = await Plot(
        f"retreat/{unit.id}", prompt, unit.placement, judge, unit.id, suggestion, distance, travels=False, by=unit
    )
    if plan.objection:
        await play.object(plan.objection)
    arrive(play, Course(play, unit, (start, plan.end.at), plan.end.facing))
    # It keeps the shape that was shown, which a course would straighten.
    play.change(unit, placement=plan.end)


def toward_the_enemy(now: Situation, unit: Piece, distance: float) -> Sketch:
    assert unit.placement is not None
    enemies, way = now.enemies_by_distance(unit), way_to_the_enemy(now, unit)
    room = max(0, enemies[0][0] - _STAND_OFF) if enemies else distance
    end = offset(unit.placement.at, way, min(distance, room))
    return Sketch(via=(end,), facing=None if is_marching(unit) else way)
