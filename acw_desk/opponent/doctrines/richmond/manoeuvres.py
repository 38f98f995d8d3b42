"""The moves and changes of formation open to a unit, best first."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.tracks import Track, length_of, point_along
from acw_desk.opponent.doctrines.richmond.appraisal import PositionAppraisal, Worth
from acw_desk.opponent.doctrines.richmond.bodies import BrigadeShape, UnitProfile
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.odds import MARKER
from acw_desk.opponent.doctrines.richmond.routes import Traffic, gets_through, going_for
from acw_desk.opponent.doctrines.richmond.tasks import holds, task_of
from acw_desk.opponent.doctrines.richmond.terrain_sampler import point, spot, way_to
from acw_desk.rules.richmond.declaration import LINE, UNLIMBERED
from acw_desk.rules.richmond.forces import in_column
from acw_desk.rules.richmond.movement import fires_only_after_half, move_left
from acw_desk.rules.richmond.operations import against, against_facing, could_follow
from acw_desk.tactics.units import is_artillery

_SHORT_TURNS = (0, 45, -45, 90, -90, 135, -135, 180)
_LONG_TURNS = (0, 25, -25, 55, -55, 90, -90)
_EASY_GROUND = 0.55
"""The chance of crossing it."""
_LEAST_MARCH = 1.5
_TOO_CLOSE = 0.6
"""The share of a move within which no column stays unformed, whatever the ground."""
_GOOD_SHOT = 0.5
_WORTH_MOVING = 0.1
_WORTH_WHEELING = 0.01
_SPARE = 0.02
"""Kept in hand, so that rounding never makes a half move a full one."""
_MOST_WEIGHED = 4


class BrigadeManoeuvre(NamedTuple):
    worth: Worth
    body: BrigadeShape
    fires: bool


def deployed(unit: Piece) -> Piece:
    """As it would fight with its firearms."""
    return unit.but(formation=UNLIMBERED if is_artillery(unit) else LINE, mounted=False)


class ManoeuvrePlanner:
    def __init__(self, field: RichmondField, unit: Piece) -> None:
        self.field, self.unit, self.body = field, unit, field.body(unit)
        self.task = task_of(field, self.body)
        self.appraisal = PositionAppraisal(field, self.body, self.task)
        self.may_move = not against(field.now, unit, "half")
        # Guns and horse get ready to fire after they have moved, and so are judged as they will then stand.
        dismounts = unit.mounted and not in_column(unit)
        self._readies = dismounts or (is_artillery(unit) and in_column(unit))
        self._kit = field.kit(deployed(unit)) if self._readies else self.body.kit
        self.staying = self._weigh(self._kit, self.body.at, self.body.way, fires=True)

    def _weigh(self, kit: UnitProfile, at: complex, way: complex, fires: bool) -> BrigadeManoeuvre:
        body = self.field.stood(kit, at, way)
        return BrigadeManoeuvre(self.appraisal.of(body, fires), body, fires)

    def route(self, unit: Piece) -> Track | None:
        """Round what it cannot cross, and in column by the roads."""
        going, route = going_for(self.field, unit), [point(self.body.at)]
        for end in (*self.task.via, self.task.goal):
            if not (leg := going.suggest(route[-1], point(end))):
                return None
            route += leg[1:]
        return tuple(route)

    def _places(self) -> Iterator[tuple[complex, bool]]:
        """Each with whether it could still fire there."""
        now, unit, start = self.field.now, self.unit, self.body.at
        full = move_left(now, unit).value - _SPARE
        only_half = fires_only_after_half(now, unit) or unit.mounted
        fires = could_follow(unit, "half", "unlimber" if self._readies and is_artillery(unit) else "fire")
        route = None if in_column(unit) else self.route(unit)
        goal = spot(route[1]) if route and len(route) > 1 else self.task.goal
        way, half = way_to(start, goal), full / 2 - _SPARE
        if abs(goal - start) < full:
            # Its stands are behind its front, and it is they that hold a place.
            yield goal + self.appraisal.way_at(goal) / 2, fires and (abs(goal - start) < half - 1 or not only_half)
        engaged = self.staying.worth.fire > _GOOD_SHOT and only_half and not (self.task.aim or self.task.spent)
        for turn in _LONG_TURNS[: 1 if engaged else 3 if is_artillery(unit) and not self._readies else None]:
            yield start + way * cmath.rect(full, math.radians(turn)), fires and not only_half
        for turn in _SHORT_TURNS:
            yield start + way * cmath.rect(half, math.radians(turn)), fires or unit.mounted
        yield start + way * half / 2, fires or unit.mounted

    def better(self) -> Iterator[BrigadeManoeuvre]:
        """Those that beat standing as it is, and that there is room for."""
        field, body, appraisal = self.field, self.body, self.appraisal
        found, least = [], self.staying.worth.total
        if not against_facing(field.now, self.unit):
            ways = [appraisal.way_at(body.at), *(way_to(body.at, each.at) for each in appraisal.near[:2])]
            for way in dict.fromkeys(each for each in ways if each != body.way):
                turned = self._weigh(self._kit, body.at, way, fires=True)
                if turned.worth.total > least + _WORTH_WHEELING + _WORTH_MOVING * (way != ways[0]):
                    found.append(turned)
        reach = move_left(field.now, self.unit).value
        for at, fires in self._places() if self.may_move else ():
            if abs(at - body.at) <= reach and field.now.scenario.table.holds(point(at)):
                moved = self._weigh(self._kit, at, appraisal.way_at(at), fires)
                if moved.worth.total > least + _WORTH_MOVING:
                    found.append(moved)
        if not found:
            return iter(())
        traffic, best = Traffic(field, self.unit), list[tuple[float, BrigadeManoeuvre]]()
        for each in sorted(found, key=lambda each: -each.worth.total):
            if traffic.has_room(each.body) and (total := self._risked(traffic, each)) > least + _WORTH_WHEELING:
                best.append((total, each))
            if len(best) == _MOST_WEIGHED or (best and best[-1][0] == each.worth.total and len(best) > 1):
                break
        return (each for _, each in sorted(best, key=lambda pair: -pair[0]))

    def _risked(self, traffic: Traffic, manoeuvre: BrigadeManoeuvre) -> float:
        """Its worth, allowing for being stopped on the way with a marker."""
        total = manoeuvre.worth.total
        if manoeuvre.body.at == self.body.at:
            return total
        going = manoeuvre.body._replace(kit=self.body.kit)
        if not traffic.is_clear(self.body, going):
            return -math.inf
        odds, staying = gets_through(self.field, self.body, going), self.staying.worth
        # A unit with no shot loses little by trying, and the ground will be no easier next turn.
        stopped = staying.total - MARKER * min(staying.fire, 0.8)
        return total if odds == 1 else odds * total + (1 - odds) * stopped

    def is_exposed(self, at: complex) -> bool:
        """A column on its way to an objective runs the gauntlet, and fears only a charge over easy ground."""
        field = self.field
        if not (self.task.racing and in_column(self.unit)):
            return field.is_exposed(at)
        near = (each for each in field.enemies if not each.kit.guns and abs(each.nearest(at) - at) < each.kit.pace + 1)
        return any(gets_through(field, each, each._replace(at=at)) > _EASY_GROUND for each in near)

    def march(self, unit: Piece) -> Track | None:
        """As much of the road to its goal as is safe in column; nothing if it is time to deploy."""
        field, scale = self.field, self.field.staff.scale
        task, at = self.task, self.body.at
        arrived = holds(self.body, task.aim) if task.aim else abs(task.goal - at) < task.stand_off + scale.pace / 2
        upon_them = any(abs(each.nearest(at) - at) < scale.pace * _TOO_CLOSE for each in field.enemies)
        if arrived or upon_them or self.is_exposed(at) or not (route := self.route(unit)):
            return None
        track = going_for(field, unit).cut(route, move_left(field.now, unit).value - _SPARE)
        length = length_of(track)
        while length > _LEAST_MARCH and self.is_exposed(spot(point_along(track, length))):
            length -= 1
        if length <= _LEAST_MARCH:
            return None
        passed = (at for place, at in enumerate(track) if length_of(track[: place + 1]) < length - _SPARE)
        return (*passed, point_along(track, length))
