"""A plausible field from a seed, for a pick-up game."""

import math
from dataclasses import replace
from random import Random

import shapely
from shapely import affinity

from acw_desk.editing.countryside.cells import in_cells
from acw_desk.editing.countryside.farms import settle
from acw_desk.editing.countryside.land import grow_wild, raise_hills
from acw_desk.editing.countryside.sketch import DraftFeature, FieldSketch
from acw_desk.editing.countryside.ways import crossings, lay_roads, lay_water
from acw_desk.ground.grid import Lattice
from acw_desk.model.features import KINDS, Feature
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table

_SMALL_CELL = 4.5
"""Inches. Larger cells are terrain tiles, with the ground modelled freely on them."""
_MOST_CELLS = 8000
"""Outlines that followed more cells than this would be too fine to edit."""


def generated(scenario: Scenario, seed: int) -> Scenario:
    """The scenario with all its features replaced. The same seed, table and grid give the same field."""
    table = scenario.table
    sketch = FieldSketch(*_sketch_size(table), Random(seed))
    lay_water(sketch)
    crossroads = lay_roads(sketch)
    raise_hills(sketch)
    settle(sketch, crossroads)
    grow_wild(sketch)
    stretch = (table.width / sketch.width, table.depth / sketch.depth)
    marks = [replace(mark, shape=affinity.scale(mark.shape, *stretch, origin=(0, 0))) for mark in sketch.marks]
    if lattice := _lattice_to_follow(scenario):
        marks = in_cells(marks, lattice)
    marks += crossings(marks, sketch)
    marks.sort(key=lambda mark: (list(KINDS).index(mark.kind), mark.level or 0))
    return scenario.but(features=tuple(_feature(mark, f"f{number}") for number, mark in enumerate(marks, 1)))


def _sketch_size(table: Table) -> tuple[float, float]:
    """The size to draw at. A small table gets smaller things and a large one larger, not too few or too many."""
    across = math.sqrt(table.width * table.depth)
    scale = min(max(across, 46), 84) / across
    return min(max(table.width * scale, 30), 150), min(max(table.depth * scale, 30), 150)


def _lattice_to_follow(scenario: Scenario) -> Lattice | None:
    grid, table = scenario.grid, scenario.table
    if not grid or not (grid.governs_movement or grid.size <= _SMALL_CELL):
        return None
    fits = min(table.width, table.depth) >= 2 * grid.size and table.width * table.depth <= _MOST_CELLS * grid.cell_area
    return Lattice(grid, table) if fits else None


def _feature(mark: DraftFeature, feature_id: str) -> Feature:
    geometry = shapely.transform(mark.shape, lambda points: points.round(4)).__geo_interface__
    words = {"kind": mark.kind, "name": mark.name, "level": mark.level, "steep": mark.steep, "minor": mark.minor}
    return Feature.model_validate({"id": feature_id, **words, "geometry": geometry})
