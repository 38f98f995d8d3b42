"""What the charts come to on average, so that house rules change how the computer plays."""

import math
from statistics import fmean
from typing import NamedTuple

from acw_desk.engine.state.game_state import Piece
from acw_desk.opponent.doctrines.one_hour.paths import pace_of
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.movement import possible_moves
from acw_desk.rules.one_hour.records import hits_on, is_disordered
from acw_desk.rules.one_hour.throws import distance, fire_chance, reach_of

_BEATEN = 0.35
"""What a hit on a disordered unit is worth. It puts off the rally, but silences nothing."""


class Figures(NamedTuple):
    """Ranges and moves are as the game counts them, in inches or in cells."""

    reach: float
    short: float
    hits: tuple[float, ...]
    """At short range in the open and in cover, then the same at long range."""
    moves: list[float]
    pace: float
    """In inches."""


def figures_of(staff: Staff, unit: Piece) -> Figures:
    now, led = staff.now, bool(staff.now.attached_to(unit))

    def work_out() -> Figures:
        reach = reach_of(now, unit.arm)
        short = min(reach, distance(now, "distances", "long range is beyond"))
        shots = (fire_chance(now, unit.arm, range_, cover, led) for range_ in (short, reach) for cover in (False, True))
        hits = tuple(fmean(each.scores) for each in shots)
        return Figures(reach, short, hits, possible_moves(now, unit), pace_of(now, unit.arm, led))

    return staff.memo("game", ("figures", unit.arm, led), work_out)


def hits_left(unit: Piece) -> int:
    return max(0, unit.strength - hits_on(unit))


def fighting_power(staff: Staff, unit: Piece) -> float:
    """Fresh infantry with no commander has about 1."""
    return math.sqrt(figures_of(staff, unit).hits[0] / 2 * hits_left(unit) / max(1, unit.strength))


def worth_of_a_hit(staff: Staff, target: Piece) -> float:
    """More on a unit that shoots hard, and on one that is near breaking."""
    if is_disordered(target):
        return _BEATEN / 2 if target.arm == "artillery" else _BEATEN
    return (0.7 + 0.15 * figures_of(staff, target).hits[0]) * (1 + 0.6 * hits_on(target) / max(1, target.strength))
