"""GeoJSON geometry, in table inches."""

from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from acw_desk.model.base import Point, Tagged

Shape = Literal["area", "line", "point"]
Line = Annotated[tuple[Point, ...], Field(min_length=2, fail_fast=True)]
Ring = Annotated[tuple[Point, ...], Field(min_length=3, fail_fast=True)]
Rings = Annotated[tuple[Ring, ...], Field(min_length=1, fail_fast=True)]
"""Only the first fault is told, and listing two million of them would take gigabytes."""


def _flattened(nested: Any) -> Any:
    if not isinstance(nested, list | tuple) or not nested:
        return nested
    return [_flattened(each) for each in nested] if isinstance(nested[0], list | tuple) else nested[:2]


class _Geometry(Tagged):
    @field_validator("coordinates", mode="before", check_fields=False)
    @classmethod
    def _without_heights(cls, coordinates: Any) -> Any:
        """Positions without the third number that GeoJSON allows; our heights come from contours."""
        first = coordinates
        while isinstance(first, list | tuple) and first and isinstance(first[0], list | tuple):
            first = first[0]
        return _flattened(coordinates) if isinstance(first, list | tuple) and len(first) == 3 else coordinates


class PointGeometry(_Geometry):
    type: Literal["Point"] = "Point"
    coordinates: Point


class LineString(_Geometry):
    type: Literal["LineString"] = "LineString"
    coordinates: Line


class MultiLineString(_Geometry):
    type: Literal["MultiLineString"] = "MultiLineString"
    coordinates: tuple[Line, ...] = Field(min_length=1, fail_fast=True)


class Polygon(_Geometry):
    type: Literal["Polygon"] = "Polygon"
    coordinates: Rings


class MultiPolygon(_Geometry):
    type: Literal["MultiPolygon"] = "MultiPolygon"
    coordinates: tuple[Rings, ...] = Field(min_length=1, fail_fast=True)


Area = Annotated[Polygon | MultiPolygon, Field(discriminator="type")]
Geometry = Annotated[PointGeometry | LineString | MultiLineString | Polygon | MultiPolygon, Field(discriminator="type")]


def shape_of(geometry: Geometry) -> Shape:
    if isinstance(geometry, PointGeometry):
        return "point"
    return "line" if isinstance(geometry, LineString | MultiLineString) else "area"


def count_vertices(geometry: Geometry) -> int:
    match geometry:
        case PointGeometry():
            return 1
        case LineString():
            return len(geometry.coordinates)
        case MultiLineString() | Polygon():
            return sum(map(len, geometry.coordinates))
        case MultiPolygon():
            return sum(len(ring) for rings in geometry.coordinates for ring in rings)
