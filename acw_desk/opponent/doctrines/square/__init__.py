"""How the computer fights under the square-grid rules, on squares or hexes."""

from collections.abc import Iterable, Sequence
from typing import Any

from acw_desk.engine.procedures.questions import Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.opponent.doctrines.square import commanders, marching, shooting
from acw_desk.opponent.doctrines.square.field import field_of
from acw_desk.opponent.doctrines.square.survey import NEVER, survey_of
from acw_desk.opponent.doctrines.square.tasks import task_of
from acw_desk.opponent.orders import Doctrine, Order, Reply
from acw_desk.opponent.staff import Staff, TacticalScale
from acw_desk.rules.square.attacks import range_of
from acw_desk.rules.square.declaration import BOMBARDMENT, COMBAT
from acw_desk.rules.square.forces import moves_as
from acw_desk.rules.square.going import OPEN, allowances
from acw_desk.rules.square.records import side_moving
from acw_desk.rules.square.retreats import must_retreat
from acw_desk.rules.square.ruleset import MOVING_FIRST
from acw_desk.tactics.units import is_artillery


def _initiative(staff: Staff) -> Reply:
    field, survey = field_of(staff), survey_of(staff)
    for aim in staff.aims if staff.turns_left > 1 else ():
        zone = survey.zone(aim)
        racing = {
            unit.side
            for cell, (unit, *_) in field.board.held.items()
            if not is_artillery(unit) and survey.turns_to(zone, moves_as(unit)).get(cell, NEVER) <= 1
        }
        if len(racing) > 1 and not any(cell in field.board.held for cell in zone):
            return Reply("first", f"first, to reach {aim.name} before the enemy does")
    return Reply("second", "second, to see the enemy's move before making its own")


class SquareDoctrine:
    def scale(self, now: Situation) -> TacticalScale:
        size = now.scenario.grid.size if now.scenario.grid else 1
        pace = allowances(now, "infantry")[OPEN]
        return TacticalScale(size * pace, size * range_of(now, "infantry"), size * range_of(now, "artillery"))

    def before(self, staff: Staff) -> Iterable[Order]:
        return commanders.rides(field_of(staff), early=True) if side_moving(staff.now) == staff.side else ()

    def in_order(self, staff: Staff, units: Sequence[Piece]) -> Sequence[Piece]:
        """Garrisons, then the front before the rear so that the way is clear, and the guns once the line is made."""
        if side_moving(staff.now) != staff.side:
            return units
        field = field_of(staff)

        def place(unit: Piece) -> tuple[bool, bool, float]:
            task = task_of(field, unit)
            turns = survey_of(staff).turns_to(task.goal, moves_as(unit)).get(field.board.cell(unit), NEVER)
            return is_artillery(unit), task.kind != "garrison", turns

        return sorted(units, key=lambda unit: staff.memo("step", ("place", unit.id), lambda: place(unit)))

    def orders(self, staff: Staff, unit: Piece) -> Iterable[Order]:
        phase = staff.now.state.phase
        if not (staff.now.state.turn and unit.present and unit.placement):
            return ()
        field = field_of(staff)
        if must_retreat(unit):
            return marching.falling_back(field, unit, forced=True)
        if side_moving(staff.now) == staff.side:
            return marching.moving(field, unit)
        if phase == COMBAT and field.board.opponents(unit):
            return shooting.fighting(field, unit)
        return shooting.firing(field, unit) if phase in (BOMBARDMENT, COMBAT) else ()

    def after(self, staff: Staff) -> Iterable[Order]:
        if side_moving(staff.now) == staff.side:
            yield from marching.dismounting(field_of(staff))
            yield from commanders.rides(field_of(staff), early=False)

    def answer(self, staff: Staff, question: Question[Any]) -> Reply | None:
        return _initiative(staff) if question.purpose == MOVING_FIRST else None


DOCTRINE: Doctrine = SquareDoctrine()
