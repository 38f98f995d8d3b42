"""What each unit is for: standing on an objective, or going for some enemy."""

import math
import random
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from acw_desk.engine.scoring import score_on_the_map
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.model.base import enemy_of
from acw_desk.opponent.aims import MapObjective
from acw_desk.opponent.doctrines.richmond.bodies import BrigadeShape
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.routes import way_round
from acw_desk.opponent.doctrines.richmond.terrain_sampler import point, spot, way_to
from acw_desk.rules.richmond.movement import RichmondMobility

POINT = 6.0
"""What a victory point is worth, in stands."""
_WELL_INSIDE = 0.9
_DRY = 1.0
"""How far from impassable ground a unit is sent to stand."""
_GOING = 0.65
"""The share of its pace that a unit makes good over several turns."""
_MOST_CONSIDERED, _MOST_SENT = 5, 2
_OVERMATCH = 2
_TURNS_IN_HAND = 3
_ODDS_WANTED = (0.6, 1.1, 1.7)
"""The local odds at which it attacks when it is losing the game, drawing it and winning it."""
_SPENT = 0.4
"""The share of its stands at which a brigade is pulled out."""
_STEADY, _KEEN, _SET, _HURRY = 0.7, 1.4, 3, 5


@dataclass(frozen=True)
class BrigadeTask:
    goal: complex
    purpose: str
    aim: MapObjective | None = None
    via: tuple[complex, ...] = ()
    """The way round, where the straight one lies under the enemy's muskets."""
    stand_off: float = 0
    """How near its goal is near enough."""
    urgency: float = 1
    """How hard it presses on, where 1 is usual."""

    spent: bool = False
    """It is too weak to fight on, and its last stand is worth saving."""

    @property
    def racing(self) -> bool:
        return self.urgency >= _SET


def ground_name(field: RichmondField, aim: MapObjective, place: complex) -> str:
    """An objective may be several named places, or a stretch of country that a feature only bounds."""
    texts = " ".join(each.text for each in field.now.scenario.victory.objectives)
    there = (field.now.ground.placed[each].feature.name for each in field.lie.features[field.lie.square(place)])
    named = next((name for name in there if name and name in texts), None)
    return f"the ground by {aim.name}" if aim.wide and named != aim.name else named or aim.name


def _is_spent(body: BrigadeShape) -> bool:
    unit = body.kit.unit
    return not body.kit.guns and unit.strength <= _SPENT * unit.full_strength


def holds(body: BrigadeShape, aim: MapObjective) -> bool:
    return any(shapely.intersects_xy(aim.zone, each.real, each.imag) for each in body.stands())


def _footing(field: RichmondField, aim: MapObjective, body: BrigadeShape) -> complex:
    """The nearest place in a zone where a unit can stand."""

    def places() -> NDArray[np.complex128]:
        water = shapely.union_all(
            [each.shape for each in RichmondMobility(field.now).closed_ground(body.kit.unit)]
        ).buffer(_DRY)
        for zone in (aim.zone.buffer(-_WELL_INSIDE) - water, aim.zone - water, aim.zone):
            if zone.area and len(found := field.lie.places_in(zone)):
                return found
        return np.array([spot(aim.point_for(point(body.at), 0))])

    found = field.staff.memo("game", ("footing", IdentityKey(aim)), places)
    return complex(found[np.abs(found - body.at).argmin()])


def _garrisons(field: RichmondField) -> dict[str, tuple[MapObjective, bool]]:
    """For each objective the brigade that can be there soonest, and more where the enemy is near it.

    The first is the one that must stand on it. The seed gives a general his own view of who is best placed.
    """
    staff, sent = field.staff, dict[str, tuple[MapObjective, bool]]()
    brigades = [each for each in field.friends if not each.kit.guns and staff.holds(each.kit.unit)]
    aims = [each for each in staff.aims if each.scores or not each.wide]
    bids = []
    for number, aim in enumerate(aims):
        nearest = min((abs(_footing(field, aim, each) - each.at) for each in brigades), default=0)
        # A stretch of country needs nobody idling in it until the end is near.
        if aim.wide and nearest / staff.scale.pace / _GOING + _TURNS_IN_HAND < staff.turns_left:
            continue
        for body in sorted(brigades, key=lambda each: abs(_footing(field, aim, each) - each.at))[:_MOST_CONSIDERED]:
            unit, goal = body.kit.unit, _footing(field, aim, body)
            turns = abs(goal - body.at) / max(staff.scale.pace, body.kit.pace)
            taste = random.Random(f"{staff.seed}/{number}/{unit.id}").uniform(0.92, 1.08)
            in_time = turns <= staff.turns_left * _GOING + 1
            if in_time and not (turns > 1 and _is_spent(body)):
                march = 0 if holds(body, aim) else way_round(field, body.at, goal)[0] / max(1, body.kit.pace)
                delay = (march + 1 / staff.power(unit)) * taste
                bids.append((not aim.scores, delay / aim.worth, number, unit.id, goal))
    strength = [0.0] * len(aims)
    count = [0] * len(aims)
    for first in (True, False):
        for *_, number, key, goal in sorted(bids, key=lambda bid: bid[:4]):
            near = (each for each in field.enemies if abs(each.at - goal) < staff.scale.musket)
            wanted = aims[number].scores and not aims[number].wide and count[number] < _MOST_SENT
            short = wanted and strength[number] < _OVERMATCH * sum(staff.power(each.kit.unit) for each in near)
            if key not in sent and (not count[number] if first else short):
                sent[key] = aims[number], first
                strength[number] += staff.power(field.now.unit(key))
                count[number] += 1
    return sent


def leader(field: RichmondField) -> str:
    """The side that would win if the game ended now, as far as this one can see; or 'draw'."""
    now = field.now
    return field.staff.memo("turn", "leader", lambda: now.scenario.victory.verdict(score_on_the_map(now)).winner)


def prize(field: RichmondField, enemy: BrigadeShape) -> float:
    """What driving a unit off would be worth for the objectives that it holds; more as the end nears."""

    def shares() -> dict[str, float]:
        found: dict[str, float] = {}
        for aim in field.staff.aims:
            holders = [] if aim.scores else [each.kit.unit.id for each in field.enemies if holds(each, aim)]
            for key in holders:
                found[key] = found.get(key, 0) + aim.worth * POINT / len(holders) ** 1.5
        return found

    return field.staff.memo("step", "prizes", shares).get(enemy.kit.unit.id, 0) / math.sqrt(field.staff.turns_left)


def _quarry(field: RichmondField, body: BrigadeShape) -> BrigadeShape:
    """The nearest to the unit and its command alike, with a preference for those on ground that matters."""
    staff, command = field.staff, body.kit.unit.command
    own = [each.at for each in field.friends if each.kit.unit.command == command]
    place = (2 * body.at + sum(own) / len(own)) / 3

    def squatters() -> list[str]:
        small = [aim for aim in staff.aims if not aim.wide]
        return [each.kit.unit.id for each in field.enemies if any(holds(each, aim) for aim in small)]

    wanted = staff.memo("step", "squatters", squatters)
    return min(field.enemies, key=lambda each: abs(each.at - place) - staff.scale.pace * (each.kit.unit.id in wanted))


def task_of(field: RichmondField, body: BrigadeShape) -> BrigadeTask:
    staff = field.staff
    present = tuple(each.kit.unit.id for each in field.friends)
    aim, key = staff.memo("turn", ("garrisons", present), lambda: _garrisons(field)).get(
        body.kit.unit.id, (None, False)
    )
    if aim:
        goal = _footing(field, aim, body)
        hurry = aim.scores and key and abs(goal - body.at) / max(1, body.kit.pace * _GOING) + 1 >= staff.turns_left
        purpose = f"to {'take and hold' if aim.scores else 'guard'} {ground_name(field, aim, goal)}"
        return BrigadeTask(
            goal,
            purpose,
            aim,
            way_round(field, body.at, goal)[1],
            urgency=_HURRY if hurry else _SET if aim.scores else _KEEN,
        )
    if not field.enemies:
        known = [_footing(field, each, body) for each in staff.aims if not each.wide]
        far = [each for each in known if abs(each - body.at) > staff.scale.musket]
        goal = min(far, key=lambda at: abs(at - body.at), default=spot(staff.threat_to(point(body.at))))
        return BrigadeTask(goal, "to look for the enemy")
    if _is_spent(body):
        danger = min((each.at for each in field.enemies), key=lambda at: abs(at - body.at))
        back = max(0, 2 * staff.scale.musket - abs(danger - body.at))
        goal = spot(nearest_point(field.now.ground.bounds, point(body.at + way_to(danger, body.at) * back)))
        return BrigadeTask(goal, "to save what is left of it", urgency=_STEADY, spent=True)
    quarry = _quarry(field, body)
    scale, name = staff.scale, quarry.kit.unit.name
    between = quarry.at + way_to(quarry.at, body.at) * min(scale.musket, abs(quarry.at - body.at)) / 2
    own, theirs = (
        sum(each.kit.melee for each in army if abs(each.at - between) < scale.musket + scale.pace)
        for army in (field.friends, field.enemies)
    )
    own += body.kit.melee * (abs(body.at - between) >= scale.musket + scale.pace)
    if body.kit.guns:
        return BrigadeTask(quarry.at, f"to bring its guns to bear on {name}", stand_off=scale.musket)
    winning = leader(field) == staff.side
    if own < theirs * field.wariness * _ODDS_WANTED[winning + (leader(field) != enemy_of(staff.side))]:
        return BrigadeTask(
            quarry.at, f"to form a line against {name}", stand_off=scale.musket + scale.pace / 2, urgency=_STEADY
        )
    return BrigadeTask(
        quarry.at, f"to close with {name}", stand_off=scale.pace / 2, urgency=_STEADY if winning else _KEEN
    )
