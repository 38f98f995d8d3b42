"""A move as geometry: its wheels and advances, and where the stand is at each point of it (N6)."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import cast

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.counters import stands_of
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.footprints import footprint
from acw_desk.ground.shapes import bearing, offset, toward, turn_between
from acw_desk.ground.tracks import Track, tidied
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement
from acw_desk.rules.regimental.forces import in_column
from acw_desk.rules.regimental.records import Leg, Order

SLACK = 0.01
TOUCHING = 0.05
"""Stands this near are in contact."""
_NO_TURN = 1e-4


def beginning(track: Track, length: float) -> Track:
    """So much of a track, or all of it."""
    kept = [track[0]]
    for start, end in pairwise(track):
        if (leg := math.dist(start, end)) >= length - 1e-9:
            return (*kept, toward(start, end, length / leg)) if length > 1e-9 else tuple(kept)
        kept, length = [*kept, end], length - leg
    return tuple(kept)


class Course:
    """Built a leg at a time. A line is rigid, and a column's sections follow its head."""

    def __init__(self, now: Situation, unit: Piece, legs: Sequence[Leg] = ()) -> None:
        assert unit.placement is not None
        self.now, self.unit, self.start, self.column = now, unit, unit.placement, in_column(unit)
        stands = now.stands(unit)
        self.width = stands[0].width * (1 if self.column else len(stands))
        self.depth = stands[0].depth * (len(stands) if self.column else 1)
        self.legs: list[Leg] = []
        self.length = 0.0
        self._places = [self.start]
        self._swept: BaseGeometry | None = None
        self._sidestep = now.distance("distances", "sidestep").value
        for leg in legs:
            self.add(leg)

    @property
    def end(self) -> Placement:
        return self._places[-1]

    @property
    def ghost(self) -> Piece:
        return self.unit.but(placement=self.end)

    @property
    def faces_about(self) -> bool:
        return any(leg.kind == "about" for leg in self.legs)

    @property
    def track(self) -> Track:
        """Of the middle of its front, from where any opening about-face leaves it."""
        return tidied(each.at for each in self._places[bool(self.legs) and self.legs[0].kind == "about" :])

    def as_order(self, through: str | None = None) -> Order:
        formation = self.now.declared.formation_of(self.unit).name
        return Order(start=self.start, formation=formation, legs=tuple(self.legs), through=through)

    def spine(self, place: Placement) -> Track:
        """Its middle, from front to back."""
        line = place.line if self.column else ()
        if line and place is self.start:
            # The trail that it was found with may be of any length.
            line = tidied(line)
            line = line[1:] and beginning((*line, offset(line[-1], bearing(*line[-2:]), self.depth)), self.depth)
        return line or (place.at, offset(place.at, place.facing, -self.depth))

    def corners(self, place: Placement) -> list[Point]:
        """Clockwise from the front left."""
        *_, before, tail = self.spine(place)
        half, back = self.width / 2, bearing(tail, before)
        return [
            *(offset(place.at, place.facing, 0, right) for right in (-half, half)),
            *(offset(tail, back, 0, right) for right in (half, -half)),
        ]

    def outline(self, place: Placement) -> BaseGeometry:
        if place.line or place.refused:
            return footprint(stands_of(self.unit.but(placement=place), self.now.declared, self.now.context.basing))
        return cast(BaseGeometry, shapely.polygons(self.corners(place)))

    def _after(self, place: Placement, leg: Leg, share: float = 1) -> Placement:
        turn = leg.angle * share
        if leg.kind == "about":
            return self._along(self.spine(place)[::-1])
        if leg.kind == "advance":
            at = offset(place.at, leg.angle, leg.length * share)
            if not self.column:
                return Placement(at=at, facing=place.facing)
            return self._along(beginning(tidied((at, *self.spine(place))), self.depth))
        if leg.kind == "wheel" and self.column:
            return place
        ahead, right = (-self.depth / 2, 0) if leg.kind == "pivot" else (0, math.copysign(self.width / 2, leg.angle))
        at = offset(offset(place.at, place.facing, ahead, right), place.facing + turn, -ahead, -right)
        return Placement(at=at, facing=round(place.facing + turn, 6) % 360)

    def _along(self, spine: Track) -> Placement:
        facing = round(bearing(spine[1], spine[0]), 6) % 360
        return Placement(at=spine[0], facing=facing, line=spine if len(spine) > 2 else ())

    def add(self, leg: Leg) -> None:
        self._places.append(self._after(self.end, leg))
        self.legs.append(leg)
        self.length += leg.length
        self._swept = None

    def stages(self) -> Iterator[tuple[Leg, Placement, Placement]]:
        """Each leg, with where it starts and ends."""
        return zip(self.legs, self._places, self._places[1:], strict=False)

    def place_at(self, length: float) -> Placement:
        for place, leg in zip(self._places, self.legs, strict=False):
            if length < leg.length:
                return self._after(place, leg, length / leg.length) if length > 0 else place
            length -= leg.length
        return self.end

    def sweep(self) -> BaseGeometry:
        """All that it could touch."""
        if self._swept is None:
            parts = 1 if not self.column and [leg.kind for leg in self.legs] == ["advance"] else 8
            places = (self.place_at(self.length * step / parts) for step in range(parts + 1))
            hull = shapely.linestrings([at for place in places for at in self.corners(place)]).convex_hull
            self._swept = hull.buffer(self.length / 16 + TOUCHING, quad_segs=1)
        return self._swept

    def cut(self, length: float) -> "Course":
        legs = []
        for leg in self.legs:
            if length < leg.length - 1e-9:
                turned = leg.angle * (1 if leg.kind == "advance" else length / leg.length)
                legs += [leg.but(length=length, angle=turned)] if length > 1e-6 else []
                break
            legs.append(leg)
            length -= leg.length
        return Course(self.now, self.unit, legs)

    @property
    def marched(self) -> float:
        """Its length without the turns."""
        return sum(leg.length for leg in self.legs if leg.kind == "advance")

    def cut_after_marching(self, far: float) -> "Course":
        length = 0.0
        for leg in self.legs:
            if leg.kind == "advance" and leg.length >= far:
                break
            length, far = length + leg.length, far - leg.length * (leg.kind == "advance")
        return self.cut(length + far)

    def unbroken(self) -> "Course":
        """A column pays for its wheels, but does not halt for them."""
        return Course(self.now, self.unit, [leg for leg in self.legs if leg.kind != "wheel"]) if self.column else self

    def _seen(self, point: Point) -> tuple[float, float]:
        """How far a point is ahead, and to the right."""
        far, way = math.dist(self.end.at, point), math.radians(bearing(self.end.at, point) - self.end.facing)
        return far * math.cos(way), far * math.sin(way)

    def _wheel(self, turn: float) -> None:
        if abs(turn) > _NO_TURN:
            self.add(Leg(kind="wheel", length=self.width * math.radians(abs(turn)), angle=turn))

    def face(self, facing: float, on_the_spot: bool = False) -> None:
        """By the free about-face where that helps, and then a wheel, or a pivot on its centre."""
        if abs(turn_between(self.end.facing, facing)) > 90 + _NO_TURN and not self.faces_about:
            self.add(Leg(kind="about"))
        turn = turn_between(self.end.facing, facing)
        if not on_the_spot:
            self._wheel(turn)
        elif abs(turn) > _NO_TURN:
            radius = math.hypot(self.width, self.depth) / 2
            self.add(Leg(kind="pivot", length=radius * math.radians(abs(turn)), angle=turn))

    def can_sidestep_to(self, point: Point) -> bool:
        """Without wheeling. It must advance at least as far as it goes sideways."""
        ahead, right = self._seen(point)
        return abs(right) <= min(self._sidestep, ahead) + SLACK

    def advance_to(self, point: Point) -> None:
        if (length := math.dist(self.end.at, point)) > SLACK / 10:
            self._sidestep = max(0, self._sidestep - abs(self._seen(point)[1]))
            self.add(Leg(kind="advance", length=length, angle=bearing(self.end.at, point)))

    def wheel_towards(self, point: Point) -> None:
        """Until the point is dead ahead, or as nearly as a point so close can be."""
        ahead, right = self._seen(point)
        if self.column:
            self._wheel(math.degrees(math.atan2(right, ahead)))
            return
        radius, beyond = self.width / 2, abs(right) - self.width / 2
        tangent = math.acos(min(1, radius / (math.hypot(ahead, beyond) or radius)))
        turn = math.degrees(math.atan2(ahead, -beyond) - tangent) % 360
        self._wheel(math.copysign(turn if turn < 270 else 0, right))

    def go_to(self, point: Point) -> None:
        if math.dist(self.end.at, point) <= SLACK:
            return
        if self._seen(point)[0] < -self.depth / 2 and not self.faces_about:
            self.add(Leg(kind="about"))
        if self.column:
            # A point within its own length is reached by facing about alone.
            if self._seen(point)[0] < 0 and math.dist(self.end.at, point) < self.depth:
                return
            self.wheel_towards(point)
        elif not self.can_sidestep_to(point):
            self.wheel_towards(point)
            if not self.can_sidestep_to(point):
                return
        self.advance_to(point)


def course_of(now: Situation, unit: Piece, via: Sequence[Point], facing: float | None) -> Course:
    """A line wheels to its new facing first if it can then step to its place, and otherwise last."""
    course = Course(now, unit)
    if facing is not None and len(via) == 1 and not course.column:
        course.face(facing)
        if course.can_sidestep_to(via[0]):
            course.advance_to(via[0])
            return course
        course = Course(now, unit)
    for point in via:
        course.go_to(point)
    if facing is not None and not (course.column and via and abs(turn_between(course.end.facing, facing)) < 135):
        course.face(facing, on_the_spot=course.column)
    return course
