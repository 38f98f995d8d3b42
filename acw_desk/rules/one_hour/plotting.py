"""Turning a sketched move into a course over free-form ground (H3, H4, M2, M3)."""

import math
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.procedures.plots import Plan, Sketch
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.route_finder import RouteFinder
from acw_desk.ground.shapes import bearing, points_of
from acw_desk.ground.terrain import Ground
from acw_desk.ground.tracks import Track, length_of, point_along, tidied
from acw_desk.model.base import Point, inches
from acw_desk.model.forces import Placement
from acw_desk.rules.one_hour.declaration import NO_STOPPING, ROADS_ONLY
from acw_desk.rules.one_hour.going import WATER, against_ground_at, hindrances, roadway, why_barred
from acw_desk.rules.one_hour.measures import centred, half_depth, station_of
from acw_desk.tactics.placing import Crowd

_SLACK = 0.01
_STEP = 0.25
LANE = 0.35
"""Half the width that is kept open along a road, however close its fences."""
_DETOUR = 2
"""A way round that is so many times the direct one is not what a player meant."""


class Barrier(NamedTuple):
    shape: BaseGeometry
    reason: str


@lru_cache(maxsize=1024)
def _widened(ground: Ground, shape: BaseGeometry, by: float, has_roads: bool) -> BaseGeometry:
    wide = shape.buffer(by, quad_segs=2)
    return wide - roadway(ground, LANE) if has_roads else wide


def against_halting(now: Situation, crowd: Crowd, ghost: Piece) -> str | None:
    shape = now.outline(ghost)
    if not crowd.on_table(shape):
        return f"{ghost.name} would stand off the table."
    if other := crowd.under(shape):
        return f"{ghost.name} would stand on {other.name} (H4)."
    return against_ground_at(now, ghost, now.centre(ghost))


class Plotter:
    """Moves a unit's centre, keeping it half the unit's depth from whatever bars it."""

    def __init__(self, now: Situation, unit: Piece, limit: float) -> None:
        self._now, self._unit, self._limit = now, unit, limit
        self._start, self._crowd = station_of(now, unit), Crowd(now, [unit.id])

    @cached_property
    def _barriers(self) -> list[Barrier]:
        now, unit, start = self._now, self._unit, shapely.Point(self._start.at)
        things = [
            (each.shape, each.going == ROADS_ONLY, why_barred(unit, each.feature, each.going))
            for each in hindrances(now.ground, unit.arm)
            if each.going != NO_STOPPING
        ]
        things += [(now.outline(each), False, f"{each.name} is in the way (H4).") for each in self._crowd.units]
        gaps = shapely.distance([shape for shape, _, _ in things], start).tolist() if things else []
        # A barrier that held the start would not hinder it, so one that is already nearer is widened less.
        return [
            Barrier(_widened(now.ground, shape, min(half_depth(now, unit), gap - _SLACK / 10), has_roads), reason)
            for (shape, has_roads, reason), gap in zip(things, gaps, strict=True)
            if gap > _SLACK
        ]

    @cached_property
    def _going(self) -> RouteFinder:
        return RouteFinder(self._now.ground, barriers=[each.shape for each in self._barriers])

    def shades(self) -> list[Shade]:
        """The ground that its centre can reach."""
        return [Shade(self._going.reach(self._start.at, self._limit), "reach")] if self._limit else []

    def _route(self, sketch: Sketch) -> Track:
        table, track = self._now.scenario.table, [self._start.at]
        for x, y in sketch.via:
            end = min(max(x, 0), table.width), min(max(y, 0), table.depth)
            if (direct := math.dist(track[-1], end)) > _SLACK:
                way = None if sketch.straight else self._going.suggest(track[-1], end)
                track += way if way and length_of(way) <= max(self._limit, _DETOUR * direct) else (end,)
        return tidied(track)

    def _first_barrier(self, track: Track) -> tuple[float, str] | None:
        """How far along a track it is barred, and why. Running along a barrier's edge is not being barred."""
        if len(track) < 2:
            return None
        line, met = shapely.LineString(track), []
        for shape, reason in (each for each in self._barriers if each.shape.intersects(line)):
            inside = points_of(line & shape.buffer(-_SLACK / 5))
            met += [(max(0, line.project(shapely.Point(at)) - _SLACK / 2), reason) for at in inside]
        return min(met, default=None)

    def _facing_at(self, at: Point) -> float:
        """A unit brought up by water turns to face it, or its base would lie across the bank."""
        near = half_depth(self._now, self._unit) + _STEP
        waters = (each.shape for each in hindrances(self._now.ground, self._unit.arm) if each.going in WATER)
        banks = (nearest_point(shape, at) for shape in waters)
        return next((round(bearing(at, bank), 6) for bank in banks if math.dist(at, bank) <= near), self._start.facing)

    def judge(self, sketch: Sketch) -> Plan:
        now, unit, limit = self._now, self._unit, self._limit
        whole = self._route(sketch)
        wanted = length_of(whole) if sketch.beyond else min(length_of(whole), limit)
        barred = self._first_barrier(self._going.cut(whole, wanted)) if wanted else None
        facing = self._start.facing if sketch.facing is None else sketch.facing % 360
        if sketch.facing is None and barred and not sketch.beyond:
            facing = self._facing_at(point_along(whole, barred[0]))

        def halt(length: float) -> str | None:
            return against_halting(now, self._crowd, centred(now, unit, point_along(whole, length), facing))

        stops: list[tuple[Point, str]] = []
        if sketch.beyond:
            too_far = f"{unit.name} may move {inches(limit)}, and this is {wanted:.1f} (H3)."
            length, objection = wanted, too_far if wanted > limit + _SLACK else barred[1] if barred else halt(wanted)
        else:
            furthest = barred[0] if barred else wanted
            tries = [*(furthest - back * _STEP for back in range(math.ceil(furthest / _STEP))), 0]
            length = next((each for each in tries if not halt(each)), furthest)
            stayed = not length and facing == self._start.facing
            objection = None if stayed else halt(length)
            if reason := halt(furthest) if length < furthest else barred and barred[1]:
                stops.append((point_along(whole, furthest), reason))
        at = point_along(whole, length)
        return Plan(
            Placement(at=at, facing=facing),
            f"{length:.1f} of {inches(limit)}" if limit or length else f"Facing {facing:.0f}°",
            (centred(now, unit, at, facing),),
            (self._going.cut(whole, length) if length else whole[:1],),
            stops=tuple(stops),
            objection=objection,
        )
