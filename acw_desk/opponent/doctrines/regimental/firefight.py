"""What one more unit would add to the fire given and taken on a stretch of the line."""

from collections.abc import Sequence

from acw_desk.opponent.doctrines.regimental.estimates import RegimentalField
from acw_desk.opponent.planner.appraisal import FireExchange
from acw_desk.opponent.planner.shapes import UnitShape

_DRAWN = 0.8
"""The share of an enemy's best shot at a friend that he gives up by firing at this unit instead."""


class Firefight:
    """Friends and enemies in given places. Each has one volley, and takes the best that offers."""

    def __init__(self, field: RegimentalField, friends: Sequence[UnitShape], enemies: Sequence[UnitShape]) -> None:
        self._field, self._enemies, self._all = field, enemies, [*friends, *enemies]
        self._given = [(each, *self._best_shot(each, enemies)) for each in friends]
        self._taken = [(each, *self._best_shot(each, friends)) for each in enemies]
        self._prizes = {e.unit.id: 1 + field.prize(field.body(e.unit)) / field.weights.point / 2 for e in enemies}

    def _best_shot(self, firer: UnitShape, targets: Sequence[UnitShape]) -> tuple[float, UnitShape | None]:
        shots = ((self._field.shot(firer, each, self._all), each) for each in targets)
        return max((each for each in shots if each[0]), key=lambda each: each[0], default=(0, None))

    def joined_by(self, body: UnitShape) -> FireExchange:
        """Its own fire, less what it masks; and the enemy's fire at it, less what that spares its friends."""
        fire, target = self._best_shot(body, self._enemies)
        fire *= self._prizes[target.unit.id] if target else 1
        fire -= sum(worth * _masked(body, friend, mark) for friend, worth, mark in self._given if mark)
        danger = 0.0
        for enemy, other, mark in self._taken:
            if harm := self._field.shot(enemy, body, self._all):
                screened = other * _masked(body, enemy, mark) if mark else 0
                danger += max(harm - _DRAWN * other, (1 - _DRAWN) * (harm - screened))
        return FireExchange(fire, danger, target)


def _masked(body: UnitShape, firer: UnitShape, target: UnitShape) -> float:
    """The share of a firer's front whose line to a target a unit stands in."""
    muzzles = firer.stands()
    return sum(body.masks(each, target.nearest(each)) for each in muzzles) / len(muzzles)
