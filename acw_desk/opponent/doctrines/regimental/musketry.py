"""What a volley from one place at another is likely to do, by the charts in force."""

import math
from collections.abc import Iterable

from acw_desk.engine.rule_data.dice import D6
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import ARMS, SIDES, Arm
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape
from acw_desk.opponent.doctrines.regimental.terrain import terrain_of
from acw_desk.opponent.staff import Staff
from acw_desk.rules.regimental.fire_dice import range_of

_DOUBT = 0.75
"""Inches either side of a range band's end in which either band may apply, since the target moves too."""


def bands_of(now: Situation, arm: Arm) -> list[tuple[float, float, float]]:
    """Nearest first: where each ends, what hits, and what the strength is multiplied by."""
    name = f"{arm}-fire"
    chart = now.charts[name]
    return sorted(
        (
            now.distance(name, row, "to inches").value,
            chart.at(row, "hits on").value,
            chart.at(row, "strength ×").value if arm == "artillery" else 1,
        )
        for row in chart.rows
    )


def telling_range(now: Situation, arm: Arm) -> float:
    """The furthest at which its fire is at least half as good as at its best."""
    bands = bands_of(now, arm)
    best = max(hits for _, hits, _ in bands)
    return max(reach for reach, hits, _ in bands if 2 * hits >= best)


class Musketry:
    def __init__(self, now: Situation) -> None:
        self.terrain = terrain_of(now.ground)
        self._bands = {arm: bands_of(now, arm) for arm in ARMS}
        self._in_woods = {arm: range_of(now, arm, woods=True) for arm in ARMS}
        self._cover = now.charts["fire-modifiers"].at("cover").value
        self._carbines = {side: now.charts["carbines"].at(side).value for side in SIDES}
        self._spread = math.tan(math.radians(min(89, now.charts["angles"].at("arc of fire").value)))
        self.reach = {arm: range_of(now, arm) for arm in ARMS}

    def rate(self, arm: Arm, distance: float, cover: bool = False) -> float:
        """Hits for each point that fires."""
        for reach, hits, times in self._bands[arm]:
            if distance <= reach:
                return times * max(0, min(1, (hits - self._cover * cover) / len(D6.faces)))
        return 0

    def points(self, unit: Piece) -> float:
        """What it fires with, if all of it bears."""
        return unit.strength * (self._carbines[unit.side] if unit.arm == "cavalry" else 1)

    def hits(self, firer: RegimentShape, target: RegimentShape, others: Iterable[RegimentShape] = ()) -> float:
        """As if it were free to fire. Any of the others may be in the way."""
        (ahead, right), unit, terrain = firer.seen(target.centre), firer.unit, self.terrain
        bearing = (ahead * self._spread - abs(right) + (target.width + firer.width) / 2) / firer.width
        if ahead <= 0 or bearing <= 0:
            return 0
        eye = firer.point(0, max(-firer.width * 0.4, min(firer.width * 0.4, right)))
        distance, there = target.gap_to(eye), terrain.cell(target.centre)
        wooded = there in terrain.woods or terrain.cell(eye) in terrain.woods
        if distance > (self._in_woods if wooded else self.reach)[unit.arm] + _DOUBT:
            return 0
        # The near edge of a target is what shows at the edge of a wood.
        if not terrain.sees(eye, target.front) and not terrain.sees(eye, target.centre):
            return 0
        cover = there in terrain.cover or terrain.cell(target.front) in terrain.walls
        rate = (self.rate(unit.arm, distance - _DOUBT, cover) + self.rate(unit.arm, distance + _DOUBT, cover)) / 2
        between = [each for each in others if each.unit.id not in (unit.id, target.unit.id)]
        wings = (firer.point(0, -firer.width / 4), firer.point(0, firer.width / 4))
        clear = sum(not any(each.masks(wing, target.centre) for each in between) for wing in wings) / len(wings)
        return min(target.unit.strength, self.points(unit) * rate * min(1, bearing, clear))


def musketry_of(staff: Staff) -> Musketry:
    return staff.memo("game", "musketry", lambda: Musketry(staff.now))
