"""Turned boxes, and the record of which parts of the map are taken."""

import math
from collections import defaultdict
from collections.abc import Iterable

from acw_desk.model.table import Table


class Box:
    """A rectangle turned clockwise about its centre. Plain floats, since a layout tries thousands of them."""

    __slots__ = ("angle", "cos", "half_height", "half_width", "reach_x", "reach_y", "sin", "x", "y")

    def __init__(self, x: float, y: float, width: float, height: float, angle: float = 0) -> None:
        self.x, self.y, self.angle = x, y, angle
        self.half_width, self.half_height = width / 2, height / 2
        self.cos, self.sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        self.reach_x = (abs(self.cos) * width + abs(self.sin) * height) / 2
        self.reach_y = (abs(self.sin) * width + abs(self.cos) * height) / 2

    def point(self, right: float, down: float) -> tuple[float, float]:
        """A point given along the box's own axes."""
        return self.x + right * self.cos - down * self.sin, self.y + right * self.sin + down * self.cos

    def local(self, x: float, y: float) -> tuple[float, float]:
        """The inverse of `point`."""
        dx, dy = x - self.x, y - self.y
        return dx * self.cos + dy * self.sin, dy * self.cos - dx * self.sin

    def grown(self, by: float) -> "Box":
        return Box(self.x, self.y, 2 * (self.half_width + by), 2 * (self.half_height + by), self.angle)

    def nearest(self, x: float, y: float) -> tuple[float, float]:
        right, down = self.local(x, y)
        width, height = self.half_width, self.half_height
        return self.point(max(-width, min(width, right)), max(-height, min(height, down)))

    def meets(self, other: "Box") -> bool:
        """True unless a side of one of them separates the two."""
        dx, dy = other.x - self.x, other.y - self.y
        cos = abs(self.cos * other.cos + self.sin * other.sin)
        sin = abs(self.sin * other.cos - self.cos * other.sin)
        return (
            abs(dy * self.cos - dx * self.sin) < self.half_height + other.half_width * sin + other.half_height * cos
            and abs(dy * other.cos - dx * other.sin)
            < other.half_height + self.half_width * sin + self.half_height * cos
            and abs(dx * self.cos + dy * self.sin) < self.half_width + other.half_width * cos + other.half_height * sin
            and abs(dx * other.cos + dy * other.sin) < other.half_width + self.half_width * cos + self.half_height * sin
        )


def upright(angle: float) -> float:
    """The same line, turned so that text along it is not upside down. Near the vertical, it reads upwards."""
    return (angle + 104) % 180 - 104


class Room:
    def __init__(self, table: Table, scale: float) -> None:
        self._width, self._depth = table.width * scale, table.depth * scale
        self._bucket = max(48, 4 * scale)
        self._taken: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)

    def _buckets(self, box: Box) -> list[tuple[int, int]]:
        size = self._bucket
        left, right = max(0, box.x - box.reach_x), min(self._width, box.x + box.reach_x)
        top, bottom = max(-self._depth, box.y - box.reach_y), min(0, box.y + box.reach_y)
        rows = range(int(top // size), int(bottom // size) + 1)
        return [(column, row) for column in range(int(left // size), int(right // size) + 1) for row in rows]

    def take(self, box: Box) -> None:
        for bucket in self._buckets(box):
            self._taken[bucket].append(box)

    def is_free(self, box: Box) -> bool:
        """Whether a box lies wholly on the table and meets nothing."""
        x, y, reach_x, reach_y = box.x, box.y, box.reach_x, box.reach_y
        if not (reach_x < x < self._width - reach_x and reach_y < -y < self._depth - reach_y):
            return False
        for bucket in self._buckets(box):
            for other in self._taken.get(bucket, ()):
                near = abs(other.x - x) < reach_x + other.reach_x and abs(other.y - y) < reach_y + other.reach_y
                if near and box.meets(other):
                    return False
        return True

    def first_free(self, boxes: Iterable[Box]) -> Box | None:
        return next(filter(self.is_free, boxes), None)

    def nudged(self, box: Box) -> Box:
        """The box, moved just enough to lie on the table."""
        box.x = max(box.reach_x + 2, min(self._width - box.reach_x - 2, box.x))
        box.y = -max(box.reach_y + 2, min(self._depth - box.reach_y - 2, -box.y))
        return box
