"""Whether to fire, and whom to fire at or fight."""

from collections.abc import Iterator
from typing import Any

from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.model.base import counted
from acw_desk.opponent.doctrines.square.field import POINT, SquareField
from acw_desk.opponent.doctrines.square.fighting import CombatProspects
from acw_desk.opponent.doctrines.square.stations import CellAppraisal
from acw_desk.opponent.doctrines.square.survey import survey_of
from acw_desk.opponent.doctrines.square.tasks import task_of
from acw_desk.opponent.orders import Answering, Order, Reply
from acw_desk.opponent.staff import Staff
from acw_desk.rules.square.attacks import combat_attack
from acw_desk.rules.square.combat import measure_combat, targets_for
from acw_desk.rules.square.declaration import BOMBARDMENT
from acw_desk.rules.square.forces import is_disordered
from acw_desk.rules.square.losses import pending_on
from acw_desk.rules.square.movement import limits_of, reach_of
from acw_desk.rules.square.records import record_of
from acw_desk.tactics.units import is_artillery

_WORN = 0.08
"""A hit is worth this much more for each that the target has already taken."""
_DISLODGE = 0.1
"""The share of an objective's worth that one more attack on its holder wins."""


def _choosing(target: Piece) -> Answering:
    def answer(staff: Staff, question: Question[Any]) -> Reply | None:
        options = question.options if isinstance(question, Choice) else ()
        return next((Reply(each.value) for each in options if each.unit == target.id and not each.objection), None)

    return answer


def _worth(field: SquareField, target: Piece, dice: int, chance: float) -> float:
    return field.harm(target, dice, chance) * (1 + _WORN * (target.losses + pending_on(target)))


def _reason(target: Piece, dice: int, only: bool) -> str:
    left = target.strength - pending_on(target)
    state = f"who can take {counted(left, 'more hit')}" if left > 0 else "who is already doomed"
    return f"{counted(dice, 'die', 'dice')} at {target.name}, {state}: its {'only' if only else 'best'} target"


def _would_rather_march(field: SquareField, unit: Piece, dice: int, shot: float) -> bool:
    """Guns that fire stay put, and skirmishers are slowed. Neither minds that where it wants to be."""
    here = field.board.cell(unit)
    if field.now.state.phase != BOMBARDMENT or is_disordered(unit):
        return False
    if is_artillery(unit):
        content = dice >= field.odds.full_fire(unit.arm) and not CombatProspects(field, unit).is_alarmed
    else:
        content = here in task_of(field, unit).goal
    if content:
        return False
    appraisal, reach = CellAppraisal(field, unit), reach_of(field.board, unit)
    slowed = limits_of(field.now, unit.but(notes=record_of(unit).but(fired=True).as_notes()))
    most = 0 if is_artillery(unit) else max(slowed.values())
    near = [reach.start, *(cell for cell in reach.ends if 0 < reach.routes[cell].cost <= most)]
    nearest = min(map(appraisal.turns_from, near))
    anywhere = is_artillery(unit) and appraisal.prospects.is_alarmed
    further = [cell for cell in reach.ends if cell not in near and (anywhere or appraisal.turns_from(cell) < nearest)]
    if not further:
        return False
    marching, staying = (appraisal.best(appraisal.worth_weighing(cells)) for cells in (further, near))
    return marching.worth > staying.worth + shot


def firing(field: SquareField, unit: Piece) -> Iterator[Order]:
    here, chance = field.board.cell(unit), field.odds.fire_chance
    shots = [
        (there[0], dice) for cell, there in field.theirs.items() if (dice := field.odds.fire(unit.arm, here, cell))
    ]
    if shots:
        target, dice = max(shots, key=lambda shot: _worth(field, shot[0], shot[1], chance))
        if not _would_rather_march(field, unit, dice, _worth(field, target, dice, chance)):
            yield Order("fire", _reason(target, dice, len(shots) == 1), unit.id, _choosing(target))


def fighting(field: SquareField, unit: Piece) -> Iterator[Order]:
    board, staff = field.board, field.staff

    def worth(blow: tuple[Piece, int]) -> float:
        target = blow[0]
        held = sum(aim.worth for aim in staff.aims if board.cell(target) in survey_of(staff).zone(aim))
        standing = target.strength > pending_on(target)
        return _worth(field, *blow, field.odds.melee_chance) + standing * _DISLODGE * POINT * held / staff.turns_left

    blows = [
        (each, combat_attack(field.now, measure_combat(board, unit, each)).dice) for each in targets_for(board, unit)
    ]
    if blows:
        target, dice = max(blows, key=worth)
        yield Order("fight", _reason(target, dice, len(blows) == 1), unit.id, _choosing(target))
