"""Slips of drawing that would spoil a game."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.procedures.ruleset import Problem
from acw_desk.ground.places import point_in
from acw_desk.ground.shapes import as_drawn, parts, points_of, to_shape
from acw_desk.ground.terrain import BESIDE, Ground
from acw_desk.model.base import Point
from acw_desk.model.features import Feature
from acw_desk.model.refs import Ref

_NEARLY = 1
"""Inches. A road that ends this near another was probably meant to join it."""
_CROSSING_REACH = 0.9
"""Inches. A unit on the road could not use a bridge or ford further off."""
_OVERHANG = 0.1
"""Inches by which a contour may stray outside the one below, as a shared edge drawn by hand does."""


def in_features(ground: Ground) -> Iterator[Problem]:
    for feature in ground.features:
        shape, drawn = to_shape(feature.geometry), as_drawn(feature.geometry)
        if shape.is_empty:
            yield _about(feature, f"{_name(feature)} has no size, and is ignored.", points_of(drawn)[0])
        elif not shape.intersects(ground.bounds):
            yield _about(feature, f"{_name(feature)} lies off the table.", point_in(shape))
        elif not drawn.is_valid:
            yield _about(feature, f"{_name(feature)} crosses its own outline; it is used as repaired.", point_in(shape))
    for feature, shape in ground.placed:
        if feature.kind == "road":
            yield from _loose_ends(ground, feature, shape)
            yield from _unbridged(ground, feature, shape)
        elif feature.kind == "contour":
            yield from _overhang(ground, feature, shape)


def _name(feature: Feature) -> str:
    return feature.name or f"The {feature.title}"


def _about(feature: Feature, message: str, at: Point) -> Problem:
    return Problem(message, Ref("feature", feature.id), at)


def _loose_ends(ground: Ground, road: Feature, shape: BaseGeometry) -> Iterator[Problem]:
    """The ends of a road that nearly join another. One that leaves the table, or has joined (M1), is sound."""
    lines = parts(shape)
    for line in lines:
        for end in (points_of(line)[0], points_of(line)[-1]):
            spot = shapely.Point(end)
            if not ground.table.holds(end) or ground.bounds.exterior.dwithin(spot, BESIDE):
                continue
            near = [each for each in ground.near(spot, _NEARLY) if each.feature.kind == "road"]
            gaps = [(each.shape.distance(spot), each.feature) for each in near if each.feature is not road]
            gaps += [(each.distance(spot), road) for each in lines if each is not line]
            gap, other = min(gaps, key=lambda each: each[0], default=(0, road))
            if round(gap, 6) > BESIDE and gap <= _NEARLY:
                yield _about(road, f"{_name(road)} nearly joins {other.name or 'another road'}, but does not.", end)


def _unbridged(ground: Ground, road: Feature, shape: BaseGeometry) -> Iterator[Problem]:
    for river, course in ground.near(shape):
        for crossing in parts(shape & course & ground.bounds) if river.kind == "river" else ():
            if not any(each.feature.kind in ("bridge", "ford") for each in ground.near(crossing, _CROSSING_REACH)):
                message = f"{_name(road)} crosses {river.name or 'a river'} with no bridge or ford."
                yield _about(road, message, point_in(crossing))


def _overhang(ground: Ground, contour: Feature, shape: BaseGeometry) -> Iterator[Problem]:
    if below := (contour.level or 1) - 1:
        near = (each for each in ground.near(shape) if each.feature.kind == "contour")
        under = shapely.union_all([each.shape for each in near if each.feature.level == below])
        outside = (shape & ground.bounds) - under.buffer(_OVERHANG)
        if outside.area:
            message = f"{_name(contour)} is not wholly inside a contour of level {below}."
            yield _about(contour, message, point_in(outside))
