"""A move in which turning costs inches: its wheels and advances, and where the stand is at each point of it."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, cast

import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.counters import stands_of
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.footprints import footprint, overlap
from acw_desk.ground.shapes import bearing, offset, toward, turn_between
from acw_desk.ground.tracks import Track, beginning, tidied
from acw_desk.model.base import Point, Value
from acw_desk.model.forces import Placement
from acw_desk.tactics.plotting import SLACK
from acw_desk.tactics.units import is_behind, is_marching

TOUCHING = 0.05
"""Stands this near are in contact."""
_NO_TURN = 1e-4


class Leg(Value):
    """One part of a move."""

    kind: Literal["about", "wheel", "pivot", "advance"]
    length: float = Field(default=0, ge=0, le=1e7, description="For a turn, what the outer corner covers.")
    angle: float = Field(default=0, description="The degrees of a turn, or the bearing of an advance.")


class WheeledCourse:
    """Built a leg at a time. A line is rigid, and a column's sections follow its head."""

    def __init__(self, now: Situation, unit: Piece, legs: Sequence[Leg] = ()) -> None:
        self.now, self.unit, self.start, self.column = now, unit, unit.place, is_marching(now, unit)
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

    def spine(self, place: Placement) -> Track:
        """Its middle, from front to back."""
        line = place.line if self.column else ()
        if line and place is self.start:
            # The trail that it was found with may be of any length.
            line = tidied(line)
            line = line[1:] and beginning((*line, offset(line[-1], bearing(*line[-2:]), self.depth)), self.depth)
        return line or (place.at, offset(place.at, place.facing, -self.depth))

    def middle(self, place: Placement) -> Point:
        return offset(place.at, place.facing, -self.depth / 2)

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

    def cut(self, length: float) -> "WheeledCourse":
        legs = []
        for leg in self.legs:
            if length < leg.length - 1e-9:
                turned = leg.angle * (1 if leg.kind == "advance" else length / leg.length)
                legs += [leg.but(length=length, angle=turned)] if length > 1e-6 else []
                break
            legs.append(leg)
            length -= leg.length
        return WheeledCourse(self.now, self.unit, legs)

    @property
    def marched(self) -> float:
        """Its length without the turns."""
        return sum(leg.length for leg in self.legs if leg.kind == "advance")

    def cut_after_marching(self, far: float) -> "WheeledCourse":
        length = 0.0
        for leg in self.legs:
            if leg.kind == "advance" and leg.length >= far:
                break
            length, far = length + leg.length, far - leg.length * (leg.kind == "advance")
        return self.cut(length + far)

    def unbroken(self) -> "WheeledCourse":
        """A column pays for its wheels, but does not halt for them."""
        return (
            WheeledCourse(self.now, self.unit, [leg for leg in self.legs if leg.kind != "wheel"])
            if self.column
            else self
        )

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


def course_of(now: Situation, unit: Piece, via: Sequence[Point], facing: float | None) -> WheeledCourse:
    """A line wheels to its new facing first if it can then step to its place, and otherwise last."""
    course = WheeledCourse(now, unit)
    if facing is not None and len(via) == 1 and not course.column:
        course.face(facing)
        if course.can_sidestep_to(via[0]):
            course.advance_to(via[0])
            return course
        course = WheeledCourse(now, unit)
    for point in via:
        course.go_to(point)
    if facing is not None and not (course.column and via and abs(turn_between(course.end.facing, facing)) < 135):
        course.face(facing, on_the_spot=course.column)
    return course


def straight_ahead(now: Situation, unit: Piece, length: float) -> WheeledCourse:
    return WheeledCourse(now, unit, [Leg(kind="advance", length=length, angle=unit.place.facing)])


def lines_at(now: Situation, unit: Piece, other: Piece, far: float) -> Iterator[WheeledCourse]:
    """The ways to run at another unit: straight ahead; then for its nearest part, with a sidestep or with a wheel."""
    yield straight_ahead(now, unit, far)
    goal = toward(nearest_point(now.outline(other), unit.place.at), now.centre(other), 0.1)
    if not (aslant := WheeledCourse(now, unit)).column and aslant.can_sidestep_to(goal):
        aslant.advance_to(goal)
        aslant.add(Leg(kind="advance", length=far, angle=unit.place.facing))
        yield aslant
    turned = WheeledCourse(now, unit, [Leg(kind="about")] * is_behind(unit, goal))
    turned.wheel_towards(goal)
    angle = bearing(turned.end.at, goal) if turned.column else turned.end.facing
    turned.add(Leg(kind="advance", length=far, angle=angle))
    yield turned


def way_through(now: Situation, unit: Piece, friend: Piece) -> WheeledCourse:
    """A course square to a unit's own front, until it is clear on the far side of a friend."""
    still, step = WheeledCourse(now, unit), 0.1
    towards = turn_between(still.start.facing, bearing(now.centre(unit), now.centre(friend)))
    ways = sorted((0, 180) if still.column else (0, 180, 90, -90), key=lambda way: abs(turn_between(way, towards)))

    def going(way: float, length: float) -> WheeledCourse:
        about = [Leg(kind="about")] if still.column and way else []
        return WheeledCourse(now, unit, [*about, Leg(kind="advance", length=length, angle=still.start.facing + way)])

    def overlaps(way: float, length: float) -> bool:
        return overlap(still.outline(going(way, length).end), now.outline(friend))

    way = next((way for way in ways if overlaps(way, 3 * step)), ways[0])
    return going(way, next((steps * step for steps in range(3, 200) if not overlaps(way, steps * step)), 0))
