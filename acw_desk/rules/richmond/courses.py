"""One unit's way across the map: where each stand goes, and what it meets (R11, R14, O7)."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, groupby, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.footprints import centre_of, overlap
from acw_desk.ground.route_finder import RouteFinder
from acw_desk.ground.shapes import bearing, offset, shrunk, turn_between
from acw_desk.ground.tracks import Track, length_of, point_along, tidied
from acw_desk.model.forces import Placement
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN
from acw_desk.rules.richmond.forces import formation_of, is_marching
from acw_desk.rules.richmond.going import Obstacle, barring_ground, first_meeting, may_be_barred, obstacles_on
from acw_desk.tactics.placing import Crowd

_ELBOW_ROOM = 0.5
_TOUCH = 1e-4
_ABOUT_FACE = 120
"""A column that faces or sets off at more than this angle has turned about."""


def _berth(now: Situation, unit: Piece, other: Piece) -> BaseGeometry:
    """Where the middle of a unit's front cannot go without one of its stands running into another unit."""
    hull = now.outline(other).convex_hull
    if is_marching(unit) or unit.placement is None:
        return hull
    shifts = np.array([unit.placement.at]) - [unit.placement.at, *(stand.centre for stand in now.stands(unit))]
    return shapely.MultiPoint((shapely.get_coordinates(hull)[:, None] + shifts).reshape(-1, 2)).convex_hull


def going_for(now: Situation, unit: Piece, crowd: Crowd, avoid_disruption: bool = False) -> RouteFinder:
    """Enemies and attack columns bar the way; only a march column gains from a road."""
    solid = [each for each in crowd.units if each.side != unit.side or formation_of(each) == ATTACK_COLUMN]
    barriers = (_berth(now, unit, each).buffer(_ELBOW_ROOM, join_style="mitre") for each in solid)
    gain = now.charts["road"].at("march column multiplier").value if is_marching(unit) else 1
    return RouteFinder(now.ground, max(1, gain), chain(barring_ground(now, unit, avoid_disruption), barriers))


@dataclass(frozen=True)
class Passage:
    """Through another unit."""

    share: float
    other: Piece


@dataclass(frozen=True)
class Course:
    now: Situation
    unit: Piece
    track: Track
    """Of the middle of its front."""
    facing: float | None = None
    """At the end. Left out, a column faces along its way and a line as it did."""
    going: RouteFinder | None = None

    @property
    def start(self) -> Placement:
        assert self.unit.placement is not None
        return self.unit.placement

    @property
    def cost(self) -> float:
        return self.going.cost(self.track) if self.going else length_of(self.track)

    def until(self, share: float) -> "Course":
        """The first part of it, with the same part of its turn."""
        start = self.start.facing
        turned = None if self.facing is None else start + turn_between(start, self.facing) * share
        track = RouteFinder(self.now.ground).cut(self.track, length_of(self.track) * share)
        return Course(self.now, self.unit, track, None if is_marching(self.unit) else turned, self.going)

    @cached_property
    def end(self) -> Placement:
        start, length = self.start, length_of(self.track)
        facing = start.facing if self.facing is None else round(self.facing % 360, 6) % 360
        if self._faces_about:
            return self._turned_about(replace(self, facing=None).end, facing)
        if not length:
            return start if facing == start.facing else Placement(at=start.at, facing=facing, refused=start.refused)
        if not is_marching(self.unit) or self.facing is not None:
            return Placement(at=self.track[-1], facing=facing)
        stands, heading = self.now.stands(self.unit), bearing(self.track[0], point_along(self.track, 0.1))
        depth = sum(stand.depth for stand in stands)
        old = start.line or (start.at, offset(start.at, start.facing, -depth))
        if abs(turn_between(start.facing, heading)) > _ABOUT_FACE:
            if length < depth:
                # Its head would not clear its own tail, so it steps back as it stands.
                return Placement(at=self.track[-1], facing=facing)
            old = (start.at, offset(start.at, heading, -depth))
        trail = RouteFinder(self.now.ground).cut(tidied([*reversed(self.track), *old]), depth)
        return Placement(at=trail[0], facing=bearing(point_along(trail, stands[0].depth), trail[0]), line=trail)

    @cached_property
    def _faces_about(self) -> bool:
        """Whether it is a column that ends turned against both its old facing and the way that it went."""
        if self.facing is None or not is_marching(self.unit):
            return False
        ways = [self.start.facing, *([bearing(*self.track[-2:])] if length_of(self.track) else [])]
        return all(abs(turn_between(way, self.facing)) > _ABOUT_FACE for way in ways)

    def _turned_about(self, place: Placement, facing: float) -> Placement:
        """A column's tail becomes its head. Turned right round, it keeps its bends."""
        stands = self.now.stands(self.unit.but(placement=place))
        last = stands[-1]
        tail = offset(last.front, last.facing, -last.depth)
        if place.line and abs(turn_between(place.facing + 180, facing)) < 1:
            trail = tidied([tail, *(stand.front for stand in reversed(stands))])
            return Placement(at=tail, facing=(last.facing + 180) % 360, line=trail)
        half = sum(stand.depth for stand in stands) / 2
        return Placement(at=offset(centre_of(stands), facing, half), facing=facing)

    @cached_property
    def ghost(self) -> Piece:
        return self.unit.but(placement=self.end)

    @cached_property
    def trails(self) -> list[Track]:
        """Of each stand's centre. A column's stands all follow its head."""
        length = length_of(self.track)
        if is_marching(self.unit) or not length:
            return [self.track]
        shares = [length_of(self.track[: place + 1]) / length for place in range(len(self.track))]
        (x0, y0), (x1, y1) = self.track[0], self.track[-1]
        before, after = self.now.stands(self.unit), self.now.stands(self.ghost)
        # A line that ends faced about keeps its stands on their own sides.
        if abs(turn_between(self.start.facing, self.end.facing)) > 90:
            after = tuple(stand for _, rank in groupby(after, lambda each: each.rank) for stand in reversed(list(rank)))
        return [
            tuple(
                (
                    x + (first.centre[0] - x0) * (1 - share) + (last.centre[0] - x1) * share,
                    y + (first.centre[1] - y0) * (1 - share) + (last.centre[1] - y1) * share,
                )
                for (x, y), share in zip(self.track, shares, strict=True)
            )
            for first, last in zip(before, after, strict=True)
        ]

    @cached_property
    def obstacles(self) -> list[Obstacle]:
        off_road = None
        if is_marching(self.unit) and self.going:
            off_road = [(start, end) for start, end, on_road in self.going.stretches(self.track) if not on_road]
        return obstacles_on(self.now, self.unit, self.trails, off_road)

    def passages(self, crowd: Crowd) -> list[Passage]:
        lines = [shapely.LineString(trail) for trail in self.trails if math.fsum(map(math.dist, trail, trail[1:]))]
        near = crowd.near(shapely.MultiLineString(lines)) if lines else []
        met = ((first_meeting(lines, shrunk(shape, 0.05)), other) for other, shape in near)
        return sorted((Passage(found[0], other) for found, other in met if found), key=lambda each: each.share)

    def _swept(self) -> BaseGeometry:
        """The ground between the trails of neighbouring stands, where a narrow unit could stand."""
        ranked = zip(self.trails, self.now.stands(self.unit), strict=False)
        return shapely.union_all(
            [
                shapely.MultiPoint([*left[leg : leg + 2], *right[leg : leg + 2]]).convex_hull
                for (left, one), (right, other) in pairwise(ranked)
                for leg in range(len(self.track) - 1)
                if one.rank == other.rank
            ]
        )

    def _reached_over(self) -> list[Obstacle]:
        """What its front passes ahead of the stands' centres, or what they swing over in a turn on the spot."""
        if length_of(self.track):
            return [] if is_marching(self.unit) else obstacles_on(self.now, self.unit, [self.track])
        swings = zip(
            self.now.stands(self.unit), self.now.stands(self.ghost)[:: -1 if self._faces_about else 1], strict=True
        )
        return obstacles_on(self.now, self.unit, [(before.centre, after.centre) for before, after in swings])

    def barred_by(self, crowd: Crowd, but_for: str = "") -> str | None:
        """Why it cannot go this way at all."""
        name = self.unit.name
        for obstacle in (
            (*self.obstacles, *self._reached_over()) if may_be_barred(self.now.ground, self.unit.arm) else ()
        ):
            if obstacle.going == "impassable":
                return f"{name} can cross {obstacle.name} only at a ford, or by a bridge in march column (R11)."
        around = shapely.linestrings([*chain(*self.trails), self.track[0]]).convex_hull
        solid = (
            each for each, _ in crowd.near(around) if each.side != self.unit.side or formation_of(each) == ATTACK_COLUMN
        )
        if all(each.id == but_for for each in solid):
            return None
        swept = self._swept()
        between = [other for other, shape in crowd.near(swept) if overlap(swept, shape)]
        for other in (*(passage.other for passage in self.passages(crowd)), *between):
            if other.id != but_for and other.side != self.unit.side:
                return f"{name} cannot pass through {other.name}, an enemy (R14)."
            if other.id != but_for and formation_of(other) == ATTACK_COLUMN:
                return f"Nothing passes through an attack column, as {other.name} is (R14)."
        return None

    def fitted(self, crowd: Crowd) -> "Course":
        """As much of it as ends with room to stand; all of it if no part does."""
        courses = (self._as_far_as(length) for length in self._steps_back())
        return next((course for course in courses if crowd.has_room(self.now.outline(course.ghost))), self)

    def roughly_fitted(self, crowd: Crowd) -> "Course":
        """The same to within a step, and far sooner: all but a column keep their shape along the way."""
        if is_marching(self.unit) or not (lengths := self._steps_back()):
            return self.fitted(crowd)
        x, y = self.start.at
        shape = shrunk(self.now.outline(self.unit.but(placement=self.end.but(at=(x, y)))), _TOUCH)
        # It usually has room for all of it.
        for tried in (lengths[:1], lengths):
            ends = (point_along(self.track, length) for length in tried)
            if (first := crowd.first_clear(shape, [(east - x, north - y) for east, north in ends])) is not None:
                return self._as_far_as(tried[first])
        return self

    def _steps_back(self) -> list[float]:
        """Its whole length, and then ever shorter ones."""
        length = length_of(self.track)
        steps = math.ceil(length / 0.25)
        return [length if step == steps else length * step / steps for step in range(steps, 0, -1)]

    def _as_far_as(self, length: float) -> "Course":
        whole = length == length_of(self.track)
        return self if whole else replace(self, track=RouteFinder(self.now.ground).cut(self.track, length))
