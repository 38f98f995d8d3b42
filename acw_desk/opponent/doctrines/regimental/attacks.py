"""Choosing what to fire at, and whom to charge."""

import math
from collections.abc import Iterator

from acw_desk.engine.rule_data.dice import D6
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import counted, inches
from acw_desk.opponent.doctrines.regimental.bodies import can_shoot
from acw_desk.opponent.doctrines.regimental.field import field_of
from acw_desk.opponent.doctrines.regimental.replies import picking
from acw_desk.opponent.orders import Order
from acw_desk.opponent.staff import Staff
from acw_desk.rules.regimental.aiming import RegimentalAiming
from acw_desk.rules.regimental.forces import charge_move, in_column, is_routing, is_weak, parts_of, points_left
from acw_desk.rules.regimental.melee import advantage_over
from acw_desk.rules.regimental.morale import die_for
from acw_desk.tactics.units import is_artillery, is_behind

_MOST_TARGETS = 3
_RUNNING, _DANGEROUS, _TESTED = 0.5, 1.15, 1.3
"""What a hit counts for on a unit that is routing; that can fire back; and that must test for each one."""
_GOOD_ODDS = 0.7
_LAST_THROW = 0.35
"""The odds that will do on the last turn, against an enemy who stands on an objective."""


def volleys(staff: Staff, unit: Piece) -> Iterator[Order]:
    """Where it will do most harm, counting no hits on points that are already doomed."""
    now, musketry, shots = staff.now, field_of(staff).musketry, []
    for target in (aiming := RegimentalAiming(now, unit)).fresh_targets():
        facts = aiming.facts(target)
        rate = musketry.rate(unit.arm, facts.number("range"), facts.flag("cover"))
        hits = musketry.points(unit) * rate * facts.whole("parts") / parts_of(unit)
        hits = min(hits, points_left(target), target.strength * facts.whole("exposed") / parts_of(target))
        worth = hits * (_RUNNING if is_routing(target) else _DANGEROUS if can_shoot(target) else 1)
        how = " in the flank" if facts.flag("flank") else " in column" if in_column(target) else ""
        reason = f"at {target.name}{how}, {inches(facts.number('range'))} off: about {counted(round(hits, 1), 'hit')}"
        if worth:
            shots.append(
                (worth * (_TESTED if how else 1), Order("fire", reason, unit.id, picking(target.id), target.id))
            )
        if len(shots) == _MOST_TARGETS:
            break
    return (order for _, order in sorted(shots, key=lambda shot: -shot[0]))


def _kills(dice: int, chance: float) -> list[float]:
    return [math.comb(dice, kills) * chance**kills * (1 - chance) ** (dice - kills) for kills in range(dice + 1)]


def chance_of_winning(now: Situation, unit: Piece, target: Piece) -> float:
    """It must keep its nerve; then the target loses his, or loses the melee. Ties are fought again."""

    def steady(each: Piece) -> float:
        return min(1, each.strength / len(die_for(each.arm).faces))

    if is_routing(target):
        return steady(unit)
    chart, doubled = now.charts["melee"], advantage_over(unit, target, is_behind(target, now.centre(unit)))
    chance, times = chart.at("kills on").value / len(D6.faces), chart.at("advantage multiplier").value
    ours, theirs = _kills(int(unit.strength * (times if doubled else 1)), chance), _kills(target.strength, chance)
    wins = sum(each * sum(theirs[:kills]) for kills, each in enumerate(ours))
    losses = sum(each * sum(ours[:kills]) for kills, each in enumerate(theirs))
    return steady(unit) * (1 - steady(target) * losses / (wins + losses or 1))


def charges(staff: Staff, unit: Piece) -> Iterator[Order]:
    now, field = staff.now, field_of(staff)
    if is_artillery(unit) or in_column(unit) or is_weak(now, unit):
        return
    body, found = field.body(unit), []
    for enemy in field.enemies_near(body.front, charge_move(now, unit) + body.width):
        target = enemy.unit
        if enemy.gap_to(body.front) > charge_move(now, unit) or body.seen(enemy.centre)[0] < 0:
            continue
        if any(each.masks(body.front, enemy.centre) for each in field.friends_near(unit, 2 * charge_move(now, unit))):
            continue
        odds, last = chance_of_winning(now, unit, target), staff.turns_left == 1
        place = next((aim for aim in staff.aims if last and aim.zone.intersects(now.outline(target))), None)
        if odds >= (_LAST_THROW if place else _GOOD_ODDS):
            why = f", to clear {place.name}" if place else ", which is routing" * is_routing(target)
            reason = f"at {target.name}{why}: about {round(10 * odds)} chances in 10"
            found.append((odds * target.strength, Order("charge", reason, unit.id, picking(target.id), target.id)))
    yield from (order for _, order in sorted(found, key=lambda each: -each[0]))
