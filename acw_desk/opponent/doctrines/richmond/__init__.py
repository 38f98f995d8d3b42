"""How the computer plays On to Richmond."""

from collections.abc import Iterator
from typing import Any

from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation as Situation
from acw_desk.opponent.doctrines.richmond import attacks, generals, moving
from acw_desk.opponent.doctrines.richmond.assaults import RichmondField
from acw_desk.opponent.orders import Order, Reply
from acw_desk.opponent.planner.doctrine import Doctrine
from acw_desk.opponent.staff import Staff as Staff
from acw_desk.opponent.staff import TacticalScale as TacticalScale
from acw_desk.rules.richmond.fire_dice import weapon_range as weapon_range
from acw_desk.rules.richmond.melee import SHARING_LOSSES
from acw_desk.rules.richmond.operations import MOVES, against_facing, is_pinned, must_clear
from acw_desk.rules.richmond.records import CARDS, MELEE, TURN_END, record_of


def _on_its_card(field: RichmondField, unit: Piece) -> Iterator[Order]:
    record, body = record_of(unit), field.body(unit)
    if "fire" in record.steps or "charge" in record.steps or is_pinned(field.now, unit):
        return
    # A unit is asked again after each order, and having turned on the spot it does not think again.
    place = field.staff.memo("step", ("place", unit.id, record.steps, record.result), lambda: unit.placement)
    if place == unit.placement and {*MOVES, "advance", "unlimber", "dismount"}.isdisjoint(record.steps):
        yield from attacks.charge(field, body)
        if not against_facing(field.now, unit):
            yield from moving.BrigadeMoves(field, body).orders()
    yield from moving.readying(field, body)
    yield from attacks.fire(field, body)


def _orders(field: RichmondField, unit: Piece) -> Iterator[Order]:
    if must_clear(field.now, unit):
        yield from generals.rally(field, field.body(unit))
    elif field.now.state.phase in (CARDS, MELEE):
        yield from _on_its_card(field, unit)
    elif field.now.state.phase == TURN_END:
        yield Order("rebuild", "to gather its stragglers while it is out of the fight", unit.id)
        yield Order("dig", "to make use of a quiet turn", unit.id)


def _reply(field: RichmondField, question: Question[Any]) -> Reply | None:
    if isinstance(question, Choice) and question.purpose == SHARING_LOSSES:
        strongest = max(question.options, key=lambda each: field.now.unit(each.value).strength)
        return Reply(strongest.value, "the largest brigade can best spare a stand")
    return None


DOCTRINE = Doctrine(RichmondField, _orders, _reply, first=generals.spurs, last=generals.rides, guns_first=True)
