"""Both armies as one side sees them, and what any unit could do to any other."""

import math
import random
from collections.abc import Sequence

from acw_desk.engine.state.game_state import Piece
from acw_desk.opponent.doctrines.richmond.bodies import BrigadeShape, UnitProfile, kit_of, stood
from acw_desk.opponent.doctrines.richmond.odds import MARKER, Effect, RichmondEstimates
from acw_desk.opponent.doctrines.richmond.terrain_sampler import heading, lie_of, spot
from acw_desk.opponent.staff import Staff
from acw_desk.rules.richmond.forces import is_disordered

_SHAKEN_AGAIN = 0.15
"""The share of a marker's worth that is left against a unit that has one already."""
_STAND = 2.0
"""The frontage over which the stands that bear are counted."""
_MOST_AT_STAKE = 4
_TEMPERS = 1.7


class RichmondField:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.now = staff, staff.now
        self.lie = lie_of(self.now.ground)
        self.odds = staff.memo("game", "odds", lambda: RichmondEstimates(staff.now))
        self._known: dict[str, BrigadeShape] = staff.memo("game", "bodies", dict)
        self.friends = [self.body(each) for each in staff.friends]
        self.enemies = [self.body(each) for each in staff.enemies]
        self.wariness = staff.memo("game", "wariness", lambda: _TEMPERS ** random.Random(staff.seed).uniform(-1, 1))
        """The seed makes a general bold or wary, so that a playtest tries a scenario in more than one style."""
        self._guns_shake = self.now.has_option("O5")

    def body(self, unit: Piece) -> BrigadeShape:
        known = self._known.get(unit.id)
        if known is None or known.kit.unit is not unit:
            assert unit.placement is not None
            at, way = spot(unit.placement.at), heading(unit.placement.facing)
            known = self._known[unit.id] = self.stood(self.kit(unit), at, way)
        return known

    def kit(self, unit: Piece) -> UnitProfile:
        key = (unit.id, unit.strength, unit.formation, unit.mounted, unit.grade, *unit.traits.items())
        kit = self.staff.memo("game", key, lambda: kit_of(self.now, unit))
        return kit._replace(unit=unit, disordered=is_disordered(unit))

    def stood(self, kit: UnitProfile, at: complex, way: complex) -> BrigadeShape:
        return stood(self.lie, kit, at, way)

    def worth(self, effect: Effect, target: UnitProfile) -> float:
        kills, hit = effect
        shakes = (self._guns_shake / 2 if target.guns else 1) * (_SHAKEN_AGAIN if target.disordered else 1)
        return kills + hit * MARKER * shakes

    def effect(self, firer: BrigadeShape, target: BrigadeShape, stands: int, distance: float, modifier: int) -> Effect:
        kit, odds = firer.kit, self.odds
        modifier += odds.dense * target.kit.dense + odds.shaken * kit.disordered
        if not kit.guns:
            return odds.volley(stands, modifier)
        rifled = min(kit.rifled, stands)
        return odds.salvo(stands - rifled, rifled, math.ceil(distance), firer.level > target.level, modifier)

    def shot(self, firer: BrigadeShape, target: BrigadeShape, masks: Sequence[BrigadeShape] = ()) -> float:
        """As they stand. Each end and the centre of its front is tried for range, arc and sight."""
        kit, bearing, least = firer.kit, 0, math.inf
        if not kit.firing or abs(target.at - firer.at) > kit.reach + kit.half + target.kit.half:
            return 0
        across = firer.way * 1j * (kit.half - _STAND / 2) * 0.8
        for muzzle in (firer.at - across, firer.at, firer.at + across):
            mark = target.nearest(muzzle)
            line = (mark - muzzle) / firer.way
            if line.real < abs(line.imag):
                mark = target.nearest(muzzle + firer.way * abs(line))
                line = (mark - muzzle) / firer.way
            distance = abs(line)
            if (
                distance <= kit.reach
                and line.real >= abs(line.imag)
                and self.lie.sees(muzzle, mark)
                and not _masked(firer, target, muzzle, mark, masks)
            ):
                bearing, least = bearing + 1, min(least, distance)
        if not bearing:
            return 0
        odds = self.odds
        modifier = odds.shelter[target.cover] + odds.enfilade * target.is_flanked_from(firer.at)
        modifier += odds.braced * (firer.braced and not kit.guns)
        stands = max(1, round(kit.firing * bearing / 3))
        return self.worth(self.effect(firer, target, stands, least, modifier), target.kit)

    def threat(self, enemy: BrigadeShape, target: BrigadeShape) -> float:
        """What it could do by fire on its next card, turning or coming on a little to do it."""
        kit, mark = enemy.kit, target.nearest(enemy.at)
        distance = abs(mark - enemy.at)
        if not kit.firing or distance > kit.reach + kit.pace / 2 or not self.lie.sees(enemy.at, mark):
            return 0
        modifier = self.odds.shelter[target.cover] + self.odds.enfilade * target.is_flanked_from(enemy.at)
        modifier += self.odds.braced * (enemy.braced and not kit.guns and distance <= kit.reach)
        worth = self.worth(self.effect(enemy, target, kit.firing, distance, modifier), target.kit)
        return worth if distance <= kit.reach else worth / 2

    def is_exposed(self, at: complex) -> bool:
        """Whether a column there could soon be charged, or shot at by small arms."""
        scale = self.staff.scale
        for enemy in self.enemies:
            if abs(enemy.at - at) < 3 * scale.musket:
                mark = enemy.nearest(at)
                gap = abs(mark - at)
                if gap < enemy.kit.pace + 1 or (gap < scale.musket + scale.pace / 4 and self.lie.sees(mark, at)):
                    return True
        return False

    def attack(self, attacker: BrigadeShape, target: BrigadeShape) -> float:
        """Its value in a melee."""
        flank = self.odds.flank if target.is_flanked_from(attacker.at) else 1
        return attacker.kit.melee * flank * (self.odds.disordered if attacker.kit.disordered else 1)

    def defence(self, attacker: BrigadeShape, target: BrigadeShape) -> float:
        kit, odds = target.kit, self.odds
        bonus = odds.defence[target.cover] + odds.uphill * (target.level > attacker.level)
        return (kit.melee and kit.melee + bonus * kit.unit.strength) * (odds.disordered if kit.disordered else 1)

    def melee(self, lead: float, attacker: BrigadeShape, target: BrigadeShape) -> float:
        stands = (min(_MOST_AT_STAKE, each.kit.unit.strength) for each in (attacker, target))
        return self.odds.melee(round(lead / 2) * 2, *stands)

    def last_volley(self, attacker: BrigadeShape, target: BrigadeShape) -> Effect:
        """What a charge must run into (R24)."""
        if target.is_flanked_from(attacker.at) or not target.kit.firing:
            return 0, 0
        return self.effect(target, attacker, target.kit.firing, 0, self.odds.braced * target.braced)

    def charge(self, attacker: BrigadeShape, target: BrigadeShape) -> float:
        """What a charge that goes home is worth to the attacker."""
        volley = self.last_volley(attacker, target)
        left = max(0, 1 - volley[0] / attacker.kit.unit.strength)
        lead = self.attack(attacker, target) * left - self.defence(attacker, target)
        return self.melee(lead, attacker, target) - self.worth(volley, attacker.kit)


def _masked(
    firer: BrigadeShape, target: BrigadeShape, start: complex, end: complex, others: Sequence[BrigadeShape]
) -> bool:
    """Whether a line of fire crosses the front of a unit that the firer cannot shoot over."""
    for other in others:
        near, far = (start - other.at) / other.way, (end - other.at) / other.way
        if (near.real < 0) != (far.real < 0) and other is not target:
            across = near.imag + (far.imag - near.imag) * near.real / (near.real - far.real)
            if abs(across) < other.kit.half and not (firer.kit.guns and firer.level > other.level):
                return True
    return False


def field_of(staff: Staff) -> RichmondField:
    """Made again whenever anything has happened."""
    latest: list[RichmondField] = staff.memo("game", "field", list)
    if not latest or latest[0].now is not staff.now:
        latest[:] = [RichmondField(staff)]
    return latest[0]
