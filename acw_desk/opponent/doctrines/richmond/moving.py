"""Orders to move, face and change formation."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.tracks import point_along
from acw_desk.model.base import BadInput
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.manoeuvres import BrigadeManoeuvre, ManoeuvrePlanner, deployed
from acw_desk.opponent.doctrines.richmond.routes import gets_through
from acw_desk.opponent.doctrines.richmond.terrain_sampler import facing_of, point, spot
from acw_desk.opponent.orders import GiveUpError, Order, Reply
from acw_desk.opponent.staff import Staff
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, LIMBERED, LINE, MARCH_COLUMN, UNLIMBERED
from acw_desk.rules.richmond.forces import formation_of, in_column
from acw_desk.rules.richmond.operations import could_follow
from acw_desk.rules.richmond.records import record_of
from acw_desk.tactics.forming import is_bent
from acw_desk.tactics.plotting import MovePlan
from acw_desk.tactics.units import is_artillery

_LONG_MARCH, _ROUGH_MARCH = 3.5, 2.5
"""Turns in line beyond which it pays to form column, over good ground and bad."""
_CLEARLY = 0.15


def sketching(sketch: Sketch, _: Staff, question: Question[Any]) -> Reply | None:
    if not isinstance(question, Plot):
        return None
    plan = question.judge(sketch)
    if plan.objection or (isinstance(plan, MovePlan) and plan.disorders):
        raise GiveUpError
    return Reply(sketch.model_dump(mode="json", exclude_defaults=True))


def picking(value: str, _: Staff, question: Question[Any]) -> Reply | None:
    try:
        option = question.read(value) if isinstance(question, Choice) else None
    except BadInput:
        option = None
    if option is None:
        return None
    if option.objection:
        raise GiveUpError
    return Reply(value)


def change(unit: Piece, to: str, reason: str) -> Order:
    return Order("formation", reason, unit.id, partial(picking, to), to)


def _reason(planner: ManoeuvrePlanner, manoeuvre: BrigadeManoeuvre) -> str:
    before, after, body = planner.staying.worth, manoeuvre.worth, manoeuvre.body
    if body.at == planner.body.at:
        return f"to bear on {after.target.kit.unit.name}" if after.target else "to face the way that danger lies"
    if planner.task.aim and abs(planner.task.goal - body.at) < abs(planner.task.goal - planner.body.at) - 1:
        return planner.task.purpose
    if after.target and after.fire > before.fire + _CLEARLY:
        name = after.target.kit.unit.name
        return (
            f"to get on the flank of {name}"
            if after.target.is_flanked_from(body.at)
            else f"to get a better shot at {name}"
        )
    if body.cover > planner.body.cover:
        return "to take cover"
    if after.danger < before.danger - _CLEARLY:
        return "to get out of the worst of the danger"
    nearer = abs(planner.task.goal - body.at) < abs(planner.task.goal - planner.body.at)
    return planner.task.purpose if nearer else "to take a better place in the line"


def _in_column(planner: ManoeuvrePlanner) -> Iterator[Order]:
    unit = planner.unit
    if planner.may_move and (track := planner.march(unit)):
        sketch = Sketch(via=track[1:], straight=True)
        reason = f"in column, {planner.task.purpose}"
        yield Order("move", reason, unit.id, partial(sketching, sketch), "march")
        yield Order("move", reason, unit.id, partial(sketching, Sketch(via=track[-1:])), "round")
    # A column that is only halted stays as it is, if it has far to go and is in no danger.
    halted = not planner.may_move and not planner.is_exposed(planner.body.at)
    if not is_artillery(unit) and not record_of(unit).steps and not halted:
        yield change(unit, LINE, "to be in line before it meets the enemy")


def _for_the_road(planner: ManoeuvrePlanner) -> Iterator[Order]:
    """Limber or form column when there is nothing to do here, and a long way to go."""
    unit, scale, staying = planner.unit, planner.field.staff.scale, planner.staying.worth
    far = abs(planner.task.goal - planner.body.at) - planner.task.stand_off
    if not planner.may_move or record_of(unit).steps or planner.field.staff.turns_left < 2:
        return
    if is_artillery(unit):
        if staying.fire < _CLEARLY and far > scale.pace / 2:
            yield change(unit, LIMBERED, "to move up to where it can see a target")
    elif not unit.mounted and (planner.task.aim or not planner.appraisal.near):
        body, route = planner.body, planner.route(unit)
        ahead = body._replace(at=spot(point_along(route, 2 * scale.pace))) if route else body
        rough = far > _ROUGH_MARCH * scale.pace and gets_through(planner.field, body, ahead) < 0.5
        if (rough or far > _LONG_MARCH * scale.pace or not route) and planner.march(unit.but(formation=MARCH_COLUMN)):
            gain = "to get through bad ground" if rough else "to march faster" if route else "to cross by a bridge"
            yield change(unit, MARCH_COLUMN, f"{gain}, on its way {planner.task.purpose}")


def moves(planner: ManoeuvrePlanner) -> Iterator[Order]:
    unit = planner.unit
    if in_column(unit):
        yield from _in_column(planner)
        if not is_artillery(unit):
            return
    elif formation_of(unit) == ATTACK_COLUMN and not record_of(unit).steps:
        yield change(unit, LINE, "to bring all its muskets to bear")
    elif is_bent(planner.field.now, unit) and not planner.staying.worth.fire:
        yield change(unit, "straight", "to be free to move")
    else:
        yield from _for_the_road(planner)
    for rank, each in enumerate(planner.better()):
        stays = each.body.at == planner.body.at
        sketch = Sketch(via=() if stays else (point(each.body.at),), facing=facing_of(each.body.way), straight=True)
        yield Order("face" if stays else "move", _reason(planner, each), unit.id, partial(sketching, sketch), str(rank))


def readying(field: RichmondField, unit: Piece) -> Iterator[Order]:
    """Guns unlimber, and troopers dismount, once there is something to shoot at."""
    if not (in_column(unit) if is_artillery(unit) else unit.mounted and not in_column(unit)):
        return
    body = field.body(unit)
    ready = field.stood(field.kit(deployed(unit)), body.at, body.way)
    others = [each for each in field.friends if each is not body]
    shot = max((field.shot(ready, each, others) for each in field.enemies), default=0)
    pressed = any(abs(each.nearest(body.at) - body.at) < field.staff.scale.musket for each in field.enemies)
    if is_artillery(unit) and (shot > _CLEARLY or pressed):
        yield change(unit, UNLIMBERED, "to open fire" if shot else "because the enemy is close")
    elif shot and unit.mounted and could_follow(unit, "dismount", "fire"):
        yield change(unit, "dismounted", "to use its carbines")
