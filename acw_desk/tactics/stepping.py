"""From a sketch on the map to a move by cells, for units, groups and commanders alike."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch, shaded
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.seating import put_in
from acw_desk.ground.cells import Cells
from acw_desk.ground.grid import Cell
from acw_desk.model.forces import Placement
from acw_desk.tactics.board import Board
from acw_desk.tactics.measures import distance_of
from acw_desk.tactics.plotting import SLACK, tell_of_move


@dataclass(frozen=True)
class CellRoute:
    cells: tuple[Cell, ...]
    """From the start to the end."""
    cost: float
    allowed: float
    rate: str = ""
    """The rule set's name for the allowance that it uses."""

    @property
    def left(self) -> float:
        return max(0, self.allowed - self.cost)


def best_routes(
    cells: Cells, start: Cell, limits: Mapping[str, float], may_step: Callable[[str, Cell, Cell], bool]
) -> dict[Cell, CellRoute]:
    """To each cell, the route that leaves most of its allowance, of those at each rate."""

    def step(rate: str, here: Cell, there: Cell) -> float | None:
        return cells.lattice.distance(here, there) if may_step(rate, here, there) else None

    found: dict[Cell, CellRoute] = {}
    for rate, limit in limits.items():
        for cell, way in cells.ways(start, limit, partial(step, rate)).items():
            route = CellRoute(way.cells, way.cost, limit, rate)
            if cell not in found or route.left > found[cell].left:
                found[cell] = route
    return found


@dataclass(frozen=True, kw_only=True)
class CellPlan(Plan):
    route: CellRoute
    disorders: bool = False
    members: tuple["CellPlan", ...] = ()
    """Each unit's own plan, when a group moves together."""


@dataclass(frozen=True)
class CellReach:
    """The cells that a unit or a commander can get to."""

    board: Board
    start: Cell
    routes: Mapping[Cell, CellRoute]
    ends: Collection[Cell]
    """Those in which the move may stop."""
    rate_words: ClassVar[Mapping[str, str]] = {"open": " in the open", "bad": " in bad going", "road": " by road"}

    def goal(self, sketch: Sketch) -> Cell:
        """Where a sketch points; or, unless it is to go all the way, as near to that as the move allows."""
        if not sketch.via:
            return self.start
        lattice = self.board.lattice
        cell = lattice.cell_at(sketch.via[-1])
        if cell in self.routes or (sketch.beyond and self.board.cells.holds(cell)):
            return cell
        at = lattice.centre(cell)
        return min((self.start, *self.ends), key=lambda each: round(math.dist(lattice.centre(each), at), 6))

    def plan(self, end: Cell, objection: str | None, unit: Piece | None = None, facing: float = 0) -> CellPlan:
        """The move to a cell, by its route or else directly. With no unit, it is a commander's."""
        board, known = self.board, self.routes.get(end)
        route = known or CellRoute((self.start, end), board.gap(self.start, end), 0)
        ghosts = (put_in(board.now, unit, end, facing),) if unit else ()
        how = f"{route.cost:g} of {distance_of(board.now, route.allowed)}{self.rate_words.get(route.rate, '')}"
        return CellPlan(
            ghosts[0].place if ghosts else Placement(at=board.lattice.centre(end)),
            f"{board.cells.name(end)} · {'on the spot' if end == self.start else how if known else 'out of reach'}",
            ghosts,
            (tuple(map(board.lattice.centre, route.cells)),) if end != self.start else (),
            objection=objection,
            route=route,
        )

    def question(
        self, key: str, prompt: str, by: Piece | Leader, judge: Callable[[Sketch], CellPlan], cells: float
    ) -> Plot[CellPlan]:
        """`cells` is a full move."""
        lattice, unit = self.board.lattice, by if isinstance(by, Piece) else None
        start = unit.place if unit else Placement(at=lattice.centre(self.start))
        reach, overlay = cells * lattice.grid.size, self.shades if cells else None
        return Plot(key, prompt, start, judge, unit.id if unit else None, reach=reach, by=by, overlay=overlay)

    def shades(self) -> list[Shade]:
        """The cells, with a line along each road that a column can take."""
        roads = [each.cells for cell, each in self.routes.items() if each.rate == "road" and cell in self.ends]
        longest = [way for way in roads if len(way) > 1 and not any(way[-1] in other[:-1] for other in roads)]
        return [*shaded(self.board.now, self.ends, "reach"), *(Shade(self.board.line(*way), "way") for way in longest)]


def in_station(reaches: Sequence[CellReach], sketch: Sketch) -> list[Cell]:
    """Where each of a group ends, the first being its leader. It keeps its shape, and goes only where all can."""
    lead = reaches[0]
    lattice, (start_x, start_y) = lead.board.lattice, lead.board.lattice.centre(lead.start)

    def ends(goal: Cell) -> list[Cell]:
        """Each one's cell; none at all, if any would be off the table."""
        (goal_x, goal_y), starts = lattice.centre(goal), (lattice.centre(each.start) for each in reaches)
        places = [(x + goal_x - start_x, y + goal_y - start_y) for x, y in starts]
        cells = [lattice.cell_at(at) for at in places]
        on_table = (
            lead.board.cells.holds(cell) and math.dist(lattice.centre(cell), at) < SLACK
            for cell, at in zip(cells, places, strict=True)
        )
        return cells if all(on_table) else []

    for_all = {
        cell: lead.routes[cell]
        for cell in lead.ends
        if (cells := ends(cell)) and all(end in each.ends for each, end in zip(reaches, cells, strict=True))
    }
    goal = replace(lead, routes=for_all, ends=for_all).goal
    return ends(goal(sketch)) or ends(goal(sketch.but(beyond=False))) or [each.start for each in reaches]


def together(plans: Sequence[CellPlan]) -> CellPlan:
    """The plans of a group as one, which its leader's heads."""
    return replace(
        plans[0],
        ghosts=tuple(ghost for each in plans for ghost in each.ghosts),
        tracks=tuple(track for each in plans for track in each.tracks),
        stops=tuple((at, f"{each.ghosts[0].name}: {words}") for each in plans for at, words in each.stops),
        objection=next((each.objection for each in plans if each.objection), None),
        members=tuple(plans),
    )


def make_cell_move(play: Play, unit: Piece, plan: CellPlan) -> None:
    """Put a unit where a plan ends, and say so."""
    route = plan.route
    if route.cost or plan.end.facing != unit.place.facing:
        play.change(unit, placement=plan.end)
    tell_of_move(play, unit, route.cost, plan.end, play.ground.cells.name(route.cells[-1]))
