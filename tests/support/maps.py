"""Features and small scenarios, as a file would hold them."""

from acw_desk.ground.terrain import Ground
from acw_desk.model.scenario import Scenario


def area(kind, *corners, holes=(), **more):
    rings = [[*map(list, ring), list(ring[0])] for ring in (corners, *holes)]
    return {"kind": kind, **more, "geometry": {"type": "Polygon", "coordinates": rings}}


def box(kind, west, south, east, north, **more):
    return area(kind, (west, south), (east, south), (east, north), (west, north), **more)


def line(kind, *points, **more):
    return {"kind": kind, **more, "geometry": {"type": "LineString", "coordinates": [list(each) for each in points]}}


def scenario_json(*features, **more):
    return {
        "format": "acw-desk-scenario",
        "version": 1,
        "title": "Mill Creek",
        "rules": "richmond",
        "table": {"width": 60, "depth": 40},
        "features": list(features),
        **more,
    }


def ground(*features, **more):
    return Ground(Scenario.model_validate(scenario_json(*features, **more)))
