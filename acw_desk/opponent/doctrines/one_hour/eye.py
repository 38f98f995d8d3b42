"""An eye for ground: sight and cover judged roughly, for many places at once. A real shot is laid by the rules."""

from functools import lru_cache

import numpy as np
import shapely

from acw_desk.ground.obstacles import Flags, Floats, Indices, norm
from acw_desk.ground.terrain import Ground
from acw_desk.model.features import KINDS

_SQUARES = 200
"""Along the table's longer side."""
_ALONG = np.linspace(0, 1, 17)


class CoverSampler:
    def __init__(self, ground: Ground) -> None:
        table, self._sight = ground.table, ground.scenario.sight
        self._grain = max(table.width, table.depth) / _SQUARES
        sides = (np.arange(0, side + self._grain, self._grain) for side in (table.width, table.depth))
        x, y = np.meshgrid(*sides, indexing="ij")
        self._last = np.array(x.shape) - 1
        self._levels = np.zeros(x.shape)
        for level, region in ground.heights.items():
            self._levels[shapely.intersects_xy(region.shape, x, y)] = level
        self._screens: Flags = np.asarray(shapely.intersects_xy(ground.screens.shape, x, y))
        shelter = [each for each in ground.placed if ground.cover_of(each.feature) != "none"]
        areas = [shape for feature, shape in shelter if KINDS[feature.kind].shape == "area"]
        self._covered: Flags = np.asarray(shapely.intersects_xy(shapely.union_all(areas), x, y))
        self._fences = shapely.union_all([shape for feature, shape in shelter if KINDS[feature.kind].shape == "line"])
        shapely.prepare(self._fences)

    def _squares(self, spots: Floats) -> tuple[Indices, Indices]:
        found = np.minimum(np.maximum(np.rint(spots / self._grain).astype(np.intp), 0), self._last)
        return found[..., 0], found[..., 1]

    def level(self, spots: Floats) -> Floats:
        return self._levels[self._squares(spots)]

    def in_cover(self, spots: Floats) -> Flags:
        """From every side."""
        return np.asarray(self._covered[self._squares(spots)])

    def sheltered(self, spots: Floats, firers: Floats, behind: float) -> Flags:
        """Each spot from its firer. A fence counts up to so far in front of it."""
        ways = firers - spots
        ahead = spots + ways * (behind / np.maximum(norm(ways), behind))[:, None]
        fenced = shapely.intersects(self._fences, shapely.linestrings(np.stack([spots, ahead], axis=1)))
        return np.asarray(self.in_cover(spots) | fenced)

    def sees(self, starts: Floats, ends: Floats, inset: float, by_cells: bool) -> Flags:
        """Between units' centres. Their fronts, or the edges of their cells, are an inset nearer."""
        squares = self._squares(starts[:, None] + (ends - starts)[:, None] * _ALONG[:, None])
        levels, screens, length = self._levels[squares], self._screens[squares], norm(ends - starts)[:, None]
        line = levels[:, :1] + (levels[:, -1:] - levels[:, :1]) * _ALONG + self._sight.eye_height
        from_an_end = np.minimum(_ALONG, 1 - _ALONG) * length
        if by_cells:
            return np.asarray((levels + screens * (from_an_end > inset) * self._sight.screen_height <= line).all(1))
        between = from_an_end >= inset
        screens = screens & between
        around_an_end = np.logical_and.accumulate(screens | ~between, 1)
        around_an_end |= np.logical_and.accumulate((screens | ~between)[:, ::-1], 1)[:, ::-1]
        too_deep = (around_an_end & (from_an_end > inset + self._sight.screen_depth)).any(1) & ~around_an_end.all(1)
        over = (levels + (screens & ~around_an_end) * self._sight.screen_height <= line).all(1)
        return np.asarray(over & ~too_deep)


@lru_cache(maxsize=4)
def eye_for(ground: Ground) -> CoverSampler:
    return CoverSampler(ground)
