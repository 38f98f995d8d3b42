"""Arrivals come on at the start of their side's move: in column along the road, or deployed along the edge."""

from collections.abc import Iterator, Sequence

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import put_in
from acw_desk.ground.grid import Cell
from acw_desk.model.schedule import Arrival
from acw_desk.rules.square.forces import moves_as
from acw_desk.rules.square.going import ROAD, allowances, going_in, going_table, routes
from acw_desk.rules.square.records import note, side_moving
from acw_desk.tactics.arrivals import arrival_of, bring_commanders, enter
from acw_desk.tactics.board import Board, clear_commanders
from acw_desk.tactics.going import IMPASSABLE
from acw_desk.tactics.units import is_artillery

_SPREAD = 4
"""The cells from its entry within which a unit looks for a proper place, before it takes any."""


def _places(board: Board, unit: Piece, arrival: Arrival, most: int) -> Iterator[tuple[Cell, float, bool]]:
    """In order of preference, each with the squares spent in getting there, and whether that is off the road."""
    now, lattice, arm = board.now, board.lattice, moves_as(unit)
    gate = board.cell_at(now.scenario.schedule.entry(arrival.entry).at)
    halts = board.next_to_the_enemy(unit.side)
    if not arrival.deployed and board.cells.holds(gate) and gate not in {*halts, *board.enemy_cells(unit.side)}:
        road = routes(board, gate, unit.side, arm, {ROAD: min(most, allowances(now, arm)[ROAD]) - 1}, shy=True)
        if any(board.cells.by_road(gate, each) for each in board.cells.neighbours(gate)):
            yield from ((cell, road[cell].cost + 1, False) for cell in sorted(road, key=lambda each: -road[each].cost))

    def is_inland(cell: Cell) -> bool:
        return len(board.cells.neighbours(cell)) == len(lattice.facings)

    near = board.cells.ways(gate, _SPREAD, lattice.distance)
    for cell in sorted(near, key=lambda each: (each in halts, is_inland(each), near[each].cost)):
        if board.cells.holds(cell) and going_in(going_table(now), now.ground, cell, arm) != IMPASSABLE:
            yield cell, 1 + is_inland(cell) * near[cell].cost, True


def _come_on(play: Play, arrival: Arrival, units: Sequence[Piece]) -> None:
    """The first leads the column, which is no longer than it need be. Guns share the squares of the rest."""
    facing = play.scenario.schedule.entry(arrival.entry).facing
    guns = sum(map(is_artillery, units))
    placed = []
    for unit in sorted(units, key=is_artillery):
        board = Board(play)
        places = _places(board, unit, arrival, max(guns, len(units) - guns))
        if found := next((each for each in places if board.has_seat(unit, each[0])), None):
            cell, spent, off_road = found
            play.change(unit, status="present", placement=put_in(play, unit, cell, facing).placement)
            placed.append(note(play, unit, spent=spent, off_road=off_road))
    if placed:
        bring_commanders(play, placed)
        play.emit(o.Entered(units=placed, entry=play.scenario.schedule.entry(arrival.entry).name))


def bring_on(play: Play) -> None:
    """Those of the side that is moving. Coming on is moving, and needs no roll."""
    due = [unit for unit in play.state.units.values() if unit.status == "due" and unit.side == side_moving(play)]
    for arrival in play.scenario.schedule.arrivals if due and play.on_map else ():
        _come_on(play, arrival, [unit for unit in due if arrival_of(play, unit.command) == arrival])
    rest = [unit for unit in due if not play.unit(unit.id).present]
    enter(play, rest)
    for unit in rest:
        own = arrival_of(play, unit.command)
        note(play, unit, spent=1, off_road=bool(own and own.deployed))
    for unit in due:
        note(play, unit, moved=True, orders="passed")
    if due and play.on_map:
        clear_commanders(play)
