"""What charges would come to, when several may strike one target, and fire may disorder either side first."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from acw_desk.opponent.doctrines.richmond.estimates import MARKER, RichmondEstimates, chance
from acw_desk.opponent.planner.shapes import UnitShape
from acw_desk.rules.richmond.forces import grade_of
from acw_desk.rules.richmond.operations import is_pinned
from acw_desk.rules.richmond.records import charges_in, record_of

_CLEAR_GROUND = 0.6
"""The chance that the way suits a special move."""
_RALLIES = 0.65
"""The chance that a disordered unit is free to charge once its marker is cleared."""
_HITS = 0.5
"""The chance that a unit with a shot at a charge uses it, and disorders its target."""
_FOLLOWED_UP = 0.5
"""The chance that a friend charges an enemy who has been disordered for him."""
_MOST_BLOWS = 3


class Blow(NamedTuple):
    """One unit's charge."""

    attacker: UnitShape
    strikes: float
    """The chance that it reaches and closes."""
    value: float
    """In the melee, after the defender's fire."""
    cost: float
    """What that fire is likely to cost."""


def charge_gap(attacker: UnitShape, target: UnitShape) -> float:
    """The inches between two units where they are nearest (M7)."""
    mark = target.nearest(attacker.nearest(target.centre))
    return abs(mark - attacker.nearest(mark))


def disordered(body: UnitShape, shaken: bool = True) -> UnitShape:
    return body if body.profile.shaken == shaken else replace(body, profile=body.profile._replace(shaken=shaken))


class RichmondField(RichmondEstimates):
    """The estimates, with the charges that have been declared in this turn and those that may yet be."""

    def blow(self, attacker: UnitShape, target: UnitShape, reaches: float = 1) -> Blow:
        bonus = self.figure("melee-bonuses", "cavalry closing") * attacker.unit.mounted
        closes = chance(self.now.charts["grades"].at(grade_of(attacker.unit), "CV").value + bonus)
        value, cost = self.last_volley(attacker, target)
        return Blow(attacker, reaches * closes, value, reaches * cost)

    def _reaches(self, attacker: UnitShape, target: UnitShape) -> float:
        """The chance that a unit could get to a target on its next card, by a special move if need be."""
        if attacker.guns or not attacker.profile.melee:
            return 0
        scale = self.now.scenario.basing.distance_multiplier
        reach = self.figure("distances", "cavalry charge") * scale if attacker.unit.mounted else attacker.profile.pace
        beyond = (charge_gap(attacker, target) - reach) / scale
        return (1 if beyond <= 0 else _CLEAR_GROUND * max(0, 0.9 - beyond / 10)) * _RALLIES**attacker.profile.shaken

    def best_blows(self, attackers: Iterable[UnitShape], target: UnitShape) -> list[Blow]:
        """Those that any of these units could strike on their next cards, heaviest first."""
        able = ((each, odds) for each in attackers if (odds := self._reaches(each, target)))
        blows = (self.blow(disordered(each, False), target, odds) for each, odds in able)
        return sorted(blows, key=lambda each: -each.strikes * each.value)

    def assault(self, blows: Sequence[Blow], target: UnitShape, softened: float = 0) -> float:
        """The worth to the attackers of some charges together, with any objective that the target would be driven from.

        `softened` is the chance that fire disorders the target before they strike.
        """
        if softened and not target.profile.shaken:
            return softened * self.assault(blows, disordered(target)) + (1 - softened) * self.assault(blows, target)
        if not blows:
            return 0
        outcomes = [(1.0, 0.0)]
        for each in blows[-_MOST_BLOWS:]:
            ways = (1 - each.strikes, 0), (each.strikes, each.value)
            outcomes = [(odds * further, value + more) for odds, value in outcomes for further, more in ways]
        melee, prize = self.melee(blows[0].attacker, target), target.unit.side != self.staff.side and self.prize(target)
        gains = ((odds, melee(value)) for odds, value in outcomes[1:])
        return sum(odds * (gain + prize * max(0, min(1, gain))) for odds, gain in gains) - sum(e.cost for e in blows)

    @cached_property
    def _declared(self) -> list[tuple[UnitShape, UnitShape]]:
        """Each charger, and its target."""
        bodies = {each.unit.id: each for each in (*self.friends, *self.enemies)}
        seen = (each for each in charges_in(self.now) if bodies.keys() >= {*each.unit_ids})
        return [(bodies[each.attacker], bodies[each.target]) for each in seen]

    def declared_on(self, target: UnitShape) -> list[Blow]:
        return [self.blow(charger, target) for charger, each in self._declared if each.unit.id == target.unit.id]

    def spoiling(self, charger: UnitShape, share: float) -> float:
        """What is saved by taking this share from the value of a charge that an enemy has declared."""
        for victim in (victim for each, victim in self._declared if each.unit.id == charger.unit.id):
            blows = self.declared_on(victim)
            rest = [e._replace(value=e.value * (1 - share * (e.attacker.unit.id == charger.unit.id))) for e in blows]
            return max(0, self.assault(blows, victim) - self.assault([each for each in rest if each.value], victim))
        return 0

    @cached_property
    def still_to_act(self) -> list[UnitShape]:
        """The units of either side that could yet charge or fire in this turn."""
        now, deck = self.now, self.now.state.deck
        cards = ((each, now.card_of(each.unit)) for each in (*self.friends, *self.enemies))
        return [
            each
            for each, card in cards
            if card and (card.id in deck.pile or (card.id == deck.up and not record_of(each.unit).steps))
            if not is_pinned(now, each.unit)
        ]

    def will_be_hit(self, target: UnitShape, but: UnitShape) -> float:
        """The chance that a unit is disordered by fire before the melees, by any of its enemies `but` one."""
        firers = (e for e in self.still_to_act if e.unit.side != target.unit.side and e.unit.id != but.unit.id)
        return 1 - (1 - _HITS) ** min(2, sum(bool(self.shot(each, target, self.friends)) for each in firers))

    @cached_property
    def _markers(self) -> dict[str, float]:
        return {}

    def marker_worth(self, target: UnitShape) -> float:
        """A marker halves a unit in a melee, so it is worth most on an enemy who charges or is about to be charged."""
        if target.unit.side == self.staff.side or target.profile.shaken:
            return MARKER
        if target.unit.id not in self._markers:
            own = (each for each in self.still_to_act if each.unit.side == self.staff.side)
            blows = (declared := self.declared_on(target)) or self.best_blows(own, target)[:1]
            swing = max(0, self.assault(blows, disordered(target))) - max(0, self.assault(blows, target))
            swing *= 1 if declared else _FOLLOWED_UP
            self._markers[target.unit.id] = MARKER + swing + self.spoiling(target, 0.5)
        return self._markers[target.unit.id]
