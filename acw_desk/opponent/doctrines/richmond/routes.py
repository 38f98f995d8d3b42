"""The way to a distant place, and what a short move would run into."""

import math
from functools import lru_cache
from itertools import pairwise

import shapely

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.route_finder import RouteFinder
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Arm
from acw_desk.opponent.doctrines.richmond.bodies import BrigadeShape
from acw_desk.opponent.doctrines.richmond.field import RichmondField
from acw_desk.opponent.doctrines.richmond.odds import chance
from acw_desk.opponent.doctrines.richmond.terrain_sampler import point
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, GOING
from acw_desk.rules.richmond.forces import formation_of, in_column
from acw_desk.rules.richmond.movement import RichmondMobility
from acw_desk.tactics.going import IMPASSABLE, barriers_to
from acw_desk.tactics.units import is_artillery

_UNDER_FIRE = 1.5
"""The inches that it will go out of its way to save one inch within the enemy's reach."""
_DETOURS = (0.2, -0.2, 0.4, -0.4)
_ELBOW_ROOM = 0.05
_BRUSH = -0.45
"""Only the middles of stands pass through anything."""


def going_for(field: RichmondField, unit: Piece) -> RouteFinder:
    """By the ground alone, since the troops on it will have moved."""
    now, marching = field.now, in_column(unit)
    gain = max(1, now.charts["road"].at("march column multiplier").value) if marching else 1
    return _going(now.ground, gain, unit.arm, marching).afresh()


@lru_cache(maxsize=8)
def _going(ground: Ground, gain: float, arm: Arm, marching: bool) -> RouteFinder:
    return RouteFinder(
        ground,
        gain,
        (each.shape for each in barriers_to(GOING, ground, arm, (IMPASSABLE,), ("bridge",) * marching + ("ford",))),
    )


def way_round(field: RichmondField, start: complex, goal: complex) -> tuple[float, tuple[complex, ...]]:
    """What a march costs in inches, and any place to go by that keeps it out of the enemy's way."""
    pace, table = field.staff.scale.pace, field.now.scenario.table

    def cost(via: tuple[complex, ...]) -> float:
        total = 0.0
        for first, last in pairwise((start, *via, goal)):
            steps = math.ceil(2 * abs(last - first) / pace) or 1
            exposed = sum(field.is_exposed(first + (last - first) * (each + 0.5) / steps) for each in range(steps))
            total += abs(last - first) * (1 + _UNDER_FIRE * exposed / steps)
        return total

    if abs(goal - start) < 2 * pace:
        return cost(()), ()
    wide = (start + (goal - start) * complex(0.6, aside) for aside in _DETOURS)
    ways = [(), *((each,) for each in wide if table.holds(point(each)))]
    return min(((cost(via), via) for via in ways), key=lambda way: way[0])


def _chances(field: RichmondField, unit: Piece) -> list[float]:
    """Of getting across each feature."""
    now = field.now
    applies = {"march column": in_column(unit), "mounted": unit.mounted, "artillery": is_artillery(unit)}

    def work_out() -> list[float]:
        bonus = sum(each.figure.value for each in now.charts["terrain-modifiers"].modifiers(applies))
        odds = {row: 1 - chance(now.charts["terrain"].at(row).value - bonus) for row in now.charts["terrain"].rows}
        return [
            (odds | {"clear": 1.0}).get(GOING.of(now.ground, each.feature, unit.arm), 0) for each in now.ground.placed
        ]

    return field.staff.memo("game", ("chances", unit.arm, *applies.values()), work_out)


def gets_through(field: RichmondField, start: BrigadeShape, end: BrigadeShape) -> float:
    """The chance that no terrain roll stops it (R11)."""
    lie, chances, odds = field.lie, _chances(field, end.kit.unit), 1.0
    ends = zip(start.stands(), end.stands()[:: 1 if (end.way / start.way).real > 0 else -1], strict=True)
    squares = [square for first, last in ends for square in lie.along(first, last)]
    lowest = min(lie.levels[each] for each in squares)
    for number in sorted({number for square in squares for number in lie.features[square]}):
        feature = field.now.ground.placed[number].feature
        if chances[number] < 1 and (feature.kind != "contour" or (feature.level or 0) >= lowest):
            odds *= chances[number]
    return odds


class Traffic:
    """The other counters, as they would hinder one unit."""

    def __init__(self, field: RichmondField, unit: Piece) -> None:
        now = field.now
        others = [each.kit.unit for each in (*field.friends, *field.enemies) if each.kit.unit.id != unit.id]
        self._now, self._others = now, others
        self._tree = shapely.STRtree([now.outline(each) for each in others])

    def has_room(self, body: BrigadeShape) -> bool:
        corners = [point(each) for each in body.corners(_ELBOW_ROOM)]
        on_table = all(self._now.scenario.table.holds(point(each)) for each in body.corners())
        return on_table and not len(self._tree.query(shapely.polygons(corners), "intersects"))

    def is_clear(self, start: BrigadeShape, end: BrigadeShape) -> bool:
        """Whether it can go straight there without being barred, or disordering anyone."""
        unit = end.kit.unit
        swept = shapely.linestrings([point(at) for each in (start, end) for at in each.corners(_BRUSH)]).convex_hull
        return not any(
            other.side != unit.side
            or formation_of(other) == ATTACK_COLUMN
            or RichmondMobility(self._now).marked_by_passing(unit, other)
            for other in (self._others[each] for each in self._tree.query(swept, "intersects"))
        )
