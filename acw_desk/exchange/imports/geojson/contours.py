"""Hills from contours that give their heights above the sea, and not levels."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.editing.features import area_of
from acw_desk.exchange.geojson import Carry, Points
from acw_desk.exchange.imports.geojson.reading import FileShape
from acw_desk.exchange.imports.geojson.shaping import repaired
from acw_desk.exchange.imports.geojson.words import plain, says_yes
from acw_desk.exchange.imports.heights import FEET_IN, UNIT_GUESSED, unit_named
from acw_desk.exchange.imports.job import ImportOptions, Progress
from acw_desk.ground.shapes import parts
from acw_desk.model.base import listed
from acw_desk.model.features import Feature
from acw_desk.model.scenario import require_at_most
from acw_desk.model.table import Table

_HEIGHT_KEY = re.compile(
    r"(?P<floor>min_?)?(?:(?:contour_?)?ele(?:v|vation)?|contour|height|alt(?:itude)?|prop_value|z(?:_?value)?)"
    r"(?P<band>_?min)?[ _(]*(?P<unit>m|met(?:er|re)s|ft|feet|cm)?\)?"
)
_HEIGHT = re.compile(r"(-?\d{1,9}(?:\.\d+)?) ?([a-z']*)")
_UNIT_KEYS = ("unit", "units", "uom", "elev_unit", "elev_units", "z_unit", "z_units", "contourunits", "contouruni")
_MOST_UNASKED = 8
"""Levels. A survey has dozens of contours, which nobody could build."""
_MOST_LEVELS = 100
_TOUCHING = 0.01
_OUTWARDS = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)])
"""From the west, south, east and north sides of a box."""
_AT_EDGE = 0.01
"""An end within this share of a map's size from its edge runs off the map."""
_HAIR = 1e-6


class Height(NamedTuple):
    """The height that a file gives a contour."""

    value: float
    unit: str | None
    band: bool
    """It is the floor of a band of ground, as gdal_contour's polygons give it, so the lowest is no hill."""


def height_of(item: FileShape) -> Height | None:
    """The height of a line or an area that has one, and no level."""
    given = item.properties
    if item.sort == "point" or plain(given.get("level", "")):
        return None
    for key, value in given.items():
        if (name := _HEIGHT_KEY.fullmatch(key)) and (found := _HEIGHT.fullmatch(plain(value))):
            words = (found[2].replace("'", "ft"), name["unit"], *map(given.get, _UNIT_KEYS))
            unit = next(filter(None, (unit_named(str(word)) for word in words if word)), None)
            return Height(float(found[1]), unit, bool(name["floor"] or name["band"]))
    return None


def _level_heights(on_table: Sequence[float], in_file: Sequence[float], options: ImportOptions) -> list[float]:
    """The contour at which each level begins: the nearest to each height that is asked for, or else even steps."""
    if not options.contours:
        stride = max(1, math.ceil(len(on_table) / _MOST_UNASKED))
        return list(on_table[stride // 2 :: stride])
    require_at_most(len(options.contours), _MOST_LEVELS, "levels")
    slack = (in_file[-1] - in_file[0]) / max(len(in_file) - 1, 1) / 2 or 1
    reached = [cut for cut in options.contours if cut <= in_file[-1] + slack]
    return sorted({min(in_file, key=lambda feet: abs(feet - cut)) for cut in reached})


def _hill(shape: BaseGeometry, level: int, drawn: Sequence[tuple[FileShape, BaseGeometry]]) -> list[Feature]:
    """A hill with the name and steepness of the contours that outline it; none if it is too small."""
    told = [(item.properties, each) for item, each in drawn if item.properties.keys() & {"name", "steep"}]
    own = [given for given, each in told if each.dwithin(shape.boundary, _TOUCHING)]
    names = (" ".join(str(given.get("name", "")).split()) for given in own)
    name = next((each for each in names if each and not _HEIGHT.fullmatch(each.lower())), None)
    steep, area = any(says_yes(given.get("steep")) for given in own), area_of(shape)
    return [Feature(kind="contour", name=name, level=level, steep=steep, geometry=area)] if area else []


def hills(
    items: Sequence[FileShape], to_table: Carry, table: Table, options: ImportOptions, progress: Progress
) -> tuple[list[Feature], list[str]]:
    """The hills that contours with heights enclose, each level within the one below; and what was guessed at."""
    drawn: dict[float, list[tuple[FileShape, BaseGeometry]]] = defaultdict(list)
    floors, guessed = set(), False
    for item in items:
        progress(0)
        if height := height_of(item):
            feet = round(height.value * FEET_IN[options.height_unit or height.unit or "metres"], 2)
            drawn[feet].append((item, shapely.transform(item.shape, to_table)))
            guessed |= not (options.height_unit or height.unit)
            if height.band:
                floors.add(feet)
    if not drawn:
        return [], []
    ground = HighGround({feet: [shape for _, shape in each] for feet, each in drawn.items()}, table, progress)
    on_table = ground.heights[1:] if floors.issuperset(ground.heights[:1]) else ground.heights
    cuts = _level_heights(on_table, sorted(drawn), options)
    if not cuts:
        return [], ["No contour on the table is high enough to make a hill."]
    features: list[Feature] = []
    higher: BaseGeometry = shapely.Polygon()
    for level, cut in reversed(list(enumerate(cuts, 1))):
        higher |= ground.above(cut)
        features[:0] = [hill for shape in parts(higher) for hill in _hill(shape, level, drawn[cut])]
    notes = [f"The levels begin at the contours of {listed(f'{cut:.0f}' for cut in cuts)} feet."]
    if not options.contours and len(cuts) < len(on_table):
        notes.append(f"Of the {len(on_table)} heights of contour on the table, {len(cuts)} were chosen in even steps.")
    return features, [UNIT_GUESSED] * guessed + notes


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
    """The ground above each of some contours. A line may go round a hollow, have gaps, or run off the map."""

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
