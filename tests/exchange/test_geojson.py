import json
import math
import shutil
import subprocess

import pytest
import shapely

from acw_desk.engine.state.roster import as_designed
from acw_desk.engine.state.situation import Situation
from acw_desk.exchange.export import export
from acw_desk.exchange.imports.job import ImportOptions
from acw_desk.exchange.imports.sources import import_file
from acw_desk.ground.shapes import as_drawn
from acw_desk.model.earth import Anchor
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table
from acw_desk.rules import declaration_of
from acw_desk.storage.files import locate, open_file

EARTH = Anchor(latitude=39.8, longitude=-77.25, at=(3, 4), angle=20)
BLANK = Scenario(title="Blank", rules="richmond", table=Table(width=72, depth=48))


def feature(key, kind, sort, coordinates, **fields):
    return {"id": key, "kind": kind, "geometry": {"type": sort, "coordinates": coordinates}, **fields}


FIELD = Scenario.model_validate(
    {
        "title": "Ridge",
        "rules": "richmond",
        "table": {"width": 40, "depth": 30, "yards_per_inch": 25},
        "grid": {"kind": "hex", "size": 4, "top": "flat"},
        "terrain": {"orchard": {"screens": False}},
        "features": [
            feature("z", "contour", "Polygon", [[(1, 1), (1, 9), (9, 9), (9, 1)]], level=2, steep=True, name="Høj"),
            feature(
                "wood",
                "woods",
                "Polygon",
                [[(30, 20), (45, 20), (45, 28), (30, 28), (30, 20)], [(32, 22), (32, 24), (34, 24), (32, 22)]],
                name="Edge  Wood",
                effects={"screens": False, "cover": "works", "going": {"cavalry": "impassable"}},
                lettering={"shown": False, "at": (33, 26.5), "angle": 15, "rank": "major"},
            ),
            feature("7", "road", "MultiLineString", [[(-5, math.pi), (50, 3)]], minor=True, effects={}),
            feature("bow", "marsh", "Polygon", [[(10, 10), (14, 14), (14, 10), (10, 14), (10, 10)]]),
            feature("far", "label", "Point", (60, -20), lettering={"at": (math.e, 1)}),
            feature("copse", "woods", "Polygon", [[(18, 20), (22, 20), (22, 24), (18, 24), (18, 20)]]),
        ],
    }
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out.geojson"


def written(scenario, path, **more):
    export(as_designed(declaration_of(scenario.rules), scenario), path, **more)
    return json.loads(path.read_text("utf-8"))


def back(path, into=None):
    return import_file(path, into or BLANK, ImportOptions(fresh=into is None, any_rules=into is None))


@pytest.mark.parametrize("earth", [None, EARTH])
def test_it_comes_back_unchanged(path, earth):
    written(FIELD.but(earth=earth), path)
    result = back(path)
    assert result.scenario == FIELD.but(earth=earth)
    assert result.skipped == ()


def test_it_is_rfc_7946_with_flat_properties(path):
    value = written(FIELD.but(earth=EARTH), path)
    assert "crs" not in value
    hill, wood = (shapely.geometry.shape(each["geometry"]) for each in value["features"][:2])
    assert (hill.exterior.is_ccw, wood.exterior.is_ccw, wood.interiors[0].is_ccw) == (True, True, False)
    assert hill.contains(shapely.Point(-77.25, 39.8))
    ring = value["features"][0]["geometry"]["coordinates"][0]
    assert ring[0] == ring[-1]
    assert {type(each) for record in value["features"] for each in record["properties"].values()} <= {
        str,
        int,
        float,
        bool,
    }


@pytest.mark.parametrize("earth", [None, EARTH])
def test_it_lines_up_without_the_foreign_member(path, earth):
    value = written(FIELD.but(earth=earth), path)
    del value["acw_desk"]
    path.write_text(json.dumps(value))
    found = {each.id: each for each in back(path, FIELD.but(earth=earth, features=())).scenario.features}
    assert found["wood"] == FIELD.features[1]
    assert as_drawn(found["z"].geometry).equals(shapely.box(1, 1, 9, 9))


def test_changes_made_in_a_gis_outrank_the_record(path):
    value = written(FIELD, path)
    value["features"][0]["properties"]["name"] = "High Hill"
    value["features"][2]["geometry"]["coordinates"] = [[[0, 8], [20, 8]]]
    path.write_text(json.dumps(value))
    hill, _, road, *_ = back(path).scenario.features
    assert hill == FIELD.features[0].but(name="High Hill")
    assert road.geometry.coordinates == ((0, 8), (20, 8))


def test_importing_it_into_its_own_scenario_doubles_nothing(path):
    written(FIELD.but(earth=EARTH), path)
    assert back(path, FIELD.but(earth=EARTH)).scenario == FIELD.but(earth=EARTH)


@pytest.mark.parametrize("member", [True, False])
@pytest.mark.parametrize("earth", [None, EARTH])
def test_a_feature_changed_in_a_gis_replaces_the_one_with_its_id(path, earth, member):
    before = FIELD.but(earth=earth, features=(*FIELD.features[:2], FIELD.features[-1]))
    value = written(before, path)
    value["features"][0]["properties"]["kind"] = "rocks"
    value["features"][2]["properties"]["kind"] = "orchard"
    if not member:
        del value["acw_desk"]
    path.write_text(json.dumps(value))
    result = back(path, before.but(title="Renamed"))
    rocks, wood, orchard = result.scenario.features
    assert (rocks.id, rocks.kind, rocks.level, rocks.steep) == ("z", "rocks", None, False)
    assert (wood, orchard) == (before.features[1], before.features[2].but(kind="orchard"))
    assert result.summary == "2 features replaced."


def test_a_feature_that_is_moved_split_or_copied_is_not_doubled(path):
    value = written(FIELD, path)
    copse = value["features"][-1]
    halves = [copse | {"geometry": shapely.box(x, 2, x + 2, 6).__geo_interface__} for x in (20, 25)]
    for records, wanted in ((halves, [20, 25]), ([halves[0], copse], [18, 20])):
        path.write_text(json.dumps(value | {"features": records}))
        assert [as_drawn(each.geometry).bounds[0] for each in back(path, FIELD).scenario.features[5:]] == wanted


def test_another_maps_ids_replace_nothing(path):
    other = FIELD.but(title="Vale", features=(FIELD.features[-1].but(id="wood"),))
    written(other, path)
    *kept, added = back(path, FIELD.but(features=FIELD.features[:2])).scenario.features
    assert (tuple(kept), added.geometry) == (FIELD.features[:2], other.features[0].geometry)


def test_a_game_is_written_as_it_stands_and_its_units_are_passed_over(path):
    now = open_file(locate("first-battle")).now
    gone, *standing = now.scenario.features
    unit = now.present()[0]
    moved = unit.but(placement=unit.placement.but(at=(20, 20)))
    now = Situation(now.context, now.state.but(terrain={gone.id: None}, units=now.state.units | {unit.id: moved}))
    export(now, path)
    (record,) = [each for each in json.loads(path.read_text("utf-8"))["features"] if each["id"] == f"unit:{unit.id}"]
    assert (record["properties"]["name"], record["properties"]["strength"]) == (unit.name, unit.strength)
    assert shapely.geometry.shape(record["geometry"]).dwithin(shapely.Point(20, 20), 0.01)
    result = back(path)
    assert result.scenario.features == tuple(standing)
    assert result.skipped[0].startswith("Passed over units and commanders")


def test_dead_ground_is_a_feature(path):
    unseen = shapely.geometry.shape(written(FIELD, path, eyes=[(20, 15)])["features"][-1]["geometry"])
    assert unseen.contains(shapely.Point(20, 28))
    assert not unseen.contains(shapely.Point(20, 2))


@pytest.mark.skipif(not shutil.which("ogr2ogr"), reason="needs GDAL's programs")
def test_it_survives_a_geopackage(path, tmp_path):
    written(FIELD.but(earth=EARTH), path)
    package, again = tmp_path / "out.gpkg", tmp_path / "again.geojson"
    subprocess.run(["ogr2ogr", package, path], check=True)
    subprocess.run(["ogr2ogr", again, package], check=True)
    assert back(again, FIELD.but(earth=EARTH, features=())).scenario.features[1] == FIELD.features[1]
