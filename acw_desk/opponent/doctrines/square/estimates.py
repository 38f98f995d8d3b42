"""What the planner needs to know of the square-grid rules. Worth is counted in hits."""

from functools import lru_cache, partial

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.model.base import Arm
from acw_desk.opponent.planner.field import PlanningField, PlanWeights, per_game
from acw_desk.opponent.planner.shapes import UnitProfile, UnitShape
from acw_desk.opponent.planner.targets import hit_chances
from acw_desk.opponent.staff import TacticalScale
from acw_desk.rules.square.attacks import AttackDice, combat_attack, fire_attack, range_of
from acw_desk.rules.square.declaration import DEMORALISED
from acw_desk.rules.square.forces import is_disordered, is_mounted, moves_as
from acw_desk.rules.square.going import OPEN, allowances, going_table, holds_an_obstacle, may_step
from acw_desk.rules.square.losses import pending_on
from acw_desk.tactics.board import shelter
from acw_desk.tactics.units import is_artillery

_KILL = 3.5
"""What destroying a unit is worth, beyond the hits."""
_EASY = 0.5
"""Every step is reckoned partly at the open rate, or a whole corps would queue for one bridge."""

DiceToHit = tuple[int, float]
"""A number of dice, and the chance of each."""


def _to_hit(attack: AttackDice) -> DiceToHit:
    scores = [each.tally.get("hit", 0) for throw in attack.pool.throws for each in throw.scores.values()]
    return attack.dice, sum(scores) / max(1, len(scores))


@lru_cache(maxsize=4096)
def _whole_harm(dice: int, chance: float, left: int) -> float:
    return sum(odds * (hits if hits < left else left + _KILL) for hits, odds in enumerate(hit_chances(dice, chance)))


def harm(unit: Piece, dice: float, chance: float) -> float:
    """What so many dice at a unit are worth. They may be a share."""
    left, whole, part = unit.strength - pending_on(unit), int(dice), dice % 1
    return (left > 0) * ((1 - part) * _whole_harm(whole, chance, left) + part * _whole_harm(whole + 1, chance, left))


class SquareField(PlanningField):
    weights = PlanWeights(
        point=3, march=0.9, cover=0.2, high_ground=0, company=0.3, restless=0.2,
        caution=0.9, next_turn=0.6, must_turn=1, comes_on=0, sally=0, massing=2, spent=0,
        odds=(1.2, 1.4, 2),
    )  # fmt: skip
    units_block_fire = False

    @staticmethod
    def scale_of(now: Situation) -> TacticalScale:
        size, pace = now.scenario.grid.size if now.scenario.grid else 1, allowances(now, "infantry")[OPEN]
        return TacticalScale(size * pace, size * range_of(now, "infantry"), size * range_of(now, "artillery"))

    def profile(self, unit: Piece, led: bool) -> UnitProfile:
        """One that is `shaken` cannot attack: it is disordered, or its division is demoralised."""
        now, size, shy = self.now, self.cell_size, bool(unit.markers.get(DEMORALISED))
        power = unit.strength / now.declared.usual_strength(unit) * (0.5 if is_artillery(unit) or shy else 1)
        reach, pace = size * range_of(now, unit.arm), size * allowances(now, moves_as(unit))[OPEN]
        return UnitProfile(reach, pace, not is_mounted(unit), power, shaken=shy or is_disordered(unit))

    def arc(self, firer: UnitShape) -> float:
        return 180

    @per_game
    def fire_dice(self, arm: Arm, cover: int) -> DiceToHit:
        return _to_hit(fire_attack(self.now, arm, Facts(cover=bool(cover))))

    def volley(self, firer: UnitShape, target: UnitShape, distance: float, share: float) -> float:
        dice = self.fire_dice(firer.unit.arm, self.cover(firer, target))
        return harm(target.unit, *dice) if distance >= 2 * self.cell_size else 0

    @per_game
    def combat(self, stationary: bool = True, fortified: bool = False, cover: bool = False) -> DiceToHit:
        facts = Facts(stationary=stationary, fortified=fortified, cover=cover, disordered=False, flanked=False)
        return _to_hit(combat_attack(self.now, facts))

    def combat_dice(self, start: Cell, target: Cell, stationary: bool, hampered: bool = False) -> int:
        """One that is `hampered` is disordered or flanked."""
        cover = shelter(self.now.ground, start, target)
        hampered = hampered or cover == "cover" or holds_an_obstacle(self.now.ground, start, target)
        return self.combat(stationary, cover == "works", hampered)[0]

    def step_cost(self, arm: Arm, start: Cell, end: Cell) -> float | None:
        rates, allows = allowances(self.now, arm), partial(may_step, going_table(self.now), self.now.ground, arm)
        pace = max((limit for rate, limit in rates.items() if allows(rate, start, end)), default=0)
        inches = self.distance(self.middle(start), self.middle(end))
        return inches * ((1 - _EASY) * rates[OPEN] / pace + _EASY) if pace else None

    def beside(self, place: complex, units: list[UnitShape]) -> list[UnitShape]:
        """Those in the cells around a place. A gun that shares a cell comes after its escort."""
        around = self.now.ground.cells.neighbours(self.cell(place))
        return sorted((each for each in units if self.cell(each.at) in around), key=lambda each: each.guns)

    def is_flanked(self, body: UnitShape, by: list[UnitShape]) -> bool:
        """Whether any of these neighbours is outside a unit's front cells (Q7)."""
        return any(body.seen(each.at).real < self.cell_size / 4 for each in by)
