"""Hills: tinted bands, a shadow to the south-east, contour lines, and hachures where they are steep."""

from collections.abc import Iterator

import numpy as np
import shapely
from PySide6.QtGui import QColor
from shapely.affinity import translate

from acw_desk.ground.terrain import Ground
from acw_desk.render.terrain.marks import Coat, Layer, Mark, areas, figures, lines
from acw_desk.render.terrain.site import Site, around, stamped

_TINTS = np.array([(247, 241, 223), (236, 220, 180), (222, 194, 142), (204, 166, 112), (182, 140, 92)])
_SHADE = Coat(Layer.SLOPES, 0, "#10503410", "#08000000")
_SHADE_DEPTHS = (0.1, 0.22, 0.38, 0.58)
_CONTOUR = Coat(Layer.SLOPES, 1, "#94703e", "#505050", inches=0.015, pixels=0.7)
_CLOSE = 22
_HACHURES = Coat(Layer.SLOPES, 2, "#c8654220", "#303030", below_scale=_CLOSE)
_FINE_HACHURES = Coat(Layer.SLOPES, 2, "#b8654220", "#303030", from_scale=_CLOSE)
_TICKS = Coat(Layer.SLOPES, 2, "", "#606060")
_WEDGE = np.array([(-0.5, 0), (0.5, 0), (0.05, -1), (-0.05, -1)])


def hills(ground: Ground) -> Iterator[Mark]:
    top = max(len(_TINTS) - 1, max(ground.heights, default=0))
    inside = ground.bounds.buffer(-0.02, join_style="mitre")
    for level, region in ground.heights.items():
        shape = region.shape.intersection(ground.bounds).simplify(0.004)
        red, green, blue = (round(np.interp(level, np.linspace(0, top, len(_TINTS)), each)) for each in _TINTS.T)
        yield from areas(shape, Coat(Layer.HILLS, level, QColor(red, green, blue).name(), ""))
        for depth in _SHADE_DEPTHS:
            cast = translate(shape, depth * 0.6, -depth * 0.6).buffer(depth * 0.45, quad_segs=3)
            yield from areas(cast.simplify(0.01).difference(shape.buffer(0)), _SHADE)
        # A hill that runs off the table has no slope there.
        yield from lines(shape.buffer(0).boundary.intersection(inside), _CONTOUR)


def hachures(site: Site) -> Iterator[Mark]:
    """Strokes that taper downhill. Without tints, even a gentle slope needs ticks to show which way is down."""
    if site.feature.steep:
        yield from _strokes(site, 0.36, (1.05, 0.62), _HACHURES)
        yield from _strokes(site, 0.15, (0.95, 0.5, 0.72, 0.5), _FINE_HACHURES)
    else:
        yield from _strokes(site, 0.7, (0.36,), _TICKS)


def _strokes(site: Site, spacing: float, lengths: tuple[float, ...], coat: Coat) -> Iterator[Mark]:
    points, angles = around(site.shape, spacing * site.grain)
    below = stamped(np.array([(0, -0.12)]), points, site.grain, angles)[:, 0]
    level = site.ground.heights[site.feature.level or 0].shape
    falls = shapely.contains_xy(site.ground.bounds, *below.T) & ~shapely.contains_xy(level, *below.T)
    reach = np.resize(lengths, len(points)) * site.dice().uniform(0.88, 1.12, len(points))
    sizes = np.column_stack([np.full(len(points), min(spacing * 0.42, 0.15)), reach])
    yield from figures(stamped(_WEDGE * sizes[:, np.newaxis], points, site.grain, angles)[falls], coat)
