"""What it would be worth to a unit to end its move in some place."""

import cmath
import math
from itertools import pairwise
from typing import NamedTuple

from acw_desk.opponent.doctrines.richmond.bodies import BrigadeShape
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.tasks import POINT, BrigadeTask, holds, prize
from acw_desk.opponent.doctrines.richmond.terrain_sampler import way_to

_PULL = 0.075
"""For each inch nearer its goal."""
_NEXT_TURN = 0.45
"""The share of a shot or a charge that counts when it must wait for the next card."""
_CAUTION = 0.65
_CHARGED = 0.5
_IN_COVER = 0.08
_ALONE = 0.02
"""For each inch by which it is out of touch with its neighbours, near the enemy."""
_BUNCHED = 0.2
"""For each friend that it is right behind or in front of, where they are in each other's way."""
_MOST_HEEDED = 4
_WELL_IN_ARC = math.radians(25)
_SQUARE_ENOUGH = 0.96
"""The cosine of the angle within which a unit does not trouble to wheel."""


class Worth(NamedTuple):
    total: float
    fire: float
    danger: float
    target: BrigadeShape | None


class PositionAppraisal:
    def __init__(self, field: RichmondField, body: BrigadeShape, task: BrigadeTask) -> None:
        self.field, self.body, self.task = field, body, task
        scale, kit = field.staff.scale, body.kit
        self._friends = [each for each in field.friends if each.kit.unit.id != kit.unit.id]
        gaps = [(abs(each.nearest(body.at) - body.at), each) for each in field.enemies]
        heed = max(kit.reach, scale.musket + scale.pace) + kit.pace
        self.near = [each for gap, each in sorted(gaps, key=lambda pair: pair[0]) if gap < heed][:_MOST_HEEDED]
        self._masks = [each for each in self._friends if abs(each.at - body.at) < scale.musket + scale.pace]
        # An enemy has one shot, and shares it among all who face him.
        self._shares = [
            1
            / (1 + sum(abs(friend.at - each.at) < scale.musket + friend.kit.half / 2 for friend in self._friends))
            ** 1.3
            for each in self.near
        ]
        self._prizes = [prize(field, each) for each in self.near]
        self._later = _NEXT_TURN * (field.staff.turns_left > 1)
        self._ahead = self._front()

    def _front(self) -> complex:
        """Square to the enemy's army as a whole, or dressed on a neighbour who nearly is, so that lines form."""
        body, musket = self.body, self.field.staff.scale.musket
        pull = sum(way_to(body.at, each.at) / (abs(each.at - body.at) + musket / 2) ** 3 for each in self.field.enemies)
        way = way_to(0, pull) if pull else way_to(body.at, self.task.goal) if self.task.goal != body.at else body.way
        neighbours = sorted(
            (each for each in self._masks if not each.kit.dense), key=lambda each: abs(each.at - body.at)
        )
        return next((each.way for each in (body, *neighbours[:2]) if (each.way / way).real > _SQUARE_ENOUGH), way)

    def way_at(self, at: complex) -> complex:
        """To the front, but wheeled as far as it must be to meet an enemy who is close."""
        gaps = [(abs(each.nearest(at) - at), each.at) for each in self.near]
        gap, enemy = min(gaps, key=lambda pair: pair[0], default=(math.inf, at))
        if gap > max(self.body.kit.reach, self.field.staff.scale.musket):
            return self._ahead
        off = cmath.phase(way_to(at, enemy) / self._ahead)
        return self._ahead * cmath.rect(1, off - max(-_WELL_IN_ARC, min(_WELL_IN_ARC, off)))

    def of(self, body: BrigadeShape, fires: bool) -> Worth:
        field, kit = self.field, body.kit
        fire = opening = danger = rush = 0.0
        target = None
        for enemy, share, extra in zip(self.near, self._shares, self._prizes, strict=True):
            shot = field.shot(body, enemy, self._masks) * (1 + extra / POINT)
            if shot > fire:
                fire, target = shot, enemy
            danger += share * field.threat(enemy, body)
            if not enemy.kit.guns and abs(body.nearest(enemy.at) - enemy.at) <= enemy.kit.pace:
                rush = max(rush, field.charge(enemy, body))
            if not kit.guns and abs(enemy.nearest(body.at) - body.at) <= kit.pace:
                opening = max(opening, field.charge(body, enemy) / 2 + extra / 2)
        danger = (_CAUTION * danger + _CHARGED * rush) * (2 if self.task.spent else field.wariness)
        total = fire * fires + self._later * max(fire, opening) - danger + self._progress(body)
        if self.near:
            gap = min((abs(each.at - body.at) - each.kit.half for each in self._masks), default=math.inf) - kit.half
            total -= _BUNCHED * sum(abs(each.at - body.at) < kit.pace / 2 for each in self._masks)
            total += _IN_COVER * body.cover - _ALONE * min(max(0, gap - kit.pace / 2), kit.pace)
        return Worth(total, fire, danger, target)

    def _progress(self, body: BrigadeShape) -> float:
        task, staff = self.task, self.field.staff
        left = sum(abs(end - start) for start, end in pairwise((body.at, *task.via, task.goal)))
        if task.aim and left < body.kit.half + body.kit.pace * 2 and holds(body, task.aim):
            return task.aim.worth * (POINT / staff.turns_left**1.5 if task.aim.scores else _PULL)
        return -_PULL * task.urgency * max(0, left - task.stand_off)
