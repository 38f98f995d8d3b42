"""How the computer fights under the regimental rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from acw_desk.engine.procedures.questions import Question
from acw_desk.engine.state.game_state import SETUP, Piece
from acw_desk.engine.state.situation import Situation as Situation
from acw_desk.opponent.doctrines.regimental import attacks, officers
from acw_desk.opponent.doctrines.regimental.columns import ColumnMoves
from acw_desk.opponent.doctrines.regimental.estimates import RegimentalField
from acw_desk.opponent.doctrines.regimental.lines import LineMoves
from acw_desk.opponent.orders import Order, Reply, picking
from acw_desk.opponent.planner.doctrine import Doctrine
from acw_desk.opponent.planner.shapes import UnitShape
from acw_desk.opponent.planner.targets import attack_orders
from acw_desk.opponent.staff import Staff as Staff
from acw_desk.opponent.staff import TacticalScale as TacticalScale
from acw_desk.rules.regimental import declaration as phases
from acw_desk.rules.regimental.fire_dice import range_of as range_of
from acw_desk.rules.regimental.forces import in_column, move_is_taken
from acw_desk.rules.regimental.officers import may_combine
from acw_desk.rules.regimental.records import record_of
from acw_desk.rules.regimental.scouting import PICKING_SCOUTS


def _changes(field: RegimentalField, body: UnitShape) -> Iterator[Order]:
    moves, unit = ColumnMoves(field, body), body.unit
    if reason := moves.reason_to_reform():
        yield Order("formation", reason, unit.id)
    elif unit.mounted:
        if field.enemy_gap(body.at) < moves.too_near and not any(attacks.charges(field, body)):
            yield Order("mount", "to fight on foot, since it cannot fire from the saddle", unit.id)
    elif unit.arm == "cavalry" and moves.is_a_long_ride():
        yield Order("mount", "for a long ride", unit.id)


def _moves(field: RegimentalField, body: UnitShape) -> Iterator[Order]:
    unit = body.unit
    if body.profile.led and (mate := officers.mate_for(field, body)):
        yield Order("combine", f"to make one sound regiment with {mate.name}", unit.id, picking(mate.id))
    awaited = may_combine(field.now, unit) and any(each.notes.get("joining") == unit.id for each in field.staff.friends)
    if not (awaited or record_of(unit).order):
        yield from (ColumnMoves if body.guns or in_column(unit) else LineMoves)(field, body).orders()


def _orders(field: RegimentalField, unit: Piece) -> Iterable[Order]:
    phase = field.now.state.phase
    if phase == SETUP:
        return [Order("deploy", "where the scenario sets it out", unit.id)]
    if phase in (phases.ARTILLERY_FIRE, phases.INFANTRY_FIRE):
        return attack_orders(field, "fire", unit, attacks.volleys(field, field.body(unit)))
    if phase == phases.CHARGES:
        return attack_orders(field, "charge", unit, attacks.charges(field, field.body(unit)))
    if phase not in (phases.FORMATIONS, phases.MOVEMENT) or move_is_taken(field.now, unit):
        return ()
    return (_changes if phase == phases.FORMATIONS else _moves)(field, field.body(unit))


def _reply(field: RegimentalField, question: Question[Any]) -> Reply | None:
    scouts = Reply({}, "nobody: the cavalry is worth more in the battle than placing last is")
    return scouts if question.purpose == PICKING_SCOUTS else None


DOCTRINE = Doctrine(RegimentalField, _orders, _reply, first=officers.rides, guns_first=True)
