"""The ground as a general reads it: how long a march takes, and which cells an objective covers."""

import heapq
from collections.abc import Mapping
from functools import partial

import shapely

from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.model.base import Arm
from acw_desk.opponent.aims import Aim
from acw_desk.opponent.staff import Staff
from acw_desk.rules.square.going import OPEN, allowances, ways_over

Zone = tuple[Cell, ...]
NEVER = 99.0
"""The turns that it takes to get where no way leads."""
_EASY = 0.5
"""Every step is reckoned partly at the open rate, or a whole corps would queue for one bridge."""


class Survey:
    def __init__(self, now: Situation) -> None:
        self._now, self._cells = now, now.ground.cells
        self._ways_in: dict[tuple[Arm, Cell], list[tuple[Cell, float]]] = {}
        self._marches: dict[tuple[Arm, Zone], dict[Cell, float]] = {}
        self._zones: dict[IdentityKey[Aim], Zone] = {}
        self._rates = {arm: allowances(now, arm) for arm in now.declared.graded_arms}

    def zone(self, aim: Aim) -> Zone:
        """A unit holds a place when the middle of its cell is there."""
        if IdentityKey(aim) not in self._zones:
            lattice = self._cells.lattice
            cells = filter(self._cells.holds, lattice.cells())
            self._zones[IdentityKey(aim)] = tuple(
                each for each in cells if shapely.intersects_xy(aim.zone, *lattice.centre(each))
            )
        return self._zones[IdentityKey(aim)]

    def _steps_into(self, arm: Arm, cell: Cell) -> list[tuple[Cell, float]]:
        """Each neighbour that leads there, with the share of a turn that the step takes."""
        if (arm, cell) not in self._ways_in:
            allows, steps = partial(ways_over(self._now).allows, self._now, arm), []
            rates = sorted(self._rates[arm].items(), key=lambda rate: -rate[1])
            for start in self._cells.neighbours(cell):
                if pace := next((limit for rate, limit in rates if allows(rate, start, cell)), None):
                    each = (1 - _EASY) / pace + _EASY / self._rates[arm][OPEN]
                    steps.append((start, self._cells.lattice.distance(start, cell) * each))
            self._ways_in[arm, cell] = steps
        return self._ways_in[arm, cell]

    def turns_to(self, zone: Zone, arm: Arm) -> Mapping[Cell, float]:
        """From every cell that has a way there, if no enemy stood in it."""
        if (arm, zone) not in self._marches:
            found = self._marches[arm, zone] = {}
            waiting = [(0.0, cell) for cell in sorted(zone)]
            while waiting:
                turns, cell = heapq.heappop(waiting)
                if cell not in found:
                    found[cell] = turns
                    for start, more in self._steps_into(arm, cell):
                        if start not in found:
                            heapq.heappush(waiting, (turns + more, start))
        return self._marches[arm, zone]


def survey_of(staff: Staff) -> Survey:
    return staff.memo("game", "survey", lambda: Survey(staff.now))
