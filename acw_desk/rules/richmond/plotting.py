"""Turning a sketched move into the courses of a unit or a group (R9 to R14, M2, M3)."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.route_finder import RouteFinder
from acw_desk.ground.shapes import bearing, offset, toward, turn_between
from acw_desk.ground.tracks import Track, length_of, point_along, tidied
from acw_desk.model.base import Point, counted, inches
from acw_desk.rules.richmond.courses import Course, Passage, going_for
from acw_desk.rules.richmond.forces import is_marching
from acw_desk.rules.richmond.marching import disordered_by_passing, events_on
from acw_desk.tactics.placing import Crowd

SLACK = 0.01
_MOST_NUDGE = 1.0
_MOST_TURNS = 12


@dataclass(frozen=True)
class March(Plan):
    courses: tuple[Course, ...] = ()


@dataclass(frozen=True)
class Allowance:
    inches: Callable[[Piece], float]
    clause: str = "R9"
    avoids_disruption: bool = False
    all_of_it: bool = False
    against: Callable[[Piece], str | None] = lambda _: None
    """Why a unit that is to keep station may not go."""


class Plotter:
    """Keeps its searches, since the same move is judged again at every step of a drag."""

    def __init__(self, now: Situation, unit: Piece, allowance: Allowance) -> None:
        assert unit.placement is not None
        self._now, self._unit, self._start, self._allowance = now, unit, unit.placement, allowance
        self._crowds: dict[tuple[str, ...], Crowd] = {}
        self._goings: dict[tuple[str, tuple[str, ...]], RouteFinder] = {}
        self._limits: dict[str, float] = {}
        self._last: tuple[Sketch, March] | None = None

    def question(self, prompt: str, partners: Sequence[str] = (), suggestion: Sketch | None = None) -> Plot[March]:
        unit, reach = self._unit, self._allowance.inches(self._unit)
        return Plot(
            f"plot/{unit.id}",
            prompt,
            self._start,
            self.judge,
            unit.id,
            suggestion,
            reach,
            partners,
            by=unit,
            glance=self.glance,
            overlay=self.shades,
        )

    def crowd(self, group: tuple[str, ...] = ()) -> Crowd:
        if group not in self._crowds:
            self._crowds[group] = Crowd(self._now, (self._unit.id, *group))
        return self._crowds[group]

    def _going(self, unit: Piece, group: tuple[str, ...] = ()) -> RouteFinder:
        if (unit.id, group) not in self._goings:
            self._goings[unit.id, group] = going_for(
                self._now, unit, self.crowd(group), self._allowance.avoids_disruption
            )
        return self._goings[unit.id, group]

    def shades(self, half: float = 0) -> list[Shade]:
        """The ground that the middle of its front can reach."""
        limits = [self._allowance.inches(self._unit), half]
        return [Shade(self._going(self._unit).reach(self._start.at, limit), "reach") for limit in limits if limit]

    def _route(self, unit: Piece, via: Sequence[Point], sketch: Sketch) -> Track:
        assert unit.placement is not None
        table, track = self._now.scenario.table, [unit.placement.at]
        for x, y in via:
            end = (min(max(x, 0), table.width), min(max(y, 0), table.depth))
            if math.dist(track[-1], end) > SLACK / 10:
                track += (None if sketch.straight else self._going(unit, sketch.group).suggest(track[-1], end)) or (
                    end,
                )
        return tidied(track)

    def judge(self, sketch: Sketch) -> March:
        """The last is kept, since a move is usually looked at and then accepted."""
        if self._last is None or self._last[0] != sketch:
            self._last = sketch, self._judge(sketch)
        return self._last[1]

    def _judge(self, sketch: Sketch) -> March:
        march, crowd = self._march(sketch, Course.fitted), self.crowd(sketch.group)
        courses = march.courses
        reasons = (reason for course in courses for reason in self._objections(course, courses, crowd))
        return replace(
            march,
            stops=tuple(stop for course in courses for stop in self._stops(course, crowd, named=bool(sketch.group))),
            objection=next(filter(None, reasons), None),
        )

    def glance(self, sketch: Sketch) -> March:
        return self._march(sketch, Course.roughly_fitted)

    def _limit(self, unit: Piece) -> float:
        if unit.id not in self._limits:
            self._limits[unit.id] = self._allowance.inches(unit)
        return self._limits[unit.id]

    def _march(self, sketch: Sketch, fitted: Callable[[Course, Crowd], Course]) -> March:
        now, unit, crowd = self._now, self._unit, self.crowd(sketch.group)
        members = [now.unit(each) for each in sketch.group]
        limit = min(map(self._limit, (unit, *members)))
        going = self._going(unit, sketch.group)
        whole = self._route(unit, sketch.via, sketch)
        track = whole if sketch.beyond else going.cut(whole, limit)
        lead = Course(now, unit, track, sketch.facing, going)
        courses = (
            [lead, *(self._in_station(each, lead, sketch) for each in members)] if members else [fitted(lead, crowd)]
        )
        lead = courses[0]

        turns = math.ceil((going.cost(whole) - SLACK) / limit) if limit and not sketch.beyond else 0
        marks = [lead.cost, *(limit * turn for turn in range(2, min(turns, _MOST_TURNS) + 1))]
        later = [_after(going.cut(whole, end), length_of(going.cut(whole, start))) for start, end in pairwise(marks)]
        summary = f"{lead.cost:.1f} of {inches(limit)}" if limit else f"Facing {lead.end.facing:.0f}°"
        if lead.cost < going.cost(track) - SLACK:
            summary += " · no room further on"
        if turns > 1:
            summary += f" · {counted(turns, 'turn')} in all"
        return March(
            lead.end,
            summary,
            tuple(course.ghost for course in courses),
            tuple(course.track for course in courses),
            tuple(later),
            courses=tuple(courses),
        )

    def made_legal(self, sketch: Sketch) -> Sketch:
        """As much of a straight move as breaks no rule; at worst, standing still."""
        shorter = (
            sketch.but(via=(toward(self._start.at, sketch.via[-1], eighths / 8),)) for eighths in range(8, 0, -1)
        )
        return next((each for each in shorter if not self.judge(each).objection), Sketch())

    def _in_station(self, unit: Piece, lead: Course, sketch: Sketch) -> Course:
        """The group moves and turns as one body."""
        assert unit.placement is not None
        start, end, own = self._start, lead.end, unit.placement
        turn = turn_between(start.facing, end.facing) if sketch.facing is not None else 0
        place = offset(end.at, bearing(start.at, own.at) + turn, math.dist(start.at, own.at))
        dx, dy = own.at[0] - start.at[0], own.at[1] - start.at[1]
        passed = [(x + dx, y + dy) for x, y in sketch.via[:-1] if (x, y) in lead.track]
        facing = None if is_marching(unit) and sketch.facing is None else own.facing + turn
        return Course(
            self._now, unit, self._route(unit, [*passed, place], sketch), facing, self._going(unit, sketch.group)
        )

    def _stops(self, course: Course, crowd: Crowd, named: bool) -> Iterator[tuple[Point, str]]:
        who = f"{course.unit.name}: " if named else ""
        for met in events_on(course, crowd):
            if isinstance(met, Passage):
                marked = disordered_by_passing(self._now, course.unit, met.other)
                at = point_along(course.track, length_of(course.track) * met.share)
                yield at, f"{who}through {met.other.name}" + (f", {counted(len(marked), 'marker')}" if marked else "")
            else:
                yield met.at, f"{who}{met.name}, {met.going} roll"

    def _objections(self, course: Course, courses: Sequence[Course], crowd: Crowd) -> Iterator[str | None]:
        unit, allowance, now = course.unit, self._allowance, self._now
        limit, shape = self._limit(unit), now.outline(course.ghost)
        if course is not courses[0]:
            yield allowance.against(unit)
        if course.cost > limit + SLACK:
            yield f"{unit.name} may move {inches(limit)}, and this is {course.cost:.1f} ({allowance.clause})."
        yield course.barred_by(crowd)
        if allowance.avoids_disruption and course.obstacles:
            yield f"This move may not touch disrupting terrain, as {course.obstacles[0].name} is ({allowance.clause})."
        if allowance.all_of_it and course.cost < limit - 0.25:
            yield f"The whole {inches(limit)} must be moved ({allowance.clause})."
        if not crowd.has_room_within(shape, course.end.facing, _MOST_NUDGE):
            other = crowd.under(shape)
            yield f"{unit.name} would stand {f'on {other.name}' if other else 'off the table'}."


def _after(track: Track, distance: float) -> Track:
    """What is left of a track beyond a length."""
    return (
        point_along(track, distance),
        *(at for place, at in enumerate(track) if length_of(track[: place + 1]) > distance),
    )
