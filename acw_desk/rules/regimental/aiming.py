"""Which sections bear and which are exposed, worked out on the map (N9 to N13)."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache

import shapely

from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.ground.arcs import aims, cover_against
from acw_desk.ground.footprints import Stand
from acw_desk.ground.shapes import bearing, offset, toward, turn_between
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Point, inches
from acw_desk.rules.regimental.fire import range_of
from acw_desk.rules.regimental.forces import is_battery, is_behind
from acw_desk.rules.regimental.going import country_of

_INSIDE = 0.05
"""Sight is taken to a point this share of the way into a section, so that a shared corner exposes only one."""
_SLACK = 0.005


@dataclass(frozen=True)
class Line:
    """A clear line of fire from one section or gun to one of the target's."""

    range: float
    part: int
    target_part: int
    woods: bool


@lru_cache(maxsize=20_000)
def _screened_by(ground: Ground, start: Point, end: Point) -> str | None:
    blocker = look(ground, start, end).blocker
    return blocker.feature.title if blocker else None


def _nearest(section: Stand, eye: Point) -> Point:
    way, far = math.radians(bearing(section.front, eye) - section.facing), math.dist(section.front, eye)
    ahead = min(0, max(-section.depth, far * math.cos(way)))
    right = min(section.width / 2, max(-section.width / 2, far * math.sin(way)))
    return offset(section.front, section.facing, ahead, right)


class Survey:
    """The field while nobody moves. It keeps its answers, since a phase asks for them again at every step."""

    def __init__(self, now: Situation) -> None:
        self._now, self._units = Situation(now.setting, now.state), [each for each in now.present() if each.placement]
        self._tree = shapely.STRtree([now.outline(each) for each in self._units])
        self._angle = now.charts["angles"].at("arc of fire").value
        self._country = country_of(now.ground)
        self._lines: dict[tuple[str, str], tuple[list[Line], str]] = {}
        self._near: dict[str, list[str]] = {}
        self.charges: dict[tuple[str, str], bool] = {}
        """Whether one unit could charge another, for the pairs that have been asked about."""

    def _masks(self, other: Piece, firer: Piece, target: Piece, eye: Point) -> bool:
        now = self._now
        if is_battery(firer) and (other.side, other.arm) == (firer.side, "infantry") and now.ground.level_at(eye):
            shape = now.outline(other)
            return bool(shape.distance(now.outline(firer)) >= shape.distance(now.outline(target)))
        return True

    def blocker(self, firer: Piece, target: Piece, eye: Point, end: Point) -> str | None:
        """The name of the unit or the feature in the way (N12)."""
        line = shapely.linestrings([eye, end])
        for index in sorted(self._tree.query(line, "crosses")):
            other: Piece = self._units[index]
            if other.id in (firer.id, target.id) or line.intersection(self._tree.geometries[index]).length <= _SLACK:
                continue
            if self._masks(other, firer, target, eye):
                return other.name
        ground = self._now.ground
        if not (self._country.slopes.intersects(line) or ground.screens.stretches(line)):
            return None
        return _screened_by(ground, eye, end)

    def _in_arc(self, eye: Stand, point: Point) -> bool:
        return abs(turn_between(eye.facing, bearing(eye.front, point))) <= self._angle + 1e-6

    def _aim(self, eye: Stand, section: Stand) -> Point | None:
        nearest = _nearest(section, eye.front)
        if self._in_arc(eye, toward(nearest, section.centre, _INSIDE)):
            return nearest
        inner = (toward(corner, section.centre, _INSIDE) for corner in section.corners)
        found = aims(eye, (section,), self._angle) if any(self._in_arc(eye, at) for at in inner) else []
        return found[0].end if found else None

    def _trace(self, firer: Piece, target: Piece) -> Iterator[Line | tuple[int, str]]:
        """For each pair of sections a line, or how near it came to being one and what stopped it."""
        now, woods = self._now, self._country.woods
        reaches = [range_of(now, firer.arm, each) for each in (False, True)]
        mine, theirs = now.outline(firer), now.outline(target)
        if not mine.dwithin(theirs, reaches[True] + _SLACK) and (woods.contains(mine) or woods.contains(theirs)):
            yield 1, f"is beyond the range of {inches(reaches[True])} with an end in woods (N13)"
            return
        for part, eye in enumerate(now.stands(firer)):
            in_woods = bool(shapely.contains_xy(woods, *eye.front))
            for target_part, section in enumerate(() if eye.rank else now.stands(target)):
                if (aim := self._aim(eye, section)) is None:
                    yield 0, "is outside the arc of fire (N9)"
                    continue
                end, distance = toward(aim, section.centre, _INSIDE), math.dist(eye.front, aim)
                wooded = in_woods or bool(shapely.contains_xy(woods, *end))
                if distance > reaches[wooded] + _SLACK:
                    limit = "with an end in woods (N13)" if wooded else "(N9)"
                    yield 1, f"is beyond the range of {inches(reaches[wooded])} {limit}"
                elif (name := self.blocker(firer, target, eye.front, end)) and (
                    not self._in_arc(eye, section.centre) or self.blocker(firer, target, eye.front, section.centre)
                ):
                    yield 2, f"is hidden by {name} (N12)"
                else:
                    yield Line(min(round(distance, 2), reaches[wooded]), part, target_part, wooded)

    def _traced(self, firer: Piece, target: Piece) -> tuple[list[Line], str]:
        if (firer.id, target.id) not in self._lines:
            found = list(self._trace(firer, target))
            lines = sorted((each for each in found if isinstance(each, Line)), key=lambda line: line.range)
            _, why = max((each for each in found if isinstance(each, tuple)), default=(0, ""))
            self._lines[firer.id, target.id] = lines, why
        return self._lines[firer.id, target.id]

    def lines(self, firer: Piece, target: Piece, fired: Collection[int] = ()) -> list[Line]:
        """Shortest first, from those that have yet to fire."""
        return [line for line in self._traced(firer, target)[0] if line.part not in fired]

    def why_not(self, firer: Piece, target: Piece) -> str:
        if target.id not in self.in_range(firer):
            return f"{target.name} is beyond the range of {inches(range_of(self._now, firer.arm))} (N9)."
        lines, why = self._traced(firer, target)
        return f"The guns that bear on {target.name} have fired (N10)." if lines else f"{target.name} {why}."

    def in_range(self, firer: Piece) -> list[str]:
        """The enemies that it might reach, nearest first."""
        if firer.id not in self._near:
            shape = self._now.outline(firer)
            near = self._tree.query(shape, "dwithin", range_of(self._now, firer.arm) + _SLACK)
            gaps = sorted(zip(shapely.distance(self._tree.geometries[near], shape), near, strict=True))
            self._near[firer.id] = [self._units[at].id for _, at in gaps if self._units[at].side != firer.side]
        return self._near[firer.id]


_last: list[tuple[object, Survey]] = []


def survey(now: Situation) -> Survey:
    places = [
        (each.id, each.name, each.side, each.arm, each.formation, each.mounted, each.placement)
        for each in now.present()
    ]
    key = (now.ground, now.charts, now.scenario.basing, places)
    if not _last or _last[0][0] != key:
        _last[:] = [(key, Survey(now))]
    return _last[0][1]


def measured(now: Situation, firer: Piece, target: Piece, lines: list[Line]) -> dict[str, bool | float]:
    """The facts of a shot along these lines. With none, only what can be said of a shot that is forced."""
    facts: dict[str, bool | float] = {"flank": is_behind(target, now.centre(firer))}
    if not lines:
        return facts | {"range": round(now.outline(firer).distance(now.outline(target)), 2)}
    eyes = [now.stands(firer)[part].front for part in sorted({line.part for line in lines})]
    exposed = tuple(now.stands(target)[part] for part in sorted({line.target_part for line in lines}))
    return facts | {
        "range": lines[0].range,
        "parts": len(eyes),
        "exposed": len(exposed),
        "cover": cover_against(now.ground, eyes, exposed) != "none",
        "woods": lines[0].woods,
    }
