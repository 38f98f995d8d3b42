"""Whether to charge, and whom."""

from functools import partial

import shapely

from acw_desk.engine.state.game_state import Piece
from acw_desk.opponent.doctrines.richmond.bodies import BrigadeShape
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.moving import picking
from acw_desk.opponent.doctrines.richmond.odds import MARKER, chance
from acw_desk.opponent.doctrines.richmond.routes import gets_through
from acw_desk.opponent.doctrines.richmond.tasks import POINT, leader, prize, task_of
from acw_desk.opponent.doctrines.richmond.terrain_sampler import point, way_to
from acw_desk.opponent.orders import Order
from acw_desk.rules.richmond.charges import against_charging, approach, charge_reach
from acw_desk.rules.richmond.records import charges_in, record_of
from acw_desk.tactics.placing import Crowd

_WORTH_IT = 0.25
"""By how much a charge must beat standing and firing."""
_LAST_TURNS = 3
"""With so few left, a side that is not winning takes its chances."""
_PINNING = 0.3
_MOST_LUCK = 5
"""The most that it will trust a special move's die for."""


def _spoiled(field: RichmondField, body: BrigadeShape, target: BrigadeShape) -> float:
    """The chance of being disordered before it goes in, by enemies whose cards are still to come."""
    now, clean = field.now, 1.0
    for enemy in field.enemies:
        if enemy is not target and abs(enemy.at - body.at) < field.staff.scale.gun:
            card = now.card_of(enemy.kit.unit)
            if card and card.id in now.state.deck.pile:
                clean *= 1 - min(0.5, field.threat(enemy, body) / 2)
    return 1 - clean


def _worth(field: RichmondField, body: BrigadeShape, target: BrigadeShape, closes: float) -> float:
    now, key = field.now, target.kit.unit.id
    joined = (field.body(now.unit(each.attacker)) for each in charges_in(now) if each.target == key)
    helping = sum(field.attack(each, target) * field.odds.closes(each.kit.unit) for each in joined)
    volley, defence = field.last_volley(body, target), field.defence(body, target)
    attack = field.attack(body, target) * max(0, 1 - volley[0] / body.kit.unit.strength)
    spoiled = 0 if body.kit.disordered else _spoiled(field, body, target)

    def outcome(value: float) -> float:
        worth = field.melee(value - defence, body, target)
        return worth + prize(field, target) * max(0, min(1, worth))

    gain = (1 - spoiled) * outcome(helping + attack) + spoiled * outcome(helping + attack * field.odds.disordered)
    gain -= outcome(helping) if helping else 0
    card = now.card_of(target.kit.unit)
    pins = _PINNING * bool(not helping and card and card.id in now.state.deck.pile)
    return closes * gain - field.worth(volley, body.kit) + pins


def _stake(field: RichmondField, body: BrigadeShape, target: BrigadeShape) -> float:
    """What it gives up by turning aside from its objective."""
    aim = task_of(field, body).aim
    return (
        aim.worth * POINT / field.staff.turns_left**1.5
        if aim and aim.scores and not aim.zone.dwithin(shapely.Point(point(target.at)), 1)
        else 0
    )


def _reason(body: BrigadeShape, target: BrigadeShape, helped: bool) -> str:
    name = target.kit.unit.name
    if target.is_flanked_from(body.at):
        return f"to take {name} in the flank"
    if not target.kit.melee:
        return f"to catch {name} on the march"
    if target.kit.disordered:
        return f"to strike {name} while it is disordered"
    return f"to add its weight to the attack on {name}" if helped else f"the odds against {name} are worth taking"


def charge(field: RichmondField, unit: Piece) -> Order | None:
    now, body = field.now, field.body(unit)
    if against_charging(now, unit):
        return None
    record, reach, scale = record_of(unit), charge_reach(now, unit).value, now.scenario.basing.distance_multiplier
    luck, hopes = 0 if record.steps else _MOST_LUCK * scale, []
    for target in field.enemies:
        mark = target.nearest(body.at)
        if abs(mark - body.at) <= reach + luck and record.must_attack in (None, target.kit.unit.id):
            through = gets_through(field, body, body._replace(at=mark, way=way_to(body.at, mark)))
            short = chance((abs(mark - body.at) - reach) / scale - 0.01)
            worth = _worth(field, body, target, field.odds.closes(unit) * through)
            hopes.append(((1 - short) * worth - (short + 1 - through) * MARKER, target))
    gambling = field.staff.turns_left <= _LAST_TURNS and leader(field) != unit.side
    margin = -_WORTH_IT if gambling else _WORTH_IT
    if not hopes or max(worth for worth, _ in hopes) <= 0:
        return None
    masks = [each for each in field.friends if each is not body]
    volley = 0 if record.bonus_move else max(field.shot(body, each, masks) for each in field.enemies)
    least, crowd = volley + margin, Crowd(now, [unit.id])
    for worth, target in sorted(hopes, key=lambda pair: -pair[0]):
        other = target.kit.unit
        if worth <= max(0, least) + _stake(field, body, target):
            continue
        course = approach(now, unit, other)
        if (
            course.cost > reach + luck
            or (course.cost > reach and course.obstacles)
            or course.barred_by(crowd, other.id)
        ):
            continue
        if not any(
            each.other.side == unit.side and course.mobility.marked_by_passing(unit, each.other)
            for each in course.units_passed(crowd)
        ):
            helped = any(each.target == other.id for each in charges_in(now))
            return Order("charge", _reason(body, target, helped), unit.id, partial(picking, other.id))
    return None
