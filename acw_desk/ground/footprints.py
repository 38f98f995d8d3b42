"""Where each stand of a unit lies."""

from dataclasses import dataclass
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.shapes import offset
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement
from acw_desk.model.table import StandSize

Layout = Literal["rank", "two-lines", "block", "file"]


@dataclass(frozen=True)
class Stand:
    front: Point
    """The middle of its front edge."""
    facing: float
    width: float
    depth: float
    rank: int = 0

    @property
    def centre(self) -> Point:
        return offset(self.front, self.facing, -self.depth / 2)

    @property
    def corners(self) -> list[Point]:
        """Front left, front right, rear right, rear left."""
        half = self.width / 2
        steps = ((0, -half), (0, half), (-self.depth, half), (-self.depth, -half))
        return [offset(self.front, self.facing, ahead, right) for ahead, right in steps]

    @property
    def outline(self) -> shapely.Polygon:
        return shapely.Polygon(self.corners)


def ranks_of(layout: Layout, count: int) -> list[int]:
    """How many stands are in each rank, from the front."""
    if layout == "two-lines":
        second = round(count / 3)
        return [each for each in (count - second, second) if each]
    abreast = {"rank": max(count, 1), "file": 1, "block": 2 if count <= 4 else 3}[layout]
    return [min(abreast, count - placed) for placed in range(0, count, abreast)]


def lay_out(placement: Placement, layout: Layout, count: int, size: StandSize, gap: float = 0) -> tuple[Stand, ...]:
    """A unit's stands, rank by rank and from left to right, with a gap between the ranks."""
    return tuple(
        Stand(
            offset(placement.at, placement.facing, -rank * (size.depth + gap), (file - (abreast - 1) / 2) * size.front),
            placement.facing,
            size.front,
            size.depth,
            rank,
        )
        for rank, abreast in enumerate(ranks_of(layout, count))
        for file in range(abreast)
    )


def centre_of(stands: tuple[Stand, ...]) -> Point:
    xs, ys = zip(*(stand.centre for stand in stands), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def footprint(stands: tuple[Stand, ...]) -> BaseGeometry:
    return shapely.union_all([stand.outline for stand in stands])


def overlap(first: BaseGeometry, second: BaseGeometry) -> bool:
    """Base contact is not overlap."""
    return first.intersects(second) and first.intersection(second).area > 1e-3
