"""Rail fences, stone walls, works and abatis."""

from collections.abc import Iterator

import numpy as np

from acw_desk.ground.shapes import parts
from acw_desk.render.terrain.marks import Coat, Mark, PaintLayer, figures, lines
from acw_desk.render.terrain.site import Site, along, stamped
from acw_desk.render.terrain.textures import stones_of

_RAIL = Coat(PaintLayer.BARRIERS, 0, "#7d5c38", "#202020", inches=0.03, pixels=0.55)
_FOOTING = Coat(PaintLayer.BARRIERS, 1, "#4f4a44", "#000000", inches=0.12, pixels=0.9)
_STONE_EDGE = Coat(PaintLayer.BARRIERS, 2, "#4f4a44", "#000000")
_STONE = Coat(PaintLayer.BARRIERS, 3, "#cfcac0", "#ffffff")
_BRANCHES = Coat(PaintLayer.BARRIERS, 4, "#55482a", "#000000", inches=0.03, pixels=0.6)
_SALIENTS = Coat(PaintLayer.BARRIERS, 5, "#4e3820", "#000000")
_BANK = (
    Coat(PaintLayer.BARRIERS, 6, "#4e3820", "#000000", inches=0.26, pixels=1.2),
    Coat(PaintLayer.BARRIERS, 7, "#b88d58", "#909090", inches=0.18),
)
_TOOTH = np.array([(-0.28, 0.08), (0.28, 0.08), (0, 0.55)])
_CROSSED = np.array([[(-0.24, -0.3), (0.24, 0.3)], [(0.24, -0.3), (-0.24, 0.3)]])


def fence(site: Site) -> Iterator[Mark]:
    """Rails laid in a zigzag, each running a little past the next."""
    for line in parts(site.shape):
        points, angles = along(line, 0.55 * site.grain)
        swing = np.resize([0.14, -0.14], len(points)) * site.grain
        corners = stamped(np.array([(0.0, 1.0)]), points, swing, angles)[:, 0]
        beyond = np.diff(corners, axis=0) * 0.13
        yield from figures(np.stack([corners[:-1] - beyond, corners[1:] + beyond], axis=1), _RAIL)


def wall(site: Site) -> Iterator[Mark]:
    rng = site.rng()
    yield from lines(site.shape, _FOOTING)
    for line in parts(site.shape):
        points, angles = along(line, 0.44 * site.grain)
        stones, sizes = stones_of(rng, len(points), 7), rng.uniform(0.22, 0.27, len(points)) * site.grain
        yield from figures(stamped(stones, points, sizes, angles), _STONE_EDGE)
        yield from figures(stamped(stones, points, sizes * 0.72, angles), _STONE)


def works(site: Site) -> Iterator[Mark]:
    yield from lines(site.shape, *_BANK)
    for line in parts(site.shape):
        points, angles = along(line, 0.45 * site.grain)
        yield from figures(stamped(_TOOTH, points, site.grain, angles)[1:-1:2], _SALIENTS)


def abatis(site: Site) -> Iterator[Mark]:
    rng = site.rng()
    for line in parts(site.shape):
        points, angles = along(line, 0.62 * site.grain)
        for branch in _CROSSED:
            askew = angles + rng.uniform(-0.15, 0.15, len(points))
            yield from figures(stamped(branch, points, site.grain, askew), _BRANCHES)
