"""What fire, melee and a morale test come to on average, by the charts in force. Worth is counted in stands."""

from collections.abc import Iterable
from functools import cache

from acw_desk.engine.rule_data.charts import Figure
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.rules.richmond.declaration import D10
from acw_desk.rules.richmond.fire_dice import GROUP, KILL, MORALE_HIT, gun_band
from acw_desk.rules.richmond.forces import grade_of
from acw_desk.rules.richmond.morale import RESULTS
from acw_desk.tactics.units import is_artillery

MARKER = 0.6
"""What it is worth to disorder a unit."""
_AN_INCH_BACK = 0.05
_RESULT_COSTS = {"rout": 3.5, "withdraw-2": 1.6, "withdraw-1": 1.1, "stand": 0.7, "deploy": 0.2, "advance": 0.3}
_PERCENT = 100

Effect = tuple[float, float]
"""The kills to be expected, and the chance of any hit."""


def chance(at_most: float) -> float:
    return sum(face <= at_most for face in D10.faces) / len(D10.faces)


def _effect(dice: Iterable[tuple[Figure, Figure]], modifier: int) -> Effect:
    kills, missed = 0.0, 1.0
    for kill, hit in dice:
        kills += chance(min(kill.value, hit.value) - modifier)
        missed *= 1 - chance(hit.value - modifier)
    return kills, 1 - missed


class RichmondEstimates:
    def __init__(self, now: Situation) -> None:
        self._now, self._charts = now, now.charts
        fire, bonuses, times = (self._charts[each] for each in ("fire-modifiers", "melee-bonuses", "melee-multipliers"))
        self.shelter = (0, int(fire.at("target in cover")), int(fire.at("target in works")))
        self.enfilade, self.dense, self.shaken, self.braced = (
            int(fire.at(row)) for row in ("enfilade", "dense target", "firer disordered", "braced")
        )
        self.defence = (0, bonuses.at("cover").value, bonuses.at("works").value)
        self.uphill, self.flank, self.disordered = (
            bonuses.at("uphill").value,
            times.at("flank").value,
            times.at("disordered").value,
        )
        melee, columns = self._charts["melee"], ("margin from", "winner loses", "loser loses", "falls back")
        self._results = sorted([melee.at(row, each).value for each in columns] for row in melee.rows)
        self.volley, self.salvo, self.melee = cache(self._volley), cache(self._salvo), cache(self._melee)

    def _volley(self, stands: int, modifier: int) -> Effect:
        chart, (full, rest) = self._charts["small-arms"], divmod(stands, GROUP)
        groups = [str(size) for size in [GROUP] * full + [rest] if size]
        return _effect(((chart.at(KILL, each), chart.at(MORALE_HIT, each)) for each in groups), modifier)

    def _salvo(self, smoothbore: int, rifled: int, distance: int, higher: bool, modifier: int) -> Effect:
        twice = distance <= self._now.distance("distances", "point blank").value
        dice = []
        for guns, count in (("smoothbore", smoothbore * (1 + twice)), ("rifled", rifled)):
            if count and (band := gun_band(self._now, guns, distance, higher)):
                dice += [(self._charts[guns].at(band, KILL), self._charts[guns].at(band, MORALE_HIT))] * count
        return _effect(dice, modifier)

    def _melee(self, lead: int, own: int, theirs: int) -> float:
        """To the side whose value leads by so much, with so many stands on each side to lose."""
        faces, rows, worth = len(D10.faces), self._results, 0.0
        for luck in range(1 - faces, faces):
            margin = lead + luck
            _, winner, loser, back = next((each for each in rows[::-1] if each[0] <= abs(margin)), rows[0])
            gain = min(loser, theirs if margin > 0 else own) - winner + MARKER + back * _AN_INCH_BACK
            worth += (faces - abs(luck)) * gain * ((margin > 0) - (margin < 0))
        return worth / faces**2

    def closes(self, unit: Piece) -> float:
        bonus = self._charts["melee-bonuses"].at("cavalry closing").value * unit.mounted
        return chance(self._charts["grades"].at(grade_of(unit), "CV").value + bonus)

    def cost_of_testing(self, unit: Piece, covered: bool) -> float:
        modifiers = self._charts["morale-modifiers"]
        shift = modifiers.at("each stand lost").value * unit.losses + modifiers.at("in cover or works").value * covered
        row = "confederate veteran" if is_artillery(unit) else f"{unit.side} {grade_of(unit)}"
        cost, below = 0.0, 0.0
        for result in RESULTS:
            share = min(1, max(below, (self._charts["morale"].at(row, result).value - shift) / _PERCENT))
            cost, below = cost + (share - below) * _RESULT_COSTS.get(result, 0), share
        return cost
