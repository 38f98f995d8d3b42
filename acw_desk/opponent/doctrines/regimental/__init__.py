"""How the computer fights under the regimental rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from acw_desk.engine.procedures.questions import Question
from acw_desk.engine.state.game_state import SETUP, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.opponent.doctrines.regimental import attacks, columns, formations, guns, officers
from acw_desk.opponent.doctrines.regimental.field import field_of
from acw_desk.opponent.doctrines.regimental.lines import LineManoeuvre
from acw_desk.opponent.doctrines.regimental.musketry import telling_range
from acw_desk.opponent.doctrines.regimental.passage import passage
from acw_desk.opponent.doctrines.regimental.replies import plotting
from acw_desk.opponent.doctrines.regimental.tasks import task_of
from acw_desk.opponent.orders import Doctrine, Order, Reply
from acw_desk.opponent.staff import Staff, TacticalScale
from acw_desk.rules.regimental.declaration import (
    ARTILLERY_FIRE,
    CHARGES,
    FORMATIONS,
    INFANTRY_FIRE,
    MOVEMENT,
    OFFICERS,
)
from acw_desk.rules.regimental.fire_dice import range_of
from acw_desk.rules.regimental.forces import in_column, is_deployed
from acw_desk.rules.regimental.officers import may_combine
from acw_desk.rules.regimental.scouting import PICKING_SCOUTS
from acw_desk.tactics.units import is_artillery


def _placing(staff: Staff, unit: Piece) -> Iterator[Order]:
    yield Order("deploy", "where the scenario sets it out", unit.id)


def _moves(staff: Staff, unit: Piece) -> Iterator[Order]:
    yield from officers.combining(staff, unit)
    if may_combine(staff.now, unit) and any(each.notes.get("joining") == unit.id for each in staff.friends):
        return
    field = field_of(staff)
    task = guns.site_for(field, unit)[0] if is_artillery(unit) else task_of(staff, unit)
    if is_deployed(unit):
        move = guns.pivot(field, unit)
    elif in_column(unit):
        move = columns.march(field, unit, task)
    else:
        manoeuvre = LineManoeuvre(field, unit, task)
        move = manoeuvre.best()
        if order := passage(field, unit, task, stuck=not move):
            yield order
        move = move or manoeuvre.backing_off()
    if move:
        yield Order("move", move[1], unit.id, plotting(move[0]))


_BY_PHASE = {
    SETUP: _placing,
    ARTILLERY_FIRE: attacks.volleys,
    INFANTRY_FIRE: attacks.volleys,
    FORMATIONS: formations.changes,
    CHARGES: attacks.charges,
    MOVEMENT: _moves,
}


class RegimentalDoctrine:
    def scale(self, now: Situation) -> TacticalScale:
        pace = now.distance("movement", "foot", "line").value
        return TacticalScale(pace, telling_range(now, "infantry"), range_of(now, "artillery") / 2)

    def before(self, staff: Staff) -> Iterable[Order]:
        return officers.rides(staff) if staff.now.state.phase == OFFICERS else ()

    def in_order(self, staff: Staff, units: Sequence[Piece]) -> Sequence[Piece]:
        """The front line plots first, so that those behind know what room it leaves."""
        if staff.now.state.phase != MOVEMENT:
            return units

        def gaps() -> dict[str, float]:
            return {each.id: field_of(staff).nearest(staff.now.centre(each))[0] for each in staff.friends}

        known = staff.memo("step", "gaps", gaps)
        return sorted(units, key=lambda each: known.get(each.id, 0))

    def orders(self, staff: Staff, unit: Piece) -> Iterable[Order]:
        orders = _BY_PHASE.get(staff.now.state.phase)
        return orders(staff, unit) if orders else ()

    def after(self, staff: Staff) -> Iterable[Order]:
        return ()

    def answer(self, staff: Staff, question: Question[Any]) -> Reply | None:
        if question.purpose == PICKING_SCOUTS:
            return Reply({}, "nobody: the cavalry is worth more in the battle than placing last is")
        return None


DOCTRINE: Doctrine = RegimentalDoctrine()
