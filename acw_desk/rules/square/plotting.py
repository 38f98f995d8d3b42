"""From a sketch on the map to a move by cells, for units and commanders alike."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plan, Sketch, shaded
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import put_in
from acw_desk.ground.grid import Cell
from acw_desk.model.forces import Placement
from acw_desk.rules.square.board import Board
from acw_desk.rules.square.going import ROAD, Route


@dataclass(frozen=True, kw_only=True)
class March(Plan):
    cells: tuple[Cell, ...]
    """From the start to the end."""
    left: float = 0
    disorders: bool = False


@dataclass(frozen=True)
class Reach:
    board: Board
    start: Cell
    routes: Mapping[Cell, Route]
    ends: Collection[Cell]
    """Those in which the move may stop."""

    def goal(self, sketch: Sketch) -> Cell:
        """Where it points; or, unless it is to go all the way, as near to that as the move allows."""
        if not sketch.via:
            return self.start
        lattice = self.board.lattice
        cell = lattice.cell_at(sketch.via[-1])
        if cell in self.routes or (sketch.beyond and self.board.cells.holds(cell)):
            return cell
        at = lattice.centre(cell)
        return min((self.start, *self.ends), key=lambda each: round(math.dist(lattice.centre(each), at), 6))

    def march(self, end: Cell, objection: str | None, unit: Piece | None = None, facing: float = 0) -> March:
        """With no unit, it is a commander's."""
        board, route = self.board, self.routes.get(end)
        cells = route.cells if route else (self.start, end)
        ghosts = (put_in(board.now, unit, end, facing),) if unit else ()
        place = ghosts[0].placement if ghosts else Placement(at=board.lattice.centre(end))
        assert place is not None
        how = "on the spot" if end == self.start else str(route) if route else "out of reach"
        return March(
            place,
            f"{board.cells.name(end)} · {how}",
            ghosts,
            (tuple(map(board.lattice.centre, cells)),) if len(cells) > 1 else (),
            objection=objection,
            cells=cells,
            left=route.left if route else 0,
        )

    def shades(self) -> list[Shade]:
        """With a line along each road that a column can take."""
        roads = [each.cells for cell, each in self.routes.items() if each.rate == ROAD and cell in self.ends]
        longest = [way for way in roads if len(way) > 1 and not any(way[-1] in other[:-1] for other in roads)]
        return [*shaded(self.board.now, self.ends, "reach"), *(Shade(self.board.line(*way), "way") for way in longest)]


def clear_commanders(play: Play) -> None:
    """One whose cell the enemy has entered escapes to the nearest unit of his side."""
    board = Board(play)
    for leader in play.state.leaders.values():
        if leader.present and leader.at and (cell := board.cell_at(leader.at)) in board.enemy_cells(leader.side):
            friends = [each for each in play.present(leader.side) if each.placement]
            if friends:
                refuge = min(friends, key=lambda each: board.lattice.distance(cell, board.cell(each)))
                play.change_leader(leader, at=board.lattice.centre(board.cell(refuge)))
                play.report("move", f"{leader.name} is overrun, and escapes to {refuge.name}.", refuge)
