"""The fire that a unit could give, and would take, at each of many places."""

from dataclasses import dataclass

import numpy as np

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.cover import REACH
from acw_desk.ground.obstacles import Flags, Floats, Indices, cross, norm
from acw_desk.ground.shapes import offset
from acw_desk.opponent.doctrines.one_hour.eye import eye_for
from acw_desk.opponent.doctrines.one_hour.figures import figures_of, worth_of_a_hit
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.going import is_in_town
from acw_desk.rules.one_hour.records import is_disordered
from acw_desk.tactics.measures import middle_of

_MARGIN = 0.15
"""Inches allowed for misjudging a range."""
_MUST_TURN = 0.25
"""The share of an enemy's fire to fear when he must first spend a turn in pivoting."""


@dataclass(frozen=True)
class Exchanges:
    """A row for each place, and a column for each enemy."""

    gaps: Floats
    """As the game counts ranges."""
    given: Floats
    """Hits, by their worth."""
    taken: Floats
    flanking: Flags
    covered: Flags


def stations(staff: Staff, units: list[Piece]) -> Floats:
    """Of each: its centre, the way that it faces as a unit vector, half its front and depth, and whether in a town."""
    now = staff.now

    def measure(unit: Piece) -> tuple[float, ...]:
        station, stand = middle_of(now, unit), now.stands(unit)[0]
        ahead = offset((0, 0), station.facing, 1)
        return *station.at, *ahead, stand.width / 2, stand.depth / 2, is_in_town(now.ground, station.at)

    rows = [staff.memo("game", ("station", each.id, each.placement), lambda: measure(each)) for each in units]  # noqa: B023
    return np.array(rows, dtype=float).reshape(-1, 7)


def _gaps(staff: Staff, spots: Floats, theirs: Floats, own_depth: float) -> tuple[Floats, Floats]:
    """The range of its shot at each enemy, and of his at it."""
    if staff.now.by_cells:
        lattice = staff.now.ground.cells.lattice
        here, there = ([lattice.cell_at((x, y)) for x, y in each[:, :2].tolist()] for each in (spots, theirs))
        gaps = np.array([[lattice.distance(one, other) for other in there] for one in here], dtype=float)
        return gaps, gaps
    ways, ahead = spots[:, None] - theirs[:, :2], theirs[:, 2:4]
    beyond = np.stack([abs(cross(ways, ahead)), abs((ways * ahead).sum(-1))], -1) - theirs[:, 4:6]
    mine = norm(np.maximum(beyond, 0)) - own_depth + _MARGIN
    return mine, norm(ways - ahead * theirs[:, 5:6]) - own_depth - _MARGIN


def _masked(starts: Floats, ends: Floats, others: Floats, radii: Floats, targets: Indices) -> Flags:
    """Whether a third unit stands in each line. The enemies come first among the others."""
    ways, offsets = (ends - starts)[:, None], others - starts[:, None]
    lengths = np.maximum(norm(ways), 1e-6)
    along = (offsets * ways).sum(-1) / lengths
    between = (along > 0) & (along < lengths - radii) & (abs(cross(offsets, ways)) < radii * lengths)
    between[np.arange(len(targets)), targets] = False
    return np.asarray(between.any(1))


def exchanges_at(staff: Staff, unit: Piece, spots: Floats) -> Exchanges:
    now, enemies, eye = staff.now, staff.enemies, eye_for(staff.now.ground)
    own, figures = figures_of(staff, unit), [figures_of(staff, each) for each in enemies]
    others = stations(staff, [*enemies, *(each for each in staff.friends if each.id != unit.id)])
    theirs, (*_, half_front, half_depth, _town) = others[: len(enemies)], stations(staff, [unit])[0]
    gaps, returns = _gaps(staff, spots, theirs, half_depth)
    reaches = np.array(
        [-1 if is_disordered(enemy) else each.reach for enemy, each in zip(enemies, figures, strict=True)]
    )
    given, taken = np.zeros(gaps.shape), np.zeros(gaps.shape)
    flanking, covered = np.zeros(gaps.shape, dtype=bool), np.zeros(gaps.shape, dtype=bool)
    pairs = rows, columns = np.nonzero((gaps <= own.reach) | (returns <= reaches))
    if not len(rows):
        return Exchanges(gaps, given, taken, flanking, covered)

    here, there = spots[rows], theirs[columns, :2]
    inset = now.ground.cells.lattice.grid.size * 0.6 if now.by_cells else half_depth
    seen, behind = eye.sees(here, there, inset, now.by_cells), inset + (0 if now.by_cells else REACH)
    radii = np.full(len(others), inset * 0.7) if now.by_cells else others[:, 4:6].mean(1)
    masked = _masked(here, there, others[:, :2], radii, columns)
    overhead = (eye.level(here) > 0) & (unit.arm == "artillery")
    hits = np.array(own.hits)[2 * (gaps[pairs] > own.short) + eye.sheltered(there, here, behind)]
    worth = np.array([worth_of_a_hit(staff, each) for each in enemies])
    given[pairs] = hits * worth[columns] * (seen & (gaps[pairs] <= own.reach) & (overhead | ~masked))

    ways = here - there - (0 if now.by_cells else theirs[columns, 2:4] * theirs[columns, 5:6])
    off_front = np.degrees(np.arctan2(abs(cross(ways, theirs[columns, 2:4])), (ways * theirs[columns, 2:4]).sum(-1)))
    spread = 0.01 if now.by_cells else np.degrees(np.arctan2(half_front, norm(ways)))
    flanking[pairs] = (off_front > now.charts["arc"].at("degrees either side").value + spread) & (
        theirs[columns, 6] == 0
    )
    covered[pairs] = eye.sheltered(here, there, behind)
    overhead = (eye.level(there) > 0) & np.array([each.arm == "artillery" for each in enemies])[columns]
    far = returns[pairs] > np.array([each.short for each in figures])[columns]
    hits = np.array([each.hits for each in figures])[columns, 2 * far + covered[pairs]]
    exposed = seen & (returns[pairs] <= reaches[columns]) & (overhead | ~masked)
    taken[pairs] = hits * exposed * np.where(flanking[pairs], _MUST_TURN, 1)
    return Exchanges(gaps, given, taken, flanking, covered)
