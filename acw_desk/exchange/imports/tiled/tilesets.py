"""Finding what a tile's number stands for, in the map or in the files beside it."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import NamedTuple, TypeVar

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.tiled.files import WITHOUT_FLAGS, companion, read_plain
from acw_desk.exchange.imports.tiled.records import (
    DescribedRecord,
    ObjectRecord,
    TemplateRecord,
    TiledRecord,
    TileRecord,
    TilesetRecord,
)
from acw_desk.model.base import BadInput
from acw_desk.storage.formats import validated

R = TypeVar("R", bound=TiledRecord)


class Tileset:
    """A tileset's tiles, under a name that no other in the map has."""

    def __init__(self, record: TilesetRecord, folder: Path, name: str) -> None:
        self.record, self.folder, self.name = record, folder, name
        self.tiles = {each.id: each for each in record.tiles}
        for number, properties in record.tileproperties.items():
            self.tiles[number] = self.tile(number).model_copy(update={"properties": properties})
        self.brushes: dict[int, str] = {}
        """The terrain of Tiled's brush that covers at least half of a tile."""
        for brush in record.wangsets:
            for each in brush.wangtiles:
                for colour, times in Counter(filter(None, each.wangid)).most_common(1):
                    if 0 < colour <= len(brush.colors) and times >= 2:
                        self.brushes[each.tileid] = brush.colors[colour - 1].name

    def tile(self, number: int) -> TileRecord:
        return self.tiles.get(number) or TileRecord(id=number)


@dataclass(frozen=True)
class TiledTile:
    """One tile of a tileset."""

    tileset: Tileset
    id: int
    """Within its tileset, as Tiled shows it."""

    @property
    def key(self) -> str:
        return f"{self.tileset.name}:{self.id}"

    @property
    def record(self) -> TileRecord:
        return self.tileset.tile(self.id)

    @property
    def shown(self) -> "TiledTile":
        """The tile whose picture it has: its first frame, if it is animated."""
        return TiledTile(self.tileset, self.record.animation[0].tileid) if self.record.animation else self

    @property
    def described(self) -> tuple[DescribedRecord, ...]:
        """The tile's own record, and what its tileset says of all its tiles."""
        whole = self.tileset.record
        return self.record, DescribedRecord.model_validate({"class": whole.class_name, "properties": whole.properties})

    @property
    def hints(self) -> tuple[str, ...]:
        """Names that are not meant as a class, but may tell what it is."""
        return self.tileset.brushes.get(self.id, ""), PureWindowsPath(self.record.image).stem


class PlacedObject(NamedTuple):
    """An object, with what its template gives it."""

    record: ObjectRecord
    tile: TiledTile | None


class TilesetLibrary:
    """A map's tilesets and templates. Each file is read once."""

    def __init__(self, folder: Path, tilesets: list[TilesetRecord], progress: Progress) -> None:
        self.missing: dict[str, list[str]] = {"tileset": [], "template": []}
        self._folder, self._progress = folder, progress
        self._tilesets: dict[Path, Tileset] = {}
        self._templates: dict[str, PlacedObject | None] = {}
        self._names: Counter[str] = Counter()
        self._numbered = {0: self._named(TilesetRecord(name="unknown"), folder)}
        self._numbered |= {each.firstgid: self._tileset(each, folder) for each in tilesets}
        self._firsts = sorted(self._numbered)

    def tile(self, gid: int) -> TiledTile:
        gid &= WITHOUT_FLAGS
        first = self._firsts[bisect_right(self._firsts, gid) - 1]
        return TiledTile(self._numbered[first], gid - first)

    def placed(self, own: ObjectRecord) -> PlacedObject:
        tile = self.tile(own.gid) if own.gid else None
        if own.template and own.template not in self._templates:
            self._templates[own.template] = self._template(own.template)
        template = self._templates.get(own.template)
        if template is None:
            return PlacedObject(own, tile)
        given = {name: getattr(own, name) for name in own.model_fields_set}
        given["properties"] = template.record.properties | own.properties
        given["class_name"] = own.sort or template.record.sort
        return PlacedObject(template.record.model_copy(update=given), tile or template.tile)

    def _read(self, path: Path, sort: str, kind: type[R]) -> R:
        self._progress(0)
        try:
            return validated(kind, read_plain(path, sort, self._progress))
        except BadInput as fault:
            raise BadInput(f"its {sort} {path.name} cannot be read, since {fault}") from fault

    def _named(self, record: TilesetRecord, folder: Path) -> Tileset:
        """A tileset under a name that no other has, so that each tile has a key of its own."""
        name = record.name.strip() or PureWindowsPath(record.source).stem or "tiles"
        self._names[name.casefold()] += 1
        times = self._names[name.casefold()]
        return Tileset(record, folder, name if times == 1 else f"{name} ({times})")

    def _tileset(self, record: TilesetRecord, folder: Path) -> Tileset:
        if not record.source:
            return self._named(record, folder)
        path = companion(folder, record.source)
        if path is None:
            self.missing["tileset"].append(record.source)
            return self._named(record, folder)
        if path.resolve() not in self._tilesets:
            self._tilesets[path.resolve()] = self._named(self._read(path, "tileset", TilesetRecord), path.parent)
        return self._tilesets[path.resolve()]

    def _template(self, name: str) -> PlacedObject | None:
        path = companion(self._folder, name)
        if path is None:
            self.missing["template"].append(name)
            return None
        template = self._read(path, "template", TemplateRecord)
        if not (template.tileset and template.object.gid):
            return PlacedObject(template.object, None)
        number = max(0, (template.object.gid & WITHOUT_FLAGS) - template.tileset.firstgid)
        return PlacedObject(template.object, TiledTile(self._tileset(template.tileset, path.parent), number))
