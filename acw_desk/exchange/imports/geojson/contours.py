"""Hills from contours that give their heights above the sea, and not levels."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.editing.features import area_of
from acw_desk.exchange.geojson import Carry
from acw_desk.exchange.imports.geojson.high_ground import HighGround
from acw_desk.exchange.imports.geojson.reading import FileShape
from acw_desk.exchange.imports.geojson.words import plain, says_yes
from acw_desk.exchange.imports.heights import FEET_IN, UNIT_GUESSED, unit_named
from acw_desk.exchange.imports.job import ImportOptions, Progress
from acw_desk.ground.shapes import parts
from acw_desk.model.base import BadInput, listed
from acw_desk.model.features import Feature
from acw_desk.model.scenario import too_many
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


def _level_heights(on_table: Sequence[float], in_file: Sequence[float], wishes: ImportOptions) -> list[float]:
    """The contour at which each level begins: the nearest to each height that is asked for, or else even steps."""
    if not wishes.contours:
        stride = max(1, math.ceil(len(on_table) / _MOST_UNASKED))
        return list(on_table[stride // 2 :: stride])
    if len(wishes.contours) > _MOST_LEVELS:
        raise BadInput(too_many(len(wishes.contours), _MOST_LEVELS, "levels"))
    slack = (in_file[-1] - in_file[0]) / max(len(in_file) - 1, 1) / 2 or 1
    reached = [cut for cut in wishes.contours if cut <= in_file[-1] + slack]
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
    items: Sequence[FileShape], to_table: Carry, table: Table, wishes: ImportOptions, progress: Progress
) -> tuple[list[Feature], list[str]]:
    """The hills that contours with heights enclose, each level within the one below; and what was guessed at."""
    drawn: dict[float, list[tuple[FileShape, BaseGeometry]]] = defaultdict(list)
    floors, guessed = set(), False
    for item in items:
        progress(0)
        if height := height_of(item):
            feet = round(height.value * FEET_IN[wishes.height_unit or height.unit or "metres"], 2)
            drawn[feet].append((item, shapely.transform(item.shape, to_table)))
            guessed |= not (wishes.height_unit or height.unit)
            if height.band:
                floors.add(feet)
    if not drawn:
        return [], []
    ground = HighGround({feet: [shape for _, shape in each] for feet, each in drawn.items()}, table, progress)
    on_table = ground.heights[1:] if floors.issuperset(ground.heights[:1]) else ground.heights
    cuts = _level_heights(on_table, sorted(drawn), wishes)
    if not cuts:
        return [], ["No contour on the table is high enough to make a hill."]
    features: list[Feature] = []
    higher: BaseGeometry = shapely.Polygon()
    for level, cut in reversed(list(enumerate(cuts, 1))):
        higher |= ground.above(cut)
        features[:0] = [hill for shape in parts(higher) for hill in _hill(shape, level, drawn[cut])]
    notes = [f"The levels begin at the contours of {listed(f'{cut:.0f}' for cut in cuts)} feet."]
    if not wishes.contours and len(cuts) < len(on_table):
        notes.append(f"Of the {len(on_table)} heights of contour on the table, {len(cuts)} were chosen in even steps.")
    return features, [UNIT_GUESSED] * guessed + notes
