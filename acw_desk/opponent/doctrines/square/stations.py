"""Where a unit should stand: every cell in its reach is weighed in hits, and the best is taken."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.grid import Cell
from acw_desk.opponent.doctrines.square.field import POINT, SquareField
from acw_desk.opponent.doctrines.square.fighting import CombatProspects, ExpectedCombat
from acw_desk.opponent.doctrines.square.survey import NEVER, survey_of
from acw_desk.opponent.doctrines.square.tasks import task_of
from acw_desk.rules.square.command import radius_for
from acw_desk.rules.square.forces import is_mounted, moves_as
from acw_desk.tactics.units import is_artillery

_MARCH = {"garrison": 1.6, "take": 1.1, "cover": 0.9, "close": 0.9, "seek": 0.9}
"""What a turn's march toward its goal is worth."""
_HASTE = 1.4
"""And more, when there are barely turns enough."""
_SPARE_TURNS = 3
_CLOSE_IN = 0.5
"""For each turn's march from the place that it covers, so that a line fills from the middle."""
_NEXT_TURN = 0.6
"""What is feared or hoped for next turn, beside this."""
_COVER = 0.25
_SECOND = 0.25
"""The share of an objective's worth that goes to a second unit in it, or to an attack on its holder."""
_SHOULDER = 0.12
"""For a friend on either hand."""
_ESCORT = 0.25
_SCREENING = 0.5
"""With a gun it minds danger less, since the gun would otherwise meet it alone."""
_STRAY = 0.25
"""For each cell too far from the rest of its command."""
_GUNS_CLOSE = 0.8
"""Against guns going forward into combat, where they cannot bombard."""
_GUNS_ALONE = 2.4
_GUNS_FIRE = 2
"""The turns for which a battery expects to use a position."""
_GUNS_MARCH = 0.6
_STEADY = 0.2
"""A move must be worth this much more than standing."""
_WHIM = 0.05
_DETOUR = 0.8
"""The most turns of marching that it gives up for a better cell, unless it is in danger."""
_TOO_LATE = 0.2
"""What a march is worth on the last turn, beside any other."""


@dataclass(frozen=True)
class Station:
    cell: Cell
    worth: float
    clash: ExpectedCombat | None
    danger: float
    turns: float
    """From its goal."""
    shot: Piece | None


class CellAppraisal:
    def __init__(self, field: SquareField, unit: Piece) -> None:
        self.field, self.unit, self.task = field, unit, task_of(field, unit)
        self.prospects, self.here = CombatProspects(field, unit), field.board.cell(unit)
        survey, self._turns_left = survey_of(field.staff), field.staff.turns_left
        self._march = survey.turns_to(self.task.goal, moves_as(unit))
        if self.here not in self._march:
            self._march = survey.turns_to(self.task.goal, "infantry")
        self._place = survey.turns_to(survey.zone(self.task.aim), "infantry") if self.task.aim else {}
        late = self.task.kind != "cover" and self._turns_left <= self._march.get(self.here, NEVER) + _SPARE_TURNS
        self._urge = (_MARCH[self.task.kind] + _HASTE * late) * (1 if self._turns_left > 1 else _TOO_LATE)
        self._places = [(survey.zone(aim), aim.worth) for aim in field.staff.aims]
        friends = self.prospects.friends
        self._comrades = [
            cell for cell, there in friends.items() if any(each.command == unit.command for each in there)
        ]
        self._whim = random.Random(f"{field.staff.seed}/{field.now.state.turn}/{unit.id}")
        self._radius = radius_for(field.now, unit)

    def _ground(self, cell: Cell, clash: ExpectedCombat | None) -> float:
        """Holding an objective, or driving the enemy off one. It matters more as the end nears."""
        field, worth = self.field, 0.0
        for zone, points in self._places:
            stake = POINT * points / 2 / self._turns_left
            if cell in zone and not is_artillery(self.unit):
                held = any(not is_artillery(each) for there in zone for each in self.prospects.friends.get(there, ()))
                worth += stake * (_SECOND if held else 1) * (1 - (clash.lost if clash else 0))
            if clash and field.board.cell(clash.target) in zone:
                worth += stake * _SECOND
        return worth

    def _company(self, cell: Cell) -> float:
        field, friends = self.field, self.prospects.friends
        worth = _SHOULDER * min(2, len(field.beside(cell, friends))) + _ESCORT * (cell in friends)
        if self._comrades:
            worth -= _STRAY * max(0, min(field.gap(cell, each) for each in self._comrades) - self._radius + 1)
        return worth

    def at(self, cell: Cell) -> Station:
        field, unit, prospects = self.field, self.unit, self.prospects
        clash, turns = prospects.clash(cell), self.turns_from(cell)
        ahead = _NEXT_TURN if self._turns_left > 1 else 0
        danger = prospects.danger(cell) * (ahead if field.has_last_word else 1)
        danger *= _SCREENING if cell in prospects.friends else 1
        worth = self._ground(cell, clash) + self._company(cell) - danger + _STEADY * (cell == self.here)
        shot, target = (0, None) if clash or is_mounted(unit) else prospects.shot(cell)
        worth += ahead * (shot * (_GUNS_FIRE if is_artillery(unit) else 1) - prospects.under_fire(cell))
        worth -= self._urge * turns * (_GUNS_MARCH if is_artillery(unit) else 1)
        if self.task.kind == "cover":
            worth -= _CLOSE_IN * self._place.get(cell, NEVER)
        if clash:
            worth += clash.worth
            if is_artillery(unit) and cell != self.here:
                worth -= _GUNS_CLOSE if cell in prospects.friends else _GUNS_ALONE
        elif any(field.board.ground.cover_of(each) != "none" for each in field.board.cells.areas(cell)):
            worth += _COVER * (turns < 1)
        return Station(cell, worth, clash, danger, turns, target)

    def turns_from(self, cell: Cell) -> float:
        return self._march.get(cell, NEVER)

    def worth_weighing(self, cells: Iterable[Cell]) -> list[Cell]:
        """Those nearest to its goal and those next to the enemy; or all of them, when it may need to get away."""
        field, cells = self.field, list(cells)
        if self.prospects.is_alarmed:
            return cells
        limit = min(map(self.turns_from, cells), default=0) + _DETOUR
        return [
            cell for cell in cells if cell == self.here or self.turns_from(cell) <= limit or cell in field.in_contact
        ]

    def best(self, cells: Iterable[Cell]) -> Station:
        """The seed settles near things, so that no two games go alike."""
        return max(map(self.at, cells), key=lambda each: each.worth + self._whim.uniform(0, _WHIM))
