"""A unit as a plain rectangle, where it is or where it might go."""

import math

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement
from acw_desk.rules.regimental.forces import in_column, is_routing
from acw_desk.tactics.units import is_artillery


class RegimentShape:
    def __init__(self, unit: Piece, front: Point, facing: float, width: float, depth: float) -> None:
        self.unit, self.front, self.facing, self.width, self.depth = unit, front, facing, width, depth
        self._east, self._north = math.sin(math.radians(facing)), math.cos(math.radians(facing))
        self.centre = self.point(-depth / 2)

    def moved(self, front: Point, facing: float) -> "RegimentShape":
        return RegimentShape(self.unit, front, facing, self.width, self.depth)

    def faced_about(self) -> "RegimentShape":
        return self.moved(self.point(-self.depth), (self.facing + 180) % 360)

    def point(self, ahead: float, right: float = 0) -> Point:
        """From the middle of its front."""
        x, y = self.front
        return x + ahead * self._east + right * self._north, y + ahead * self._north - right * self._east

    def seen(self, point: Point) -> tuple[float, float]:
        """How far a point is ahead of the middle of its front, and to the right."""
        x, y = point[0] - self.front[0], point[1] - self.front[1]
        return x * self._east + y * self._north, x * self._north - y * self._east

    def gap_to(self, point: Point) -> float:
        ahead, right = self.seen(point)
        return math.hypot(max(0, ahead, -ahead - self.depth), max(0, abs(right) - self.width / 2))

    def overlaps(self, other: "RegimentShape") -> bool:
        return not (self._clears(other) or other._clears(self))

    def _clears(self, other: "RegimentShape") -> bool:
        """One of its own edges has the other wholly outside it."""
        ahead, right = self.seen(other.centre)
        cos = abs(self._east * other._east + self._north * other._north)
        sin = abs(self._east * other._north - self._north * other._east)
        return (
            abs(2 * ahead + self.depth) >= self.depth + other.depth * cos + other.width * sin - 1e-3
            or abs(2 * right) >= self.width + other.width * cos + other.depth * sin - 1e-3
        )

    def sidestep_for(self, other: "RegimentShape", far: float) -> float:
        """How far aside it must go to pass another that stands within this distance ahead."""
        ahead, right = self.seen(other.centre)
        if not 0 < ahead < far:
            return 0
        cos = abs(self._east * other._east + self._north * other._north)
        across = other.width * cos + other.depth * math.sqrt(max(0, 1 - cos * cos))
        return max(0, (self.width + across) / 2 - abs(right))

    def masks(self, eye: Point, target: Point) -> bool:
        """The line between them crosses its middle, from flank to flank or from front to back."""
        (a, b), (c, d) = self.seen(eye), self.seen(target)
        a, c = a + self.depth / 2, c + self.depth / 2
        return (a * c < 0 and abs(b + (d - b) * a / (a - c)) < self.width / 2) or (
            b * d < 0 and abs(a + (c - a) * b / (b - d)) < self.depth / 2
        )


def body_of(now: Situation, unit: Piece, place: Placement | None = None) -> RegimentShape:
    stands, place = now.stands(unit), place or unit.placement
    assert place is not None
    abreast, deep = (1, len(stands)) if in_column(unit) else (len(stands), 1)
    return RegimentShape(unit, place.at, place.facing, stands[0].width * abreast, stands[0].depth * deep)


def can_shoot(unit: Piece) -> bool:
    return not (is_routing(unit) or unit.mounted or (is_artillery(unit) and in_column(unit)))
