"""Whether a unit moves, pivots or crosses water, and where it goes once the die is rolled."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import shapely

from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import points_of
from acw_desk.ground.tracks import Track, length_of, point_along
from acw_desk.opponent.doctrines.one_hour.estimates import OneHourField
from acw_desk.opponent.orders import Order, Reply, sketched
from acw_desk.opponent.planner.appraisal import FireExchange, PositionAppraisal, WeighedPosition
from acw_desk.opponent.planner.moves import ALL_ROUND, Traffic, fan
from acw_desk.opponent.planner.routes import is_barred
from acw_desk.opponent.planner.shapes import UnitShape, facing_of, point
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.crossings import crossings_for
from acw_desk.rules.one_hour.going import met_on_step
from acw_desk.rules.one_hour.records import side_acting

_SHOT_IN_HAND = 1.2
"""A move must be so many times as good as the shot that it gives up."""
_EXPOSED = 0.35
"""The cost of each enemy, beyond its own friends, who is near enough to set on it next turn."""
_EFFORT = 0.02
"""Of an inch's march, so that it does not fidget."""
_SQUARE_ENOUGH = 0.9
"""The cosine of the angle within which it does not trouble to pivot."""
_TRIES = 5
_NEAR_ENOUGH = 0.3


class DicedStep(NamedTuple):
    """A place that a roll may let a unit reach."""

    position: WeighedPosition
    inches: float
    via: Track = ()
    to_the_bank: bool = False
    """It goes on until water stops it."""


class DicedMoves(PositionAppraisal[OneHourField]):
    def __init__(self, field: OneHourField, body: UnitShape) -> None:
        super().__init__(field, body)
        self._rolls = field.moves(body.unit.arm, body.profile.led)
        self._moves = sorted(set(self._rolls))
        self._staying, self._pivoted = self.weigh(body), self._at(body.centre)
        found = self._by_cells() if field.board else self._on_open_ground()
        self._steps = sorted([DicedStep(self._pivoted, 0), *found], key=lambda each: -each.position.worth)

    def exchange(self, body: UnitShape) -> FireExchange:
        """Being outnumbered is a danger too. There is none after the game's last move."""
        field, found, near = self.field, super().exchange(body), 2 * self.field.scale.musket
        if field.staff.turns_left <= 1 and side_acting(field.now) != field.now.forces.sets_up_first:
            return found._replace(danger=0)
        theirs, own = (
            sum(min(1, max(0, 2.5 - 2 * abs(e.at - body.at) / near)) for e in army if e.profile.firing and not e.guns)
            for army in (self.near, self.neighbours)
        )
        return found._replace(danger=found.danger + _EXPOSED * (theirs if body.guns else max(0, theirs - own - 1)))

    def is_on_the_flank(self, body: UnitShape, target: UnitShape) -> bool:
        return not target.profile.beaten and self.field.bears(target, target.at, body) is None

    def _at(self, centre: complex) -> WeighedPosition:
        way = self.way_at(centre)
        found = self.weigh(self.field.moved(self.body, centre + way * self.body.depth / 2, way))
        return found._replace(worth=found.worth - _EFFORT * abs(centre - self.body.centre))

    def _by_cells(self) -> Iterator[DicedStep]:
        field, unit, ground = self.field, self.body.unit, self.field.now.ground
        held, start = {field.cell(each.at) for each in (*field.friends, *field.enemies)}, field.cell(self.body.at)

        def step(here: Cell, there: Cell) -> float | None:
            return None if there in held or met_on_step(ground, unit.arm, here, there) else field.cell_size

        for cell, way in ground.cells.ways(start, max(self._moves), step).items():
            if cell != start and field.may_stand(unit, place := field.middle(cell)):
                yield DicedStep(self._at(place), way.cost, (point(place),))

    def _on_open_ground(self) -> Iterator[DicedStep]:
        """Straight moves all round, and moves along its route, since no straight one finds a gate or a bridge."""
        field, body, start, moves = self.field, self.body, self.body.centre, [each for each in self._moves if each]
        traffic, water, clear = (
            Traffic(field, body, max(self._moves)),
            field.banks(body.unit.arm, body.depth),
            body.depth / 2,
        )
        ends = (each for far in (*moves, max(moves, default=1) / 4) for each in fan(self, start, far, ALL_ROUND))
        straight = [(point(start), point(each)) for each in ends if not is_barred(field, body, start, each)]
        for track in (*straight, *(each for each in map(self.route.first, moves) if len(each) > 1)):
            line, inches, end = shapely.LineString(track), length_of(track) - 1e-6, complex(*track[-1])
            if water.intersects(line):
                dry = min(line.project(shapely.Point(each)) for each in points_of(line & water))
                if track not in straight and dry > _NEAR_ENOUGH:
                    yield DicedStep(self._at(complex(*point_along(track, dry))), dry, track[1:], to_the_bank=True)
                continue
            # A unit that stands hard against another may still move away from it.
            blocked = traffic.met([start + (end - start) * min(1, clear / inches), end], clear - 0.02)
            if not blocked and field.may_stand(body.unit, end) and traffic.has_room((there := self._at(end)).body, 0):
                yield DicedStep(there, inches, track[1:])

    def _within(self, inches: float) -> list[DicedStep]:
        return [each for each in self._steps if each.inches <= inches + 1e-6]

    def orders(self, shot: float) -> Iterator[Order]:
        """None for a unit that had better stand, or take a shot that is worth so much."""
        field, unit, staying = self.field, self.body.unit, self._staying
        needed = _SHOT_IN_HAND * shot or field.weights.restless
        hope = fmean(self._within(each)[0].position.worth for each in self._rolls)
        gain = hope - (staying if shot else self._pivoted).worth
        for number, (words, landing, objection) in enumerate(crossings_for(field.now, unit)):
            over = self._at(complex(*landing.at))
            if not objection and over.worth - self._pivoted.worth > max(needed, gain):
                reason = f"over {words}, {self.reason(staying, over)}"
                yield Order("cross", reason, unit.id, partial(_cross, number, over))
        if gain > needed:
            reason = self.reason(staying, self._within(max(self._moves))[0].position)
            yield Order("move", reason, unit.id, partial(self._move, reason))
        elif not shot and self.near and self.later:
            askew = (self._pivoted.body.way / self.body.way).real < _SQUARE_ENOUGH and field.arc(self.body) < 180
            if askew or self._pivoted.worth > staying.worth + needed:
                yield Order("face", "to face the enemy", unit.id, partial(self._move, ""))

    def _move(self, hope: str, staff: Staff, question: Question[Any]) -> Reply | None:
        """The best place that the roll allows, as the rules judge it. Failing all, it stays as it is."""
        if not isinstance(question, Plot):
            return None
        for position, _, via, to_the_bank in (*self._within(question.reach)[:_TRIES], DicedStep(self._pivoted, 0)):
            sketch = Sketch(via=via, facing=None if to_the_bank else facing_of(position.body.way), straight=True)
            plan = question.judge(sketch)
            miss = 0 if self.field.board else abs(complex(*plan.end.at) - position.body.centre)
            if not plan.objection and (plan.end.at != question.start.at if to_the_bank else miss <= _NEAR_ENOUGH):
                reason = self.reason(self._staying, position) if via and hope else hope
                return sketched(sketch, "" if reason == hope else f"instead, {reason}")
        return None


def _cross(number: int, landing: WeighedPosition, staff: Staff, question: Question[Any]) -> Reply | None:
    if isinstance(question, Choice):
        return Reply(str(number))
    sketch = Sketch(facing=facing_of(landing.body.way))
    return sketched(sketch) if isinstance(question, Plot) and not question.judge(sketch).objection else None
