"""The ways open to one arm, as a net of places, and how far each place is from a goal."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.obstacles import Flags, Floats, Indices, norm
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Arm, Point
from acw_desk.rules.one_hour.declaration import CROSSINGS_ONLY, NO_STOPPING, ROADS_ONLY, WHOLE_MOVE
from acw_desk.rules.one_hour.going import LANE, against_cell, hindrances, met_on_step
from acw_desk.rules.one_hour.throws import move_chance, move_length
from acw_desk.tactics.going import gates_over, roadway
from acw_desk.tactics.marches import Gradient, MarchNet
from acw_desk.tactics.measures import half_depth, in_inches

_PLACES = 1536
"""On a free-form table of any size."""
_LINK = 2.3
"""In spacings. It takes in the knight's move, so that ways run nearly straight."""
_WIDEST_GATE = 4
_NO_WAY = 4
"""Where there is no way, the crow's flight counts so many times over."""
_GOALS_KEPT = 64


@dataclass
class Paths(MarchNet):
    places: Floats
    wet: Flags
    """The links that cross water, and take a whole move."""
    barred: BaseGeometry
    """Where a unit's centre cannot pass, on a free-form table."""
    halts: Flags
    """The places where it may stop."""
    _gradients: dict[BaseGeometry, Gradient] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._tree = shapely.STRtree(np.asarray(shapely.points(self.places)))

    def nearest(self, spots: Floats) -> Indices:
        return np.asarray(self._tree.nearest(shapely.points(spots)))

    def toward(self, goal: BaseGeometry) -> Gradient:
        if goal not in self._gradients:
            if len(self._gradients) == _GOALS_KEPT:
                self._gradients.clear()
            self._gradients[goal] = self._spread(goal)
        return self._gradients[goal]

    def _spread(self, goal: BaseGeometry) -> Gradient:
        to_go = _NO_WAY * np.where(self.halts, shapely.distance(self._tree.geometries, goal), math.inf)
        found = self.spread(to_go)
        return Gradient(np.minimum(found.to_go, _NO_WAY * np.ptp(self.places, axis=0).sum()), found.onward)

    def route(self, gradient: Gradient, place: int) -> Iterator[tuple[Point, bool]]:
        """The places after this one, each with whether water lies before it."""
        for following in gradient.way_from(place):
            x, y = self.places[following].tolist()
            yield (x, y), bool(((self.starts[self.wet] == place) & (self.ends[self.wet] == following)).any())
            place = following


_known: WeakKeyDictionary[Ground, dict[tuple[str, float], Paths]] = WeakKeyDictionary()


def pace_of(now: Situation, arm: Arm, led: bool = False) -> float:
    """The inches of an average move."""
    scores = move_chance(now, arm, led).scores
    return max(1.0, sum(in_inches(now, move_length(now, arm, each)) for each in scores) / len(scores))


def paths_for(now: Situation, unit: Piece) -> Paths:
    """They follow from the ground alone, so every game on it shares them."""
    known, pace = _known.setdefault(now.ground, {}), pace_of(now, unit.arm)
    if (unit.arm, pace) not in known:
        known[unit.arm, pace] = (_by_cells if now.by_cells else _free_form)(now, unit, pace)
    return known[unit.arm, pace]


def _by_cells(now: Situation, unit: Piece, pace: float) -> Paths:
    cells, lattice = now.ground.cells, now.ground.cells.lattice
    numbers = {cell: number for number, cell in enumerate(filter(cells.holds, lattice.cells()))}
    links = []
    for here in numbers:
        for there in cells.neighbours(here):
            met = [going for _, going in met_on_step(now.ground, unit.arm, here, there)]
            if there in numbers and all(going == WHOLE_MOVE for going in met):
                links.append((numbers[here], numbers[there], bool(met)))
    starts, ends, wet = np.array(links, dtype=np.intp).reshape(-1, 3).T
    places = np.array([lattice.centre(cell) for cell in numbers])
    # A diagonal counts the same as a side, but the straighter way looks better.
    costs = 0.9 * lattice.grid.size + 0.1 * norm(places[starts] - places[ends]) + wet * pace / 2
    halts = np.array([not against_cell(now, unit, cell, {}) for cell in numbers])
    return Paths(starts, ends, costs, places, wet.astype(bool), shapely.Polygon(), halts)


def _ground_with(now: Situation, unit: Piece, wanted: bool, going: str) -> BaseGeometry:
    """What hinders a unit's centre: either all of this going, or all of the others that bar it."""
    found = []
    for each in hindrances(now.ground, unit.arm):
        if (each.going == going) == wanted and each.going != NO_STOPPING:
            wide = each.shape.buffer(half_depth(now, unit), quad_segs=2)
            found.append(wide - roadway(now.ground, LANE, 0.1) if each.going == ROADS_ONLY else wide)
    shape = shapely.union_all(found)
    shapely.prepare(shape)
    return shape


def _free_form(now: Situation, unit: Piece, pace: float) -> Paths:
    ground, table, met = now.ground, now.scenario.table, hindrances(now.ground, unit.arm)
    spacing = math.sqrt(ground.bounds.area / _PLACES)
    across, up = (np.arange(spacing, side - spacing / 2, spacing) for side in (table.width, table.depth))
    roads = [shape.simplify(0.1).segmentize(spacing) for feature, shape in ground.placed if feature.kind == "road"]
    every = np.concatenate([np.stack(np.meshgrid(across, up), -1).reshape(-1, 2), shapely.get_coordinates(roads)])
    streams, solid = (_ground_with(now, unit, wanted, WHOLE_MOVE) for wanted in (True, False))
    barred = streams | solid
    shapely.prepare(barred)
    free = every[~shapely.intersects_xy(barred, every)]
    dry = np.unique(free if len(free) else every, axis=0)
    tree = shapely.STRtree(np.asarray(shapely.points(dry)))
    pairs = tree.query(tree.geometries, "dwithin", _LINK * spacing)
    pairs = pairs[:, pairs[0] < pairs[1]]
    lines = np.asarray(shapely.linestrings(dry[pairs.T]))
    clear = ~shapely.intersects(solid, lines)
    links, wet = [pairs[:, clear]], [shapely.intersects(streams, lines[clear])]
    gates = [at for each in met if each.going == CROSSINGS_ONLY for at, _ in gates_over(ground, each)]
    for number, gate in enumerate(gates, len(dry)):
        banks = tree.query(shapely.Point(gate), "dwithin", max(_WIDEST_GATE, _LINK * spacing))
        links.append(np.stack([banks, np.full(len(banks), number)]))
        wet.append(np.ones(len(banks), dtype=bool))
    places = np.concatenate([dry, np.array(gates).reshape(-1, 2)])
    (one, other), crosses = np.concatenate(links, axis=1), np.tile(np.concatenate(wet), 2)
    starts, ends = np.concatenate([one, other]), np.concatenate([other, one])
    towns = shapely.union_all([each.shape for each in met if each.going == NO_STOPPING])
    halts = ~shapely.intersects_xy(towns, places) & (np.arange(len(places)) < len(dry))
    return Paths(starts, ends, norm(places[starts] - places[ends]) + crosses * pace / 2, places, crosses, barred, halts)
