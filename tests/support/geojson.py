"""Writing small GeoJSON files, importing them and looking at the result."""

import json

import shapely

from acw_desk.exchange.imports.job import ImportOptions
from acw_desk.exchange.imports.sources import import_file
from acw_desk.ground.earth import EarthFrame
from acw_desk.ground.shapes import as_drawn
from acw_desk.model.earth import Anchor
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table

BLANK = Scenario(title="Blank", rules="richmond", table=Table(width=72, depth=48))
PLACED = BLANK.but(earth=Anchor(latitude=39.8, longitude=-77.25))
WOOD, ROAD, SPOT = shapely.box(10, 10, 20, 20), shapely.LineString([(0, 5), (30, 5)]), shapely.Point(8, 30)


def record(shape, **properties):
    return {"type": "Feature", "properties": properties, "geometry": getattr(shape, "__geo_interface__", shape)}


def collection(*records, **members):
    return {"type": "FeatureCollection", "features": records, **members}


def on_earth(shape):
    return shapely.transform(shape, EarthFrame(PLACED.earth, 50).to_earth)


def shapes(result):
    return [as_drawn(each.geometry) for each in result.scenario.features]


def kinds(result):
    return [each.kind for each in result.scenario.features]


def said(result):
    return "\n".join(result.skipped)


def import_into(folder, value, into=None, name="map", progress=lambda _: None, **wishes):
    path = folder / f"{name}.geojson"
    path.write_text(value if isinstance(value, str) else json.dumps(value))
    return import_file(path, into or BLANK, ImportOptions(fresh=into is None, **wishes), progress)
