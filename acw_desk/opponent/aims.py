"""What a side is fighting for, read from the scenario's objectives, and which command goes after what."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.places import point_in
from acw_desk.ground.shapes import to_shape
from acw_desk.model.base import Point, Side, enemy_of
from acw_desk.model.victory import Objective

_WIDE = 0.08
"""A zone that is more than this share of the table is a stretch of country, and has no one place to stand on."""
_DENIAL = 0.8
"""What keeping the enemy from a point is worth, beside scoring one."""


@dataclass(frozen=True)
class MapObjective:
    name: str
    zone: BaseGeometry
    worth: float
    scores: bool
    """Its own side scores there. Otherwise it only keeps the enemy out."""
    wide: bool

    def point_for(self, coming_from: Point, margin: float) -> Point:
        """Its middle; or in a wide zone, the nearest place that is a margin inside it."""
        return nearest_point(self.zone.buffer(-margin) or self.zone, coming_from) if self.wide else point_in(self.zone)


@dataclass(frozen=True)
class BattleGroup:
    """The units of one command, which keep a line together."""

    command: str
    units: tuple[Piece, ...]
    centre: Point
    power: float


def _name(now: Situation, objective: Objective, zone: BaseGeometry) -> str:
    named = [each.feature.name for each in now.ground.near(zone) if each.feature.name]
    return next((name for name in sorted(named, key=len, reverse=True) if name in objective.text), "the objective")


def aims_of(now: Situation, side: Side) -> list[MapObjective]:
    """Objectives on the same ground make one aim."""
    alike: dict[object, list[Objective]] = {}
    for objective in now.scenario.victory.objectives:
        if objective.zone and objective.points:
            alike.setdefault(objective.zone, []).append(objective)
    aims = []
    for objectives in alike.values():
        assert objectives[0].zone is not None
        zone = to_shape(objectives[0].zone) & now.ground.bounds
        # Points for the Confederates are positive, whoever must stand there for them.
        gains = [(each.side, each.points if side == "confederate" else -each.points) for each in objectives]
        own = sum(gain for holder, gain in gains if holder == side and gain > 0)
        denied = sum(-gain for holder, gain in gains if holder != side and gain < 0)
        if zone.area and (own or denied):
            shapely.prepare(zone)
            wide = zone.area > _WIDE * now.ground.bounds.area
            aims.append(MapObjective(_name(now, objectives[0], zone), zone, own + _DENIAL * denied, own > 0, wide))
    return aims


def middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def groups_of(now: Situation, side: Side, power: Callable[[Piece], float]) -> list[BattleGroup]:
    units: dict[str, list[Piece]] = {}
    for unit in now.present(side):
        if unit.placement:
            units.setdefault(unit.command, []).append(unit)
    return [
        BattleGroup(command, tuple(own), middle([now.centre(each) for each in own]), sum(map(power, own)))
        for command, own in units.items()
    ]


def shared_out(
    now: Situation,
    groups: Sequence[BattleGroup],
    aims: Sequence[MapObjective],
    power: Callable[[Piece], float],
    pace: float,
    seed: str,
) -> dict[str, MapObjective]:
    """Greedily: near and valuable ground first, and less eagerly the more has already been sent there.

    The seed gives a general his own view of what each aim is worth, so that no two games go alike.
    """
    if not (groups and aims):
        return {}
    enemies = [each for each in now.present(enemy_of(groups[0].units[0].side)) if each.placement]
    turns_left = now.state.last_turn - now.state.turn + 1
    usual = sum(group.power for group in groups) / len(groups)
    taste = [random.Random(f"{seed}/{place}").uniform(0.7, 1.3) for place in range(len(aims))]
    appeal: dict[tuple[int, int], tuple[float, float]] = {}
    for g, group in enumerate(groups):
        for a, aim in enumerate(aims):
            point = aim.point_for(group.centre, 0)
            turns = math.dist(point, group.centre) / pace
            against = sum(power(each) for each in enemies if math.dist(now.centre(each), point) < 2.5 * pace)
            in_time = 1 if turns <= turns_left else 0.05
            appeal[g, a] = taste[a] * aim.worth * in_time / (1 + 4 * turns / max(4, turns_left)), usual / 2 + against
    sent, tasks = [0.0] * len(aims), dict[str, MapObjective]()
    while appeal:
        g, a = max(appeal, key=lambda key: appeal[key][0] / (1 + (sent[key[1]] / appeal[key][1]) ** 2))
        tasks[groups[g].command] = aims[a]
        sent[a] += groups[g].power
        appeal = {key: each for key, each in appeal.items() if key[0] != g}
    return tasks
