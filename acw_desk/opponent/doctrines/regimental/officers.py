"""Officers ride with a regiment, go to those that are routing, and lead remnants together."""

import math
from collections.abc import Iterator

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.opponent.doctrines.regimental.field import field_of
from acw_desk.opponent.doctrines.regimental.replies import picking, plotting
from acw_desk.opponent.orders import Order
from acw_desk.opponent.staff import Staff
from acw_desk.rules.regimental.forces import is_routing
from acw_desk.rules.regimental.officers import OfficersRide, mates_for
from acw_desk.tactics.placing import beside


def mate_for(staff: Staff, unit: Piece) -> Piece | None:
    """Another remnant close by, while both are out of the fight."""
    now, scale = staff.now, staff.scale
    near = [
        each
        for each in mates_for(now, unit)
        if staff.holds(each)
        and not each.notes.get("joining")
        and math.dist(now.centre(each), now.centre(unit)) < 2 * scale.pace
        and not any(aim.scores and aim.zone.intersects(now.outline(unit)) for aim in staff.aims)
    ]
    quiet = near and field_of(staff).nearest(now.centre(unit))[0] > scale.musket
    return max(near, key=lambda each: each.strength) if quiet else None


def _ride(staff: Staff, officer: Leader, unit: Piece, reason: str) -> Order:
    sketch = Sketch(via=(beside(staff.now, unit, officer.at),))
    return Order(f"ride/{officer.command}", reason, answering=plotting(sketch))


def rides(staff: Staff) -> Iterator[Order]:
    now, friends = staff.now, [each for each in staff.friends if staff.holds(each)]
    needy = [each for each in friends if is_routing(each) or mate_for(staff, each)]
    needy.sort(key=lambda each: (not is_routing(each), -each.strength))
    free = [
        each for each in staff.leaders if OfficersRide(now, each).left and each.attached not in [u.id for u in needy]
    ]

    def far(officer: Leader, unit: Piece) -> float:
        return math.dist(officer.at or (0, 0), now.centre(unit))

    for unit in needy:
        near = [each for each in free if far(each, unit) <= OfficersRide(now, each).left + 1]
        if near and not now.attached_to(unit):
            reason = f"to help rally {unit.name}" if is_routing(unit) else f"to join {unit.name} to another remnant"
            yield _ride(staff, min(near, key=lambda each: far(each, unit)), unit, reason)
    for officer in (each for each in free if not each.attached):
        own = [each for each in friends if now.forces.is_under(each.command, (officer.command,))] or friends
        if unled := [each for each in own if each.arm == "infantry" and not now.attached_to(each)]:
            unit = min(unled, key=lambda each: far(officer, each))
            yield _ride(staff, officer, unit, f"to go with {unit.name}, and be at hand to rally the line")


def combining(staff: Staff, unit: Piece) -> Iterator[Order]:
    if staff.now.attached_to(unit) and (mate := mate_for(staff, unit)):
        yield Order("combine", f"to make one sound regiment with {mate.name}", unit.id, picking(mate.id))
