"""Resizing the table and changing its grid, with all that is on it staying over the same ground."""

import math
from typing import Any, TypeVar

from acw_desk.editing.regridding import with_cells_carried
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.model.base import Point, Value
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Grid, Table

V = TypeVar("V")
ANCHORS: dict[str, Point] = {
    "south-west corner": (0, 0),
    "south-east corner": (1, 0),
    "north-west corner": (0, 1),
    "north-east corner": (1, 1),
    "centre": (0.5, 0.5),
}
"""What stays put, as shares of the width and the depth."""
_PLACES = {"at", "line", "coordinates", "centre"}
"""The fields, anywhere in a scenario, that hold points of the table."""


def resized(scenario: Scenario, width: float, depth: float, anchor: Point = (0, 0)) -> Scenario:
    """The scenario on another size of table. What a smaller one leaves outside is kept, for when it grows."""
    table = scenario.table.but(width=width, depth=depth)
    by = ((width - scenario.table.width) * anchor[0], (depth - scenario.table.depth) * anchor[1])
    moved = scenario
    if any(by):
        moved = _shifted(scenario, by).but(grid=scenario.grid and _following(scenario.grid, table, by))
    return with_cells_carried(scenario, moved.but(table=table), by)


def with_grid(scenario: Scenario, grid: Grid | None) -> Scenario:
    return with_cells_carried(scenario, scenario.but(grid=grid))


def _shifted(value: V, by: Point) -> V:
    if isinstance(value, Value):
        fields = {name: getattr(value, name) for name in type(value).model_fields}
        return value.but(**{name: (_points if name in _PLACES else _shifted)(of, by) for name, of in fields.items()})
    if isinstance(value, tuple):
        return type(value)(_shifted(each, by) for each in value)
    return value


def _points(nested: Any, by: Point) -> Any:
    if not nested:
        return nested
    if isinstance(nested[0], tuple):
        return tuple(_points(each, by) for each in nested)
    return round(nested[0] + by[0], 6), round(nested[1] + by[1], 6)


def _following(grid: Grid, table: Table, by: Point) -> Grid:
    """The same cells over the same ground, counted again from the new south-west corner."""
    x, y = Lattice(grid, table).centre(Cell(0, 0))
    lattice = Lattice(grid.but(origin=(x + by[0], y + by[1])), table)
    flat = grid.kind == "hex" and grid.top == "flat"
    along, across = (1, 0) if flat else (0, 1)

    def centre(place: int, line: int) -> Point:
        return lattice.centre(Cell(line, place) if flat else Cell(place, line))

    pitch = centre(0, 1)[across] - centre(0, 0)[across]
    line = 1 - math.ceil(centre(0, 0)[across] / pitch) if by[across] else 0
    place = 1 - math.ceil(centre(0, line)[along] / grid.size) if by[along] or line % 2 else 0
    other = "odd" if grid.shifted == "even" else "even"
    return grid.but(origin=centre(place, line), shifted=other if grid.kind == "hex" and line % 2 else grid.shifted)
