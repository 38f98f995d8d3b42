"""What the planner needs to know of the regimental rules. Worth is counted in strength points."""

from collections.abc import Iterable

from shapely.geometry.base import BaseGeometry

from acw_desk.engine.rule_data.dice import D6
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Arm
from acw_desk.model.forces import Placement
from acw_desk.opponent.planner.field import PlanningField, PlanWeights, per_game
from acw_desk.opponent.planner.shapes import UnitProfile, UnitShape
from acw_desk.opponent.staff import TacticalScale
from acw_desk.rules.regimental.declaration import GOING
from acw_desk.rules.regimental.fire_dice import range_of
from acw_desk.rules.regimental.forces import in_column, is_routing, move_of, points_left
from acw_desk.rules.regimental.records import record_of
from acw_desk.tactics.going import IMPASSABLE
from acw_desk.tactics.pacing import TOO_DEEP, footing_of
from acw_desk.tactics.units import is_artillery
from acw_desk.tactics.wheeling import WheeledCourse

_DOUBT = 0.75
"""Inches either side of a range band's end in which either band may apply, since the target moves too."""
_RUNNING, _TESTED = 0.5, 1.4
"""What a hit counts for on a unit that is routing, and on one that must test for each."""
_SMOOTH = 0.2


def _bands(now: Situation, arm: Arm) -> list[tuple[float, float, float]]:
    """Nearest first: where each ends, what hits, and what the strength is multiplied by."""
    name, chart = f"{arm}-fire", now.charts[f"{arm}-fire"]
    rows = ((row, chart.at(row, "strength ×").value if arm == "artillery" else 1) for row in chart.rows)
    return sorted((now.distance(name, e, "to inches").value, chart.at(e, "hits on").value, times) for e, times in rows)


class RegimentalField(PlanningField):
    weights = PlanWeights(
        point=10, march=1.5, cover=0.2, high_ground=0.3, company=0.1, restless=0.25,
        caution=0.85, next_turn=1, must_turn=0.15, comes_on=0.25, sally=2, massing=0.5, spent=0.25,
        odds=(0.6, 1.1, 1.7),
    )  # fmt: skip

    @staticmethod
    def scale_of(now: Situation) -> TacticalScale:
        """A musket shot is the furthest at which fire is at least half as good as at its best."""
        bands = _bands(now, "infantry")
        musket = max(reach for reach, hits, _ in bands if 2 * hits >= max(each[1] for each in bands))
        return TacticalScale(now.distance("movement", "foot", "line").value, musket, range_of(now, "artillery") / 2)

    def profile(self, unit: Piece, led: bool) -> UnitProfile:
        now, routing = self.now, is_routing(unit)
        points = unit.strength * (now.charts["carbines"].at(unit.side).value if unit.arm == "cavalry" else 1)
        silent = routing or unit.mounted or (is_artillery(unit) and in_column(unit))
        power = unit.strength / now.declared.usual_strength(unit) * (1 if unit.arm == "infantry" else 0.6)
        return UnitProfile(range_of(now, unit.arm), move_of(now, unit), 0 if silent else points, power, beaten=routing)

    def placement(self, unit: Piece) -> Placement:
        """Its own units are where their plotted moves will leave them."""
        order = record_of(unit).order if unit.side == self.staff.side else None
        return WheeledCourse(self.now, unit, order.legs).end if order else unit.place

    @per_game
    def _fire_chart(self, arm: Arm) -> tuple[list[tuple[float, float, float]], float]:
        """An arm's bands, and its range with either end in woods."""
        return _bands(self.now, arm), range_of(self.now, arm, woods=True)

    def hits(self, firer: UnitShape, target: UnitShape, distance: float, share: float) -> float:
        """The hits to be expected, counting none on points that are already doomed."""
        bands = self._fire_chart(firer.unit.arm)[0]
        needs, times = next(((needs, times) for reach, needs, times in bands if distance <= reach), (0, 0))
        chance = max(0, min(1, (needs - self.figure("fire-modifiers", "cover") * bool(target.cover)) / len(D6.faces)))
        return min(points_left(target.unit), firer.profile.firing * share * times * chance)

    def volley(self, firer: UnitShape, target: UnitShape, distance: float, share: float) -> float:
        far = distance > self._fire_chart(firer.unit.arm)[1] + _DOUBT
        if far and any(each.kind == "woods" for at in (firer.at, target.centre) for each in self.features_at(at)):
            return 0
        hits = sum(self.hits(firer, target, distance + each, share) for each in (-_DOUBT, _DOUBT)) / 2
        tested = target.is_flanked_from(firer.centre) or in_column(target.unit)
        return hits * (_RUNNING if target.profile.beaten else _TESTED if tested else 1)

    def arc(self, firer: UnitShape) -> float:
        return self.figure("angles", "arc of fire")

    def closed_ground(self, body: UnitShape) -> Iterable[BaseGeometry]:
        """Water, with room to pass it, and for guns the depths of woods."""
        areas = footing_of(GOING, self.now.ground, body.unit.arm).areas
        room = {IMPASSABLE: min(2.1, body.half + 0.3), TOO_DEEP: _SMOOTH}
        return (areas[bar].buffer(by, quad_segs=2).simplify(_SMOOTH) for bar, by in room.items() if bar in areas)

    def road_gain(self, unit: Piece) -> float:
        return max(1, self.now.charts["rates"].at("road").value) if in_column(unit) else 1

    def pace_on(self, body: UnitShape, places: Iterable[complex]) -> float:
        """The share of its move that the slowest going at some places leaves a unit."""
        goings = {GOING.of(self.now.ground, each, body.unit.arm) for at in places for each in self.features_at(at)}
        return min([1, *(self.figure("rates", each) for each in goings if each in self.now.charts["rates"].rows)])
