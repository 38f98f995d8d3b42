"""How the computer plays On to Richmond."""

from collections.abc import Iterator, Sequence
from typing import Any

from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.opponent.doctrines.richmond import charging, firing, generals, moving
from acw_desk.opponent.doctrines.richmond.field import RichmondField, field_of
from acw_desk.opponent.doctrines.richmond.manoeuvres import ManoeuvrePlanner
from acw_desk.opponent.orders import Doctrine, Order, Reply
from acw_desk.opponent.staff import Staff, TacticalScale
from acw_desk.rules.richmond.fire_dice import weapon_range
from acw_desk.rules.richmond.melee import SHARING_LOSSES
from acw_desk.rules.richmond.operations import MOVES, against_facing, is_pinned, must_clear
from acw_desk.rules.richmond.records import CARDS, MELEE, TURN_END, record_of


def _on_its_card(field: RichmondField, unit: Piece) -> Iterator[Order]:
    record, staff = record_of(unit), field.staff
    if "fire" in record.steps or "charge" in record.steps or is_pinned(field.now, unit):
        return
    # A unit is asked again after each order, and having turned on the spot it does not think again.
    place = staff.memo("step", ("place", unit.id, record.steps, record.result), lambda: unit.placement)
    if place == unit.placement and not any(
        step in (*MOVES, "advance", "unlimber", "dismount") for step in record.steps
    ):
        if order := charging.charge(field, unit):
            yield order
        if not against_facing(field.now, unit):
            yield from moving.moves(ManoeuvrePlanner(field, unit))
    yield from moving.readying(field, unit)
    yield from firing.fire(field, unit)


class RichmondDoctrine:
    def scale(self, now: Situation) -> TacticalScale:
        bands = sorted(now.distance("rifled", band, "to inches").value for band in now.charts["rifled"].rows)
        return TacticalScale(
            now.distance("movement", "foot", "line").value,
            weapon_range(now, "rifle"),
            bands[(len(bands) - 1) // 2],
        )

    def before(self, staff: Staff) -> Iterator[Order]:
        if staff.now.has_option("O6"):
            yield from generals.spurs(field_of(staff))

    def in_order(self, staff: Staff, units: Sequence[Piece]) -> Sequence[Piece]:
        """Guns first, then the front line, and last those who might charge what the others have shaken."""

        def places() -> dict[str, tuple[int, float]]:
            field, found = field_of(staff), {}
            for body in field.friends:
                gap = min((abs(each.nearest(body.at) - body.at) for each in field.enemies), default=0)
                close = gap <= body.kit.pace
                found[body.kit.unit.id] = (0, gap) if body.kit.guns else (1, body.kit.melee) if close else (2, gap)
            return found

        order = staff.memo("step", "order", places)
        return sorted(units, key=lambda unit: order.get(unit.id, (3, 0)))

    def orders(self, staff: Staff, unit: Piece) -> Iterator[Order]:
        now = staff.now
        if must_clear(now, unit):
            yield from generals.rally(field_of(staff), unit)
        elif now.state.phase in (CARDS, MELEE):
            yield from _on_its_card(field_of(staff), unit)
        elif now.state.phase == TURN_END:
            yield Order("rebuild", "to gather its stragglers while it is out of the fight", unit.id)
            yield Order("dig", "to make use of a quiet turn", unit.id)

    def after(self, staff: Staff) -> Iterator[Order]:
        up = staff.now.state.deck.up
        if staff.now.state.phase == CARDS and up and staff.now.forces.card(up).side == staff.side:
            yield from generals.rides(field_of(staff))

    def answer(self, staff: Staff, question: Question[Any]) -> Reply | None:
        if isinstance(question, Choice) and question.purpose == SHARING_LOSSES:
            strongest = max(question.options, key=lambda each: staff.now.unit(each.value).strength)
            return Reply(strongest.value, "the largest brigade can best spare a stand")
        return None


DOCTRINE: Doctrine = RichmondDoctrine()
