"""Where a command's units may set up."""

from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.labels import cell_named
from acw_desk.ground.shapes import to_shape
from acw_desk.ground.terrain import Ground
from acw_desk.model.forces import Command


def setup_area(ground: Ground, command: Command, own_cells: Sequence[str] = ()) -> BaseGeometry | None:
    """A unit's own cells or else its command's, and the command's zone. Nothing means anywhere."""
    lattice = ground.lattice
    cells = [cell_named(lattice, label) for label in own_cells or command.setup] if lattice else []
    areas = [lattice.outline(cell).buffer(1e-6) for cell in cells if lattice and cell]
    every = [*areas, *([to_shape(command.zone)] if command.zone else [])]
    return shapely.union_all(every).intersection(ground.bounds) if every else None
