"""A passage of lines: a sound regiment goes through a friend that it cannot get round."""

import math

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.state.game_state import Piece
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape
from acw_desk.opponent.doctrines.regimental.field import RegimentalField
from acw_desk.opponent.doctrines.regimental.replies import picking, plotting
from acw_desk.opponent.doctrines.regimental.tasks import RegimentTask
from acw_desk.opponent.orders import Order
from acw_desk.rules.regimental.forces import is_routing, is_weak, move_of
from acw_desk.rules.regimental.morale import can_fail
from acw_desk.rules.regimental.records import record_of
from acw_desk.tactics.wheeling import TOUCHING


def _may_be_passed(field: RegimentalField, friend: Piece, task: RegimentTask) -> bool:
    """It stands still; and is spent, or doing little and too steady to be shaken, or in the way to an objective."""
    record = record_of(friend)
    if record.order or record.charging or is_routing(friend):
        return False
    staff = field.staff
    idle = not record.fired or field.nearest(staff.now.centre(friend))[0] > staff.scale.musket
    return is_weak(staff.now, friend) or bool(task.holds) or (idle and not can_fail(friend))


def passage(field: RegimentalField, unit: Piece, task: RegimentTask, stuck: bool) -> Order | None:
    """It takes a turn to close up, if it is `stuck`, and another to go through."""
    now, body = field.staff.now, field.body(unit)
    move, (ahead, right) = move_of(now, unit), body.seen(task.at)
    if record_of(unit).fired or can_fail(unit) or ahead < max(abs(right), move, task.near_enough):
        return None
    near = field.friends_near(unit, 2 * move + body.width)
    path = RegimentShape(unit, body.point(move), body.facing, body.width, move)
    friend = min(
        (each for each in near if each.overlaps(path)),
        key=lambda each: math.dist(each.centre, body.front),
        default=None,
    )
    if not (friend and _may_be_passed(field, friend.unit, task)):
        return None
    far_side = max(
        body.seen(friend.point(-back, side * friend.width / 2))[0] for back in (0, friend.depth) for side in (-1, 1)
    )
    beyond = body.moved(body.point(far_side + body.depth), body.facing)
    others = (each for each in (*near, *field.enemies) if each is not friend)
    wings = (field.terrain.cell(beyond.point(0, side * body.width / 2)) for side in (-1, 0, 1))
    if any(each.overlaps(beyond) for each in others) or not field.terrain.barred[unit.arm].isdisjoint(wings):
        return None
    name = friend.unit.name
    if now.outline(unit).dwithin(now.outline(friend.unit), TOUCHING):
        return Order("pass-through", f"through {name}, {task.purpose}", unit.id, picking(friend.unit.id))
    closing = plotting(Sketch(via=(path.front,)))
    return Order("move", f"to close up on {name}, and pass through next turn", unit.id, closing) if stuck else None
