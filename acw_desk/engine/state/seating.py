"""Counters in a game that moves by cells: which cell each is in, and how they sit there."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from acw_desk.engine.rule_data.declaration import Declaration
from acw_desk.engine.state.counters import basing_of, goes_by_cells, stands_of
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.cells import Cells
from acw_desk.ground.footprints import centre_of
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.shapes import offset
from acw_desk.ground.terrain import ground_of
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement, Unit
from acw_desk.model.scenario import Scenario

U = TypeVar("U", bound=Unit)
_GAP = 0.04
"""Between two counters in one cell, as a share of it."""
_FLAG_OUT = 0.44
_FLAG_BEARINGS = (225, 135, 315, 45, 270, 90)


class Seating:
    """A cell seats one unit and one gun of the same side. Whether they may share it is for the rules to say."""

    def __init__(self, scenario: Scenario, declared: Declaration) -> None:
        self._declared, self._basing = declared, basing_of(scenario, declared)
        self.cells: Cells = ground_of(scenario).cells
        self._lattice = self.cells.lattice

    def cell_of(self, unit: Unit) -> Cell:
        assert unit.placement is not None
        stands = stands_of(unit, self._declared, self._basing)
        return self._lattice.cell_at(centre_of(stands) if stands else unit.placement.at)

    def _depth(self, unit: Unit) -> float:
        stands = stands_of(unit.but(placement=Placement(at=(0, 0)), strength=1), self._declared, self._basing)
        return -min(y for stand in stands for _, y in stand.corners)

    def placed(self, unit: U, cell: Cell, facing: float, shift: Point = (0, 0)) -> U:
        """In the middle of a cell, facing the nearest neighbour's way."""
        facing = self._lattice.nearest_facing(facing)
        x, y = offset(self._lattice.centre(cell), facing, self._depth(unit) / 2)
        return unit.but(placement=Placement(at=(round(x + shift[0], 6), round(y + shift[1], 6)), facing=facing))

    def _share(self, cell: Cell, units: Sequence[U]) -> Iterator[U]:
        """The gun goes behind the unit."""
        host, *guns = sorted(units, key=lambda each: each.arm == "artillery")
        assert host.placement is not None
        facing, gap = self._lattice.nearest_facing(host.placement.facing), _GAP * self._lattice.grid.size
        room = sum(self._basing.stands[gun.arm].front * 1.2 + gap for gun in guns)
        yield self.placed(host, cell, facing, offset((0, 0), facing, room / 2))
        for gun in guns:
            assert gun.placement is not None
            yield self.placed(gun, cell, gun.placement.facing, offset((0, 0), facing, -(self._depth(host) + gap) / 2))

    def _outward(self, cell: Cell) -> Iterator[Cell]:
        """The cells in play, nearest first."""
        table, (x, y) = self._lattice.table, self._lattice.centre(cell)
        start = self._lattice.cell_at((min(max(x, 0), table.width), min(max(y, 0), table.depth)))
        queue, seen = [start], {start}
        for here in queue:
            if self.cells.holds(here):
                yield here
            fresh = [each for each in self.cells.neighbours(here) if each not in seen]
            seen.update(fresh)
            queue += sorted(fresh, key=lambda each: not self._lattice.share_a_side(here, each))

    def seat(self, units: Iterable[U]) -> list[U]:
        """Each in its cell. One that finds it taken by an earlier unit goes to the nearest with room."""
        held: dict[Cell, list[U]] = defaultdict(list)
        for unit in units:
            wanted = self.cell_of(unit)
            if not self.cells.holds(wanted) or not may_share(unit, held[wanted]):
                wanted = next((each for each in self._outward(wanted) if not held[each]), wanted)
            held[wanted].append(unit)
        return [each for cell, there in held.items() if there for each in self._share(cell, there)]

    def flag_place(self, at: Point, taken: Collection[Point] = ()) -> Point:
        """A corner of the cell that holds a point, clear of the counter in its middle."""
        centre = self._lattice.centre(next(self._outward(self._lattice.cell_at(at)), self._lattice.cell_at(at)))
        spots = (offset(centre, way, _FLAG_OUT * self._lattice.grid.size) for way in _FLAG_BEARINGS)
        places = [(round(x, 6), round(y, 6)) for x, y in spots]
        free = [each for each in places if each not in taken and self._lattice.table.holds(each)]
        return at if at in free else free[0] if free else centre


def may_share(unit: Unit, others: Iterable[Unit]) -> bool:
    """Whether it has a seat in a cell with these."""
    return all(each.side == unit.side and (each.arm == "artillery") != (unit.arm == "artillery") for each in others)


def seated(scenario: Scenario, declared: Declaration, last: Collection[str] = ()) -> Scenario:
    """With every counter snapped to its cell, if its game goes by cells. The units in `last` give way to the rest."""
    if not goes_by_cells(scenario, declared):
        return scenario
    seating, forces = Seating(scenario, declared), scenario.forces
    placed = sorted((unit for unit in forces.units if unit.placement), key=lambda unit: unit.id in last)
    units = {unit.id: unit for unit in seating.seat(placed)}
    flags: list[Point] = []
    commands = []
    for command in forces.commands:
        if command.commander and command.commander.at:
            flags.append(seating.flag_place(command.commander.at, flags))
        moved = command.commander and command.commander.at and command.commander.but(at=flags[-1])
        commands.append(command.but(commander=moved) if moved else command)
    changed = forces.but(units=tuple(units.get(unit.id, unit) for unit in forces.units), commands=tuple(commands))
    return scenario if changed == forces else scenario.but(forces=changed)


@lru_cache(maxsize=4096)
def cell_at(lattice: Lattice, at: Point) -> Cell:
    """Kept, since every range is measured again after every command."""
    return lattice.cell_at(at)


def cell_under(now: Situation, unit: Piece) -> Cell:
    return cell_at(now.ground.cells.lattice, now.centre(unit))


def cell_of_leader(now: Situation, leader: Leader) -> Cell | None:
    return now.ground.cells.lattice.cell_at(leader.at) if leader.at else None


def occupants(now: Situation) -> dict[Cell, list[Piece]]:
    held: dict[Cell, list[Piece]] = {}
    for unit in now.present():
        if unit.placement:
            held.setdefault(cell_under(now, unit), []).append(unit)
    return held


def put_in(now: Situation, unit: Piece, cell: Cell, facing: float) -> Piece:
    """As it would stand there. After the command it is seated beside any unit that shares the cell."""
    return Seating(now.scenario, now.declared).placed(unit, cell, facing)
