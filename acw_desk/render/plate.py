"""The paper, the terrain and the grid: everything on a map that is neither text nor a counter."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import chain, product

import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from acw_desk.ground.shapes import parts
from acw_desk.ground.terrain import Ground, Placed
from acw_desk.model.features import Kind
from acw_desk.render.gridlines import paint_grid
from acw_desk.render.space import grown, smoothly, table_rect
from acw_desk.render.style import COLOUR, Style
from acw_desk.render.terrain import barriers, buildings, relief, textures, trees, ways
from acw_desk.render.terrain.marks import Coat, Mark
from acw_desk.render.terrain.memo import Memo
from acw_desk.render.terrain.site import CLOSE, PATCH, Bounds, Patch, Site, neighbours_of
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
_shared = Memo()


class Plate:
    def __init__(self, ground: Ground, style: Style = COLOUR, memo: Memo | None = None) -> None:
        self.ground = ground
        self.style = style
        self._sites: dict[tuple[int, float, bool], Site] = {}
        self._memo = memo or Memo()

    def paint(self, painter: QPainter, scale: float, exposed: QRectF) -> None:
        """Paint what lies in `exposed`, in map space. Nothing is painted off the table."""
        table = table_rect(self.ground.table)
        shown = exposed.intersected(table)
        if shown.isEmpty():
            return
        marks: defaultdict[Coat, list[Mark]] = defaultdict(list)
        # A stroke is wider than its path's box.
        stroked = grown(shown, 1 + 2 / scale)
        for mark in chain(self._tints, self._decoration(scale, shown)):
            if mark.box.intersects(stroked):
                for coat in mark.coats:
                    marks[coat].append(mark)
        with smoothly(painter):
            painter.setClipRect(table, Qt.ClipOperation.IntersectClip)
            painter.fillRect(grown(shown, 2 / scale), self.style.paper)
            for coat in sorted(marks, key=lambda coat: (coat.layer, coat.step, coat.inches, coat.colour)):
                if coat.shows(self.style, scale):
                    coat.load(painter, self.style, scale)
                    for mark in marks[coat]:
                        painter.drawPath(mark.path)
            if self.ground.lattice:
                paint_grid(painter, self.ground.lattice, scale, shown, self.style)

    @cached_property
    def _tints(self) -> list[Mark]:
        return [*relief.hills(self.ground, self._memo), *washes(self.ground, self._memo)]

    @cached_property
    def _pieces(self) -> list[Placed]:
        """The single parts of each feature, cut off a little beyond the table, where decoration would be wasted."""
        near_table = self.ground.bounds.buffer(_OVERHANG, join_style="mitre")
        shapely.prepare(near_table)
        return [
            Placed(feature, part)
            for feature, shape in self.ground.placed
            for part in parts(shape if near_table.contains(shape) else shape.intersection(near_table))
            if shapely.get_dimensions(part) == shapely.get_dimensions(shape)
        ]

    @cached_property
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([piece.shape for piece in self._pieces])

    def _indexes(self, bounds: Bounds) -> list[int]:
        return sorted(self._tree.query(shapely.box(*bounds)).tolist())

    def _within(self, bounds: Bounds) -> list[Placed]:
        return [self._pieces[index] for index in self._indexes(bounds)]

    def _decoration(self, scale: float, shown: QRectF) -> Iterator[Mark]:
        grain = 2.0 ** max(0, math.ceil(math.log2(_SMALLEST_GRAIN / scale)))
        near = grown(shown, _OVERHANG * grain)
        west, south, east, north = near.left(), -near.bottom(), near.right(), -near.top()
        for index in self._indexes((west, south, east, north)):
            site = self._site(index, grain, scale >= CLOSE)
            if draw_whole := _WHOLE.get(site.feature.kind):
                yield from self._memo.marks(site.key, partial(draw_whole, site))
            if draw_patch := _BY_PATCH.get(site.feature.kind):
                left, bottom, right, top = _grown_bounds(site)
                columns = _patches(max(west, left), min(east, right), grain)
                for patch in product(columns, _patches(max(south, bottom), min(north, top), grain)):
                    yield from self._memo.marks((site.key, patch), partial(draw_patch, site, patch))

    def _site(self, index: int, grain: float, close: bool) -> Site:
        if (index, grain, close) not in self._sites:
            piece = self._pieces[index]
            neighbours = neighbours_of(piece, self._within, grain)
            self._sites[index, grain, close] = Site(*piece, neighbours, self.ground.bounds, grain, close)
        return self._sites[index, grain, close]


def _grown_bounds(site: Site) -> Bounds:
    """A furrow or a town block can be centred just outside its area."""
    left, bottom, right, top = site.shape.bounds
    return left - site.grain, bottom - site.grain, right + site.grain, top + site.grain


def _patches(low: float, high: float, grain: float) -> range:
    return range(math.floor(low / (PATCH * grain)), math.floor(high / (PATCH * grain)) + 1)


@lru_cache(4)
def plate_of(ground: Ground, style: Style) -> Plate:
    """Trees and hachures are worked out once: for every view of a ground, and for the grounds that edits make of it."""
    return Plate(ground, style, _shared)
