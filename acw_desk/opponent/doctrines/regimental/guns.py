"""Siting batteries where they can see, and keeping them pointed at the enemy."""

import math

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.shapes import bearing, offset, toward, turn_between
from acw_desk.model.base import Point
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape
from acw_desk.opponent.doctrines.regimental.field import RegimentalField
from acw_desk.opponent.doctrines.regimental.tasks import RegimentTask, task_of
from acw_desk.rules.regimental.forces import in_column, move_of

_MOVES = (0.6, 1.3, 2)
_BEARINGS = (0, 30, -30, 65, -65)
_MOST_MARKS = 4
_HIGH_GROUND = 1.2
_DELAY = 0.8
"""What is left of a site's worth for each turn spent in getting to it."""
_IN_THE_WAY = 0.7
"""And for standing in the path of a regiment."""
_ASKEW = 20
_WORTH_MOVING = 1.5
"""A deployed battery limbers only for a site this many times better, since that silences it for three turns."""


def _view(
    field: RegimentalField, unit: Piece, at: Point, others: list[RegimentShape]
) -> tuple[float, RegimentShape | None]:
    """The hits a point that it could hope for there, and on whom. The enemy is expected to come a move nearer."""
    terrain, musketry, scale = field.terrain, field.musketry, field.staff.scale
    best, mark = 0.0, None
    if terrain.cell(at) in terrain.woods and in_column(unit):
        return best, mark
    for enemy in field.enemies_near(at, musketry.reach["artillery"])[:_MOST_MARKS]:
        cell, gap = terrain.cell(enemy.centre), enemy.gap_to(at)
        if (cell in terrain.woods and gap > scale.musket) or not terrain.sees(at, enemy.front):
            continue
        # Nothing is gained by planning to be nearer than muskets tell.
        rate = musketry.rate("artillery", max(gap - scale.pace, scale.musket + 1), cell in terrain.cover)
        rate = max(rate, musketry.rate("artillery", gap, cell in terrain.cover) * (at == field.body(unit).front))
        rate *= (_HIGH_GROUND if terrain.level(at) else 1) * (1 + scale.pace / (scale.musket + gap))
        if rate > best and not any(each.masks(at, enemy.centre) for each in others):
            best, mark = rate, enemy
    return best, mark


def _site(field: RegimentalField, unit: Piece) -> tuple[RegimentTask, bool]:
    staff, terrain, body = field.staff, field.terrain, field.body(unit)
    task, move = task_of(staff, unit), move_of(staff.now, unit, column=True)
    friends, here = field.friends_near(unit, field.musketry.reach["artillery"]), body.front
    worth, mark = _view(field, unit, here, friends)
    best, most = here, worth * (1 if in_column(unit) else _WORTH_MOVING)
    for moves in _MOVES if staff.turns_left > (2 if in_column(unit) else 4) else ():
        for turn in _BEARINGS:
            at = offset(here, bearing(here, task.at) + turn, moves * move)
            if not staff.now.scenario.table.holds(at) or terrain.cell(at) in terrain.tight["artillery"]:
                continue
            if field.nearest(at)[0] < staff.scale.musket + staff.scale.pace or any(
                each.gap_to(at) < 1.5 for each in friends
            ):
                continue
            there, seen = _view(field, unit, at, friends)
            park = body.moved(at, body.facing)
            there *= _IN_THE_WAY ** any(each.sidestep_for(park, 2 * staff.scale.pace) > 1 for each in friends)
            if (there := there * _DELAY**moves) > most:
                best, most, mark = at, there, seen
    if mark:
        return RegimentTask(
            best, bearing(best, mark.centre), f"to reach a place from which it can see {mark.unit.name}"
        ), best == here
    # With nothing to see it follows the infantry, and stops short of the enemy.
    far, room = math.dist(here, task.at), field.nearest(here)[0] - staff.scale.gun
    at = toward(here, task.at, max(0, min(far - staff.scale.pace, room)) / (far or 1))
    return RegimentTask(at, field.front_at(at), "to keep up with the infantry"), math.dist(at, here) < move / 2


def site_for(field: RegimentalField, unit: Piece) -> tuple[RegimentTask, bool]:
    """Where it should be, and whether it is as good as there."""
    return field.staff.memo("turn", ("site", unit.id), lambda: _site(field, unit))


def pivot(field: RegimentalField, unit: Piece) -> tuple[Sketch, str] | None:
    body = field.body(unit)
    _, mark = _view(field, unit, body.front, field.friends_near(unit, field.staff.scale.gun))
    mark = mark or field.nearest(body.front)[1]
    if mark and abs(turn_between(body.facing, facing := bearing(body.centre, mark.centre))) > _ASKEW:
        return Sketch(facing=facing), f"to bring its guns to bear on {mark.unit.name}"
    return None
