"""Furrows, marsh tufts, scrub and boulders."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from acw_desk.render.space import Array
from acw_desk.render.terrain.marks import Coat, Mark, PaintLayer, figures
from acw_desk.render.terrain.site import Patch, Site, stamped

_FURROW = Coat(PaintLayer.TEXTURES, 0, "#d6ba6c", "#b0b0b0", inches=0.02, pixels=0.35, square=True)
_REEDS = Coat(PaintLayer.TEXTURES, 1, "#4f7f6c", "#303030", inches=0.015, pixels=0.5)
_POOL = Coat(PaintLayer.TEXTURES, 2, "#5d95b3", "#505050", inches=0.02, pixels=0.5)
_SCRUB = Coat(PaintLayer.TEXTURES, 3, "#85794a", "#505050", inches=0.02, pixels=0.5)
_GRAVEL = Coat(PaintLayer.TEXTURES, 4, "#8b7f68", "#505050")
_ROCK_SHADOW = Coat(PaintLayer.BOULDERS, 0, "#5d564d", "#202020")
_ROCK = Coat(PaintLayer.BOULDERS, 1, "#b3ada3", "#ffffff")
_ROCK_TOP = Coat(PaintLayer.BOULDERS, 2, "#dcd8cf", "")

_TUFT = np.array(
    [[(x * 0.4, 0.04), (x, y)] for x, y in ((-0.3, 0.2), (-0.14, 0.34), (0, 0.42), (0.14, 0.34), (0.3, 0.2))]
)
_POOL_LINES = np.array([[(-0.42, -0.03), (0.42, -0.03)], [(-0.14, -0.18), (0.26, -0.18)]])
_BUSH = np.array([(-0.24, 0.16), (-0.1, -0.08), (-0.02, 0.24), (0.08, -0.08), (0.24, 0.14)])


def furrows(site: Site, patch: Patch) -> Iterator[Mark]:
    length = 2.0
    middles = site.points_in_rows(patch, (length, 0.42), -length / 2)
    strips = stamped(np.array([(-length / 2, 0), (length / 2, 0)]), middles, site.grain, site.direction)
    if len(strips):
        cut = shapely.get_parts(shapely.intersection(shapely.linestrings(strips), site.inset(0.14)))
        cut = cut[shapely.get_num_points(cut) == 2]
        yield from figures(shapely.get_coordinates(cut).reshape(-1, 2, 2), _FURROW)


def marsh(site: Site, patch: Patch) -> Iterator[Mark]:
    points = site.clear(site.scattered_points(patch, 1.05, 0.22, jitter=0.2), 0.15)
    for strokes, coat in ((_TUFT, _REEDS), (_POOL_LINES, _POOL)):
        for stroke in strokes:
            yield from figures(stamped(stroke, points, site.grain * 0.9), coat)


def scrub(site: Site, patch: Patch) -> Iterator[Mark]:
    rng = site.rng(patch)
    bushes = site.clear(site.scattered_points(patch, 1.2, 0.3), 0.2)
    yield from figures(stamped(_BUSH, bushes, site.grain * rng.uniform(0.7, 1.1, len(bushes))), _SCRUB)
    stones = site.scattered_points(patch, 0.7, 0.1, jitter=0.5)
    sizes = site.grain * rng.uniform(0.04, 0.09, len(stones))
    yield from figures(stamped(stones_of(rng, len(stones)), stones, sizes), _GRAVEL)


def boulders(site: Site, patch: Patch) -> Iterator[Mark]:
    rng = site.rng(patch)
    points = site.clear(site.scattered_points(patch, 0.8, 0.2, jitter=0.26), 0.2)
    shapes, angles = stones_of(rng, len(points)), rng.uniform(0, math.tau, len(points))
    sizes = site.grain * (0.13 + 0.3 * rng.random(len(points)) ** 1.6)
    for coat, share, shift in ((_ROCK_SHADOW, 1.16, 0.1), (_ROCK, 0.94, -0.02), (_ROCK_TOP, 0.6, -0.2)):
        centres = points + np.outer(sizes, (shift, -shift))
        yield from figures(stamped(shapes, centres, sizes * share, angles), coat)


def stones_of(rng: np.random.Generator, count: int, sides: int = 6) -> Array:
    """Closed uneven polygons, of about unit radius."""
    angles = (np.arange(sides) + rng.uniform(-0.3, 0.3, (count, sides))) * math.tau / sides
    corners = np.stack([np.cos(angles), np.sin(angles) * 0.8], axis=-1) * rng.uniform(0.85, 1.1, (count, sides, 1))
    return np.concatenate([corners, corners[:, :1]], axis=1)
