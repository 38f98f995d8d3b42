"""Choosing a target."""

from statistics import fmean
from typing import Any, NamedTuple

from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.model.base import counted
from acw_desk.opponent.doctrines.one_hour.figures import hits_left, worth_of_a_hit
from acw_desk.opponent.orders import Order, Reply
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.declaration import SHOOT
from acw_desk.rules.one_hour.records import is_disordered, unable
from acw_desk.rules.one_hour.shooting import CanisterReroll, OneHourAiming
from acw_desk.rules.one_hour.throws import fire_chance

_BREAKING = 2.0
"""What disordering a unit is worth, in hits."""
_ON_AN_OBJECTIVE = 1.3


class WeighedShot(NamedTuple):
    target: Piece
    worth: float
    hits: float
    reason: str


def best_shot(staff: Staff, unit: Piece) -> WeighedShot | None:
    now = staff.now
    if unable(now, unit, SHOOT):
        return None
    aiming, shots = OneHourAiming(now, unit), []
    for target in staff.enemies:
        if aiming.solve(target).lines:
            facts = aiming.facts(target)
            chance = fire_chance(now, unit.arm, facts.number("range"), facts.flag("cover"), bool(now.attached_to(unit)))
            shots.append(_weighed(staff, target, chance.scores, facts.flag("cover")))
    return max((each for each in shots if each.hits), key=lambda each: each.worth, default=None)


def _weighed(staff: Staff, target: Piece, scores: list[int], cover: bool) -> WeighedShot:
    breaks = 0 if is_disordered(target) else fmean(each >= hits_left(target) for each in scores)
    aim = next((each for each in staff.aims if not each.wide and each.zone.intersects(staff.now.outline(target))), None)
    worth = (fmean(scores) * worth_of_a_hit(staff, target) + _BREAKING * breaks) * (_ON_AN_OBJECTIVE if aim else 1)
    if is_disordered(target):
        reason = f"to keep {target.name} on the run"
    elif breaks:
        reason = f"{counted(hits_left(target), 'more hit')} will disorder {target.name}"
    elif aim:
        reason = f"to drive {target.name} from {aim.name}"
    else:
        reason = f"{target.name} is its best target, {'though in cover' if cover else 'and in the open'}"
    return WeighedShot(target, worth, fmean(scores), reason)


def fire_order(unit: Piece, shot: WeighedShot) -> Order:
    def answering(staff: Staff, question: Question[Any]) -> Reply | None:
        if isinstance(question, CanisterReroll):
            return _reroll(question, shot)
        if isinstance(question, Choice):
            # A unit that it has not seen may be in the way.
            legal = [each.value for each in question.options if not each.objection]
            return Reply(shot.target.id if shot.target.id in legal or not legal else legal[0])
        return None

    return Order("fire", shot.reason, unit.id, answering)


def _reroll(question: CanisterReroll, shot: WeighedShot) -> Reply:
    if question.hits < shot.hits and not 0 < hits_left(shot.target) <= question.hits:
        return Reply(True, "a second roll should do better")
    return Reply(False, "that roll is good enough")
