"""The dice that an attack would have, and what they are worth. The measure of worth is one hit."""

import math
from functools import lru_cache
from itertools import product

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import bearing
from acw_desk.model.base import ARMS, Arm
from acw_desk.opponent.orders import expected
from acw_desk.opponent.staff import Staff
from acw_desk.rules.square.attacks import combat_attack, fire_attack, range_of
from acw_desk.rules.square.going import OPEN, allowances, holds_an_obstacle
from acw_desk.tactics.board import hidden_by, shelter

_FACTS = ("stationary", "fortified", "cover")
_EITHER = (False, True)


@lru_cache(maxsize=1024)
def _spread(dice: int, chance: float) -> tuple[float, ...]:
    """The chance of each number of hits."""
    return tuple(math.comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1))


@lru_cache(maxsize=4096)
def _whole_harm(dice: int, chance: float, left: int, prize: float) -> float:
    return sum(odds * (hits if hits < left else left + prize) for hits, odds in enumerate(_spread(dice, chance)))


def harm(dice: float, chance: float, left: int, prize: float) -> float:
    """To a unit with so many hits left, whose destruction is worth a prize besides. The dice may be a share."""
    if left <= 0:
        return 0
    whole, part = int(dice), dice % 1
    least = _whole_harm(whole, chance, left, prize)
    return least + part * (_whole_harm(whole + 1, chance, left, prize) - least) if part else least


@lru_cache(maxsize=1024)
def beaten(own: int, against: int, chance: float) -> float:
    """The chance of taking more hits than are given (Q8)."""
    given = _spread(own, chance)
    return sum(odds * sum(given[:hits]) for hits, odds in enumerate(_spread(against, chance)))


class SquareEstimates:
    """The charts, read once."""

    def __init__(self, now: Situation) -> None:
        self._ground = now.ground
        melees = {
            facts: combat_attack(now, Facts(zip(_FACTS, facts, strict=True), disordered=False, flanked=False))
            for facts in product(_EITHER, repeat=len(_FACTS))
        }
        shots = {(arm, cover): fire_attack(now, arm, Facts(cover=cover)) for arm in ARMS for cover in _EITHER}
        self._melee = {facts: attack.dice for facts, attack in melees.items()}
        self._fire = {facts: attack.dice for facts, attack in shots.items()}
        self.melee_chance, self.fire_chance = (
            max(expected(each.pool, "hit") / max(1, each.dice) for each in attacks.values())
            for attacks in (melees, shots)
        )
        self.range = {arm: range_of(now, arm) for arm in ARMS}
        self.pace = {arm: allowances(now, arm)[OPEN] for arm in ARMS}
        self.furthest = {arm: max(allowances(now, arm).values()) for arm in ARMS}
        self._shots: dict[tuple[Arm, Cell, Cell], int] = {}
        self._raids: dict[tuple[Cell, Cell], int] = {}

    def melee(self, start: Cell, target: Cell, stationary: bool, hampered: bool = False) -> int:
        """One that is `hampered` is disordered or flanked."""
        cover = shelter(self._ground, start, target)
        hampered = hampered or cover == "cover" or holds_an_obstacle(self._ground, start, target)
        return self._melee[stationary, cover == "works", hampered]

    def raid(self, start: Cell, target: Cell) -> int:
        """For an attacker who comes straight from further off."""
        if (start, target) not in self._raids:
            lattice = self._ground.cells.lattice
            way_in = lattice.toward(target, bearing(lattice.centre(target), lattice.centre(start)))
            self._raids[start, target] = self.melee(way_in, target, stationary=False)
        return self._raids[start, target]

    def in_the_open(self, stationary: bool) -> int:
        return self._melee[stationary, False, False]

    def full_fire(self, arm: Arm) -> int:
        """At a target in the open."""
        return self._fire[arm, False]

    def sees(self, one: Cell, other: Cell) -> bool:
        """Sight is mutual, so one answer serves both ways."""
        return not hidden_by(self._ground, min(one, other), max(one, other))

    def fire(self, arm: Arm, start: Cell, target: Cell) -> int:
        """None at what it cannot reach or see."""
        if (dice := self._shots.get(key := (arm, start, target))) is None:
            ground = self._ground
            reaches = 2 <= ground.cells.lattice.distance(start, target) <= self.range[arm]
            clear = reaches and self.sees(start, target)
            dice = self._shots[key] = self._fire[arm, shelter(ground, start, target) != "none"] if clear else 0
        return dice


def odds_of(staff: Staff) -> SquareEstimates:
    return staff.memo("game", "odds", lambda: SquareEstimates(staff.now))
