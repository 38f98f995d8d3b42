"""The few moves that a regiment in line can make, for which every wheel is dear."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import shapely

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.opponent.doctrines.regimental.estimates import RegimentalField
from acw_desk.opponent.doctrines.regimental.firefight import Firefight
from acw_desk.opponent.orders import Order, picking, plotting
from acw_desk.opponent.planner.aims import MapObjective
from acw_desk.opponent.planner.appraisal import FireExchange, PositionAppraisal, WeighedPosition
from acw_desk.opponent.planner.moves import Traffic
from acw_desk.opponent.planner.routes import is_barred
from acw_desk.opponent.planner.shapes import UnitShape, facing_of, point, way_to
from acw_desk.opponent.planner.tasks import UnitTask
from acw_desk.rules.regimental.forces import is_deployed, is_weak
from acw_desk.rules.regimental.morale import can_fail
from acw_desk.rules.regimental.records import record_of
from acw_desk.tactics.wheeling import TOUCHING

_OBLIQUE = math.radians(22)
"""A line can make this much to one side without a wheel."""
_STEEPEST = math.radians(44)
"""A sidestep may be no longer than the advance."""
_DODGE = math.radians(35)
_LOOK_AHEAD = 2.5
"""In moves. So far off, it begins to edge round a friend that is in its way."""
_CRAMPED = 2.5
"""Inches. Closer than this behind a friend it has no room to wheel, and is in the way of a rout."""
_SNUG = -0.002
_FOLLOWING = 0.3
"""The inches of march that are worth giving up for each inch of its front that comes clear of a moving friend."""
_HEAVY_GOING = 0.5
"""The share of a move that it will lose to go round woods or rough ground, unless its goal lies in such."""
_COMES_ON = 0.5
"""The chance that an enemy advances while the regiment moves."""
_LANE = 0.6
"""In musket shots. An enemy no further to one side than this is met by marching straight on."""
_STAND_OFF = 0.7
"""In musket shots: the furthest from the enemy that a line halts, unless his fire makes it."""
_RACE = 3
"""In moves. From so far off an objective draws a regiment, whatever its task."""
_RIVAL = 0.4
"""What is left of that for each sound friend who is nearer."""


def in_the_way(body: UnitShape, other: UnitShape, far: float) -> float:
    """How far aside a unit must go to pass another that stands within this distance ahead."""
    seen, turn = body.seen(other.centre), other.way / body.way
    across = other.half * abs(turn.real) + other.depth / 2 * abs(turn.imag)
    return max(0, body.half + across - abs(seen.imag)) if 0 < seen.real < far else 0


def _inches_from(body: UnitShape, aim: MapObjective) -> float:
    """How far the nearest of its sections is from an objective."""
    return float(aim.zone.distance(shapely.linestrings([point(each) for each in (*body.stands(), body.centre)])))


class LineMoves(PositionAppraisal[RegimentalField]):
    def __init__(self, field: RegimentalField, body: UnitShape) -> None:
        super().__init__(field, body)
        if is_weak(field.now, body.unit) and not (self.task.aim or self.task.spent):
            self.task = UnitTask(body.centre, "to stand its ground, being too weak to attack", stand_off=self.pace)
        elif self.task.stand_off and field.enemy_gap(self.task.goal) < field.scale.musket / 2:
            self.task = self._in_its_lane(self.task)
        self._moving = {each.unit.id for each in self.neighbours if not each.guns and record_of(each.unit).order}
        self._pace_at_goal = field.pace_on(body, [self.task.goal])

    def _in_its_lane(self, task: UnitTask) -> UnitTask:
        """An attack made nearly straight ahead, since lines that all wheel on one enemy jam and never arrive."""
        at, musket, front = self.body.at, self.field.scale.musket, self.field.front_at(self.body.at)
        seen = (task.goal - at) / front
        goal = at + front * complex(seen.real, math.copysign(max(0, abs(seen.imag) - _LANE * musket), seen.imag))
        stand_off = min(task.stand_off, _STAND_OFF * musket)
        return replace(task, goal=goal, stand_off=stand_off, urgency=max(1, task.urgency))

    @cached_property
    def _races(self) -> list[tuple[MapObjective, float]]:
        """The objectives that it could reach before the end, each with what being there is worth."""
        field, races, turns = self.field, [], self.field.staff.turns_left
        sound = [
            each for each in self.neighbours if not (each.guns or each.profile.beaten or is_weak(field.now, each.unit))
        ]
        for aim in field.aims:
            if aim.disputed and not aim.wide and (far := _inches_from(self.body, aim)) < self.pace * min(_RACE, turns):
                rivals = sum(_inches_from(each, aim) < far for each in sound)
                races.append((aim, aim.worth * field.weights.point / turns**1.5 * _RIVAL**rivals))
        return races

    def weigh(self, body: UnitShape, fires: bool = False) -> WeighedPosition:
        """Being near an objective counts too, since a single section there at the end denies it to the enemy."""
        position = super().weigh(body, fires)
        near = sum(worth * (1 - _inches_from(body, aim) / self.pace / _RACE) for aim, worth in self._races)
        return position._replace(worth=position.worth + near)

    @cached_property
    def _firefights(self) -> list[tuple[float, Firefight]]:
        """With the chance of each: the enemy stands, or he comes on."""
        field, friends = self.field, self.neighbours
        coming = [field.advanced(each) for each in self.near]
        return [(1 - _COMES_ON, Firefight(field, friends, self.near)), (_COMES_ON, Firefight(field, friends, coming))]

    def exchange(self, body: UnitShape) -> FireExchange:
        """A regiment below half strength reckons its danger double."""
        found = [(chance, each.joined_by(body)) for chance, each in self._firefights]
        fire, danger = sum(chance * e.fire for chance, e in found), sum(chance * e.danger for chance, e in found)
        danger *= 1 + is_weak(self.field.now, body.unit)
        return FireExchange(fire, danger, found[0][1].target or found[1][1].target)

    def to_go(self, body: UnitShape) -> float:
        """Counting the wheels that it would need, and the friends and the heavy going in its path."""
        far = super().to_go(body)
        marching, onward = min(1, far / (2 * self.pace)), way_to(body.centre, self.route.onward(body.centre)[0])
        astray, askew = (abs(cmath.phase(each / body.way)) for each in (onward, self.field.front_at(self.body.at)))
        # A wheel is counted a little over its cost, or a line would sidle for ever before making one.
        turn, detour = 1.3 * marching * max(0, astray - _OBLIQUE) + 0.6 * (1 - marching) * askew, 0.0
        for friend in self.neighbours:
            if aside := in_the_way(body, friend, min(far + 1, _LOOK_AHEAD * self.pace)):
                detour = max(detour, self._getting_round(body, friend, aside))
        ahead = [each + body.way * self.pace / 2 for each in body.corners()[:2]]
        detour += min(far, self.pace) * _HEAVY_GOING * (self.field.pace_on(body, ahead) < self._pace_at_goal)
        return far + 2 * body.half * turn + detour

    def _getting_round(self, body: UnitShape, friend: UnitShape, aside: float) -> float:
        """The inches that a friend in its path costs. One that is on the move can be followed, and costs little."""
        if friend.unit.id in self._moving:
            return _FOLLOWING * aside
        cramped = max(0, _CRAMPED - self.field.gap(body.at, friend))
        return aside * (1.5 if is_deployed(friend.unit) else 0.8) + 1.5 * min(1, aside) * cramped

    def _after_turning(self, turn: float, inches: float) -> Iterator[tuple[UnitShape, bool]]:
        """The ends of the moves that begin with a wheel, each with whether it advances. An about-face is free."""
        field, at, way, half = self.field, self.body.at, self.body.way, self.body.half
        about = abs(turn) > math.pi / 2
        if about:
            at, way, turn = at - way * self.body.depth, -way, turn - math.copysign(math.pi, turn)
        turn = math.copysign(min(abs(turn), inches / (2 * half)), turn)
        pivot, left = way * 1j * math.copysign(half, turn), inches - 2 * half * abs(turn)
        at, way = at + pivot - pivot * cmath.rect(1, turn), way * cmath.rect(1, turn)
        if turn or about:
            yield field.moved(self.body, at, way), False
        if left > self.pace / 10:
            aslant = min(_STEEPEST, 0.98 * math.asin(min(1, field.now.distance("distances", "sidestep").value / left)))
            for angle, far in [(0.0, left)] if turn else [(0, left), (0, left / 2), (-aslant, left), (aslant, left)]:
                yield field.moved(self.body, at + way * cmath.rect(far, angle), way), True

    def _trials(self) -> Iterator[tuple[UnitShape, bool]]:
        """After each turn worth thinking of: none, toward its goal or the enemy, about, and to get round something."""
        field, body = self.field, self.body
        onward = self.route.onward(body.centre)[0]
        ways = [way_to(body.centre, each) for each in (onward, *(each.centre for each in self.near[:1]))]
        turns = [round(cmath.phase(each / body.way), 1) for each in (*ways, field.front_at(body.at))]
        halted = (each for each in self.neighbours if each.unit.id not in self._moving)
        blocked = onward != self.task.goal or any(in_the_way(body, each, self.pace + 1) > 1 for each in halted)
        inches = body.profile.pace * field.pace_on(body, [*body.corners(), body.at + body.way])
        turns += [-_DODGE, _DODGE] * blocked + [math.pi] * (abs(turns[0]) > math.pi / 2)
        for turn in dict.fromkeys([0, *turns]):
            yield from self._after_turning(turn, inches)

    def orders(self) -> Iterator[Order]:
        field, body, staying = self.field, self.body, self.weigh(self.body)
        traffic, best = Traffic(field, body, 2 * self.pace), None
        trials = [(self.weigh(end), advances) for end, advances in self._trials() if traffic.has_room(end, _SNUG)]
        for position, advances in sorted(trials, key=lambda each: -each[0].worth):
            if position.worth <= staying.worth + field.weights.restless:
                break
            end = position.body
            half_way = field.moved(end, (body.centre + end.centre) / 2 + end.way * end.depth / 2, end.way)
            met = set(traffic.met(half_way.corners(_SNUG))) - set(traffic.met(body.corners(_SNUG)))
            if not met and not is_barred(field, body, body.centre, end.centre):
                sketch = Sketch(via=(point(end.at),) * advances, facing=facing_of(end.way))
                best = Order("move", self.reason(staying, position), body.unit.id, plotting(sketch))
                break
        yield from self._passage(traffic, stuck=best is None)
        yield from [best] if best else ()

    def _passage(self, traffic: Traffic, stuck: bool) -> Iterator[Order]:
        """A sound regiment closes up on a friend that it cannot get round, and takes a turn to go through (N7).

        The friend must stand still, and be spent, or idle and too steady to be shaken, or in the way to an objective.
        """
        field, body, unit, goal = self.field, self.body, self.body.unit, self.body.seen(self.task.goal)
        if record_of(unit).fired or can_fail(unit) or goal.real < max(abs(goal.imag), self.pace):
            return
        ahead = traffic.met([each + body.way * far for each in body.corners(_SNUG)[:2] for far in (0, self.pace)])
        friend = min(ahead, key=lambda each: abs(each.centre - body.at), default=None)
        if not friend or friend.unit.side != unit.side or friend.profile.beaten:
            return
        record, other = record_of(friend.unit), friend.unit
        idle = (not record.fired or field.enemy_gap(friend.at) > field.scale.musket) and not can_fail(other)
        if record.order or record.charging or not (is_weak(field.now, other) or self.task.aim or idle):
            return
        far = max(body.seen(each).real for each in friend.corners()) + body.depth
        beyond = field.moved(body, body.at + body.way * far, body.way)
        if traffic.has_room(beyond, _SNUG) and not is_barred(field, body, body.centre, beyond.centre):
            if field.now.outline(unit).dwithin(field.now.outline(other), TOUCHING):
                yield Order("pass-through", f"through {other.name}, {self.task.purpose}", unit.id, picking(other.id))
            elif stuck:
                sketch = Sketch(via=(point(body.at + body.way * self.pace),))
                reason = f"to close up on {other.name}, and pass through next turn"
                yield Order("move", reason, unit.id, plotting(sketch))
