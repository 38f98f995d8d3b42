"""Making every move at once, each unit stopping where it first meets another."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import offset, points_of
from acw_desk.tactics.wheeling import WheeledCourse

_STEP = 0.4
_DENT = 1e-4
_BRUSH = 0.3
"""Square inches. Friends that overlap less than this in passing do not stop each other."""
_HALVINGS = 8
_MOST_MEETINGS = 4


class MovingUnit:
    """A unit during the moves. Each takes the whole phase over its own course, so that a brigade keeps its dressing."""

    def __init__(self, unit: Piece, shape: BaseGeometry, course: WheeledCourse | None = None) -> None:
        self.unit, self.course = unit, course
        self.length = course.length if course else 0
        self.stops = 1.0 if self.length else 0.0
        self.met: Piece | None = None
        self._shapes = {0.0: shape}

    def shape(self, time: float) -> BaseGeometry:
        time = min(time, self.stops)
        if time not in self._shapes:
            assert self.course is not None
            self._shapes[time] = self.course.outline(self.course.place_at(time * self.length))
        return self._shapes[time]

    def sweep(self) -> BaseGeometry:
        """All that it could touch."""
        if not (self.course and self.length):
            return self._shapes[0]
        return self.course.sweep()


def _shared(one: BaseGeometry, other: BaseGeometry) -> float:
    return float(shapely.area(shapely.intersection(one, other))) if shapely.intersects(one, other) else 0


def _contact(one: MovingUnit, other: MovingUnit) -> tuple[float, float] | None:
    """The moments just before and just after they meet."""

    def overlap(time: float) -> float:
        return _shared(one.shape(time), other.shape(time))

    steps = 2 ** max(1, int((one.length + other.length) / _STEP)).bit_length()
    least, last = overlap(0) + _DENT, max(one.stops, other.stops)
    clear = 0.0
    for time in (step / steps for step in range(1, steps + 1)):
        if (area := overlap(time)) <= least:
            clear = time
        elif one.unit.side != other.unit.side or area > _BRUSH or time >= last:
            low, high = clear, clear + 1 / steps
            for _ in range(_HALVINGS):
                middle = (low + high) / 2
                low, high = (middle, high) if overlap(middle) <= least else (low, middle)
            return low, high
        if time >= last:
            break
    return None


def _halt(one: MovingUnit, other: MovingUnit, before: float, after: float) -> None:
    """Enemies both stop. Of friends, only one that is running into the other does."""
    pairs = [(a, b) for a, b in ((one, other), (other, one)) if a.stops > before]
    was = _shared(one.shape(before), other.shape(before))
    pushing = [(a, b) for a, b in pairs if _shared(a.shape(after), b.shape(before)) > was + 1e-12]
    for mover, obstacle in (pushing if one.unit.side == other.unit.side else None) or pairs:
        mover.stops, mover.met = before, obstacle.unit


def move_together(
    now: Situation, courses: Sequence[WheeledCourse], passing: Collection[frozenset[str]] = ()
) -> list[tuple[WheeledCourse, Piece | None]]:
    """Each course as far as it is run, with whoever stopped it. The pairs in `passing` go through each other."""
    given = {course.unit.id: course.unbroken() for course in courses}
    movers = [MovingUnit(unit, now.outline(unit), given.get(unit.id)) for unit in now.present() if unit.placement]
    sweeps = [mover.sweep() for mover in movers]
    near = shapely.STRtree(sweeps).query(sweeps, "intersects").T.tolist() if sweeps else []
    pairs = [
        (movers[a], movers[b])
        for a, b in sorted(near)
        if a < b and movers[a].length + movers[b].length and {movers[a].unit.id, movers[b].unit.id} not in passing
    ]
    contacts, meetings = {pair: _contact(*pair) for pair in pairs}, Counter[tuple[MovingUnit, MovingUnit]]()
    while coming := {pair: when for pair, when in contacts.items() if when and meetings[pair] < _MOST_MEETINGS}:
        first = min(coming, key=lambda pair: coming[pair])
        meetings[first] += 1
        _halt(*first, *coming[first])
        contacts |= {pair: _contact(*pair) for pair in pairs if pair[0] in first or pair[1] in first}
    return [
        (mover.course.cut(mover.stops * mover.length) if mover.met else mover.course, mover.met)
        for mover in movers
        if mover.course
    ]


def meeting(course: WheeledCourse, other: Piece) -> float | None:
    """How far along a course its front meets a unit that stands still. For a wheel, how far it is to its end."""
    shape, done = course.now.outline(other), 0.0
    for leg, start, end in course.stages():
        if leg.kind == "advance" or (leg.kind == "wheel" and not course.column):
            facing = leg.angle if course.column else start.facing
            places = [start.but(facing=facing), end]
            places += [course.place_at(done + leg.length * part / 4) for part in (1, 2, 3) if leg.kind == "wheel"]
            ends = [offset(each.at, each.facing, 0, side * course.width / 2) for each in places for side in (-1, 1)]
            swept = shapely.convex_hull(shapely.linestrings(ends))
            if swept.intersects(shape) and (met := swept.intersection(shape)).area > _DENT:
                if leg.kind == "wheel":
                    return done + leg.length
                east, north = offset((0, 0), facing, 1)
                ahead = min((x - start.at[0]) * east + (y - start.at[1]) * north for x, y in points_of(met))
                return done + max(0, ahead) / max(_DENT, math.cos(math.radians(leg.angle - facing)))
        done += leg.length
    return None
