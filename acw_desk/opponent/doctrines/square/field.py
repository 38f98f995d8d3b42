"""The counters that a side can see at one moment, and what each is worth."""

from functools import cached_property

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import turn_between
from acw_desk.opponent.doctrines.square.odds import harm, odds_of
from acw_desk.opponent.staff import Staff
from acw_desk.rules.square.declaration import DEMORALISED
from acw_desk.rules.square.losses import pending_on
from acw_desk.rules.square.records import SquareTurn
from acw_desk.tactics.board import Board

_KILL = 2.5
"""What destroying a unit is worth, beyond the hits."""
_BREAK = 1.0
"""And demoralising its division."""
POINT = 3.0
"""A victory point, in hits."""


class SquareField:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.now, self.board, self.odds = staff, staff.now, Board(staff.now), odds_of(staff)
        self.gap = self.board.gap
        self.ours = {cell: there for cell, there in self.board.held.items() if there[0].side == staff.side}
        self.theirs = {cell: there for cell, there in self.board.held.items() if there[0].side != staff.side}
        self._prize = staff.memo("step", "prizes", self._prizes)

    @cached_property
    def has_last_word(self) -> bool:
        """The enemy moves first this turn, and so cannot answer."""
        return SquareTurn.of(self.now.state).first != self.staff.side

    @cached_property
    def in_contact(self) -> set[Cell]:
        return self.board.next_to_the_enemy(self.staff.side)

    def _prizes(self) -> dict[str, float]:
        now, divisions = self.now, dict[str, list[Piece]]()
        for unit in now.state.units.values():
            division = next((each.id for each in now.forces.chain(unit.command) if each.level == "division"), "")
            divisions.setdefault(division, []).append(unit)
        stake, prizes = _BREAK + POINT * now.scenario.victory.losses.broken_division, dict[str, float]()
        for division, units in divisions.items():
            to_break = (len(units) + 1) // 2 - sum(each.status == "lost" for each in units)
            share = stake / to_break if division and to_break > 0 else 0
            prizes |= {each.id: _KILL + share for each in units}
        return prizes

    def harm(self, unit: Piece, dice: float, chance: float | None = None) -> float:
        """What so many dice at a unit are worth, in combat unless another chance is given."""
        left = unit.strength - pending_on(unit)
        return harm(dice, chance or self.odds.melee_chance, left, self._prize.get(unit.id, _KILL))

    def beside(self, cell: Cell, held: dict[Cell, list[Piece]]) -> list[Cell]:
        return [each for each in self.board.cells.neighbours(cell) if each in held]

    def targets(self, cell: Cell, others: list[Cell]) -> list[Cell]:
        """Those across a side, or failing any, those across a corner (Q6)."""
        return [each for each in others if self.board.lattice.share_a_side(cell, each)] or others

    def outside_front(self, cell: Cell, facing: float, others: list[Cell]) -> int:
        """How many of them are."""
        arc = 360 / len(self.board.lattice.facings) + 1
        return sum(abs(turn_between(facing, self.board.heading(cell, each))) >= arc for each in others)

    def is_flanked(self, unit: Piece, by: list[Cell]) -> bool:
        assert unit.placement is not None
        return bool(self.outside_front(self.board.cell(unit), unit.placement.facing, by))

    def facing_from(self, cell: Cell) -> float | None:
        """The way that leaves fewest enemies on its flanks, the nearest counting most."""
        near = sorted(self.theirs, key=lambda each: self.gap(cell, each))
        if not near:
            return None
        near = self.beside(cell, self.theirs) or [
            each for each in near if self.gap(cell, each) <= self.gap(cell, near[0]) + 1
        ]
        headings = [(self.board.heading(cell, each), self.gap(cell, each)) for each in near]
        return min(
            self.board.lattice.facings,
            key=lambda facing: (
                self.outside_front(cell, facing, near[:1]),
                self.outside_front(cell, facing, near),
                round(sum(turn_between(facing, way) ** 2 / gap for way, gap in headings), 3),
            ),
        )


def is_shy(unit: Piece) -> bool:
    return bool(unit.markers.get(DEMORALISED))


def field_of(staff: Staff) -> SquareField:
    kept: list[SquareField] = staff.memo("step", "field", list)
    if not kept or kept[0].now is not staff.now:
        kept[:] = [SquareField(staff)]
    return kept[0]
