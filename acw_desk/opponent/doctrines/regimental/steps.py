"""The few moves that a line can make in a turn, and whether there is room for them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.ground.shapes import offset, toward, turn_between
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape
from acw_desk.opponent.doctrines.regimental.field import RegimentalField
from acw_desk.rules.regimental.forces import move_of

ABOUT = 180
_STEEPEST = 44
"""Degrees. A sidestep may be no longer than the advance."""
_ALONG_THE_FRONT = (-0.5, -0.17, 0.17, 0.5)


@dataclass(frozen=True)
class TrialMove:
    end: RegimentShape
    sketch: Sketch | None = None


class Footwork:
    def __init__(self, field: RegimentalField, body: RegimentShape, others: Iterable[RegimentShape]) -> None:
        now, terrain, arm = field.staff.now, field.terrain, body.unit.arm
        self._body, self._terrain, self._table = body, terrain, now.scenario.table
        self.move, self.sidestep = move_of(now, body.unit), now.distance("distances", "sidestep").value
        under = (body.point(ahead, right * body.width) for ahead in (-body.depth, 1) for right in (-0.45, 0, 0.45))
        goings = {terrain.goings[arm].get(terrain.cell(at)) for at in under}
        self._far = self.move * min((now.charts["rates"].at(each).value for each in goings if each), default=1)
        near = (each for each in others if math.dist(each.centre, body.centre) < self.move + body.width + 1)
        self.close = [each for each in near if not each.overlaps(body)]

    def _wheeled(self, turn: float) -> tuple[RegimentShape, float]:
        """With what the wheel costs. A turn of more than a right angle begins with the free about-face."""
        body = self._body
        if abs(turn) > ABOUT / 2:
            body, turn = body.faced_about(), turn_between(ABOUT, turn)
        most = math.degrees(self._far / body.width)
        turn = max(-most, min(most, turn))
        half = math.copysign(body.width / 2, turn)
        front = offset(body.point(0, half), body.facing + turn, 0, -half)
        return body.moved(front, (body.facing + turn) % 360), body.width * math.radians(abs(turn))

    def _steps(self, turn: float) -> Iterator[TrialMove]:
        start, cost = self._wheeled(turn)
        left, facing = self._far - cost, start.facing
        if turn:
            yield TrialMove(start, Sketch(facing=facing))
        if left > self.move / 10:
            aslant = min(_STEEPEST, 0.98 * math.degrees(math.asin(min(1, self.sidestep / left))))
            for way, far in [(0.0, left)] if cost else [(0, left), (0, left / 2), (-aslant, left), (aslant, left)]:
                end = start.moved(offset(start.front, facing + way, far), facing)
                yield TrialMove(end, Sketch(via=(end.front,), facing=facing))

    def _has_room(self, end: RegimentShape) -> bool:
        body, terrain = self._body, self._terrain
        if abs(turn_between(body.facing, end.facing)) > ABOUT / 2:
            body = body.faced_about()
        barred = terrain.barred[body.unit.arm]
        for right in _ALONG_THE_FRONT:
            at, was = end.point(0, right * end.width), body.point(0, right * end.width)
            if not self._table.holds(at):
                return False
            # One that is already at the water's edge may leave it, but not go further in.
            if barred and (
                terrain.cell(at) in barred
                or (terrain.cell(was) not in barred and not barred.isdisjoint(terrain.along(was, at)))
            ):
                return False
        half_way = end.moved(toward(body.front, end.front, 0.5), end.facing)
        return not any(each.overlaps(end) or each.overlaps(half_way) for each in self.close)

    def steps(self, turns: Iterable[float]) -> list[TrialMove]:
        """After each of these turns, in degrees, with whatever is left of its move."""
        return [step for turn in dict.fromkeys(turns) for step in self._steps(turn) if self._has_room(step.end)]
