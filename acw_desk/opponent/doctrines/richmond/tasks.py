"""What each unit is for: standing on an objective, or going for some enemy."""

import random
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from acw_desk.engine.scoring import score_on_the_map
from acw_desk.opponent.aims import Aim
from acw_desk.opponent.doctrines.richmond.bodies import Body
from acw_desk.opponent.doctrines.richmond.field import Field
from acw_desk.opponent.doctrines.richmond.lie import point, spot
from acw_desk.rules.richmond.going import barring_ground

POINT = 4.0
"""What a victory point is worth, in stands."""
_WELL_INSIDE = 0.6
_DRY = 1.0
"""How far from impassable ground a unit is sent to stand."""
_GOING = 0.7
"""The share of its pace that a unit makes good over several turns."""
_MOST_SENT = 3


@dataclass(frozen=True)
class Task:
    goal: complex
    aim: Aim | None = None
    quarry: Body | None = None
    urgency: float = 1
    """How hard it presses on, where 1 is usual."""

    @property
    def purpose(self) -> str:
        if self.aim:
            return (
                f"to take and hold {ground_name(self.aim)}" if self.aim.scores else f"to guard {ground_name(self.aim)}"
            )
        return f"to close with {self.quarry.kit.unit.name}" if self.quarry else "to look for the enemy"


def ground_name(aim: Aim) -> str:
    return f"ground by {aim.name}" if aim.wide and aim.name != "the objective" else aim.name


def holds(body: Body, aim: Aim) -> bool:
    return any(shapely.intersects_xy(aim.zone, each.real, each.imag) for each in body.stands())


def _footing(field: Field, aim: Aim, body: Body) -> complex:
    """The nearest place in a zone where a unit can stand."""

    def places() -> NDArray[np.complex128]:
        water = shapely.union_all(barring_ground(field.now, body.kit.unit)).buffer(_DRY)
        for zone in (aim.zone.buffer(-_WELL_INSIDE) - water, aim.zone - water, aim.zone):
            if zone.area and len(found := field.lie.places_in(zone)):
                return found
        return np.array([spot(aim.point_for(point(body.at), 0))])

    found = field.staff.memo("game", ("footing", id(aim)), places)
    return complex(found[np.abs(found - body.at).argmin()])


def _garrisons(field: Field) -> dict[str, tuple[Aim, bool]]:
    """For each objective the brigade that can be there soonest, and more where the enemy is near it.

    The first is the one that must stand on it. The seed gives a general his own view of who is best placed.
    """
    staff, sent = field.staff, dict[str, tuple[Aim, bool]]()
    brigades = [each for each in field.friends if not each.kit.guns and staff.holds(each.kit.unit)]
    aims = [each for each in staff.aims if each.scores or not each.wide]
    bids = []
    for number, aim in enumerate(aims):
        for body in brigades:
            unit, goal = body.kit.unit, _footing(field, aim, body)
            turns = abs(goal - body.at) / max(1, body.kit.pace)
            taste = random.Random(f"{staff.seed}/{number}/{unit.id}").uniform(0.85, 1.15)
            if turns <= staff.turns_left:
                delay = (turns + 1 / staff.power(unit)) * taste
                bids.append((not aim.scores, delay / aim.worth, number, unit.id, goal))
    strength = [0.0] * len(aims)
    count = [0] * len(aims)
    for first in (True, False):
        for *_, number, key, goal in sorted(bids, key=lambda bid: bid[:4]):
            near = (each for each in field.enemies if abs(each.at - goal) < staff.scale.musket)
            wanted = aims[number].scores and not aims[number].wide and count[number] < _MOST_SENT
            short = wanted and strength[number] < sum(staff.power(each.kit.unit) for each in near)
            if key not in sent and (not count[number] if first else short):
                sent[key] = aims[number], first
                strength[number] += staff.power(field.now.unit(key))
                count[number] += 1
    return sent


def is_winning(field: Field) -> bool:
    """If the game ended now, as far as it can see."""
    now, staff = field.now, field.staff
    return staff.memo(
        "turn", "winning", lambda: now.scenario.victory.verdict(score_on_the_map(now)).winner == staff.side
    )


def prize(field: Field, enemy: Body) -> float:
    """What driving a unit off would be worth for the objectives that it holds; more as the end nears."""

    def shares() -> dict[str, float]:
        found: dict[str, float] = {}
        for aim in field.staff.aims:
            holders = [] if aim.scores else [each.kit.unit.id for each in field.enemies if holds(each, aim)]
            for key in holders:
                found[key] = found.get(key, 0) + aim.worth * POINT / len(holders) ** 2
        return found

    return field.staff.memo("step", "prizes", shares).get(enemy.kit.unit.id, 0) / field.staff.turns_left**0.5


def task_of(field: Field, body: Body) -> Task:
    staff = field.staff
    aim, key = staff.memo("step", "garrisons", lambda: _garrisons(field)).get(body.kit.unit.id, (None, False))
    if aim:
        goal = _footing(field, aim, body)
        needed = abs(goal - body.at) / max(1, body.kit.pace * _GOING)
        hurry = aim.scores and key and needed + 1 >= staff.turns_left
        return Task(goal, aim, urgency=3 if hurry else 1.5 if key else 1)
    if not field.enemies:
        known = [_footing(field, each, body) for each in staff.aims if not each.wide]
        return Task(min(known, key=lambda at: abs(at - body.at), default=spot(staff.threat_to(point(body.at)))))
    pace = staff.scale.pace
    quarry = min(field.enemies, key=lambda each: abs(each.at - body.at) - pace * min(1.5, prize(field, each)))
    return Task(quarry.at, quarry=quarry, urgency=0.6 if is_winning(field) else 1)
