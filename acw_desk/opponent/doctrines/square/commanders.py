"""Commanders ride to where they can see and reach those who look to them (Q5)."""

from collections.abc import Iterator

from acw_desk.engine.state.game_state import Leader
from acw_desk.ground.grid import Cell
from acw_desk.opponent.doctrines.square.field import SquareField
from acw_desk.opponent.doctrines.square.marching import going_to
from acw_desk.opponent.orders import Order
from acw_desk.rules.square.command import Commanded, radius_for, ride_of, superior_of
from acw_desk.rules.square.records import CommanderRecord

_LAGGING = 2.5
"""The cells from his units, on average, at which he rides up although they are still in command."""
_OWN_SUPERIOR = 0.5
"""Staying in his own superior's sight, beside keeping one unit in his."""
_EXPOSED = 0.4
_EACH_CELL = 0.1
_LOOKS = 16


class _Command:
    def __init__(self, field: SquareField, leader: Leader) -> None:
        assert leader.at is not None
        self.field, self.leader, now, board = field, leader, field.now, field.board
        self.here = board.cell_at(leader.at)
        movers: list[tuple[Commanded, Cell]] = [(unit, cell) for cell, there in field.ours.items() for unit in there]
        movers += [(each, board.cell_at(each.at)) for each in now.state.leaders.values() if each.present and each.at]
        self.followers = [
            (cell, radius_for(now, mover)) for mover, cell in movers if self._chief(mover) == leader.command
        ]
        chief = now.state.leaders.get(self._chief(leader))
        self.superior = board.cell_at(chief.at) if chief and chief.present and chief.at else None

    def _chief(self, mover: Commanded) -> str:
        staff, key = self.field.staff, ("chief", type(mover), mover.command)
        return staff.memo("step", key, lambda: found.command if (found := superior_of(staff.now, mover)) else "")

    def _reaches(self, start: Cell, end: Cell, radius: float) -> bool:
        return self.field.gap(start, end) <= radius and self.field.odds.sees(start, end)

    def strays(self, cell: Cell) -> int:
        return sum(not self._reaches(cell, *each) for each in self.followers)

    def lag(self, cell: Cell) -> float:
        return sum(self.field.gap(cell, each) for each, _ in self.followers) / len(self.followers)

    def _worth(self, cell: Cell, radius: float) -> float:
        field = self.field
        cut_off = bool(self.superior and not self._reaches(self.superior, cell, radius))
        exposed = cell not in field.ours and cell in field.in_contact
        return -self.strays(cell) - _OWN_SUPERIOR * cut_off - _EXPOSED * exposed - _EACH_CELL * self.lag(cell)

    def best(self) -> Cell:
        """Of the cells that he can reach, only those nearest to his followers are worth a look."""
        radius, ends = radius_for(self.field.now, self.leader), ride_of(self.field.board, self.leader).ends
        return max((self.here, *sorted(ends, key=self.lag)[:_LOOKS]), key=lambda cell: self._worth(cell, radius))


def _ride(field: SquareField, leader: Leader, early: bool) -> Order | None:
    command = _Command(field, leader)
    if not command.followers:
        return None
    strays = command.strays(command.here)
    if not strays and (early or command.lag(command.here) < _LAGGING):
        return None
    cell = command.best()
    gained = strays - command.strays(cell)
    closer = command.lag(command.here) - command.lag(cell)
    if gained <= 0 and (early or closer < 1):
        return None
    reason = (
        f"to bring {gained} more of his command within reach and sight" if gained > 0 else "to keep up with his command"
    )
    return Order(f"ride/{leader.command}", reason, answering=going_to(field, cell))


def rides(field: SquareField, early: bool) -> Iterator[Order]:
    """Before the units move, seniors first, only to spare them the roll; and afterwards, juniors first, to keep up."""
    staff = field.staff
    if not early and staff.turns_left == 1:
        return
    settled: set[str] = staff.memo("step", ("ridden", early), set)
    leaders = (each for each in staff.leaders if each.command not in settled)
    for leader in sorted(leaders, key=lambda each: len(field.now.forces.chain(each.command)), reverse=not early):
        if not CommanderRecord.of(leader).moved and (order := _ride(field, leader, early)):
            yield order
        settled.add(leader.command)
