"""Choosing what to shoot at."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.state.game_state import Piece
from acw_desk.opponent.doctrines.richmond.bodies import BrigadeShape
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.moving import picking
from acw_desk.opponent.doctrines.richmond.tasks import POINT, prize
from acw_desk.opponent.orders import Order
from acw_desk.rules.richmond.fire import RichmondAiming, against_firing
from acw_desk.rules.richmond.records import charges_in

_MOST_MEASURED = 2
_SOFTENING = 1.0
"""What it adds to disorder a unit that is about to be in a melee."""


def _importance(field: RichmondField, firer: BrigadeShape, target: BrigadeShape) -> float:
    key = target.kit.unit.id
    fighting = any(key in (each.attacker, each.target) for each in charges_in(field.now))
    exposed = any(
        each is not firer and not each.kit.guns and abs(target.nearest(each.at) - each.at) <= each.kit.pace
        for each in field.friends
    )
    softens = not target.kit.disordered and (fighting + exposed / 2)
    return 1 + prize(field, target) / POINT + _SOFTENING * softens


def _reason(field: RichmondField, target: BrigadeShape, enfilade: bool) -> str:
    name = target.kit.unit.name
    if any(each.attacker == target.kit.unit.id for each in charges_in(field.now)):
        return f"to break up the charge of {name}"
    if enfilade:
        return f"to rake {name} from the flank"
    return f"{name} is packed close, and an easy mark" if target.kit.dense else f"{name} is its best target"


def fire(field: RichmondField, unit: Piece) -> Iterator[Order]:
    """The likeliest by eye are measured, until one proves to be a shot."""
    if against_firing(field.now, unit):
        return
    body = field.body(unit)
    masks = [each for each in field.friends if each is not body]
    within = [each for each in field.enemies if abs(each.nearest(body.at) - body.at) <= body.kit.reach + body.kit.half]
    guesses = [(field.shot(body, each, masks), each) for each in within]
    # The eye can miss a shot, so an enemy close ahead is always worth measuring to.
    hopes = [
        (shot and shot * _importance(field, body, each), -gap, each)
        for shot, each in guesses
        for gap in [abs(each.nearest(body.at) - body.at)]
        if shot or (gap <= min(body.kit.reach, field.staff.scale.pace) and not body.is_flanked_from(each.at))
    ]
    if not hopes:
        return
    aiming = RichmondAiming(field.now, unit)
    for *_, target in sorted(hopes, key=lambda each: each[:2], reverse=True)[:_MOST_MEASURED]:
        if not aiming.against(target.kit.unit):
            reason = _reason(field, target, aiming.facts(target.kit.unit).flag("enfilade"))
            yield Order("fire", reason, unit.id, partial(picking, target.kit.unit.id))
            return
