"""What the ground does to a stand that is on it (N5, N8)."""

import math
from collections import defaultdict
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import welded
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import ARMS, Arm, Point
from acw_desk.model.features import Feature

IMPASSABLE = "impassable"
TOO_DEEP = "too deep"
OFF_THE_TABLE = "off the table"
BARS = {
    IMPASSABLE: "water or impassable ground, which is the umpire's call (N5)",
    TOO_DEEP: "woods, which guns may not enter beyond the edge (N8)",
    OFF_THE_TABLE: "the table's edge",
}
ROAD_WIDTH = 0.5
"""Either side of its middle."""
_CROSSING = 2.5
"""A bridge or a ford lets a stand over water this near to it."""
_GRAZE = 1e-3
_BY_KIND = {
    "woods": "woods",
    "town": "town",
    **dict.fromkeys(("rough", "marsh", "rocks", "abatis"), "rough"),
    **dict.fromkeys(("river", "lake"), IMPASSABLE),
}


def going_of(ground: Ground, feature: Feature, arm: Arm) -> str:
    usual = "rough" if feature.steep else _BY_KIND.get(feature.kind, "clear")
    return ground.going_override(feature, arm) or usual


def going_words(now: Situation, feature: Feature) -> str:
    rates, arms = now.charts["rates"], defaultdict[str, list[str]](list)
    for arm in ARMS:
        going = going_of(now.ground, feature, arm)
        if going == "woods" and arm == "artillery":
            arms["edge and roads only"].append(arm)
        elif going != "clear":
            arms["umpire's call" if going == IMPASSABLE else f"move × {rates.at(going)}"].append(arm)
    words = [each if len(who) == len(ARMS) else f"{' and '.join(who)}: {each}" for each, who in arms.items()]
    own = {
        "road": f"a column on it moves × {rates.at('road')}",
        "contour": f"uphill × {rates.at('uphill')}, downhill × {rates.at('downhill')}",
        "stream": "" if words else "umpire's call",
    }
    return "; ".join(filter(None, [*words, own.get(feature.kind)]))


def _ready(shape: BaseGeometry) -> BaseGeometry:
    shapely.prepare(shape)
    return shape


def _joined(shapes: list[BaseGeometry]) -> BaseGeometry:
    """A stand that only touches an area is not in it."""
    areas = welded([each for each in shapes if each.area]).buffer(-_GRAZE)
    return _ready(shapely.union_all([areas, *(each.buffer(_GRAZE) for each in shapes if not each.area)]))


class Country:
    """The ground in the few shapes that these rules ask about, each made on first use."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self._goings: dict[Arm, dict[str, BaseGeometry]] = {}
        self._heart: BaseGeometry = shapely.Polygon()

    def _of_kind(self, *kinds: str) -> list[BaseGeometry]:
        return [shape for feature, shape in self.ground.placed if feature.kind in kinds]

    @cached_property
    def woods(self) -> BaseGeometry:
        return _ready(welded(self._of_kind("woods")))

    @cached_property
    def roads(self) -> BaseGeometry:
        return _ready(shapely.union_all(self._of_kind("road")).buffer(ROAD_WIDTH))

    @cached_property
    def _hills(self) -> list[BaseGeometry]:
        return [_ready(each.shape.buffer(0)) for each in self.ground.heights.values()]

    @cached_property
    def slopes(self) -> BaseGeometry:
        edges = [hill.boundary for hill in self._hills]
        return _ready(shapely.union_all(edges).buffer(_GRAZE, quad_segs=1))

    def goings(self, arm: Arm) -> dict[str, BaseGeometry]:
        if arm not in self._goings:
            found = defaultdict(list)
            for feature, shape in self.ground.placed:
                if (going := going_of(self.ground, feature, arm)) != "clear":
                    found[going].append(shape)
            areas = {going: _joined(shapes) for going, shapes in found.items()}
            if IMPASSABLE in areas:
                crossings = [*self._of_kind("bridge", "ford"), self.roads.intersection(areas[IMPASSABLE])]
                areas[IMPASSABLE] = _ready(areas[IMPASSABLE].difference(shapely.union_all(crossings).buffer(_CROSSING)))
            if arm == "artillery" and "woods" in areas:
                self._heart = areas["woods"].buffer(-self.ground.scenario.sight.screen_depth)
                areas[TOO_DEEP] = _ready(self._heart.difference(self.roads))
            self._goings[arm] = areas
        return self._goings[arm]

    def is_deep_in_woods(self, point: Point) -> bool:
        """Beyond the edge that guns may deploy in, even on a road."""
        return TOO_DEEP in self.goings("artillery") and bool(shapely.contains_xy(self._heart, *point))

    def is_plain(self, arm: Arm, shape: BaseGeometry) -> bool:
        """Nothing here but a road could alter a move."""
        features = (*self.goings(arm).values(), self.slopes)
        return bool(self.ground.bounds.covers(shape)) and not any(shapely.intersects(each, shape) for each in features)

    def footing(self, arm: Arm, corners: list[Point], spine: list[Point]) -> tuple[str, ...]:
        """The rates and the bars that apply to a stand.

        Its corners run clockwise from the front left. `spine` is a column's middle from head to tail, or else empty.
        """
        left, right = corners[:2]
        front = (left[0] + right[0]) / 2, (left[1] + right[1]) / 2
        shape = shapely.polygons(corners)
        if len(spine) > 2:
            shape = shapely.buffer(
                shapely.linestrings(spine), math.dist(left, right) / 2, quad_segs=2, cap_style="flat"
            )
        found = [
            going
            for going, area in self.goings(arm).items()
            if (shapely.intersects_xy(area, *front) if going == TOO_DEEP else shapely.intersects(area, shape))
        ]
        if spine and shapely.covers(self.roads, shapely.linestrings(spine)):
            found.append("road")
        if shapely.intersects(self.slopes, shape):
            xs, ys = zip(*corners, strict=True)
            levels = np.sum([shapely.intersects_xy(hill, xs, ys) for hill in self._hills], axis=0).tolist()
            rises = (levels[0] - levels[3], levels[1] - levels[2])
            found += ["uphill"] if max(rises) > 0 else ["downhill"] if max(rises) < 0 else []
        table = self.ground.table
        if min(min(x, y, table.width - x, table.depth - y) for x, y in (left, right)) < -_GRAZE / 20:
            found.append(OFF_THE_TABLE)
        return tuple(found)


country_of = lru_cache(maxsize=4)(Country)
