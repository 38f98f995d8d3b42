"""How the computer fights under the one-hour rules, where a unit rallies, moves or shoots, but only one of them."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean
from typing import Any

from acw_desk.engine.procedures.questions import Choice as Choice
from acw_desk.engine.procedures.questions import Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation as Situation
from acw_desk.model.base import counted
from acw_desk.opponent.doctrines.one_hour.estimates import OneHourField, hits_left
from acw_desk.opponent.doctrines.one_hour.moving import DicedMoves
from acw_desk.opponent.orders import Order, Reply, picking
from acw_desk.opponent.planner.doctrine import Doctrine
from acw_desk.opponent.planner.routes import march_length
from acw_desk.opponent.planner.shapes import UnitShape
from acw_desk.opponent.planner.targets import MeasuredShot, WeighedAttack, best_attacks, likely_shots
from acw_desk.opponent.planner.tasks import task_of
from acw_desk.opponent.staff import Staff
from acw_desk.opponent.staff import TacticalScale as TacticalScale
from acw_desk.rules.one_hour.commanders import PROMOTING, candidates, promotions_left
from acw_desk.rules.one_hour.declaration import MOVE, RALLY, SHOOT
from acw_desk.rules.one_hour.records import hits_on, is_disordered, side_acting, unable
from acw_desk.rules.one_hour.shooting import CanisterReroll, OneHourAiming
from acw_desk.rules.one_hour.throws import reach_of as reach_of
from acw_desk.tactics.measures import in_inches as in_inches

_WORTH_RALLYING = 2
"""The hits for which a unit in good order will give up a turn's march (H10)."""
_TOO_GOOD_TO_LEAVE = 1.0
"""A shot worth so many hits is taken without more thought, until the last turns."""
_LAST_TURNS = 2


def _shot(field: OneHourField, body: UnitShape, shot: MeasuredShot) -> WeighedAttack:
    name, left = shot.target.unit.name, hits_left(shot.target.unit)
    reason = f"{name} is its best target, {'though in cover' if shot.target.cover else 'and in the open'}"
    if max(field.scores(body, shot.target, shot.inches)) >= left:
        reason = f"{counted(left, 'more hit')} will disorder {name}" if left else f"to keep {name} on the run"
    return WeighedAttack(shot.target.unit, shot.worth, reason)


def _firing(field: OneHourField, body: UnitShape) -> Iterator[Order]:
    shots = {each.target.unit.id: each for each in likely_shots(field, body, OneHourAiming(field.now, body.unit))}
    for target, _, reason in best_attacks(field, (_shot(field, body, each) for each in shots.values())):
        usual = fmean(field.scores(body, *shots[target.id][:2]))
        yield Order("fire", reason, body.unit.id, partial(_shooting, target, usual), target.id)


def _shooting(target: Piece, usual: float, staff: Staff, question: Question[Any]) -> Reply | None:
    """Guns roll again when they did worse than usual, and not well enough to break the target (H11)."""
    if not isinstance(question, CanisterReroll):
        return picking(target.id)(staff, question)
    again = question.hits < usual and not 0 < hits_left(target) <= question.hits
    return Reply(again, "a second roll should do better" if again else "that roll is good enough")


def _rallying(field: OneHourField, body: UnitShape) -> Iterator[Order]:
    if body.profile.beaten:
        yield Order("rally", "to get back into the fight", body.unit.id)
        return
    task = task_of(field, body)
    turns = int(max(0, march_length(field, body, body.centre, task.goal) - task.stand_off) / body.profile.pace)
    if not turns or (hits_on(body.unit) >= _WORTH_RALLYING and 2 * turns + 1 < field.staff.turns_left):
        yield Order("rally", "to shake off its hits while no enemy is close", body.unit.id)


def _moving(field: OneHourField, body: UnitShape) -> Iterator[Order]:
    """A commander is promoted at once, since he speeds every move and adds to every shot, to the freshest unit."""
    now, staff, unit = field.now, field.staff, body.unit
    if promotions_left(now, staff.side) and any(map(staff.holds, candidates(now, staff.side))):
        unled = [each.unit for each in field.friends if each.unit.arm == "infantry" and not each.profile.led]
        if hits_left(unit) >= max(map(hits_left, filter(staff.holds, unled)), default=0):
            yield Order("promote", "a commander will speed its march and sharpen its fire", unit.id)
    if not unable(now, unit, MOVE):
        shot = max((each.worth for each in likely_shots(field, body, OneHourAiming(now, unit))), default=0)
        if shot < _TOO_GOOD_TO_LEAVE or staff.turns_left <= _LAST_TURNS:
            yield from DicedMoves(field, body).orders(shot)


def _orders(field: OneHourField, unit: Piece) -> Iterator[Order]:
    phase = field.now.state.phase if side_acting(field.now) == unit.side else None
    if phase == RALLY:
        yield from _rallying(field, field.body(unit))
    elif phase and is_disordered(unit):
        yield Order("retire", "it is disordered, and goes no further than it must", unit.id)
    elif phase == MOVE:
        yield from _moving(field, field.body(unit))
    elif phase == SHOOT and not unable(field.now, unit, SHOOT):
        yield from _firing(field, field.body(unit))


def _reply(field: OneHourField, question: Question[Any]) -> Reply | None:
    able = candidates(field.now, field.staff.side) if question.purpose == PROMOTING else ()
    return next((Reply(each.command) for each in able if field.staff.holds(each)), None)


DOCTRINE = Doctrine(OneHourField, _orders, _reply)
