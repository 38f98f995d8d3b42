"""One side's appreciation of the field, which every doctrine works from. It holds only what that side may see."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from acw_desk.engine.state.game_state import Leader, Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.shapes import bearing, offset
from acw_desk.ground.sight import look
from acw_desk.model.base import Point, Side, enemy_of
from acw_desk.opponent.aims import BattleGroup, MapObjective, aims_of, groups_of, middle, shared_out

T = TypeVar("T")


@dataclass(frozen=True)
class TacticalScale:
    """A rule set's measures, in inches."""

    pace: float
    """What infantry usually covers in a turn."""
    musket: float
    gun: float
    """The range at which guns are worth firing."""


@dataclass(frozen=True)
class PlaceInLine:
    """Where a unit belongs in its command's line."""

    at: Point
    facing: float
    aim: MapObjective | None
    """Nothing when it is only seeking the enemy."""
    key: bool
    """It is the one that stands on the objective itself."""

    @property
    def purpose(self) -> str:
        if self.aim is None:
            return "to close with the enemy"
        return f"to {'take and hold' if self.aim.scores else 'keep the enemy from'} {self.aim.name}"


class Staff:
    def __init__(
        self, now: Situation, side: Side, holds: Callable[[Party], bool], scale: TacticalScale, seed: str
    ) -> None:
        self.now, self.side, self.holds, self.scale, self.seed = now, side, holds, scale, seed
        self._memos: dict[str, dict[Hashable, Any]] = {"game": {}, "turn": {}, "step": {}}

    def update(self, now: Situation, new_step: bool) -> None:
        if now.state.turn != self.now.state.turn:
            self._memos["turn"].clear()
        if now.state.terrain != self.now.state.terrain or now.state.tables != self.now.state.tables:
            self._memos["game"].clear()
            self._memos["turn"].clear()
        if new_step:
            self._memos["step"].clear()
        self.now = now

    def memo(self, lasting: str, key: Hashable, make: Callable[[], T]) -> T:
        """Worked out once in the `game`, the `turn` or the `step`."""
        memos = self._memos[lasting]
        if key not in memos:
            memos[key] = make()
        return cast(T, memos[key])

    @property
    def friends(self) -> list[Piece]:
        return [unit for unit in self.now.present(self.side) if unit.placement]

    @property
    def enemies(self) -> list[Piece]:
        return [unit for unit in self.now.present(enemy_of(self.side)) if unit.placement]

    @property
    def leaders(self) -> list[Leader]:
        """Those on the map that this player moves."""
        return [each for each in self.now.state.leaders.values() if each.present and each.at and self.holds(each)]

    @property
    def turns_left(self) -> int:
        """Counting this one."""
        return self.now.state.last_turn - self.now.state.turn + 1

    @property
    def aims(self) -> list[MapObjective]:
        return self.memo("game", "aims", lambda: aims_of(self.now, self.side))

    def power(self, unit: Piece) -> float:
        """In usual units."""
        declared = self.now.declared
        return (
            declared.left_of(unit, unit.markers)
            / declared.usual_strength(unit)
            * (1 if unit.arm == "infantry" else 0.6)
        )

    def power_near(self, point: Point, within: float, side: Side) -> float:
        units = self.friends if side == self.side else self.enemies
        return sum(self.power(each) for each in units if math.dist(self.now.centre(each), point) <= within)

    def threat_to(self, point: Point) -> Point:
        """Where the enemy is, as seen from a point: among his nearest units, or else across the table."""
        places = sorted((self.now.centre(each) for each in self.enemies), key=lambda at: math.dist(at, point))
        if places:
            return middle(places[:3])
        table = self.now.scenario.table
        x, y = self.memo("game", "home", lambda: middle([self.now.centre(each) for each in self.friends] or [point]))
        return table.width - x, table.depth - y

    def sees(self, eye: Point, target: Point) -> bool:
        """By the ground alone, to the nearest inch."""
        ends = sorted((round(x), round(y)) for x, y in (eye, target))
        return self.memo("game", tuple(ends), lambda: look(self.now.ground, *ends).verdict != "blocked")

    def post(self, unit: Piece) -> PlaceInLine:
        """Planned once a turn, and again when a unit has come on since."""
        present = tuple(each.id for each in self.friends)
        posts = self.memo("turn", "posts", self._plan)
        return posts.get(unit.id) or self.memo("turn", present, self._plan)[unit.id]

    def _plan(self) -> dict[str, PlaceInLine]:
        groups = groups_of(self.now, self.side, self.power)
        foot = [group for group in groups if any(each.arm != "artillery" for each in group.units)] or groups
        tasks = shared_out(self.now, foot, self.aims, self.power, self.scale.pace, self.seed)
        # Commands with one aim form one line, and guns by themselves go with the nearest command.
        lines: dict[object, tuple[MapObjective | None, list[BattleGroup]]] = {}
        for group in groups:
            host = min(foot, key=lambda each: math.dist(each.centre, group.centre)) if group not in foot else group
            aim = tasks.get(host.command)
            lines.setdefault(id(aim) if aim and not aim.wide else host.command, (aim, []))[1].append(group)
        return {key: post for aim, members in lines.values() for key, post in self._line(aim, members).items()}

    def _line(self, aim: MapObjective | None, groups: list[BattleGroup]) -> dict[str, PlaceInLine]:
        """Abreast across the enemy's way in, in the order that they now stand, with the guns behind."""
        now, units = self.now, [unit for group in groups for unit in group.units]
        centre = middle([now.centre(each) for each in units])
        if aim is None:
            anchor = self.threat_to(centre)
        elif aim.scores:
            anchor = aim.point_for(centre, self.scale.musket / 2)
        else:
            anchor = aim.point_for(self.threat_to(centre), self.scale.musket / 2)
        threat = self.threat_to(anchor)
        facing = bearing(anchor, threat) if math.dist(anchor, threat) > self.scale.musket else bearing(centre, threat)
        guns = [each for each in units if each.arm == "artillery"]
        foot = [each for each in units if each not in guns]
        posts: dict[str, PlaceInLine] = {}
        for rank, back in ((foot, 0), (guns, self.scale.musket / 2 if foot else 0)):
            posts |= self._rank(rank, offset(anchor, facing, -back), facing, aim, keyed=not back)
        return posts

    def _rank(
        self, units: list[Piece], anchor: Point, facing: float, aim: MapObjective | None, keyed: bool
    ) -> dict[str, PlaceInLine]:
        if not units:
            return {}
        now, (east, north) = self.now, offset((0, 0), facing, 0, 1)
        units = sorted(units, key=lambda each: now.centre(each)[0] * east + now.centre(each)[1] * north)
        widths = [self.frontage(each) * (1 if now.by_cells else 1.1) for each in units]
        middles = [sum(widths[:place]) + width / 2 for place, width in enumerate(widths)]
        # Infantry holds ground best, and of that the nearest gets there first.
        key = min(units, key=lambda each: (each.arm != "infantry", math.dist(now.centre(each), anchor)))
        across = (each - middles[units.index(key)] for each in middles)
        places = (nearest_point(now.ground.bounds, offset(anchor, facing, 0, right)) for right in across)
        return {
            unit.id: PlaceInLine(at, facing, aim, keyed and unit is key) for unit, at in zip(units, places, strict=True)
        }

    def frontage(self, unit: Piece) -> float:
        """In line."""
        now = self.now
        if now.by_cells:
            return now.ground.cells.lattice.grid.size
        size = now.context.basing.stands.get(unit.arm) or now.declared.stand_sizes[unit.arm]
        return size.front * (unit.strength if now.declared.by_stands else 1)
