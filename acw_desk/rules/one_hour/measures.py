"""Distances as a game counts them: inches at the scenario's scale, or whole cells on a grid (G6, H13)."""

import math

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_under
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import offset
from acw_desk.model.base import Point, counted
from acw_desk.model.forces import Placement

HAIR = 1e-6


def scaled(now: Situation, inches: float) -> float:
    if now.by_cells:
        return math.ceil(inches / max(now.charts["grid"].at("inches to a square").value, HAIR) - HAIR)
    return round(inches * now.scenario.basing.distance_multiplier, 6)


def distance(now: Situation, chart: str, row: str, column: str = "value") -> float:
    return scaled(now, now.charts[chart].at(row, column).value)


def measure_words(now: Situation) -> tuple[str, str]:
    """Singular and plural."""
    if not (now.by_cells and now.scenario.grid):
        return "inch", "inches"
    return ("hex", "hexes") if now.scenario.grid.kind == "hex" else ("square", "squares")


def spelt(now: Situation, length: float) -> str:
    return counted(round(length, 1), *measure_words(now))


def in_inches(now: Situation, length: float) -> float:
    return length * now.ground.cells.lattice.grid.size if now.by_cells else length


def gap_between(now: Situation, unit: Piece, other: Piece) -> float:
    """Edge to edge, or cell to cell."""
    if now.by_cells:
        return now.ground.cells.lattice.distance(cell_under(now, unit), cell_under(now, other))
    return round(float(now.outline(unit).distance(now.outline(other))), 5)


def station_of(now: Situation, unit: Piece) -> Placement:
    """Its centre, or its cell's, and its facing. Units pivot on their centres, so moves are plotted from there."""
    at = now.ground.cells.lattice.centre(cell_under(now, unit)) if now.by_cells else now.centre(unit)
    return Placement(at=at, facing=now.stands(unit)[0].facing)


def half_depth(now: Situation, unit: Piece) -> float:
    return now.stands(unit)[0].depth / 2


def centred(now: Situation, unit: Piece, at: Point, facing: float) -> Piece:
    """As it would stand with its centre at a point."""
    x, y = offset(at, facing, half_depth(now, unit))
    return unit.but(placement=Placement(at=(round(x, 6), round(y, 6)), facing=round(facing, 6) % 360))
