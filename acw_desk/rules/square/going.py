"""What the ground does to a move, and the cells that one can reach (Q3, Q4)."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import partial
from weakref import WeakKeyDictionary

from acw_desk.engine.rule_data.charts import Chart
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import to_shape
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import ARMS, Arm, Side, listed
from acw_desk.model.features import Feature
from acw_desk.rules.square.board import Board

OPEN, BAD, IMPASSABLE = GOINGS = ("open", "bad", "impassable")
ROAD = "road"
_ON_THE_WATER = 1.0
"""Inches from its river within which a bridge or ford serves."""
_SEARCHES_KEPT = 256
_LONGEST_STEP = 2.01
"""A diagonal, at its dearest. An enemy further than this beyond a move cannot affect it."""


def going_of(now: Situation, feature: Feature, arm: Arm) -> str:
    if said := now.ground.going_override(feature, arm):
        return said
    chart, row = now.charts["going"], "steep hill" if feature.kind == "contour" and feature.steep else feature.kind
    if row not in chart.rows:
        return OPEN
    figure = chart.find(row, arm)
    return IMPASSABLE if figure is None else BAD if figure.value else OPEN


def going_words(now: Situation, feature: Feature) -> str:
    if feature.kind == "road":
        return "a whole move along it has the road rate"
    if feature.kind == "abatis":
        return "disorders a unit that enters it next to an enemy"
    words = []
    for going, effect in ((BAD, "bad going"), (IMPASSABLE, IMPASSABLE)):
        if arms := [arm for arm in ARMS if going_of(now, feature, arm) == going]:
            words.append(effect if len(arms) == len(ARMS) else f"{listed(arms)}: {effect}")
    return "; ".join(words)


def going_in(now: Situation, cell: Cell, arm: Arm) -> str:
    return max((going_of(now, each, arm) for each in now.ground.cells.areas(cell)), key=GOINGS.index, default=OPEN)


def _going_over(now: Situation, line: Feature, arm: Arm, start: Cell, end: Cell) -> str:
    """The best way over a line: as it comes, or by a bridge or ford in either cell."""
    ground, goings = now.ground, [going_of(now, line, arm)]
    if goings != [OPEN] and line.kind in ("stream", "river"):
        for crossing in (*ground.cells.crossings(start), *ground.cells.crossings(end)):
            if any(each.feature is line for each in ground.near(to_shape(crossing.geometry), _ON_THE_WATER)):
                goings.append(going_of(now, crossing, arm))
        # A road over a stream implies a ford.
        goings += [BAD] if line.kind == "stream" and ground.cells.by_road(start, end) else []
    return min(goings, key=GOINGS.index)


def _allows(now: Situation, arm: Arm, rate: str, start: Cell, end: Cell) -> bool:
    cells = now.ground.cells
    if rate == ROAD and not cells.by_road(start, end):
        return False
    goings = [_going_over(now, line, arm, start, end) for line in cells.crossed(start, end)]
    goings += [] if rate == ROAD else [going_in(now, end, arm)]
    return IMPASSABLE not in goings and not (rate == OPEN and BAD in goings)


def allowances(now: Situation, arm: Arm) -> dict[str, float]:
    """The squares of a full move at each rate. No scale makes one less than a square."""
    return {rate: max(1, now.distance("movement", arm, rate).value) for rate in (OPEN, ROAD, BAD)}


@dataclass(frozen=True)
class Route:
    cells: tuple[Cell, ...]
    cost: float
    allowed: float
    rate: str

    @property
    def left(self) -> float:
        return max(0, self.allowed - self.cost)

    def __str__(self) -> str:
        where = {OPEN: "in the open", BAD: "in bad going", ROAD: "in column on the road"}[self.rate]
        return f"{self.cost:g} of {self.allowed:g} {where}"


class Ways:
    """The steps and searches made over one ground by one chart, since the same are wanted many times."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.searches: dict[Hashable, dict[Cell, Route]] = {}
        self._steps: dict[tuple[Arm, str, Cell, Cell], bool] = {}

    def allows(self, now: Situation, arm: Arm, rate: str, start: Cell, end: Cell) -> bool:
        if (known := self._steps.get(step := (arm, rate, start, end))) is None:
            known = self._steps[step] = _allows(now, *step)
        return known


_ways: WeakKeyDictionary[Ground, Ways] = WeakKeyDictionary()


def ways_over(now: Situation) -> Ways:
    chart, ways = now.charts["going"], _ways.get(now.ground)
    if ways is None or (ways.chart is not chart and ways.chart != chart):
        ways = _ways[now.ground] = Ways(chart)
    return ways


def routes(
    board: Board, start: Cell, side: Side, arm: Arm, limits: Mapping[str, float], shy: bool = False
) -> dict[Cell, Route]:
    """The best to each cell, friends' included. One that is `shy` never comes next to an enemy; others halt there."""
    reach = max(limits.values(), default=0) + _LONGEST_STEP
    enemies = frozenset(cell for cell in board.enemy_cells(side) if board.gap(start, cell) <= reach)
    searches, key = ways_over(board.now).searches, (start, arm, tuple(limits.items()), shy, enemies)
    if (found := searches.get(key)) is None:
        if len(searches) > _SEARCHES_KEPT:
            searches.clear()
        found = searches[key] = _search(board, start, enemies, arm, limits, shy)
    return dict(found)


def _search(
    board: Board, start: Cell, enemies: frozenset[Cell], arm: Arm, limits: Mapping[str, float], shy: bool
) -> dict[Cell, Route]:
    halts, ways = {near for cell in enemies for near in board.cells.neighbours(cell)}, ways_over(board.now)
    barred = {*enemies, *(halts if shy else ())}

    def step(rate: str, here: Cell, there: Cell) -> float | None:
        stopped = there in barred or (here in halts and here != start)
        return None if stopped or not ways.allows(board.now, arm, rate, here, there) else board.gap(here, there)

    found: dict[Cell, Route] = {}
    for rate, limit in limits.items():
        for cell, way in board.cells.ways(start, limit, partial(step, rate)).items():
            route = Route(way.cells, way.cost, limit, rate)
            if cell not in found or route.left > found[cell].left:
                found[cell] = route
    return found
