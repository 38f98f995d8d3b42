"""The ground that a side is fighting for, read from the scenario's objectives."""

from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import prepared, to_shape
from acw_desk.model.base import ARMS, Arm, Side
from acw_desk.model.victory import Objective

_WIDE = 0.15
"""A zone that is more than this share of the table is a stretch of country, and has no one place to stand on."""
_DENIAL = 0.8
"""What keeping the enemy from a point is worth, beside scoring one."""


@dataclass(frozen=True, eq=False)
class MapObjective:
    """All the objectives on one piece of ground, as one side sees them."""

    name: str
    zone: BaseGeometry
    worth: float
    scores: bool
    """Its own side scores there. Otherwise it only keeps the enemy out."""
    disputed: bool
    """An enemy who stands there scores, or spoils this side's score."""
    arms: frozenset[Arm]
    """Those that count there."""
    wide: bool

    @property
    def purpose(self) -> str:
        return f"to {'take and hold' if self.scores else 'keep the enemy from'} {self.name}"


def _name(now: Situation, objective: Objective, zone: BaseGeometry, wide: bool) -> str:
    """The longest name on the map that the objective's text uses. A stretch of country is only bounded by it."""
    named = sorted((each.feature.name for each in now.ground.near(zone) if each.feature.name), key=len, reverse=True)
    name = next((each for each in named if each in objective.text), "the objective")
    return f"the ground by {name}" if wide else name


def aims_of(now: Situation, side: Side) -> list[MapObjective]:
    alike: dict[BaseGeometry, list[Objective]] = {}
    for objective in now.scenario.victory.objectives:
        if objective.zone and objective.points:
            alike.setdefault(to_shape(objective.zone), []).append(objective)
    aims, sign = [], 1 if side == "confederate" else -1
    for drawn, objectives in alike.items():
        zone = prepared(drawn & now.ground.bounds)
        own = [each for each in objectives if each.side == side and each.points * sign > 0]
        theirs = [each for each in objectives if each.side != side and each.points * sign < 0]
        if zone.area and (own or theirs):
            worth = sum(abs(each.points) for each in own) + _DENIAL * sum(abs(each.points) for each in theirs)
            disputed, wide = bool(theirs) or any(e.uncontested for e in own), zone.area > _WIDE * now.ground.bounds.area
            arms = frozenset([arm for each in own for arm in each.arms] or ARMS)
            aims.append(
                MapObjective(_name(now, objectives[0], zone, wide), zone, worth, bool(own), disputed, arms, wide)
            )
    return aims
