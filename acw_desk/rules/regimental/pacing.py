"""How far a unit gets along a course, at the rate of each stretch of it (N4, N5)."""

import math
from dataclasses import dataclass

from acw_desk.engine.rule_data.charts import Figure
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.forces import Placement
from acw_desk.rules.regimental.courses import Course
from acw_desk.rules.regimental.forces import in_column, is_battery
from acw_desk.rules.regimental.going import BARS, country_of

_STEP = 0.5
_FINE = 2e-3
_HAIR = 1e-6
_LONGEST = 400
"""Steps. A move that is forced across the table is sampled more coarsely."""


def move_of(now: Situation, unit: Piece, column: bool | None = None) -> Figure:
    row = "artillery" if is_battery(unit) else "mounted" if unit.mounted else "foot"
    return now.distance("movement", row, "column" if (in_column(unit) if column is None else column) else "line")


def charge_move(now: Situation, unit: Piece) -> float:
    return move_of(now, unit).value * now.charts["rates"].at("charge").value


def rout_move(now: Situation, unit: Piece) -> float:
    return move_of(now, unit, column=is_battery(unit)).value * now.charts["rates"].at("rout").value


@dataclass(frozen=True)
class Paced:
    course: Course
    """As far as it gets."""
    cost: float
    rates: tuple[str, ...] = ()
    """The rows of the chart of rates that applied anywhere."""
    bar: str | None = None
    """What stopped it, or what it was forced through."""


def footing_at(course: Course, place: Placement) -> tuple[str, ...]:
    spine = list(course.spine(place)) if course.column else []
    return country_of(course.now.ground).footing(course.unit.arm, course.corners(place), spine)


def rate_on(now: Situation, footing: tuple[str, ...]) -> float:
    return max(1e-6, math.prod(now.charts["rates"].at(row).value for row in footing if row not in BARS))


def paced(course: Course, allowance: float, forced: bool = False) -> Paced:
    """A bar that it starts in does not hinder it until it is clear of that."""
    if not course.column and country_of(course.now.ground).is_plain(course.unit.arm, course.sweep()):
        far = course.length if forced else min(course.length, allowance)
        return Paced(course if far >= course.length - _HAIR else course.cut(far), far)
    step = max(_STEP, course.length / _LONGEST) if forced else _STEP
    excused = set(footing_at(course, course.start))
    done, cost, bar, met = 0.0, 0.0, None, dict[str, None]()
    footing = footing_at(course, course.place_at(_FINE))
    while done < course.length - _HAIR and (forced or cost < allowance - 1e-9):
        excused &= set(footing)
        bar = bar or next((BARS[each] for each in footing if each in BARS and each not in excused), None)
        if bar and not forced:
            done = max(0, done - 2 * _FINE)
            break
        low, high = done, min(course.length, done + step)
        beyond = footing_at(course, course.place_at(high))
        while beyond != footing and high - low > _FINE:
            middle = (low + high) / 2
            if (found := footing_at(course, course.place_at(middle))) == footing:
                low = middle
            else:
                high, beyond = middle, found
        rate = rate_on(course.now, footing)
        stretch = high - done if forced else min(high - done, (allowance - cost) * rate)
        met |= dict.fromkeys(each for each in footing if each not in BARS and stretch > 10 * _FINE)
        done, cost, footing = done + stretch, cost + stretch / rate, beyond
    return Paced(course if done >= course.length - _HAIR else course.cut(done), cost, tuple(met), bar)
