"""Officers ride with a regiment, go to those that are routing, and lead remnants together."""

from collections.abc import Iterator

from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.opponent.doctrines.regimental.estimates import RegimentalField
from acw_desk.opponent.orders import Order
from acw_desk.opponent.planner.commanders import ride_order, units_under
from acw_desk.opponent.planner.shapes import UnitShape
from acw_desk.rules.regimental.declaration import OFFICERS
from acw_desk.rules.regimental.officers import OfficersRide, mates_for
from acw_desk.tactics.placing import beside


def mate_for(field: RegimentalField, body: UnitShape) -> Piece | None:
    """Another remnant close by, while both are out of the fight and this one holds no objective."""
    free = (e for e in mates_for(field.now, body.unit) if field.staff.holds(e) and not e.notes.get("joining"))
    near = [each for each in free if abs(field.body(each).centre - body.centre) < 2 * field.scale.pace]
    quiet = near and field.enemy_gap(body.centre) > field.scale.musket and not field.aims_under(body)
    return max(near, key=lambda each: each.strength) if quiet else None


def rides(field: RegimentalField) -> Iterator[Order]:
    if field.now.state.phase != OFFICERS:
        return
    now, friends = field.now, [each for each in field.friends if field.staff.holds(each.unit)]
    needy = [each for each in friends if each.profile.beaten or mate_for(field, each)]
    busy = {each.unit.id for each in needy}
    free = [each for each in field.staff.leaders if OfficersRide(now, each).left and each.attached not in busy]

    def far(officer: Leader, body: UnitShape) -> float:
        return abs(complex(*officer.at or (0, 0)) - body.centre)

    def ride(officer: Leader, body: UnitShape, reason: str) -> Order:
        return ride_order(officer, complex(*beside(now, body.unit, officer.at)), reason)

    for body in sorted(needy, key=lambda each: (not each.profile.beaten, -each.unit.strength)):
        near, name = [each for each in free if far(each, body) <= OfficersRide(now, each).left + 1], body.unit.name
        if near and not body.profile.led:
            reason = f"to help rally {name}" if body.profile.beaten else f"to join {name} to another remnant"
            yield ride(min(near, key=lambda each: far(each, body)), body, reason)
    for officer in (each for each in free if not each.attached):
        own = units_under(field, officer) or friends
        if unled := [each for each in own if each.unit.arm == "infantry" and not each.profile.led]:
            body = min(unled, key=lambda each: far(officer, each))
            yield ride(officer, body, f"to go with {body.unit.name}, and be at hand to rally the line")
