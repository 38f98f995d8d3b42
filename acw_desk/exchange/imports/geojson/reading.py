"""A GeoJSON file as plain shapes with their properties, in the file's own coordinates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
from pydantic import ValidationError
from shapely.geometry.base import BaseGeometry

from acw_desk.exchange.geojson import MARK, MEMBER, NOT_TERRAIN, Origin, Points
from acw_desk.exchange.imports.geojson.notes import brief, counted_examples
from acw_desk.exchange.imports.geojson.street_map import things_in
from acw_desk.exchange.imports.job import ImportNotes, Progress
from acw_desk.exchange.imports.projections import epsg_code
from acw_desk.model.base import BadInput
from acw_desk.model.geometry import Shape
from acw_desk.model.scenario import MAX_FEATURES, MAX_UNITS, MAX_VERTICES, require_at_most, too_many
from acw_desk.storage.jsontext import read_json

_GEOMETRIES = ("point", "multipoint", "linestring", "multilinestring", "polygon", "multipolygon", "geometrycollection")
_OTHER_FORMATS = {
    "arcs": "it is TopoJSON; save it as GeoJSON",
    "elements": "it is raw OpenStreetMap data; in Overpass Turbo choose Export, then GeoJSON",
    "geometryType": "it is Esri's JSON; save it as GeoJSON",
    "format": "it is not GeoJSON; if it is a scenario or a game, open it instead",
}
_HSTORE = re.compile(r'"([^"]{1,80})"=>"([^"]{0,200})"')
_FARTHEST = 1e9


class FileShape(NamedTuple):
    """One thing in the file: a feature, a mixed collection's shapes of one sort, or the wall round a field."""

    number: int
    sort: Shape
    shape: BaseGeometry
    properties: dict[str, Any]
    """Flat, with keys in lower case and no nulls."""

    @property
    def title(self) -> str:
        return str(self.properties.get("name") or f"no. {self.number}")

    @property
    def ours(self) -> bool:
        return MARK in self.properties


@dataclass(frozen=True)
class GeoJsonFile:
    """A file's shapes, and what it says of their coordinates."""

    items: list[FileShape]
    layer: str
    """The file's name, which may say what all of it is: 'woods'."""
    crs: int | None
    origin: Origin | None
    skipped: list[str]


class _DamagedError(Exception):
    """A geometry is not GeoJSON's."""


def _type_of(value: Any) -> str:
    return str(value.get("type")).lower() if isinstance(value, dict) else ""


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise _DamagedError
    return value


class _ShapeReader:
    """Builds shapes from GeoJSON geometry, keeping count of their vertices."""

    def __init__(self, progress: Progress) -> None:
        self._vertices, self._progress, self.share = 0, progress, 0.0

    def _run(self, positions: Any) -> Points:
        self._progress(self.share)
        self._vertices += len(_list(positions))
        if self._vertices > MAX_VERTICES:
            raise BadInput(f"it has more than the limit of {MAX_VERTICES:,} vertices")
        try:
            points = np.array([each[:2] for each in positions] or np.empty((0, 2)))
        except (TypeError, ValueError, KeyError) as error:
            raise _DamagedError from error
        if points.shape[1:] != (2,) or points.dtype.kind not in "iuf" or (abs(points) > _FARTHEST).any():
            raise _DamagedError
        return points.astype(float)

    def of(self, geometry: Any) -> Iterator[tuple[Shape, BaseGeometry]]:
        """Its single points, lines and polygons, but for those with too few positions to be anything."""
        name = _type_of(geometry)
        if name not in _GEOMETRIES:
            raise _DamagedError
        if name == "geometrycollection":
            for each in filter(None, _list(geometry.get("geometries"))):
                yield from self.of(each)
            return
        given = _list(geometry.get("coordinates"))
        pieces = given if name.startswith("multi") or not given else [given]
        if name.endswith("point"):
            require_at_most(len(pieces), MAX_FEATURES, "points in one feature")
            yield from (("point", shapely.Point(each)) for each in self._run(pieces))
        elif name.endswith("string"):
            yield from (("line", shapely.LineString(run)) for run in map(self._run, pieces) if len(run) > 1)
        else:
            for piece in pieces:
                rings = [self._run(ring) for ring in _list(piece)]
                if rings and len(rings[0]) > 2:
                    yield "area", shapely.Polygon(rings[0], [hole for hole in rings[1:] if len(hole) > 2])

    def sorted(self, geometry: Any) -> list[tuple[Shape, BaseGeometry]]:
        """The areas as one shape, the lines as another, and each point by itself."""
        found: dict[Shape, list[Any]] = {"area": [], "line": [], "point": []}
        for sort, shape in self.of(geometry):
            found[sort].append(shape)
        for sort, many in (("area", shapely.MultiPolygon), ("line", shapely.MultiLineString)):
            if len(found[sort]) > 1:
                found[sort] = [many(found[sort])]
        return [(sort, shape) for sort, shapes in found.items() for shape in shapes]


def _records(value: Any) -> list[Any]:
    name = _type_of(value)
    if name == "featurecollection":
        if not isinstance(value.get("features"), list):
            raise BadInput("its FeatureCollection has no list of features")
        return list(value["features"])
    if name == "feature" or name in _GEOMETRIES:
        return [value]
    if isinstance(value, list) and value and all(_type_of(each) == "feature" for each in value):
        return value
    other = next((why for key, why in _OTHER_FORMATS.items() if isinstance(value, dict) and key in value), None)
    raise BadInput(other or "it is not GeoJSON: its type should be FeatureCollection, Feature or a geometry")


def _properties(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict):
        return {}
    given = record["properties"] if isinstance(record.get("properties"), dict) else {}
    tags = given["tags"] if isinstance(given.get("tags"), dict) else {}
    # GDAL packs the tags that have no column of their own into one text.
    packed = _HSTORE.findall(given["other_tags"]) if isinstance(given.get("other_tags"), str) else []
    pairs = [("id", record.get("id")), *packed, *tags.items(), *given.items()]
    return {key.strip().lower(): value for key, value in pairs if isinstance(value, str | int | float)}


def _crs_code(crs: Any) -> int | None:
    """The EPSG code in the `crs` member of GeoJSON from before 2016. A link is never followed."""
    if crs is None:
        return None
    name = crs
    if isinstance(crs, dict) and isinstance(given := crs.get("properties"), dict):
        name = given.get("name") or (f"EPSG:{given['code']}" if "code" in given else "a link to another file")
    if isinstance(name, str) and (code := epsg_code(name)):
        return code
    raise BadInput(f"its crs ({brief(name, 60)}) is not an EPSG code; save it again as WGS 84, EPSG:4326")


def _third_coordinate(geometry: Any) -> float | None:
    """The height of a line or an area whose positions all have the same one, other than 0."""
    depth = {"linestring": 1, "multilinestring": 2, "polygon": 2, "multipolygon": 3}.get(_type_of(geometry), 0)
    positions = [geometry["coordinates"]] if depth else []
    for _ in range(depth):
        positions = [each for run in positions for each in run]
    if not positions or len(positions[0]) < 3:
        return None
    first = positions[0][2]
    return (
        first if isinstance(first, int | float) and first and all(each[2:3] == [first] for each in positions) else None
    )


def _origin(member: Any, skipped: list[str]) -> Origin | None:
    if member is None:
        return None
    if isinstance(member, dict) and isinstance(version := member.get("version"), int) and version > 1:
        raise BadInput("it was written by a newer version of ACW Desk")
    try:
        return Origin.model_validate(member)
    except ValidationError as error:
        fault = error.errors()[0]
        where = brief(".".join(map(str, (MEMBER, *fault["loc"]))))
        skipped.append(f"The file's record of its table is damaged, and was not used ({where}: {fault['msg']}).")
        return None


def read(path: Path, progress: Progress) -> GeoJsonFile:
    value = read_json(path)
    progress(0.2)
    records = _records(value)
    if len(records) > MAX_FEATURES + MAX_UNITS:
        raise BadInput(too_many(len(records), MAX_FEATURES, "features"))
    top = value if isinstance(value, dict) else {}
    crs, described = _crs_code(top.get("crs")), [_properties(record) for record in records]
    require_at_most(sum(each.get("kind") not in NOT_TERRAIN for each in described), MAX_FEATURES, "features")
    notes, shapes, damaged = ImportNotes(counted_examples), _ShapeReader(progress), 0
    items: list[FileShape] = []
    for number, (record, properties) in enumerate(zip(records, described, strict=True), 1):
        shapes.share, title = 0.2 + 0.8 * number / len(records), str(properties.get("name") or f"no. {number}")
        if properties.get("kind") in NOT_TERRAIN:
            what = "dead ground" if properties["kind"] == "dead ground" else "units and commanders"
            notes.add(f"Passed over {what}, since only terrain is imported", title)
            continue
        geometry = (
            record.get("geometry") if isinstance(record, dict) and _type_of(record) not in _GEOMETRIES else record
        )
        try:
            found = [] if geometry is None else shapes.sorted(geometry)
        except _DamagedError:
            damaged += 1
            notes.add("Skipped, with a geometry that is damaged or not GeoJSON's", title)
            continue
        if not found:
            notes.add("Skipped, with no geometry or too few points", title)
        elif (height := _third_coordinate(geometry)) is not None:
            properties.setdefault("z", height)
        items += (FileShape(number, sort, shape, tags) for sort, shape in found for tags in things_in(properties, sort))
        if len(items) > MAX_FEATURES:
            raise BadInput(f"it has more than the limit of {MAX_FEATURES:,} features")
    if damaged and not items:
        raise BadInput("its geometry is damaged: each needs a GeoJSON type, and coordinates that are pairs of numbers")
    skipped = list(notes.lines())
    return GeoJsonFile(items, path.stem, crs, _origin(top.get(MEMBER), skipped), skipped)
