"""The paper, the terrain and the grid: everything on a map that is neither text nor a counter."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, product

import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from acw_desk.ground.shapes import parts
from acw_desk.ground.terrain import Ground, Placed
from acw_desk.model.features import Kind
from acw_desk.render.gridlines import paint_grid
from acw_desk.render.space import smoothly, table_rect
from acw_desk.render.style import COLOUR, Style
from acw_desk.render.terrain import barriers, buildings, relief, textures, trees, ways
from acw_desk.render.terrain.marks import Coat, Mark
from acw_desk.render.terrain.site import PATCH, Patch, Site
from acw_desk.render.terrain.washes import washes

_WHOLE: dict[Kind, Callable[[Site], Iterator[Mark]]] = {
    "contour": relief.hachures,
    "woods": trees.wood_edge,
    "farm": buildings.farm,
    "fence": barriers.fence,
    "wall": barriers.wall,
    "works": barriers.works,
    "abatis": barriers.abatis,
    "stream": ways.stream,
    "river": ways.river,
    "railway": ways.railway,
    "road": ways.road,
    "bridge": ways.crossing,
    "ford": ways.crossing,
}
_BY_PATCH: dict[Kind, Callable[[Site, Patch], Iterator[Mark]]] = {
    "woods": trees.wood,
    "orchard": trees.orchard,
    "town": buildings.town,
    "rocks": textures.boulders,
    "rough": textures.scrub,
    "marsh": textures.marsh,
    "field": textures.furrows,
}
_SMALLEST_GRAIN = 4
"""Pixels."""
_OVERHANG = 2
"""Grains: how far a feature's or a patch's decoration may reach beyond it."""
_PATCHES_KEPT = 1000


class Plate:
    def __init__(self, ground: Ground, style: Style = COLOUR) -> None:
        self.ground = ground
        self.style = style
        self._drawn: dict[tuple[int, float], tuple[Site, list[Mark]]] = {}
        self._patch = lru_cache(_PATCHES_KEPT)(self._draw_patch)

    def paint(self, painter: QPainter, scale: float, exposed: QRectF) -> None:
        """Paint what lies in `exposed`, in map space. Nothing is painted off the table."""
        table = table_rect(self.ground.table)
        shown = exposed.intersected(table)
        if shown.isEmpty():
            return
        marks: defaultdict[Coat, list[Mark]] = defaultdict(list)
        # A stroke is wider than its path's box.
        stroked = _grown(shown, 1 + 2 / scale)
        for mark in chain(self._underlay, self._decoration(scale, shown)):
            if mark.box.intersects(stroked):
                for coat in mark.coats:
                    marks[coat].append(mark)
        with smoothly(painter):
            painter.setClipRect(table, Qt.ClipOperation.IntersectClip)
            painter.fillRect(_grown(shown, 2 / scale), self.style.paper)
            for coat in sorted(marks, key=lambda coat: (coat.layer, coat.step, coat.inches, coat.colour)):
                if coat.shows(self.style, scale):
                    coat.load(painter, self.style, scale)
                    for mark in marks[coat]:
                        painter.drawPath(mark.path)
            if self.ground.lattice:
                paint_grid(painter, self.ground.lattice, scale, shown, self.style)

    @cached_property
    def _underlay(self) -> list[Mark]:
        return [*relief.hills(self.ground), *washes(self.ground)]

    @cached_property
    def _pieces(self) -> list[Placed]:
        """The single parts of each feature, cut off a little beyond the table, where decoration would be wasted."""
        near_table = self.ground.bounds.buffer(_OVERHANG, join_style="mitre")
        return [
            Placed(feature, part)
            for feature, shape in self.ground.placed
            for part in parts(shape if near_table.contains(shape) else shape.intersection(near_table))
            if shapely.get_dimensions(part) == shapely.get_dimensions(shape)
        ]

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([piece.shape for piece in self._pieces])

    def _decoration(self, scale: float, shown: QRectF) -> Iterator[Mark]:
        grain = 2.0 ** max(0, math.ceil(math.log2(_SMALLEST_GRAIN / scale)))
        near = _grown(shown, _OVERHANG * grain)
        west, south, east, north = near.left(), -near.bottom(), near.right(), -near.top()
        for index in sorted(self._tree.query(shapely.box(west, south, east, north)).tolist()):
            site, marks = self._draw_whole(index, grain)
            yield from marks
            if site.feature.kind in _BY_PATCH:
                left, bottom, right, top = _grown_bounds(site)
                columns = _patches(max(west, left), min(east, right), grain)
                for patch in product(columns, _patches(max(south, bottom), min(north, top), grain)):
                    yield from self._patch(index, grain, patch)

    def _draw_whole(self, index: int, grain: float) -> tuple[Site, list[Mark]]:
        if (index, grain) not in self._drawn:
            site = Site(self.ground, *self._pieces[index], grain)
            draw = _WHOLE.get(site.feature.kind)
            self._drawn[index, grain] = site, list(draw(site)) if draw else []
        return self._drawn[index, grain]

    def _draw_patch(self, index: int, grain: float, patch: Patch) -> list[Mark]:
        site, _ = self._drawn[index, grain]
        return list(_BY_PATCH[site.feature.kind](site, patch))


def _grown(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(-by, -by, by, by)


def _grown_bounds(site: Site) -> tuple[float, float, float, float]:
    """A furrow or a town block can be centred just outside its area."""
    left, bottom, right, top = site.shape.bounds
    return left - site.grain, bottom - site.grain, right + site.grain, top + site.grain


def _patches(low: float, high: float, grain: float) -> range:
    return range(math.floor(low / (PATCH * grain)), math.floor(high / (PATCH * grain)) + 1)


@lru_cache(4)
def plate_of(ground: Ground, style: Style) -> Plate:
    """Shared, since a plate works out its trees and hachures once and every view of a ground needs the same ones."""
    return Plate(ground, style)
