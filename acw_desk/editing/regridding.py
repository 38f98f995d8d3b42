"""Set-up cells are kept by name, so they must follow their ground when the cells or their names change."""

from collections.abc import Iterable
from functools import cached_property

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from acw_desk.editing.victory import zone_of
from acw_desk.engine.state.counters import deployment
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.labels import cell_named, label_of
from acw_desk.ground.shapes import to_shape
from acw_desk.model.base import BadInput, Point
from acw_desk.model.forces import Command, Forces, Unit
from acw_desk.model.scenario import MAX_CELLS, Scenario, too_many
from acw_desk.rules import declaration_of


def with_cells_carried(before: Scenario, after: Scenario, by: Point = (0, 0)) -> Scenario:
    """`after`, with set-up cells following their ground, which has moved `by`. With no grid they become zones."""
    forces = after.forces
    if not before.grid or not any(each.setup for each in forces.commands + forces.units):
        return after
    old = Lattice(before.grid, before.table)
    if not after.grid:
        commands = tuple(_zoned(command, forces, old) for command in forces.commands)
        return after.but(forces=forces.but(commands=commands, units=tuple(each.but(setup=()) for each in forces.units)))
    if (cells := after.table.width * after.table.depth / after.grid.cell_area) > MAX_CELLS:
        raise BadInput(f"That grid is too fine: {too_many(cells, MAX_CELLS, 'cells')}.")
    carrier = _Carrier(before, old, Lattice(after.grid, after.table), by)
    commands = tuple(
        each.but(setup=carrier.carried(each.setup, (u for u in forces.units if u.command == each.id and not u.setup)))
        for each in forces.commands
    )
    units = tuple(each.but(setup=carrier.carried(each.setup, [each])) for each in forces.units)
    return after.but(forces=forces.but(commands=commands, units=units))


def _outlines(lattice: Lattice, labels: Iterable[str]) -> list[BaseGeometry]:
    return [lattice.outline(cell) for label in labels if (cell := cell_named(lattice, label))]


def _zoned(command: Command, forces: Forces, lattice: Lattice) -> Command:
    """A command whose cells are a zone. Its units' cells join it, unless that would bind a unit that is free."""
    own = [forces.setup_cells(unit) for unit in forces.units if unit.command == command.id]
    shapes = _outlines(lattice, sorted({*command.setup, *(label for labels in own if all(own) for label in labels)}))
    if not shapes:
        return command.but(setup=())
    return command.but(setup=(), zone=zone_of([*shapes, *([to_shape(command.zone)] if command.zone else [])]))


class _Carrier:
    """Finds the cells of a new grid that lie where those of an old one did."""

    def __init__(self, before: Scenario, old: Lattice, new: Lattice, by: Point) -> None:
        self._old, self._new, self._by = old, new, by
        self._table = shapely.box(0, 0, new.table.width, new.table.depth)
        counters, _ = deployment(before, declaration_of(before.rules))
        self._standing = {each.id: translate(shapely.Point(each.centre), *by) for each in counters}

    @cached_property
    def _cells(self) -> tuple[list[Cell], shapely.STRtree]:
        cells = list(self._new.cells())
        return cells, shapely.STRtree(shapely.points([self._new.centre(cell) for cell in cells]))

    def carried(self, labels: tuple[str, ...], units: Iterable[Unit]) -> tuple[str, ...]:
        """The cells centred on the old ones' ground, and any more that their middles or their units now lie in."""
        outlines = [translate(each, *self._by) for each in _outlines(self._old, labels)]
        if not outlines:
            return labels
        ground = shapely.union_all(outlines, grid_size=1e-4)
        cells, centres = self._cells
        found = {cells[index] for index in centres.query(ground, predicate="contains")}
        points = [part.centroid for each in outlines if (part := each & self._table).area > 1e-6]
        points += [at for unit in units if (at := self._standing.get(unit.id)) and (ground & self._table).contains(at)]
        found.update(self._new.cell_at((point.x, point.y)) for point in points)
        # No cells at all would mean anywhere, so ground that has left the table gives way to the nearest cell.
        names = self._names(found) or self._names([self._nearest(ground)])
        return labels if set(names) == set(labels) else names

    def _names(self, cells: Iterable[Cell]) -> tuple[str, ...]:
        ordered = sorted(cells, key=lambda cell: (cell.row, cell.column))
        return tuple(name for cell in ordered if self._new.on_table(cell) and (name := label_of(self._new, cell)))

    def _nearest(self, ground: BaseGeometry) -> Cell:
        cells, centres = self._cells
        gaps = shapely.distance(centres.geometries, ground.centroid)
        return next((cells[index] for index in gaps.argsort() if self._names([cells[index]])), cells[0])
