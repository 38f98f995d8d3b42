"""Working out a shot on the map: range, arc, sight and cover (H5, H6, H13, S6)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.procedures.plots import shaded
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_under
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import aims, arcs, cover_against, nearest_point, passes_through
from acw_desk.ground.footprints import Stand, Stands
from acw_desk.ground.grid import Cell, Lattice
from acw_desk.ground.shapes import bearing, offset, toward, turn_between
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Point, enemy_of
from acw_desk.rules.one_hour.going import is_in_town
from acw_desk.rules.one_hour.measures import distance, gap_between, spelt, station_of
from acw_desk.rules.one_hour.throws import reach_of

_HAIR = 1e-4
_OWN_SHARE = 0.6
"""A fence shelters a cell when it lies within this share of the step out of it: inside it, or on its border."""


@dataclass(frozen=True)
class Laying:
    """A shot as the map has it."""

    range: float
    cover: bool = False
    line: tuple[Point, Point] | None = None
    objection: str | None = None


@lru_cache(maxsize=4096)
def _hidden(ground: Ground, start: Point, end: Point) -> str | None:
    """Kept, since whether anyone has a target is asked after every command."""
    blocker = look(ground, start, end).blocker
    return f"Hidden by {blocker.feature.title} (S3)." if blocker else None


_outline = lru_cache(maxsize=1024)(Lattice.outline)


def _within(arc: float, facing: float, start: Point, end: Point) -> bool:
    return abs(turn_between(facing, bearing(start, end))) <= arc + _HAIR


@lru_cache(maxsize=1024)
def _lines_between(own: Stand, other: Stand, arc: float | None) -> list[tuple[Point, Point]]:
    """With no arc, it shoots all round."""
    others = [other.centre, *(toward(corner, other.centre, 0.02) for corner in other.corners)]
    if arc is None:
        nearest = nearest_point(other.outline, nearest_point(own.outline, other.centre))
        lines = [(nearest_point(own.outline, end), end) for end in (nearest, *others)]
    else:
        ends = [*(aim.end for aim in aims(own, (other,), arc)), *others]
        lines = [(own.front, end) for end in ends if end not in others or _within(arc, own.facing, own.front, end)]
    return sorted(lines, key=lambda line: math.dist(*line))


@lru_cache(maxsize=1024)
def _is_covered(ground: Ground, start: Point, stands: Stands) -> bool:
    return cover_against(ground, [start], stands) != "none"


@lru_cache(maxsize=4096)
def _cell_is_covered(ground: Ground, start: Point, cell: Cell) -> bool:
    lattice = ground.cells.lattice
    middle = lattice.centre(cell)
    beyond = lattice.toward(cell, bearing(middle, start))
    own_part = shapely.LineString([middle, toward(middle, lattice.centre(beyond), _OWN_SHARE)])
    near = [each.feature for each in ground.near(own_part, _HAIR)]
    lines = [each for each in ground.cells.crossed(cell, beyond) if each in near]
    return any(ground.cover_of(each) != "none" for each in (*ground.cells.areas(cell), *lines))


class Gunner:
    def __init__(self, now: Situation, firer: Piece) -> None:
        self._now, self._firer, self._station = now, firer, station_of(now, firer)
        self._reach = reach_of(now, firer.arm)
        self._all_round = is_in_town(now, self._station.at)
        self._arc = 180 if self._all_round else now.charts["arc"].at("degrees either side").value

    def has_a_target(self) -> bool:
        now = self._now
        enemies = (each for each in now.present(enemy_of(self._firer.side)) if each.placement)
        return any(self.aim(each).line for each in enemies)

    def aim(self, target: Piece) -> Laying:
        """All but the cover, which is dear to work out."""
        now = self._now
        gap = gap_between(now, self._firer, target)
        if gap > self._reach:
            return Laying(gap, objection=f"Out of range, at {spelt(now, gap)} (H5).")
        reason = "Outside its field of fire (H5)."
        for place, (start, end) in enumerate(self._lines_to(target)):
            range_ = gap if now.by_cells else round(math.dist(start, end), 4)
            if range_ > self._reach:
                reason = reason if place else f"Out of range from its front, at {spelt(now, range_)} (H5)."
            elif blocked := self._blocked(start, end, target):
                reason = blocked
            else:
                return Laying(range_, line=(start, end))
        return Laying(gap, objection=reason)

    def lay(self, target: Piece) -> Laying:
        laying = self.aim(target)
        if laying.range > self._reach:
            return laying
        return replace(laying, cover=self._has_cover(laying.line[0] if laying.line else self._station.at, target))

    def _bears(self, start: Point, end: Point) -> bool:
        return _within(self._arc, self._station.facing, start, end)

    def _lines_to(self, target: Piece) -> Iterator[tuple[Point, Point]]:
        """Those in its arc, shortest first. If the nearest part of a target is hidden, another part may not be."""
        now = self._now
        if now.by_cells:
            line = self._station.at, station_of(now, target).at
            yield from [line] if self._bears(*line) else []
            return
        (own,), (other,) = now.stands(self._firer), now.stands(target)
        yield from _lines_between(own, other, None if self._all_round else self._arc)

    @cached_property
    def _masks(self) -> dict[str, BaseGeometry]:
        """The ground held by each unit that could be in the way."""
        now, firer = self._now, self._firer
        if firer.arm == "artillery" and now.ground.level_at(self._station.at):
            return {}
        if not now.by_cells:
            return {each.id: now.outline(each) for each in now.present() if each.placement and each.id != firer.id}
        own, lattice = cell_under(now, firer), now.ground.cells.lattice
        held = ((each.id, cell_under(now, each)) for each in now.present() if each.placement)
        return {key: _outline(lattice, cell) for key, cell in held if cell != own}

    def _blocked(self, start: Point, end: Point, target: Piece) -> str | None:
        if hidden := _hidden(self._now.ground, start, end):
            return hidden
        if not (masks := self._masks):
            return None
        for key in compress(masks, shapely.intersects(list(masks.values()), shapely.LineString([start, end]))):
            # The target is not in its own way, nor is a unit that shares its cell.
            if masks[key] != masks.get(target.id) and passes_through(start, end, masks[key]):
                return f"{self._now.unit(key).name} is in the way (H5)."
        return None

    def _has_cover(self, start: Point, target: Piece) -> bool:
        now = self._now
        if now.by_cells:
            return _cell_is_covered(now.ground, start, cell_under(now, target))
        return _is_covered(now.ground, start, now.stands(target))

    def shades(self) -> list[Shade]:
        """Its field of fire, in range bands."""
        now, firer = self._now, self._firer
        short = [distance(now, "distances", "long range is beyond")] if firer.arm == "artillery" else []
        reaches = [*(each for each in short if each < self._reach), self._reach]
        if now.by_cells:
            return [shade for reach in reaches for shade in shaded(now, self._cells_within(reach), "fire")]
        (own,) = stands = now.stands(firer)
        return [
            Shade(
                (own.outline.buffer(reach) if self._all_round else arcs(stands, self._arc, reach)) & now.ground.bounds,
                "fire",
                f"{reach:g}″",
                offset(own.front, own.facing + (0 if self._all_round else self._arc), reach),
            )
            for reach in reaches
        ]

    def _cells_within(self, reach: float) -> list[Cell]:
        cells, own = self._now.ground.cells, cell_under(self._now, self._firer)
        near = cells.ways(own, reach, cells.lattice.distance)
        return [cell for cell in near if cell != own and self._bears(self._station.at, cells.lattice.centre(cell))]
