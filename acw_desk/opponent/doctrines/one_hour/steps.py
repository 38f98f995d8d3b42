"""The places that a unit could move to this turn."""

import math
from dataclasses import dataclass, field

import numpy as np
import shapely

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.obstacles import Floats, norm
from acw_desk.ground.tracks import Track, length_of, point_along
from acw_desk.model.base import Point
from acw_desk.opponent.doctrines.one_hour.exchanges import stations
from acw_desk.opponent.doctrines.one_hour.figures import figures_of
from acw_desk.opponent.doctrines.one_hour.paths import Paths
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.crossings import crossings_for
from acw_desk.rules.one_hour.declaration import NO_STOPPING
from acw_desk.rules.one_hour.going import hindrances
from acw_desk.tactics.marches import Gradient
from acw_desk.tactics.measures import half_depth

_ANGLES = np.radians(np.arange(0, 360, 22.5))
_COMPASS = np.stack([np.sin(_ANGLES), np.cos(_ANGLES)], -1)
_HAIR = 0.02


@dataclass
class Steps:
    """The first is to stay where it is."""

    spots: Floats
    lengths: Floats
    """As the game counts moves."""
    to_go: Floats
    """Inches still to march from there."""
    via: dict[int, Track] = field(default_factory=dict)
    """The waypoints of those that do not go straight."""
    banks: list[int] = field(default_factory=list)
    """Those that go on until water stops them."""
    crossings: dict[int, tuple[int, str]] = field(default_factory=dict)
    """Those over water, each with its place among the unit's crossings, and its words."""

    def add(self, spot: Point, length: float, to_go: float) -> int:
        self.spots = np.concatenate([self.spots, [spot]])
        self.lengths, self.to_go = np.append(self.lengths, length), np.append(self.to_go, to_go)
        return len(self.spots) - 1


def _to_go(paths: Paths, gradient: Gradient, spots: Floats) -> Floats:
    """By way of the place after the nearest, so that every inch gained counts."""
    near = paths.nearest(spots)
    onward = paths.places[gradient.onward[near]]
    return np.maximum(0, gradient.to_go[near] + norm(onward - spots) - norm(onward - paths.places[near]))


def steps_for(staff: Staff, unit: Piece, paths: Paths, gradient: Gradient) -> Steps:
    here, moves = stations(staff, [unit])[:, :2], figures_of(staff, unit).moves
    others = [each for each in (*staff.friends, *staff.enemies) if each.id != unit.id]
    place = int(paths.nearest(here)[0])
    if staff.now.by_cells:
        steps = _by_cells(paths, gradient, place, paths.nearest(stations(staff, others)[:, :2]).tolist(), max(moves))
    else:
        steps = _free_form(staff, unit, others, paths, gradient)
        _follow_the_route(steps, paths, gradient, place, [each for each in moves if each])
    at_water = (
        paths.wet.any() and norm(paths.places[paths.starts[paths.wet]] - here).min() <= half_depth(staff.now, unit) + 1
    )
    for number, crossing in enumerate(crossings_for(staff.now, unit) if at_water else ()):
        if not crossing.objection:
            to_go = _to_go(paths, gradient, np.array([crossing.landing.at]))[0]
            steps.crossings[steps.add(crossing.landing.at, math.inf, to_go)] = number, crossing.words
    return steps


def _by_cells(paths: Paths, gradient: Gradient, start: int, held: list[int], limit: float) -> Steps:
    lengths = np.full(len(paths.places), math.inf)
    lengths[held], lengths[start] = -1, 0
    for length in range(int(limit)):
        reached = paths.ends[(lengths[paths.starts] == length) & ~paths.wet]
        lengths[reached] = np.minimum(lengths[reached], length + 1)
    places = np.concatenate([[start], np.flatnonzero((lengths > 0) & (lengths <= limit) & paths.halts)])
    return Steps(paths.places[places], lengths[places], gradient.to_go[places])


def _free_form(staff: Staff, unit: Piece, others: list[Piece], paths: Paths, gradient: Gradient) -> Steps:
    now, here, depth = staff.now, stations(staff, [unit])[:, :2], half_depth(staff.now, unit)
    moves = sorted({0, *figures_of(staff, unit).moves})
    rings = np.array([*moves[1:], *np.convolve(moves, [0.5, 0.5])[1:-1]])
    spots, lengths = (here + rings[:, None, None] * _COMPASS).reshape(-1, 2), np.repeat(rings, len(_COMPASS))
    # A unit that stands hard against something may still move away from it.
    starts = here + (spots - here) * np.minimum(1, depth / 2 / lengths)[:, None]
    lines = shapely.linestrings(np.stack([starts, spots], axis=1))
    table = now.scenario.table
    legal = ((spots >= depth) & (spots <= np.array([table.width, table.depth]) - depth)).all(1)
    legal &= ~shapely.intersects(paths.barred, lines)
    for other in others:
        if (gap := now.outline(other).distance(shapely.Point(here[0]))) <= moves[-1] + depth:
            legal &= ~shapely.dwithin(now.outline(other), lines, min(depth, gap) - _HAIR)
    for each in hindrances(now.ground, unit.arm):
        if each.going == NO_STOPPING:
            legal &= ~shapely.intersects_xy(each.shape, spots)
    spots = np.concatenate([here, spots[legal]])
    return Steps(spots, np.concatenate([[0], lengths[legal]]), _to_go(paths, gradient, spots))


def _follow_the_route(steps: Steps, paths: Paths, gradient: Gradient, place: int, moves: list[float]) -> None:
    """No straight move finds a gate, a road through woods, or the very end of a bridge."""
    x, y = steps.spots[0].tolist()
    track: Track = ((x, y),)
    wet = False
    for point, wet in paths.route(gradient, place):
        track = (*track, point)
        if wet or length_of(track) >= max(moves, default=0):
            break
    if len(track) < 2:
        return
    dry = max(length_of(track[:-1]), math.dist(*track[:2]) / 2) if wet else length_of(track)
    for move in moves:
        length = min(move, dry)
        number = steps.add(point_along(track, length), move, max(0, steps.to_go[0] - length))
        steps.via[number] = track[1:]
        if wet and move >= dry:
            steps.banks.append(number)
