"""What charges would come to, when several may strike one target and any of them may fail to arrive."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from acw_desk.opponent.doctrines.richmond.estimates import RichmondField, chance
from acw_desk.opponent.planner.shapes import UnitShape
from acw_desk.rules.richmond.forces import grade_of

_CLEAR_GROUND = 0.6
"""The chance that the way suits a special move."""
_RALLIES = 0.65
"""The chance that a disordered unit is free to charge once its marker is cleared."""
_MOST_BLOWS = 3


class Blow(NamedTuple):
    """One unit's charge."""

    attacker: UnitShape
    strikes: float
    """The chance that it reaches and closes."""
    value: float
    """In the melee, after the defender's fire."""
    cost: float
    """What that fire is likely to cost."""


def charge_gap(attacker: UnitShape, target: UnitShape) -> float:
    """The inches between two units where they are nearest (M7)."""
    mark = target.nearest(attacker.nearest(target.centre))
    return abs(mark - attacker.nearest(mark))


def blow(field: RichmondField, attacker: UnitShape, target: UnitShape, reaches: float) -> Blow:
    bonus = field.figure("melee-bonuses", "cavalry closing") * attacker.unit.mounted
    closes = chance(field.now.charts["grades"].at(grade_of(attacker.unit), "CV").value + bonus)
    value, cost = field.last_volley(attacker, target)
    return Blow(attacker, reaches * closes, value, reaches * cost)


def _reaches(field: RichmondField, attacker: UnitShape, target: UnitShape) -> float:
    """The chance that a unit could get to a target on its next card, by a special move if need be."""
    if attacker.guns or not attacker.profile.melee:
        return 0
    scale = field.now.scenario.basing.distance_multiplier
    reach = field.figure("distances", "cavalry charge") * scale if attacker.unit.mounted else attacker.profile.pace
    beyond = (charge_gap(attacker, target) - reach) / scale
    return (1 if beyond <= 0 else _CLEAR_GROUND * max(0, 0.9 - beyond / 10)) * _RALLIES**attacker.profile.shaken


def best_blows(field: RichmondField, attackers: Iterable[UnitShape], target: UnitShape) -> list[Blow]:
    """Those that any of these units could strike on their next cards, heaviest first."""
    blows = (blow(field, each, target, odds) for each in attackers if (odds := _reaches(field, each, target)))
    return sorted(blows, key=lambda each: -each.strikes * each.value)


def assault(field: RichmondField, blows: Sequence[Blow], target: UnitShape) -> float:
    """The worth to the attackers of these charges together, with any objective that the target would be driven from."""
    blows, prize = blows[-_MOST_BLOWS:], field.prize(target) if target.unit.side != field.staff.side else 0
    worth = -sum(each.cost for each in blows)
    for arriving in product((True, False), repeat=len(blows)):
        if struck := [each for each, there in zip(blows, arriving, strict=True) if there]:
            odds = math.prod(e.strikes if there else 1 - e.strikes for e, there in zip(blows, arriving, strict=True))
            gain = field.melee(sum(each.value for each in struck), struck[0].attacker, target)
            worth += odds * (gain + prize * max(0, min(1, gain)))
    return worth
