"""Reading a map once, into flat layers of cells and objects. Nothing here knows what a tile means."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from acw_desk.exchange.imports.job import ImportNotes, Progress
from acw_desk.exchange.imports.tiled.files import Numbers, painted_cells, read_plain
from acw_desk.exchange.imports.tiled.layout import CellLayout, Span
from acw_desk.exchange.imports.tiled.objects import drawn_shape
from acw_desk.exchange.imports.tiled.records import Chunk, LayerRecord, MapRecord, ObjectRecord
from acw_desk.exchange.imports.tiled.tilesets import PlacedObject, TiledTile, TilesetLibrary
from acw_desk.exchange.imports.tiled.words import commonest_examples
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import MAX_CELLS, MAX_FEATURES, MAX_VERTICES, require_at_most
from acw_desk.storage.formats import validated

MAX_LAYER_CELLS = 5_000_000
MAX_TILES = 20_000
_Chain = tuple[LayerRecord, ...]


@dataclass(frozen=True)
class TiledLayer:
    """A layer of a map, with its painted cells and its objects."""

    chain: _Chain
    """The layer itself, and then each group that it is in."""
    cells: Numbers
    """A row for each painted cell: its column, its row and its tile's number."""
    objects: tuple[tuple[PlacedObject, BaseGeometry], ...]
    """Each with its shape, in pixels."""

    @property
    def name(self) -> str:
        return self.chain[0].name.strip() or "(no name)"

    @property
    def visible(self) -> bool:
        return all(each.visible for each in self.chain)


@dataclass(frozen=True)
class TiledMap:
    """A map as it is drawn, before its tiles are given any meaning."""

    name: str
    layout: CellLayout
    span: Span
    layers: tuple[TiledLayer, ...]
    """From the bottom up."""
    tiles: dict[int, TiledTile]
    """Those that are painted, by their numbers in the map."""
    skipped: tuple[str, ...]


def _flattened(layers: list[LayerRecord], groups: _Chain = ()) -> Iterator[_Chain]:
    for layer in layers:
        if layer.type == "group":
            yield from _flattened(layer.layers, (layer, *groups))
        else:
            yield layer, *groups


def _chunks(layer: LayerRecord, infinite: bool) -> list[Chunk]:
    if layer.type != "tilelayer":
        return []
    blank = not (layer.data.strip() if isinstance(layer.data, str) else layer.data)
    return layer.chunks if layer.chunks or (infinite and blank) else [layer]


class _MapReader:
    """Reads a map's layers, within the limits."""

    def __init__(self, path: Path, progress: Progress) -> None:
        self.record = validated(MapRecord, read_plain(path, "map", lambda share: progress(share / 2)))
        self.layout, self.notes = CellLayout(self.record), ImportNotes(commonest_examples)
        self.chains = list(_flattened(self.record.layers))
        sizes = [each.width * each.height for chain in self.chains for each in _chunks(chain[0], self.record.infinite)]
        objects = sum(len(chain[0].objects) for chain in self.chains)
        require_at_most(max(sizes, default=0), MAX_CELLS, "cells in one layer")
        require_at_most(sum(sizes), MAX_LAYER_CELLS, "cells in all its layers")
        require_at_most(objects, MAX_FEATURES, "objects")
        self._progress, self._steps, self._done, self._vertices = progress, len(sizes) + objects, 0, 0
        self.library = TilesetLibrary(path.parent, self.record.tilesets, lambda _: progress(0.5))

    def _step(self) -> None:
        self._done += 1
        self._progress((1 + self._done / self._steps) / 2)

    def layer(self, chain: _Chain) -> TiledLayer:
        own, pieces = chain[0], [np.zeros((0, 3), np.int64)]
        offset = (sum(each.offsetx for each in chain), sum(each.offsety for each in chain))
        if own.type == "imagelayer":
            self.notes.add("Image layers are only pictures, and were left out", own.name)
        for chunk in _chunks(own, self.record.infinite):
            self._step()
            pieces.append(painted_cells(own, chunk))
        cells = np.concatenate(pieces)
        if any(offset) and len(cells):
            steps = self.layout.centres(cells[:, :2]) + offset / self.layout.pixels_per_step
            cells[:, :2] = self.layout.nearest(steps)
            if not np.allclose(self.layout.centres(cells[:, :2]), steps, rtol=0, atol=0.01):
                self.notes.add("Layers offset by part of a cell were put in the nearest cells", own.name)
        placed = (self._object(each, own) for each in own.objects)
        return TiledLayer(chain, cells, tuple((each, translate(drawn_shape(each), *offset)) for each in placed))

    def _object(self, plain: object, layer: LayerRecord) -> PlacedObject:
        self._step()
        try:
            record = validated(ObjectRecord, plain)
        except BadInput as fault:
            raise BadInput(f"an object in its layer '{layer.name[:60]}' is damaged ({fault})") from fault
        placed = self.library.placed(record)
        self._vertices += len(placed.record.polygon or placed.record.polyline or ())
        require_at_most(self._vertices, MAX_VERTICES, "vertices or more")
        return placed

    def span(self, layers: tuple[TiledLayer, ...]) -> Span:
        """The map's cells. An infinite map reaches as far as its tiles, or if it has none, its objects."""
        declared = Span(0, 0, max(self.record.width, 1), max(self.record.height, 1))
        if not self.record.infinite:
            return declared
        cells = [each.cells[:, :2] for each in layers if len(each.cells)]
        if not cells and (shapes := [shape for each in layers for _, shape in each.objects]):
            cells = [self.layout.nearest(self.layout.steps(shapely.get_coordinates(shapes)))]
        if not cells:
            return declared
        left, top = np.min([each.min(axis=0) for each in cells], axis=0).tolist()
        right, bottom = np.max([each.max(axis=0) for each in cells], axis=0).tolist()
        return Span(left, top, right - left + 1, bottom - top + 1)


def read_map(path: Path, progress: Progress) -> TiledMap:
    reader = _MapReader(path, progress)
    layers = tuple(each for each in map(reader.layer, reader.chains) if len(each.cells) or each.objects)
    span = reader.span(layers)
    require_at_most(span.columns * span.rows, MAX_CELLS, "cells from corner to corner")
    gids: set[int] = set()
    for layer in layers:
        gids.update(np.unique(layer.cells[:, 2]).tolist())
        require_at_most(len(gids), MAX_TILES, "different tiles or more")
    for sort, names in reader.library.missing.items():
        for name in names:
            reader.notes.add(f"These {sort}s were not found on this computer, so what they say is not known", name)
    tiles = {gid: reader.library.tile(gid) for gid in sorted(gids)}
    return TiledMap(path.stem, reader.layout, span, layers, tiles, reader.notes.lines())
