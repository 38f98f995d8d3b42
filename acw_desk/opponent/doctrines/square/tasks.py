"""Each unit's task for the turn: to garrison an objective, to attack or cover one, or to seek the enemy."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Literal

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import bearing, offset
from acw_desk.opponent.aims import MapObjective, groups_of, middle, shared_out
from acw_desk.opponent.doctrines.square.field import SquareField, is_shy
from acw_desk.opponent.doctrines.square.survey import NEVER, Zone, survey_of
from acw_desk.rules.square.forces import moves_as
from acw_desk.tactics.units import is_artillery

_THREATENS = 0.6
"""Of the places that it holds, it covers those that the enemy can reach within so many turns of the first."""
_UNITS_A_CELL = 3
"""A line that covers a place reaches a cell further each way for so many more units."""
_BEFORE, _DEEP = 0.3, 0.9
"""In cells: how far before the place that line lies, and how far a unit may stray from it."""
_HEAD_START = 0.5
"""The turns by which it may trail the enemy in a race for a place, and still try."""
_UNITS_AN_AIM = 3
_BEATEN = 0.4
"""The share of its own power below which the enemy is no longer a reason to stay together."""
_SHORT = 3
"""Time is short with no more than so many turns to spare."""
_QUIET = 2.0
"""A place is quiet while the enemy is more than so many turns from it."""
_STRENGTH = 0.15
"""The turns of marching that each hit left is worth, in choosing a garrison."""
_NEW_GARRISON = 0.6
"""Turns added to the march of one that is not yet in the place, so that garrisons are not forever changing."""


@dataclass(frozen=True)
class SquareTask:
    kind: Literal["garrison", "take", "cover", "close", "seek"]
    goal: Zone
    aim: MapObjective | None = None

    @property
    def purpose(self) -> str:
        if self.aim is None:
            return "to close with the enemy" if self.kind == "close" else "to look for the enemy"
        if self.kind == "cover":
            return f"to cover {self.aim.name}"
        verb = "hold" if self.kind == "garrison" else "take"
        return f"to {verb if self.aim.scores else 'keep the enemy from'} {self.aim.name}"


class _Plan:
    def __init__(self, field: SquareField) -> None:
        self.field, self.staff, self.survey = field, field.staff, survey_of(field.staff)
        self.aims = self._within_its_means([aim for aim in self.staff.aims if self.survey.zone(aim)])
        self._danger = [self._first_there(self.staff.enemies, aim) for aim in self.aims]

    def _first_there(self, units: list[Piece], aim: MapObjective) -> float:
        return min((self._turns(unit, aim) for unit in units), default=NEVER)

    def _within_its_means(self, aims: list[MapObjective]) -> list[MapObjective]:
        """A small army stays together, and sends detachments only when the enemy is beaten or time is short."""
        staff = self.staff
        friends, enemies = staff.friends, staff.enemies
        if sum(map(staff.power, enemies)) < _BEATEN * sum(map(staff.power, friends)):
            return aims
        marches = [(aim, self._first_there(friends, aim)) for aim in aims]
        marches.sort(key=lambda each: -each[0].worth / (1 + each[1] + self._first_there(enemies, each[0])))
        most = max(1, sum(not is_artillery(unit) for unit in friends) // _UNITS_AN_AIM)
        return [aim for place, (aim, turns) in enumerate(marches) if place < most or staff.turns_left <= turns + _SHORT]

    def _turns(self, unit: Piece, aim: MapObjective) -> float:
        return self.survey.turns_to(self.survey.zone(aim), moves_as(unit)).get(self.field.board.cell(unit), NEVER)

    def _is_theirs(self, aim: MapObjective) -> bool:
        return any(cell in self.field.theirs for cell in self.survey.zone(aim))

    def _garrison_for(self, aim: MapObjective, danger: float, free: list[Piece]) -> Piece | None:
        """The nearest, and the strongest if it will have to fight; but only one that can be there before the enemy."""
        in_time = 0 if self._is_theirs(aim) else min(self.staff.turns_left, danger + _HEAD_START)
        liking = _STRENGTH if danger <= _QUIET else -_STRENGTH

        def cost(unit: Piece) -> float:
            turns = self._turns(unit, aim)
            return turns + _NEW_GARRISON * bool(turns) - liking * (0 if is_shy(unit) else unit.strength)

        return min((unit for unit in free if self._turns(unit, aim) <= in_time), key=cost, default=None)

    def _garrisons(self) -> tuple[dict[str, SquareTask], list[MapObjective]]:
        """With the places that it counts as its own. One far in the rear can wait for its garrison."""
        free = [unit for unit in self.staff.friends if not is_artillery(unit)]
        tasks, won = dict[str, SquareTask](), list[MapObjective]()
        for aim, danger in sorted(zip(self.aims, self._danger, strict=True), key=lambda each: each[1] / each[0].worth):
            if unit := self._garrison_for(aim, danger, free):
                won += [] if self._is_theirs(aim) else [aim]
                spare = min(danger, self.staff.turns_left) - self._turns(unit, aim)
                if spare <= _QUIET or not self._turns(unit, aim) or not self.staff.enemies:
                    tasks[unit.id] = SquareTask("garrison", self.survey.zone(aim), aim)
                    free.remove(unit)
        return tasks, won

    def _line(self, aim: MapObjective, units: int) -> Zone:
        """The place itself, and a line just before it across the enemy's way in, with room for so many."""
        zone, board = self.survey.zone(aim), self.field.board
        centre = middle([board.lattice.centre(cell) for cell in zone])
        east, north = offset((0, 0), bearing(centre, self.staff.threat_to(centre)), 1 / board.lattice.grid.size)

        def ahead(cell: Cell) -> float:
            x, y = board.lattice.centre(cell)
            return (x - centre[0]) * east + (y - centre[1]) * north

        front, near = max(map(ahead, zone)), list(zone)
        for _ in range(1 + units // _UNITS_A_CELL):
            near = sorted({*near, *(each for cell in near for each in board.cells.neighbours(cell))})
        return tuple(cell for cell in near if cell in zone or abs(ahead(cell) - front - _BEFORE) <= _DEEP)

    def _hunt(self) -> SquareTask:
        """With no enemy in sight it searches the table, a new stretch each time that it has had time to get there."""
        if self.field.theirs:
            return SquareTask("close", tuple(sorted(self.field.theirs)))
        board, now = self.field.board, self.field.now
        x, y = self.staff.threat_to((0, 0))
        width, depth = now.scenario.table.width, now.scenario.table.depth
        beats = ((x, y), (width - x, y), (width - x, depth - y), (x, depth - y))
        spot = beats[int(now.state.turn * self.staff.scale.pace / max(width, depth)) % len(beats)]
        cells = filter(board.cells.holds, board.lattice.cells())
        return SquareTask("seek", (min(cells, key=lambda cell: math.dist(board.lattice.centre(cell), spot)),))

    def _wanted(self, won: list[MapObjective]) -> list[MapObjective]:
        """What it has yet to take, and of what it has, whatever the enemy will come to first."""
        dangers = list(zip(self.aims, self._danger, strict=True))
        first = min((turns for aim, turns in dangers if aim in won), default=NEVER)
        soon = min(first + _THREATENS, self.staff.turns_left) if self.staff.enemies else NEVER
        return [aim for aim, turns in dangers if aim not in won or turns <= soon] or self.aims

    def tasks(self) -> dict[str, SquareTask]:
        staff, (garrisons, won) = self.staff, self._garrisons()
        groups = groups_of(staff.now, staff.side, staff.power)
        shares = shared_out(staff.now, groups, self._wanted(won), staff.power, staff.scale.pace, staff.seed)
        sent: dict[int, tuple[MapObjective | None, list[Piece]]] = {}
        for unit in staff.friends:
            # The demoralised may not attack, but can still stand by what has been won.
            aim = min(won, key=partial(self._turns, unit)) if won and is_shy(unit) else shares.get(unit.command)
            sent.setdefault(id(aim), (aim, []))[1].append(unit)
        tasks: dict[str, SquareTask] = {}
        for aim, units in sent.values():
            if aim in won and aim:
                task = SquareTask("cover", self._line(aim, sum(not is_artillery(each) for each in units)), aim)
            else:
                task = SquareTask("take", self.survey.zone(aim), aim) if aim else self._hunt()
            tasks |= {unit.id: task for unit in units}
        return tasks | garrisons


def task_of(field: SquareField, unit: Piece) -> SquareTask:
    """Planned once in each phase, since the enemy's move changes things."""
    staff = field.staff
    tasks = staff.memo("step", "tasks", lambda: _Plan(field).tasks())
    if unit.id not in tasks:
        tasks.update(_Plan(field).tasks())
    return tasks[unit.id]
