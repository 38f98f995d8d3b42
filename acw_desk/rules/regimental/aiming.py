"""Which sections bear and which are exposed, worked out on the map (N9 to N13)."""

import math
from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import shapely

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import aims, cover_against
from acw_desk.ground.footprints import Stand
from acw_desk.ground.shapes import bearing, offset, toward, turn_between
from acw_desk.model.base import ARMS, Point, inches
from acw_desk.rules.regimental.fire import range_of
from acw_desk.rules.regimental.forces import is_battery, is_behind
from acw_desk.rules.regimental.going import country_of
from acw_desk.rules.regimental.screening import Block, skyline_of

_INSIDE = 0.05
"""Sight is taken to a point this share of the way into a section, so that a shared corner exposes only one."""
_SLACK = 0.005
_OUT_OF_ARC = "is outside the arc of fire (N9)"


@dataclass(frozen=True)
class Line:
    """A clear line of fire from one section or gun to one of the target's."""

    range: float
    part: int
    target_part: int
    woods: bool


def _nearest(section: Stand, eye: Point) -> Point:
    way, far = math.radians(bearing(section.front, eye) - section.facing), math.dist(section.front, eye)
    ahead = min(0, max(-section.depth, far * math.cos(way)))
    right = min(section.width / 2, max(-section.width / 2, far * math.sin(way)))
    return offset(section.front, section.facing, ahead, right)


class Survey:
    """The field while nobody moves. It keeps its answers, since a phase asks for them again at every step."""

    def __init__(self, now: Situation) -> None:
        self._now, self._units = Situation(now.context, now.state), [each for each in now.present() if each.placement]
        self._tree = shapely.STRtree([now.outline(each) for each in self._units])
        self._angle = now.charts["angles"].at("arc of fire").value
        self._country, self._skyline = country_of(now.ground), skyline_of(now.ground)
        self._reaches = {arm: [range_of(now, arm, woods) for woods in (False, True)] for arm in ARMS}
        self._crowds: dict[tuple[str, str], list[tuple[Piece, Block | None]]] = {}
        self._lines: dict[tuple[str, str], tuple[list[Line], str]] = {}
        self._blocks = {
            each.id: Block(now.stands(each))
            for each in self._units
            if each.placement and not (each.placement.line or each.placement.refused)
        }
        self._hidden: dict[tuple[str, str], list[tuple[Point, Point]]] = {}
        self._near: dict[str, list[str]] = {}
        self.armed: dict[tuple[str, tuple[int, ...], tuple[str, ...]], bool] = {}
        """Whether a unit has a target, by what it has already fired and at whom."""
        self.charges: dict[tuple[str, str], bool] = {}
        """Whether one unit could charge another, for the pairs that have been asked about."""

    def _masks(self, other: Piece, firer: Piece, target: Piece, eye: Point) -> bool:
        now = self._now
        if is_battery(firer) and (other.side, other.arm) == (firer.side, "infantry") and now.ground.level_at(eye):
            shape = now.outline(other)
            return bool(shape.distance(now.outline(firer)) >= shape.distance(now.outline(target)))
        return True

    def _between(self, firer: Piece, target: Piece) -> list[tuple[Piece, Block | None]]:
        """The units that could come between these two."""
        if (firer.id, target.id) not in self._crowds:
            both = shapely.linestrings(shapely.get_coordinates([self._now.outline(firer), self._now.outline(target)]))
            near = (self._units[index] for index in sorted(self._tree.query(shapely.convex_hull(both), "intersects")))
            others = (each for each in near if each.id not in (firer.id, target.id))
            self._crowds[firer.id, target.id] = [(each, self._blocks.get(each.id)) for each in others]
        return self._crowds[firer.id, target.id]

    def _masked_by(self, firer: Piece, target: Piece, eye: Point, end: Point) -> str | None:
        for other, block in self._between(firer, target):
            if block:
                inside = block.cuts(eye, end)
            else:
                line, shape = shapely.linestrings([eye, end]), self._now.outline(other)
                inside = line.intersection(shape).length if line.crosses(shape) else 0
            if inside > _SLACK and self._masks(other, firer, target, eye):
                return other.name
        return None

    def is_blocked(self, firer: Piece, target: Piece, eye: Point, end: Point) -> bool:
        """By a unit or a feature (N12)."""
        return bool(self._masked_by(firer, target, eye, end)) or self._skyline.is_cut(eye, end)

    def _in_arc(self, eye: Stand, point: Point) -> bool:
        return abs(turn_between(eye.facing, bearing(eye.front, point))) <= self._angle + 1e-6

    def _is_wide_of(self, eye: Stand, middle: Point, radius: float) -> bool:
        """No part of a circle is in its arc."""
        far, aside = math.dist(eye.front, middle), abs(turn_between(eye.facing, bearing(eye.front, middle)))
        return far > radius and aside > self._angle + math.degrees(math.asin(radius / far)) + _SLACK

    def _aim(self, eye: Stand, section: Stand) -> Point | None:
        nearest = _nearest(section, eye.front)
        if self._in_arc(eye, toward(nearest, section.centre, _INSIDE)):
            return nearest
        inner = (toward(corner, section.centre, _INSIDE) for corner in section.corners)
        found = aims(eye, (section,), self._angle) if any(self._in_arc(eye, at) for at in inner) else []
        return found[0].end if found else None

    def _trace(self, firer: Piece, target: Piece) -> Iterator[Line | tuple[int, str]]:
        """For each pair of sections a line, or how near it came to being one. Those that are blocked are noted."""
        now, woods = self._now, self._country.woods
        reaches, hidden = self._reaches[firer.arm], self._hidden.setdefault((firer.id, target.id), [])
        mine, theirs = now.outline(firer), now.outline(target)
        if not mine.dwithin(theirs, reaches[True] + _SLACK) and (woods.contains(mine) or woods.contains(theirs)):
            yield 1, f"is beyond the range of {inches(reaches[True])} with an end in woods (N13)"
            return
        middle = now.centre(target)
        radius = max(
            math.dist(middle, each.centre) + math.hypot(each.width, each.depth) / 2 for each in now.stands(target)
        )
        for part, eye in enumerate(now.stands(firer)):
            if self._is_wide_of(eye, middle, radius):
                yield 0, _OUT_OF_ARC
                continue
            in_woods = bool(shapely.contains_xy(woods, *eye.front))
            for target_part, section in enumerate(() if eye.rank else now.stands(target)):
                if (aim := self._aim(eye, section)) is None:
                    yield 0, _OUT_OF_ARC
                    continue
                end, distance = toward(aim, section.centre, _INSIDE), math.dist(eye.front, aim)
                wooded = in_woods or bool(shapely.contains_xy(woods, *end))
                if distance > reaches[wooded] + _SLACK:
                    limit = "with an end in woods (N13)" if wooded else "(N9)"
                    yield 1, f"is beyond the range of {inches(reaches[wooded])} {limit}"
                elif self.is_blocked(firer, target, eye.front, end) and (
                    not self._in_arc(eye, section.centre) or self.is_blocked(firer, target, eye.front, section.centre)
                ):
                    hidden.append((eye.front, end))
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
            return f"{target.name} is beyond the range of {inches(self._reaches[firer.arm][False])} (N9)."
        lines, why = self._traced(firer, target)
        if not lines and (hidden := self._hidden[firer.id, target.id]):
            ends = min(hidden, key=lambda ends: math.dist(*ends))
            why = f"is hidden by {self._masked_by(firer, target, *ends) or self._skyline.obstacle(*ends)} (N12)"
        return f"The guns that bear on {target.name} have fired (N10)." if lines else f"{target.name} {why}."

    def in_range(self, firer: Piece) -> list[str]:
        """The enemies that it might reach, nearest first."""
        if firer.id not in self._near:
            shape = self._now.outline(firer)
            near = self._tree.query(shape, "dwithin", self._reaches[firer.arm][False] + _SLACK)
            gaps = sorted(zip(shapely.distance(self._tree.geometries[near], shape), near, strict=True))
            self._near[firer.id] = [self._units[at].id for _, at in gaps if self._units[at].side != firer.side]
        return self._near[firer.id]


_recent: deque[tuple[object, Survey]] = deque(maxlen=3)


def survey(now: Situation) -> Survey:
    """With hidden units, each side's view has its own."""
    places = [
        (each.id, each.name, each.side, each.arm, each.formation, each.mounted, each.placement)
        for each in now.present()
    ]
    key = (now.ground, now.charts, now.scenario.basing, places)
    found = next((field for known, field in _recent if known == key), None)
    if found is None:
        _recent.appendleft((key, found := Survey(now)))
    return found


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
