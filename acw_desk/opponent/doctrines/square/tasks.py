"""Each unit's task for the turn: to garrison an objective, to attack or cover one, or to seek the enemy."""

import math
from dataclasses import dataclass
from typing import Literal

from acw_desk.engine.state import Piece
from acw_desk.ground.grid import Cell
from acw_desk.opponent.aims import Aim, groups_of, shared_out
from acw_desk.opponent.doctrines.square.field import Field, is_shy
from acw_desk.opponent.doctrines.square.survey import NEVER, Zone, survey_of
from acw_desk.rules.square.forces import is_gun, moves_as

_THREATENS = 2.0
"""An enemy within so many turns of an objective keeps its defenders there."""
_NEW_GARRISON = 0.6
"""Turns added to the march of one that is not yet in the place, so that garrisons are not forever changing."""


@dataclass(frozen=True)
class Task:
    kind: Literal["garrison", "take", "cover", "seek"]
    goal: Zone
    aim: Aim | None = None

    @property
    def purpose(self) -> str:
        if self.aim is None:
            return "to close with the enemy"
        verb = {"garrison": "hold", "take": "take", "cover": "cover"}[self.kind]
        return f"to {verb if self.aim.scores or self.kind == 'cover' else 'keep the enemy from'} {self.aim.name}"


class _Plan:
    def __init__(self, field: Field) -> None:
        self.field, self.staff, self.survey = field, field.staff, survey_of(field.staff)
        self.aims = [aim for aim in self.staff.aims if self.survey.zone(aim)]

    def _turns(self, unit: Piece, aim: Aim) -> float:
        return self.survey.turns_to(self.survey.zone(aim), moves_as(unit)).get(self.field.board.cell(unit), NEVER)

    def _is_theirs(self, aim: Aim) -> bool:
        return any(cell in self.field.theirs for cell in self.survey.zone(aim))

    def _garrisons(self) -> dict[str, Task]:
        """One unit to each place that the enemy is not in: the nearest, if it can be there before he is."""
        free = [unit for unit in self.staff.friends if not is_gun(unit)]
        bids = [
            (turns + _NEW_GARRISON * bool(turns) - unit.strength / 10 - aim.worth / 10, place, unit.id)
            for place, aim in enumerate(self.aims)
            for unit in free
            if (turns := self._turns(unit, aim)) <= self.staff.turns_left and not (turns and self._is_theirs(aim))
        ]
        tasks: dict[str, Task] = {}
        for _, place, key in sorted(bids):
            aim = self.aims[place]
            if key not in tasks and all(task.aim is not aim for task in tasks.values()):
                tasks[key] = Task("garrison", self.survey.zone(aim), aim)
        return tasks

    def _is_safe(self, aim: Aim) -> bool:
        """Held, with no enemy near enough to dispute it."""
        soon = min(_THREATENS, self.staff.turns_left)
        held = any(cell in self.field.ours for cell in self.survey.zone(aim))
        return held and all(self._turns(enemy, aim) > soon for enemy in self.staff.enemies)

    def _approaches(self, aim: Aim) -> Zone:
        """The place itself, and the cells beside it on the enemy's side."""
        zone, board = self.survey.zone(aim), self.field.board
        threat = self.staff.threat_to(board.lattice.centre(zone[len(zone) // 2]))

        def far(cell: Cell) -> float:
            return math.dist(board.lattice.centre(cell), threat)

        around = (near for cell in zone for near in board.cells.neighbours(cell) if far(near) < far(cell))
        return tuple(sorted({*zone, *around}))

    def _task_at(self, aim: Aim) -> Task:
        if any(cell in self.field.ours for cell in self.survey.zone(aim)) and not self._is_theirs(aim):
            return Task("cover", self._approaches(aim), aim)
        return Task("take", self.survey.zone(aim), aim)

    def _hunt(self) -> Task:
        """With no enemy in sight it searches the table, a new stretch each time that it has had time to get there."""
        if self.field.theirs:
            return Task("seek", tuple(sorted(self.field.theirs)))
        board, now = self.field.board, self.field.now
        x, y = self.staff.threat_to((0, 0))
        width, depth = now.scenario.table.width, now.scenario.table.depth
        beats = ((x, y), (width - x, y), (width - x, depth - y), (x, depth - y))
        spot = beats[int(now.state.turn * self.staff.scale.pace / max(width, depth)) % len(beats)]
        cells = filter(board.cells.holds, board.lattice.cells())
        return Task("seek", (min(cells, key=lambda cell: math.dist(board.lattice.centre(cell), spot)),))

    def tasks(self) -> dict[str, Task]:
        staff, garrisons = self.staff, self._garrisons()
        wanted = [aim for aim in self.aims if not self._is_safe(aim)] or self.aims
        groups = groups_of(staff.now, staff.side, staff.power)
        shares = shared_out(staff.now, groups, wanted, staff.power, staff.scale.pace, staff.seed)
        tasks = {}
        for group in groups:
            task = self._task_at(shares[group.command]) if group.command in shares else self._hunt()
            for unit in group.units:
                # The demoralised may not attack, but can still stand on what has been won.
                won = [each.aim for each in garrisons.values() if each.aim] if is_shy(unit) else []
                tasks[unit.id] = self._task_at(min(won, key=lambda aim: self._turns(unit, aim))) if won else task
        return tasks | garrisons


def task_of(field: Field, unit: Piece) -> Task:
    """Planned once in each phase, since the enemy's move changes things."""
    staff = field.staff
    tasks = staff.memo("step", "tasks", lambda: _Plan(field).tasks())
    if unit.id not in tasks:
        tasks.update(_Plan(field).tasks())
    return tasks[unit.id]
