"""Hills: tinted bands, a shadow to the south-east, contour lines, and hachures where they are steep."""

from collections.abc import Iterator

import numpy as np
import shapely
from PySide6.QtGui import QColor
from shapely.affinity import translate

from acw_desk.ground.terrain import Ground
from acw_desk.render.terrain.marks import Coat, Layer, Mark, areas, figures, lines
from acw_desk.render.terrain.site import Site, around, stamped

_TINTS = np.array([(247, 241, 223), (238, 225, 190), (226, 203, 155), (211, 180, 127), (193, 156, 105)])
_SHADE = Coat(Layer.SLOPES, 0, "#12503410", "#0c000000")
_SHADE_DEPTHS = (0.14, 0.32, 0.56)
_CONTOUR = Coat(Layer.SLOPES, 1, "#a17c48", "#606060", inches=0.015, pixels=0.65)
_HACHURES = Coat(Layer.SLOPES, 2, "#c8654220", "#303030")
_TICKS = Coat(Layer.SLOPES, 2, "", "#707070")
_WEDGE = np.array([(-0.075, 0), (0.075, 0), (0.008, -1), (-0.008, -1)])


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
    steep = site.feature.steep
    points, angles = around(site.shape, (0.36 if steep else 0.9) * site.grain)
    below = stamped(np.array([(0, -0.12)]), points, site.grain, angles)[:, 0]
    level = site.ground.heights[site.feature.level or 0].shape
    falls = shapely.contains_xy(site.ground.bounds, *below.T) & ~shapely.contains_xy(level, *below.T)
    lengths = np.resize([1.05, 0.62], len(points)) * site.dice().uniform(0.88, 1.12, len(points)) if steep else 0.32
    wedges = _WEDGE * np.column_stack(np.broadcast_arrays(np.ones(len(points)), lengths))[:, np.newaxis]
    yield from figures(stamped(wedges, points, site.grain, angles)[falls], _HACHURES if steep else _TICKS)
