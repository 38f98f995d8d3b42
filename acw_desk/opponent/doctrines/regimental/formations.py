"""Forming column and line, limbering and unlimbering, mounting and dismounting."""

import math
from collections.abc import Iterator

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.shapes import turn_between
from acw_desk.opponent.doctrines.regimental.attacks import charges
from acw_desk.opponent.doctrines.regimental.columns import column_pays, deploying_distance, has_a_defile, safe_march
from acw_desk.opponent.doctrines.regimental.field import RegimentalField, field_of
from acw_desk.opponent.doctrines.regimental.guns import site_for
from acw_desk.opponent.doctrines.regimental.tasks import task_of
from acw_desk.opponent.orders import Order
from acw_desk.opponent.staff import Staff
from acw_desk.rules.regimental.forces import in_column
from acw_desk.tactics.units import is_artillery

_ASKEW = 60
"""A column that faces further from the enemy than this turns before it deploys, if it has time."""
_LONG_RIDE = 8
"""In turns on foot."""


def changes(staff: Staff, unit: Piece) -> Iterator[Order]:
    field = field_of(staff)
    if reason := (_for_guns if is_artillery(unit) else _for_regiment)(field, unit):
        yield Order("formation", reason, unit.id)
    elif unit.arm == "cavalry" and (reason := _for_troopers(field, unit)):
        yield Order("mount", reason, unit.id)


def _for_guns(field: RegimentalField, unit: Piece) -> str | None:
    (site, there), body = site_for(field, unit), field.body(unit)
    gap, scale = field.nearest(body.front)[0], field.staff.scale
    if not in_column(unit):
        return None if there or gap < scale.musket + scale.pace else site.purpose
    if gap < scale.musket + scale.pace:
        return "because the enemy is close"
    facing = abs(turn_between(body.facing, site.facing)) < _ASKEW
    return "to be ready to fire from here" if there and facing and gap < field.musketry.reach["artillery"] else None


def _for_regiment(field: RegimentalField, unit: Piece) -> str | None:
    task, body, scale = task_of(field.staff, unit), field.body(unit), field.staff.scale
    gap = field.nearest(body.front)[0]
    defile = gap > scale.musket and has_a_defile(field, unit, task)
    if not in_column(unit):
        if defile:
            return "to cross the water"
        return f"for a long march, {task.purpose}" if column_pays(field, unit, task) else None
    if defile or safe_march(field, unit, task) > scale.pace:
        return None
    if gap < deploying_distance(field):
        return "before the enemy's fire can tell"
    if abs(turn_between(body.facing, task.facing)) > _ASKEW:
        return None
    return "at the end of its march"


def _for_troopers(field: RegimentalField, unit: Piece) -> str | None:
    staff, front = field.staff, field.body(unit).front
    gap = field.nearest(front)[0]
    if unit.mounted:
        near = gap < deploying_distance(field) and not any(charges(staff, unit))
        return "to fight on foot, since it cannot fire from the saddle" if near else None
    far = min(gap - deploying_distance(field), math.dist(front, task_of(staff, unit).at))
    return "for a long ride" if far > _LONG_RIDE * staff.scale.pace else None
