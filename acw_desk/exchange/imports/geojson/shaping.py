"""Making a shape suit its kind, and cutting it to the table."""

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.editing.features import geometry_of
from acw_desk.exchange.imports.geojson.centre_lines import centre_lines
from acw_desk.ground.places import point_in
from acw_desk.ground.shapes import parts, points_of
from acw_desk.model.features import KINDS, Kind
from acw_desk.model.geometry import Geometry, Shape

WATERCOURSES = ("river", "stream")
_PLOTS: dict[Kind, float] = {"farm": 1.5, "rocks": 1, "town": 4}
"""The side in inches of the square that a point becomes: room for the model that stands there."""
_CLOSED = 0.05
"""Inches. A line whose ends are this near goes all the way round."""


class UnsuitedError(Exception):
    """A shape that cannot become its kind of terrain. The message is the cause, as a note gives it."""


def repaired(shape: BaseGeometry) -> BaseGeometry:
    return shapely.make_valid(shape, method="structure", keep_collapsed=False)


def _enclosed(lines: BaseGeometry, kind: Kind) -> BaseGeometry:
    runs = [points_of(line) for line in parts(shapely.line_merge(lines))]
    if not runs or any(
        len(run) < 4 or shapely.Point(run[0]).distance(shapely.Point(run[-1])) > _CLOSED for run in runs
    ):
        raise UnsuitedError(f"Skipped, as {kind} must be an area and the line does not close")
    rings = [repaired(shapely.Polygon(run)) for run in runs]
    whole = rings[0]
    for ring in rings[1:]:
        whole = whole.symmetric_difference(ring)
    return whole


def suited(shape: BaseGeometry, sort: Shape, kind: Kind, table: BaseGeometry) -> tuple[BaseGeometry, str]:
    """The shape to use for a kind, and what was done to come by it."""
    if sort == "area" and kind in WATERCOURSES:
        if not (water := repaired(shape) & table).area:
            raise UnsuitedError("Skipped, off the table")
        return centre_lines(water), f"Drew a {kind} down the middle of an area"
    wanted = KINDS[kind].shape
    if sort == "area" and wanted == "line":
        return shape.boundary, f"Made a {kind} line round the edge of an area"
    done = ""
    if sort == "area" and not shape.is_valid:
        shape, done = repaired(shape), "Repaired an outline that crossed itself"
    if sort == wanted:
        return shape, done
    if wanted == "point":
        return shape, f"Put a {kind} at the middle of a line or an area"
    if sort == "line":
        return _enclosed(shape, kind), f"Filled in a closed line of {kind}"
    if kind not in _PLOTS:
        raise UnsuitedError(f"Skipped, as {kind} must be {'an area' if wanted == 'area' else 'a line'}, not a point")
    return shape.buffer(_PLOTS[kind] / 2, cap_style="square"), f"Made a {_PLOTS[kind]:g}-inch {kind} at a point"


def on_table(shape: BaseGeometry, kind: Kind, table: BaseGeometry, whole: bool) -> Geometry:
    """A shape's geometry, cut to the table unless it is to be kept `whole`."""
    if not (shape.is_empty or table.intersects(shape)):
        raise UnsuitedError("Skipped, off the table")
    # Cutting also splits a line wherever it crosses itself, so only what overhangs is cut.
    if not (whole or shape.is_empty or table.covers(shape)):
        dimension = shapely.get_dimensions(shape)
        pieces = [each for each in parts(shape & table) if shapely.get_dimensions(each) == dimension]
        shape = shapely.GeometryCollection(pieces)
        if dimension == 1:
            shape = shapely.line_merge(shape, directed=True)
    if KINDS[kind].shape == "point" and not shape.is_empty:
        shape = shapely.Point(point_in(shape))
    geometry = geometry_of(shape, kind)
    if geometry is None:
        raise UnsuitedError("Skipped, too small to show on the table")
    return geometry
