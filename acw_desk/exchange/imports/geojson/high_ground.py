"""Which side of each contour is the high ground. A line may go round a hollow, have gaps, or run off the map."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.exchange.geojson import Points
from acw_desk.exchange.imports.geojson.shaping import repaired
from acw_desk.exchange.imports.job import Progress
from acw_desk.ground.shapes import parts
from acw_desk.model.table import Table

_OUTWARDS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])
"""From the west, south, east and north sides of a box."""
_AT_EDGE = 0.01
"""An end within this share of a map's size from its edge runs off the map."""
_HAIR = 1e-6


def _lines(shapes: Sequence[BaseGeometry]) -> list[BaseGeometry]:
    lines = [each for shape in shapes for each in parts(shape) if isinstance(each, shapely.LineString)]
    return parts(shapely.line_merge(shapely.GeometryCollection(lines)))


def _inside_by(points: Points, box: BaseGeometry) -> Points:
    """How far each point is within the west, south, east and north sides."""
    return np.asarray(np.hstack([points - box.bounds[:2], box.bounds[2:] - points]))


def _surveyed(lines: Sequence[BaseGeometry], table: BaseGeometry) -> BaseGeometry:
    """The table, cut back on each side where the contours stop short of its edge."""
    runs = [shapely.get_coordinates(line) for line in lines if not shapely.is_closed(line)]
    if not runs:
        return table
    ends, before = (np.concatenate([run[places] for run in runs]) for places in ([0, -1], [1, -2]))
    extent = shapely.box(*shapely.total_bounds(lines))
    at_side = _inside_by(ends, extent) <= _AT_EDGE * extent.length / 4
    leaving = (ends - before) @ _OUTWARDS.T > 0.3 * np.hypot(*(ends - before).T)[:, np.newaxis]
    on_table = _inside_by(ends, table).min(axis=1, keepdims=True) > _AT_EDGE * table.length / 4
    # One contour that was left unfinished does not show where the survey ends.
    stops = (at_side & leaving & on_table).any(axis=0) & (len(runs) > 1)
    return table & shapely.box(*np.where(stops, extent.bounds, table.bounds))


def _bridged(lines: list[BaseGeometry], frame: BaseGeometry) -> list[BaseGeometry]:
    """Open lines with each end joined to another across a gap, or else carried out of the frame, whichever is less."""
    ends = np.concatenate([shapely.get_coordinates(line)[[0, -1]] for line in lines])
    inside = _inside_by(ends, frame)
    out, spots = inside.min(axis=1), np.asarray(shapely.points(ends))
    within = np.flatnonzero(out > _HAIR)
    near = within[shapely.STRtree(spots[within]).query(spots[within], "dwithin", 2 * out[within])]
    gaps = np.hypot(*(ends[near[0]] - ends[near[1]]).T)
    loose, links = set(range(len(ends))), []
    for one, other in near.T[np.argsort(gaps)].tolist():
        if one != other and {one, other} <= loose and spots[one].distance(spots[other]) < out[one] + out[other]:
            loose -= {one, other}
            links.append(shapely.LineString(ends[[one, other]]))
    beyond = ends + _OUTWARDS[inside.argmin(axis=1)] * (out[:, np.newaxis] + 1)
    return _lines([*lines, *links, *(shapely.LineString([ends[each], beyond[each]]) for each in loose)])


def _pieces(lines: Sequence[BaseGeometry], frame: BaseGeometry) -> list[BaseGeometry]:
    """The areas that lines cut the frame into."""
    cut = shapely.polygonize(parts(shapely.union_all([*lines, frame.boundary])))
    return [each for each in parts(cut) if frame.contains(each.point_on_surface())]


class HighGround:
    """The ground of a table that lies above each of some contours, which are lines or areas, by their heights."""

    def __init__(self, contours: Mapping[float, Sequence[BaseGeometry]], table: Table, progress: Progress) -> None:
        self._table, self._progress = shapely.box(0, 0, table.width, table.depth), progress
        self._areas = {
            height: [repaired(each) & self._table for each in shapes if shapely.get_dimensions(each) == 2]
            for height, shapes in contours.items()
        }
        lines = {height: _lines(shapes) for height, shapes in contours.items()}
        self._frame = _surveyed([line for each in lines.values() for line in each], self._table)
        self._lines = {
            height: crossing
            for height, each in sorted(lines.items())
            if (crossing := [line for line in each if self._frame.area and line.intersects(self._frame)])
        }
        self.heights = sorted(
            height for height, areas in self._areas.items() if height in self._lines or any(each.area for each in areas)
        )
        """Of the contours that are on the table, from the lowest."""

    def above(self, height: float) -> BaseGeometry:
        areas = [area for floor, each in self._areas.items() if floor >= height for area in each]
        if height in self._lines:
            areas += self._high_side(height)
        elif self._lines and height < min(self._lines):
            areas.append(self._frame)
        return shapely.union_all([part for area in areas for part in parts(area) if part.area])

    def _one_side(self, height: float) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
        """The contour's lines made whole, and for each the ground inside it, or the lesser side of one that is open."""
        lines = [line for line in self._lines[height] if shapely.is_closed(line)]
        unclosed = [line for line in self._lines[height] if not shapely.is_closed(line)]
        lines += _bridged(unclosed, self._frame) if unclosed else []
        sides = []
        for line in lines:
            self._progress(0)
            points = shapely.get_coordinates(line)
            if shapely.is_closed(line):
                sides += [repaired(shapely.Polygon(points))] if len(points) > 3 else []
            else:
                for run in _lines([shapely.clip_by_rect(line, *self._frame.buffer(_HAIR).bounds)]):
                    sides += sorted(_pieces([run], self._frame), key=shapely.area)[:-1]
        return lines, sides

    def _high_side(self, height: float) -> list[BaseGeometry]:
        """The pieces of ground above a contour.

        Pieces are high and low by turns. The next contours up and down tell which are which, and with neither the
        inside is high.
        """
        lines, sides = self._one_side(height)
        pieces = _pieces(lines, self._frame)
        covered = shapely.STRtree(sides).query(shapely.point_on_surface(pieces), "within")[0]
        inner = np.bincount(covered, minlength=len(pieces)) % 2 == 1
        order, rises, tree = list(self._lines), np.zeros(len(pieces)), shapely.STRtree(pieces)
        for step in (-1, 1):
            if 0 <= (place := order.index(height) + step) < len(order):
                runs = _lines([shapely.clip_by_rect(line, *self._frame.bounds) for line in self._lines[order[place]]])
                middles = np.array([run.interpolate(0.5, normalized=True) for run in runs], object)
                rises[np.unique(tree.query(middles, "within")[1])] += step
        inner_is_high = rises[inner].sum() >= rises[~inner].sum()
        return [piece for piece, inside in zip(pieces, inner, strict=True) if inside == inner_is_high]
