"""Moving from cell to cell (H4, H13)."""

import math
from functools import cached_property, lru_cache
from itertools import pairwise

import shapely

from acw_desk.engine.procedures.plots import Plan, Sketch, shaded
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_under, occupants, put_in
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.cells import CellPath
from acw_desk.ground.grid import Cell
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Arm
from acw_desk.model.features import Feature
from acw_desk.model.forces import Placement
from acw_desk.rules.one_hour.declaration import CLEAR, NO_STOPPING, ROADS_ONLY, WHOLE_MOVE
from acw_desk.rules.one_hour.going import WATER, against_cell, gates_over, going_of, hindrances, why_barred
from acw_desk.rules.one_hour.measures import spelt, station_of

_BORDER = 0.05
"""The share of a cell, all round, that belongs as much to its neighbours."""


def met_on_step(now: Situation, unit: Piece, here: Cell, there: Cell) -> tuple[tuple[Feature, str], ...]:
    """What bars a step, with its going. Water that it can cross there has the going of a whole move."""
    return _met(now.ground, unit.arm, here, there)


@lru_cache(maxsize=8192)
def _met(ground: Ground, arm: Arm, here: Cell, there: Cell) -> tuple[tuple[Feature, str], ...]:
    cells, met = ground.cells, []
    for feature in (*cells.crossed(here, there), *cells.areas(there)):
        going = going_of(ground, feature, arm)
        if going in WATER and _has_gate(ground, arm, feature, here, there):
            met.append((feature, WHOLE_MOVE))
        elif going not in (CLEAR, NO_STOPPING) and not (going == ROADS_ONLY and cells.by_road(here, there)):
            met.append((feature, going))
    return tuple(met)


def _has_gate(ground: Ground, arm: Arm, feature: Feature, here: Cell, there: Cell) -> bool:
    """A bridge on a border joins only the two cells that share it."""
    lattice, margin = ground.cells.lattice, _BORDER * ground.cells.lattice.grid.size
    both = shapely.union_all([lattice.outline(here), lattice.outline(there)], grid_size=1e-6).buffer(-margin)
    step = shapely.LineString([lattice.centre(here), lattice.centre(there)])
    waters = (each for each in hindrances(ground, arm) if each.feature.id == feature.id)
    gates = (shapely.Point(at) for water in waters for at, _ in gates_over(ground, water))
    return any(both.contains(gate) or step.dwithin(gate, margin) for gate in gates)


class Stepper:
    def __init__(self, now: Situation, unit: Piece, limit: float) -> None:
        self._now, self._unit, self._limit = now, unit, limit
        self._cells, self._held, self._start = now.ground.cells, occupants(now), cell_under(now, unit)

    def _against_step(self, here: Cell, there: Cell) -> str | None:
        if here != self._start and here in self._held:
            return f"{self._held[here][0].name} is in the way (H4)."
        met = met_on_step(self._now, self._unit, here, there)
        return next((why_barred(self._unit, feature, going) for feature, going in met), None)

    def _against_stopping(self, cell: Cell) -> str | None:
        return None if cell == self._start else against_cell(self._now, self._unit, cell, self._held)

    @cached_property
    def ways(self) -> dict[Cell, CellPath]:
        """To every cell where it may end its move."""

        def step(here: Cell, there: Cell) -> float | None:
            return None if self._against_step(here, there) else self._cells.lattice.distance(here, there)

        found = self._cells.ways(self._start, self._limit, step)
        return {cell: way for cell, way in found.items() if not self._against_stopping(cell)}

    def shades(self) -> list[Shade]:
        return shaded(self._now, self.ways, "reach") if self._limit else []

    def _direct(self, goal: Cell) -> CellPath:
        """Whatever lies between."""
        lattice, cells = self._cells.lattice, [self._start]
        end = lattice.centre(goal)
        while cells[-1] != goal:
            cells.append(min(lattice.around(cells[-1]), key=lambda each: math.dist(lattice.centre(each), end)))
        return CellPath(lattice.distance(self._start, goal), tuple(cells))

    def _against(self, way: CellPath) -> str | None:
        if way.cost > self._limit:
            return f"{self._unit.name} may move {spelt(self._now, self._limit)}, and this is {way.cost:g} (H13)."
        if not self._cells.holds(way.cells[-1]):
            return f"{self._unit.name} would stand off the table."
        barred = next(filter(None, (self._against_step(*step) for step in pairwise(way.cells))), None)
        return barred or self._against_stopping(way.cells[-1])

    def judge(self, sketch: Sketch) -> Plan:
        """Only the end of a sketch matters. A cell out of reach gives the nearest to it that is not."""
        now, lattice, table = self._now, self._cells.lattice, self._now.scenario.table
        x, y = sketch.via[-1] if sketch.via else lattice.centre(self._start)
        goal = lattice.cell_at((min(max(x, 0), table.width), min(max(y, 0), table.depth)))
        aim = lattice.centre(goal)
        way = self.ways.get(goal) or self._direct(goal)
        reason = None if goal in self.ways else self._against(way)
        if reason and not sketch.beyond:
            way = min(self.ways.values(), key=lambda each: (math.dist(lattice.centre(each.cells[-1]), aim), each.cost))
        facing = lattice.nearest_facing(station_of(now, self._unit).facing if sketch.facing is None else sketch.facing)
        end = way.cells[-1]
        went = f"{way.cost:g} of {spelt(now, self._limit)}, to {self._cells.name(end)}"
        return Plan(
            Placement(at=lattice.centre(end), facing=facing),
            went if self._limit or way.cost else f"Facing {facing:.0f}°",
            (put_in(now, self._unit, end, facing),),
            (tuple(map(lattice.centre, way.cells)),),
            stops=((aim, reason),) if reason and not sketch.beyond else (),
            objection=reason if sketch.beyond else None,
        )
