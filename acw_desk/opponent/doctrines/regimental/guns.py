"""Where a battery should stand: where its fire will do most in the turns that are left, behind its own infantry."""

import math
from typing import NamedTuple

from acw_desk.opponent.doctrines.regimental.estimates import RegimentalField
from acw_desk.opponent.doctrines.regimental.lines import in_the_way
from acw_desk.opponent.planner.appraisal import PositionAppraisal
from acw_desk.opponent.planner.moves import FORWARD, Traffic, fan
from acw_desk.opponent.planner.routes import is_barred
from acw_desk.opponent.planner.shapes import UnitShape, way_to
from acw_desk.rules.regimental.forces import in_column, move_of

_MOVES = (0.5, 0.95, 1.9)
_FORESIGHT = 3
"""The turns for which the enemy is expected to come on."""
_LONGEST_STAY = 6
"""In turns."""
_IN_THE_WAY = 0.6
"""What is left of a site's worth for each regiment whose advance it would block."""
_SETTLED = 1.25
"""A battery moves only for a site so many times better."""
_MOST_MARKS = 4


class GunSite(NamedTuple):
    worth: float
    at: complex
    mark: UnitShape


def _site(field: RegimentalField, guns: UnitShape, at: complex, delay: int) -> GunSite | None:
    """A place for deployed guns that would open fire after so many turns; nothing if it is blind or too exposed."""
    scale, friends = field.scale, [each for each in field.friends if each.unit.id != guns.unit.id]
    near = sorted(field.enemies, key=lambda each: abs(each.at - at))[:_MOST_MARKS]
    coming = [field.advanced(each, _FORESIGHT) for each in near]
    if delay > 1 and any(field.gap(at, each) < scale.musket + scale.pace for each in coming):
        return None
    shots = []
    for enemy, later in zip(near, coming, strict=True):
        trained = field.moved(guns, at, way_to(at, enemy.centre))
        shots.append(((field.shot(trained, enemy, friends) + field.shot(trained, later, friends)) / 2, trained, enemy))
    fire, trained, mark = max(shots, key=lambda each: each[0], default=(0, guns, guns))
    blocked = sum(not each.guns and in_the_way(each, trained, 3 * scale.pace) > 1 for each in friends)
    turns = min(field.staff.turns_left, _LONGEST_STAY) - delay
    return GunSite(fire * turns * _IN_THE_WAY**blocked, at, mark) if fire else None


def best_site(appraisal: PositionAppraisal[RegimentalField]) -> GunSite | None:
    """Of where it stands and the places within two moves; nothing if it would see no enemy from any."""
    field, body = appraisal.field, appraisal.body
    guns, move = field.reformed(body, formation="deployed"), move_of(field.now, body.unit, column=True)
    changes, traffic = 1 if in_column(body.unit) else 2, Traffic(field, body, 2 * move)
    here = _site(field, guns, body.at, in_column(body.unit))
    sites: list[GunSite | None] = [here._replace(worth=here.worth * _SETTLED)] if here else []
    for moves in _MOVES if field.staff.turns_left > changes + 1 else ():
        for at in fan(appraisal, body.at, moves * move, FORWARD):
            clear = not (is_barred(field, body, body.at, at) or traffic.met((body.at, at), body.half))
            if clear and traffic.has_room(field.moved(guns, at, field.front_at(at))):
                sites.append(_site(field, guns, at, changes + math.ceil(moves)))
    return max(filter(None, sites), key=lambda each: each.worth, default=None)
