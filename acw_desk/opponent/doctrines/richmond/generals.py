"""Commanders: spending their passes, and keeping them near their men and out of the firing line."""

import math
from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.moving import picking, sketching
from acw_desk.opponent.doctrines.richmond.tasks import ground_name, holds, task_of
from acw_desk.opponent.doctrines.richmond.terrain_sampler import point, spot, way_to
from acw_desk.opponent.orders import Order
from acw_desk.rules.richmond.commanders import GeneralsRide, against_riding, pass_options, spur_for
from acw_desk.rules.richmond.records import CARDS

_PASS = 0.75
"""What a pass is worth kept, to a commander with one for every two turns left."""
_DELAY = 0.5
"""What a test risks besides, for a unit on its way to an objective."""
_BEHIND = (4, 6.5, 9)
_ELBOW_ROOM = 1.5
_NEAR_ENOUGH = 0.5
"""The share of a turn's ride that he may be from his post."""


def _price(field: RichmondField, leader: Leader) -> float:
    """Passes never come back, and are worth nothing once the game is over."""
    return _PASS * math.sqrt(min(1, max(0, field.staff.turns_left - 1) / 2 / leader.passes_left))


def rally(field: RichmondField, unit: Piece) -> Iterator[Order]:
    staff, body = field.staff, field.body(unit)
    engaged = any(abs(each.at - body.at) < staff.scale.musket + staff.scale.pace for each in field.enemies)
    held = next((aim for aim in staff.aims if aim.scores and not aim.wide and holds(body, aim)), None)
    stake = field.odds.cost_of_testing(unit, body.cover > 0) * (1 if engaged else 0.6) * (2 if held else 1)
    stake *= 0.7 if body.kit.guns else 1
    task = task_of(field, body)
    racing = bool(task.aim and task.aim.scores and not holds(body, task.aim))
    stake += _DELAY * racing
    able = [each for each in field.now.leaders_of(unit) if each.passes_left and staff.holds(each)]
    willing = [each for each in able if stake > _price(field, each)]
    near = [each.value for each in pass_options(field.now, unit) if not each.objection] if willing else []
    if giver := max((each for each in willing if each.command in near), key=lambda e: e.passes_left, default=None):
        reason = (
            f"it must not be driven from {ground_name(field, held, body.at)}"
            if held
            else "a failed test here would cost too much"
        )
        yield Order(
            "pass",
            f"so that it can press on {task.purpose}" if racing else reason,
            unit.id,
            partial(picking, giver.command),
        )
    spare = able and not willing
    yield Order(
        "test", "to save the passes for a worse moment" if spare else "no commander can give it a pass", unit.id
    )


def spurs(field: RichmondField) -> Iterator[Order]:
    """O6. Only a side that still has ground to gain needs its divisions moving."""
    now, staff = field.now, field.staff
    for leader in now.state.leaders.values():
        superior = spur_for(now, leader) if leader.side == staff.side and now.state.phase == CARDS else None
        card = now.card_of_command(leader.command) if superior else None
        if superior and card and card.id == now.state.deck.up and staff.holds(superior):
            own = [each for each in field.friends if now.forces.is_under(each.kit.unit.command, (leader.command,))]
            if sum(not any(field.shot(each, enemy) for enemy in field.enemies) for each in own) > 1:
                yield Order(f"spur/{leader.command}", "its brigades have nothing to shoot at where they stand")


def rides(field: RichmondField) -> Iterator[Order]:
    """Once his units have acted. A commander left with a unit shares its dangers."""
    now, everyone = field.now, (*field.friends, *field.enemies)
    for leader in field.staff.leaders:
        if against_riding(now, leader) or not leader.at:
            continue
        own = [each for each in field.friends if now.forces.is_under(each.kit.unit.command, (leader.command,))]
        if not own or field.staff.memo("step", ("flag", leader.command), partial(spot, leader.at)) != spot(leader.at):
            continue
        middle, at = sum(each.at for each in own) / len(own), spot(leader.at)
        ride = now.distance("distances", "commander's ride").value
        if not leader.attached and (not leader.passes_left or abs(middle - at) < ride * _NEAR_ENOUGH):
            continue
        danger = min((each.at for each in field.enemies), key=lambda place: abs(place - middle), default=None)
        back = -own[0].way if danger is None else way_to(danger, middle)
        posts = [middle + back * far * turn for far in _BEHIND for turn in (1, 0.7 + 0.7j, 0.7 - 0.7j)]
        left = GeneralsRide(now, leader).left
        posts = [at + way_to(at, each) * min(left, abs(each - at)) for each in posts]
        free = [
            each
            for each in posts
            if now.scenario.table.holds(point(each))
            and all(abs(body.nearest(each) - each) > body.kit.depth + _ELBOW_ROOM for body in everyone)
        ]
        reason = "to get out of the firing line" if leader.attached else "to stay within reach of his brigades"
        for rank, post in enumerate(free[:2]):
            yield Order(
                f"ride/{leader.command}", reason, None, partial(sketching, Sketch(via=(point(post),))), str(rank)
            )
