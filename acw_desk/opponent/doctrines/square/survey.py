"""The ground as a general reads it: how long a march takes, and which cells an objective covers."""

import math
from collections.abc import Mapping
from functools import cache, partial

import numpy as np
import shapely

from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.model.base import Arm
from acw_desk.opponent.aims import MapObjective
from acw_desk.opponent.staff import Staff
from acw_desk.rules.square.going import OPEN, allowances, going_table, may_step
from acw_desk.tactics.marches import MarchNet

Zone = tuple[Cell, ...]
NEVER = 99.0
"""The turns that it takes to get where no way leads."""
_EASY = 0.5
"""Every step is reckoned partly at the open rate, or a whole corps would queue for one bridge."""


class MarchTimes:
    def __init__(self, now: Situation) -> None:
        self._now, self._cells = now, now.ground.cells
        self._places = list(filter(self._cells.holds, self._cells.lattice.cells()))
        self._net = cache(self._net_for)
        self._marches: dict[tuple[Arm, Zone], dict[Cell, float]] = {}
        self._zones: dict[IdentityKey[MapObjective], Zone] = {}
        self._rates = {arm: allowances(now, arm) for arm in now.declared.graded_arms}

    def zone(self, aim: MapObjective) -> Zone:
        """A unit holds a place when the middle of its cell is there."""
        if IdentityKey(aim) not in self._zones:
            centre = self._cells.lattice.centre
            self._zones[IdentityKey(aim)] = tuple(
                e for e in self._places if shapely.intersects_xy(aim.zone, *centre(e))
            )
        return self._zones[IdentityKey(aim)]

    def _net_for(self, arm: Arm) -> MarchNet:
        """Each step costs the share of a turn that it takes."""
        numbers, rates = {cell: number for number, cell in enumerate(self._places)}, self._rates[arm]
        allows, links, costs = partial(may_step, going_table(self._now), self._now.ground, arm), [], []
        for start, end in [(near, cell) for cell in numbers for near in self._cells.neighbours(cell)]:
            if pace := max((limit for rate, limit in rates.items() if allows(rate, start, end)), default=0):
                links.append((numbers[start], numbers[end]))
                costs.append(self._cells.lattice.distance(start, end) * ((1 - _EASY) / pace + _EASY / rates[OPEN]))
        starts, ends = np.array(links, dtype=np.intp).reshape(-1, 2).T
        return MarchNet(starts, ends, np.array(costs))

    def turns_to(self, zone: Zone, arm: Arm) -> Mapping[Cell, float]:
        """From every cell that has a way there, if no enemy stood in it."""
        if (arm, zone) not in self._marches:
            to_go = (
                self._net(arm).spread(np.array([0 if each in zone else math.inf for each in self._places], float)).to_go
            )
            self._marches[arm, zone] = {
                e: turns for e, turns in zip(self._places, to_go.tolist(), strict=True) if turns < math.inf
            }
        return self._marches[arm, zone]


def survey_of(staff: Staff) -> MarchTimes:
    return staff.memo("game", "survey", lambda: MarchTimes(staff.now))
