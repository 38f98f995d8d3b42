"""Who stands where: adjacency, fronts, sight and shelter, on squares or hexes (Q6, Q7)."""

from collections.abc import Callable
from functools import cached_property, lru_cache

import shapely

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_at, may_share
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.shapes import bearing, turn_between
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Point, Side
from acw_desk.model.features import COVERS, KINDS, Cover
from acw_desk.rules.square.forces import is_gun

_BORDER = 0.03
"""The share of a cell by which a line drawn along its border may miss it."""
_OBSTACLES = ("abatis", "stream", "river")


@lru_cache(maxsize=8)
def _gaps_on(lattice: Lattice) -> Callable[[Cell, Cell], float]:
    return lru_cache(maxsize=65536)(lattice.distance)


@lru_cache(maxsize=16384)
def hidden_by(ground: Ground, start: Cell, end: Cell) -> str | None:
    """The name of what blocks sight from one cell to another."""
    blocker = look(ground, *map(ground.cells.lattice.centre, (start, end))).blocker if start != end else None
    return blocker.feature.title if blocker else None


@lru_cache(maxsize=16384)
def shelter(ground: Ground, start: Cell, target: Cell) -> Cover:
    """A cell's own cover, or that of a line which the attack crosses within the cell or on its border."""
    lattice = ground.cells.lattice
    attack = shapely.LineString([lattice.centre(start), lattice.centre(target)])
    within = attack & lattice.outline(target).buffer(_BORDER * lattice.grid.size)
    lines = [
        feature
        for feature, shape in ground.near(within)
        if KINDS[feature.kind].shape != "area" and not (shape & within).length
    ]
    return max(map(ground.cover_of, (*ground.cells.areas(target), *lines)), key=COVERS.index, default="none")


@lru_cache(maxsize=4096)
def has_abatis(ground: Ground, start: Cell, end: Cell) -> bool:
    """Whether a step ends in one, or crosses one."""
    lattice = ground.cells.lattice
    inside = ground.near(lattice.outline(end).buffer(-_BORDER * lattice.grid.size))
    return any(
        each.kind == "abatis" for each in (*(each.feature for each in inside), *ground.cells.crossed(start, end))
    )


@lru_cache(maxsize=4096)
def holds_an_obstacle(ground: Ground, start: Cell, target: Cell) -> bool:
    """An abatis, water between them, or a steep hill above the attacker."""
    below = ground.level_at(ground.cells.lattice.centre(start))
    return (
        any(each.steep and (each.level or 0) > below for each in ground.cells.areas(target))
        or any(each.kind in _OBSTACLES for each in ground.cells.crossed(start, target))
        or has_abatis(ground, start, target)
    )


class Board:
    """The counters at one moment, on the map."""

    def __init__(self, now: Situation) -> None:
        self.now, self.ground = now, now.ground
        self.cells = self.ground.cells
        self.lattice = self.cells.lattice
        self.gap = _gaps_on(self.lattice)
        self._enemy_cells: dict[Side, list[Cell]] = {}

    def cell(self, unit: Piece) -> Cell:
        """A seated counter lies wholly in its cell, so the middle of its front will do."""
        assert unit.placement is not None
        return self.cell_at(unit.placement.at)

    def cell_at(self, at: Point) -> Cell:
        return cell_at(self.lattice, at)

    @cached_property
    def held(self) -> dict[Cell, list[Piece]]:
        """In each cell the gun comes last."""
        held: dict[Cell, list[Piece]] = {}
        for unit in sorted(self.now.present(), key=is_gun):
            if unit.placement:
                held.setdefault(self.cell(unit), []).append(unit)
        return held

    def enemy_cells(self, side: Side) -> list[Cell]:
        if side not in self._enemy_cells:
            self._enemy_cells[side] = [cell for cell, there in self.held.items() if there[0].side != side]
        return self._enemy_cells[side]

    def next_to_the_enemy(self, side: Side) -> set[Cell]:
        return {near for cell in self.enemy_cells(side) for near in self.cells.neighbours(cell)}

    def adjacent(self, cell: Cell, side: Side) -> list[Piece]:
        """The enemy that takes the hits in each neighbouring cell; those across a side come first."""
        held = self.held
        near = [each for each in self.cells.neighbours(cell) if each in held and held[each][0].side != side]
        return [held[each][0] for each in sorted(near, key=lambda each: not self.lattice.share_a_side(cell, each))]

    def opponents(self, unit: Piece) -> list[Piece]:
        return self.adjacent(self.cell(unit), unit.side)

    def companions(self, unit: Piece, cell: Cell | None = None) -> list[Piece]:
        """The others in a cell, or in its own."""
        return [each for each in self.held.get(cell or self.cell(unit), ()) if each.id != unit.id]

    def has_seat(self, unit: Piece, cell: Cell) -> bool:
        return may_share(unit, self.companions(unit, cell))

    def against_picking_out(self, target: Piece) -> str | None:
        host = self.held[self.cell(target)][0]
        return None if host.id == target.id else f"{target.name} is with {host.name}, which takes the hits first."

    def distance(self, one: Piece, other: Piece) -> float:
        return self.gap(self.cell(one), self.cell(other))

    def heading(self, start: Cell, end: Cell) -> float:
        return bearing(self.lattice.centre(start), self.lattice.centre(end))

    def is_ahead(self, unit: Piece, other: Piece) -> bool:
        """Toward the cell that it faces, or either of those beside that."""
        assert unit.placement is not None
        turn = turn_between(unit.placement.facing, self.heading(self.cell(unit), self.cell(other)))
        return abs(turn) < 360 / len(self.lattice.facings) + 1

    def is_flanked(self, unit: Piece) -> bool:
        return not all(self.is_ahead(unit, enemy) for enemy in self.opponents(unit))

    def in_view(self, start: Cell, reach: float) -> list[Cell]:
        near = self.cells.ways(start, reach, self.lattice.distance)
        return [cell for cell in near if not hidden_by(self.ground, start, cell)]

    def line(self, *cells: Cell) -> shapely.LineString:
        return shapely.LineString([self.lattice.centre(cell) for cell in cells])


def board_of(now: Situation) -> Board | None:
    """Nothing at the table."""
    return Board(now) if now.on_map else None
