"""Roofs seen from above: a farm's house, barn and shed, and a town's blocks."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from acw_desk.render.space import Array
from acw_desk.render.terrain.marks import Coat, Mark, PaintLayer, figures
from acw_desk.render.terrain.site import HALF_WIDTHS, Patch, Site, stamped, turned

_SHADOW = Coat(PaintLayer.BUILDINGS, 0, "#48302010", "", from_scale=10)
_ROOF = Coat(PaintLayer.BUILDINGS, 1, "#5f4638", "#202020")
_SUNNY_SIDE = Coat(PaintLayer.BUILDINGS, 2, "#a97d62", "#ffffff", from_scale=10)
_EAVES = Coat(PaintLayer.BUILDINGS, 3, "#43322a", "#000000", inches=0.01, pixels=0.5)
_PLAN = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)])
_BLOCK = np.array([(-0.42, -0.36), (0.42, -0.36), (0.42, 0.36), (-0.42, 0.36)])
_FARMYARD = np.array([(-0.42, 0.36), (0.44, -0.06), (-0.36, -0.46)])
_FARM_SIZES = np.array([(0.66, 0.42), (0.95, 0.52), (0.4, 0.28)])


def _roofs(at: Array, sizes: Array, angles: Array) -> Iterator[Mark]:
    # Turn each so that its left slope is the one that faces the north-west.
    angles = (angles + math.pi / 4) % math.pi - math.pi / 4
    plans = stamped(_PLAN * sizes[:, np.newaxis], at, 1, angles)
    yield from figures(plans + np.array([0.07, -0.07]), _SHADOW)
    yield from figures(plans, _ROOF, _EAVES)
    yield from figures(stamped((_PLAN * (1, 0.5) + (0, 0.25)) * sizes[:, np.newaxis], at, 1, angles), _SUNNY_SIDE)


def farm(site: Site) -> Iterator[Mark]:
    rng = site.rng()
    roads = site.beside("road")
    yard = site.shape.difference(shapely.union_all(roads).buffer(HALF_WIDTHS["road"]))
    (circle,) = shapely.maximum_inscribed_circle([yard if yard.area > site.shape.area / 4 else site.shape])
    size = min(max(circle.length, 0.6), 1.35)
    direction = site.direction + rng.integers(4) * math.pi / 2
    at = turned(_FARMYARD * size, direction) + shapely.get_coordinates(circle)[0]
    angles = direction + np.array([0, math.pi / 2, 0]) + rng.uniform(-0.08, 0.08, 3)
    yield from _roofs(at, _FARM_SIZES * size, angles)


def town(site: Site, patch: Patch) -> Iterator[Mark]:
    rng = site.rng(patch)
    blocks = site.points_in_rows(patch, (2.0, 1.7), -0.8)
    lots = stamped(_BLOCK, blocks, site.grain, site.direction).reshape(-1, 2)
    lots = site.clear(lots[shapely.contains_xy(site.inset(0.36), *lots.T) & (rng.random(len(lots)) < 0.93)], 0.36)
    sizes = rng.uniform((0.5, 0.34), (0.72, 0.48), (len(lots), 2)) * site.grain
    yield from _roofs(lots, sizes, site.direction + (rng.random(len(lots)) < 0.25) * math.pi / 2)
