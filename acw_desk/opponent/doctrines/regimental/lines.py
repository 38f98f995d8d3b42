"""The few moves that a regiment in line can make, for which every wheel is dear."""

import cmath
import math
from collections.abc import Iterator

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.opponent.doctrines.regimental.estimates import RegimentalField
from acw_desk.opponent.orders import Order, picking, plotting
from acw_desk.opponent.planner.appraisal import FireExchange, PositionAppraisal
from acw_desk.opponent.planner.moves import Traffic
from acw_desk.opponent.planner.routes import is_barred
from acw_desk.opponent.planner.shapes import UnitShape, facing_of, point, way_to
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


def _in_the_way(body: UnitShape, other: UnitShape, far: float) -> float:
    """How far aside a unit must go to pass another that stands within this distance ahead."""
    seen, turn = body.seen(other.centre), other.way / body.way
    across = other.half * abs(turn.real) + other.depth / 2 * abs(turn.imag)
    return max(0, body.half + across - abs(seen.imag)) if 0 < seen.real < far else 0


class LineMoves(PositionAppraisal[RegimentalField]):
    def exchange(self, body: UnitShape) -> FireExchange:
        """Masking a battery counts as a hit taken, and a regiment below half strength reckons its danger double."""
        found, musket = super().exchange(body), self.field.scale.musket
        masked = sum(body.masks(e.at, e.at + e.way * musket) for e in self.neighbours if e.guns and e.profile.firing)
        return found._replace(danger=found.danger * (1 + is_weak(self.field.now, body.unit)) + masked)

    def to_go(self, body: UnitShape) -> float:
        """Counting the wheels that it would need, and the friends that it would find in its path."""
        far = super().to_go(body)
        marching, onward = min(1, far / (2 * self.pace)), way_to(body.centre, self.route.onward(body.centre)[0])
        astray, askew = (abs(cmath.phase(each / body.way)) for each in (onward, self.field.front_at(self.body.at)))
        # A wheel is counted a little over its cost, or a line would sidle for ever before making one.
        turn, detour = 1.3 * marching * max(0, astray - _OBLIQUE) + 0.6 * (1 - marching) * askew, 0.0
        for friend in self.neighbours:
            if aside := _in_the_way(body, friend, min(far + 1, _LOOK_AHEAD * self.pace)):
                cramped = max(0, _CRAMPED - self.field.gap(body.at, friend))
                detour = max(detour, aside * (1.5 if is_deployed(friend.unit) else 0.8) + 1.5 * min(1, aside) * cramped)
        return far + 2 * body.half * turn + detour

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
        blocked = onward != self.task.goal or any(_in_the_way(body, e, self.pace + 1) > 1 for e in self.neighbours)
        inches = body.profile.pace * field.pace_on(body, [*body.corners(), body.at + body.way])
        turns += [-_DODGE, _DODGE] * blocked + [math.pi] * (abs(turns[0]) > math.pi / 2)
        for turn in dict.fromkeys([0, *turns]):
            yield from self._after_turning(turn, inches)

    def orders(self) -> Iterator[Order]:
        field, body, staying = self.field, self.body, self.weigh(self.body)
        traffic, best = Traffic(field, body, 2 * self.pace), None
        trials = sorted(((self.weigh(end), on) for end, on in self._trials()), key=lambda each: -each[0].worth)
        for position, advances in trials:
            if position.worth <= staying.worth + field.weights.restless:
                break
            end = position.body
            half_way = field.moved(end, (body.centre + end.centre) / 2 + end.way * end.depth / 2, end.way)
            met = set(traffic.met(half_way.corners(_SNUG))) - set(traffic.met(body.corners(_SNUG)))
            if traffic.has_room(end, _SNUG) and not met and not is_barred(field, body, body.centre, end.centre):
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
