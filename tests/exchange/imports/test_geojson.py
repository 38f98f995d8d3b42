import json
from pathlib import Path

import pytest
import shapely

from acw_desk.exchange.imports.geojson import reading
from acw_desk.exchange.imports.job import CancelledError, Wishes
from acw_desk.exchange.imports.sources import import_file
from acw_desk.ground.earth import Frame
from acw_desk.ground.shapes import as_drawn
from acw_desk.model.base import BadInput
from acw_desk.model.earth import Anchor
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table

SHARED = Path(__file__).parents[4] / "shared"
BLANK = Scenario(title="Blank", rules="richmond", table=Table(width=72, depth=48))
PLACED = BLANK.but(earth=Anchor(latitude=39.8, longitude=-77.25))
WOOD, ROAD, SPOT = shapely.box(10, 10, 20, 20), shapely.LineString([(0, 5), (30, 5)]), shapely.Point(8, 30)


def record(shape, **properties):
    return {"type": "Feature", "properties": properties, "geometry": getattr(shape, "__geo_interface__", shape)}


def collection(*records, **members):
    return {"type": "FeatureCollection", "features": records, **members}


def on_earth(shape):
    return shapely.transform(shape, Frame(PLACED.earth, 50).to_earth)


def shapes(result):
    return [as_drawn(each.geometry) for each in result.scenario.features]


def kinds(result):
    return [each.kind for each in result.scenario.features]


def said(result):
    return "\n".join(result.skipped)


@pytest.fixture
def bring(tmp_path):
    def bring(value, into=None, name="map", progress=lambda _: None, **wishes):
        path = tmp_path / f"{name}.geojson"
        path.write_text(value if isinstance(value, str) else json.dumps(value))
        return import_file(path, into or BLANK, Wishes(fresh=into is None, **wishes), progress)

    return bring


def test_degrees_land_where_the_corner_and_scale_put_them(bring):
    result = bring(record(shapely.Point(-77.25, 39.79), kind="label", name="Knoll"), southwest=(39.77915, -77.26677))
    assert shapes(result)[0].coords[0] == pytest.approx((0.01677 * 85600 / 45.72, 0.01085 * 111030 / 45.72), abs=0.03)
    assert result.scenario.earth == Anchor(latitude=39.77915, longitude=-77.26677)


@pytest.mark.parametrize("angle", [None, 30])
def test_with_no_place_the_table_is_fitted_and_a_later_file_lines_up(bring, angle):
    line = on_earth(shapely.LineString([(0, 0), (100, 250)]))
    first = bring(record(line, kind="road"), angle=angle)
    table = first.scenario.table
    assert shapes(first)[0].length * table.yards_per_inch == pytest.approx(50 * (100**2 + 250**2) ** 0.5, rel=0.002)
    assert shapes(first)[0].centroid.coords[0] == pytest.approx((table.width / 2, table.depth / 2), abs=0.01)
    second = bring(record(shapely.Point(line.coords[1]), kind="ford"), into=first.scenario)
    assert shapes(second)[1].coords[0] == shapes(first)[0].coords[1]
    assert (second.scenario.table, second.scenario.earth) == (table, first.scenario.earth)


def test_a_given_scale_sizes_a_new_table(bring):
    table = bring(record(on_earth(shapely.box(0, 0, 100, 40)), kind="woods"), yards_per_inch=50).scenario.table
    assert (table.width, table.depth, table.yards_per_inch) == (102, 42, 50)


@pytest.mark.parametrize(
    ("shape", "degrees"),
    [
        (WOOD, False),
        (shapely.box(60, 70, 90, 100), False),
        (shapely.box(-5, -5, 8, 8), False),
        (shapely.box(4.39, 45.67, 4.42, 45.69), True),
        (shapely.box(100, 0, 101, 1), True),
        (shapely.box(-90, 30, -80, 40), True),
    ],
)
def test_degrees_are_told_from_inches(bring, shape, degrees):
    result = bring(record(shape, kind="woods"))
    assert (result.scenario.earth is not None, kinds(result)) == (degrees, ["woods"])


def test_the_guess_can_be_overruled(bring):
    small = shapely.box(4.25, 5.25, 4.75, 5.75)
    assert shapes(bring(record(small, kind="rocks"), coordinates="inches")) == [small]
    assert bring(record(WOOD, kind="woods"), coordinates="degrees").scenario.earth.longitude < 10


def test_shapes_are_cut_at_the_edge_and_those_beyond_are_listed(bring):
    result = bring(
        collection(
            record(shapely.box(60, 40, 80, 60), kind="woods"),
            record(shapely.box(-10, 10, 10, 20), kind="wall"),
            record(shapely.box(72, 0, 80, 10), kind="marsh"),
            record(shapely.Point(80, 5), kind="label", name="Far Hill"),
        ),
        into=BLANK,
    )
    woods, wall = shapes(result)
    assert woods.equals(shapely.box(60, 40, 72, 48))
    assert (wall.geom_type, wall.length) == ("LineString", 30)
    assert "off the table: 1 feature (Far Hill)" in said(result)


def test_a_file_that_misses_the_table_says_where_it_lies(bring):
    result = bring(record(shapely.box(-88.4, 35.1, -88.3, 35.2), kind="woods"), into=PLACED)
    assert result.scenario == PLACED
    assert "latitude 35.1500, longitude -88.3500" in said(result)


def test_every_sort_of_geometry_is_read(bring):
    holed = WOOD - shapely.box(12, 12, 14, 14)
    result = bring(
        collection(
            record(shapely.MultiPolygon([holed, shapely.box(30, 30, 32, 32)]), kind="Woods "),
            record(shapely.MultiPoint([(1, 1), (2, 2)]), kind="ford"),
            record({"type": "LineString", "coordinates": [[0, 1, 500], [3, 5]]}, kind="fence"),
            record(shapely.GeometryCollection([shapely.MultiLineString([ROAD, [(0, 9), (5, 9)]])]), kind="road"),
            record(shapely.Polygon([(0, 0), (4, 4), (4, 0), (0, 4)]), kind="marsh", name="Bow"),
            record(None, kind="woods", name="Nowhere"),
            record({"type": "Point", "coordinates": ["a", 2]}, kind="ford", name="Bent"),
        )
    )
    assert [(each.area, each.length if not each.area else 0) for each in shapes(result)] == [
        (100, 0), (0, 0), (0, 0), (0, 5), (0, 35), (8, 0),
    ]  # fmt: skip
    for words in ("crossed itself: 1 feature (Bow)", "too few points: 1 feature (Nowhere)", "1 feature (Bent)"):
        assert words in said(result)


def test_a_bare_geometry_takes_its_kind_from_the_user_or_the_files_name(bring):
    assert '--map "areas=KIND"' in said(bring(WOOD.__geo_interface__))
    assert kinds(bring(WOOD.__geo_interface__, mapping={"areas": "marsh"})) == ["marsh"]
    assert kinds(bring(WOOD.__geo_interface__, name="Orchards")) == ["orchard"]


@pytest.mark.parametrize(
    ("shape", "tags", "expected"),
    [
        (WOOD, {"landuse": "forest"}, ["woods"]),
        (WOOD, {"type": "way", "tags": {"natural": "wetland"}}, ["marsh"]),
        (WOOD, {"other_tags": '"natural"=>"scrub"'}, ["rough"]),
        (WOOD, {"building": "barn", "level": "0"}, ["farm"]),
        (WOOD, {"building": "no"}, []),
        (WOOD, {"waterway": "river"}, ["lake"]),
        (WOOD, {"kind": "orchard", "natural": "wood"}, ["orchard"]),
        (ROAD, {"highway": "primary_link", "bridge": "yes"}, ["road", "bridge"]),
        (ROAD, {"highway": "proposed"}, []),
        (ROAD, {"barrier": "wall"}, ["wall"]),
        (SPOT, {"place": "village", "name": "Hunterstown"}, ["label"]),
        (SPOT, {"amenity": "cafe", "name": "Joe's"}, []),
    ],
)
def test_openstreetmap_tags(bring, shape, tags, expected):
    assert kinds(bring(record(shape, **tags))) == expected


def test_names_levels_and_flags(bring):
    result = bring(
        collection(
            record(WOOD, KIND="hill", Name=" Long  Hill", level="2", steep="yes"),
            record(WOOD, kind="contour", steep="false"),
            record(WOOD, kind="contour", level=540),
            record(ROAD, highway="track"),
            record(ROAD, kind="stream", minor=1),
        )
    )
    assert [(each.name, each.level, each.steep, each.minor) for each in result.scenario.features] == [
        ("Long Hill", 2, True, False), (None, 1, False, False), (None, None, False, True), (None, None, False, True),
    ]  # fmt: skip
    assert "whole number from 1 to 100: 1 feature (no. 3)" in said(result)


def test_shapes_are_made_to_suit_their_kinds(bring):
    given = [(ROAD, "bridge"), (SPOT, "farm"), (WOOD.exterior, "woods"), (ROAD, "woods"), (SPOT, "road")]
    result = bring(collection(*(record(shapely.from_wkb(shape.wkb), kind=kind) for shape, kind in given)))
    bridge, farm, woods = shapes(result)
    assert (bridge, farm.bounds, woods.area) == (shapely.Point(15, 5), (7.25, 29.25, 8.75, 30.75), 100)
    assert "the line does not close" in said(result)
    assert "road must be a line, not a point" in said(result)


@pytest.mark.parametrize("name", ["leisure=park", "Park", "leisure", "areas"])
def test_the_users_mapping(bring, name):
    value = collection(record(WOOD, leisure="park"), record(ROAD, highway="path"), record(WOOD, natural="water"))
    result = bring(value, mapping={name: "woods", "highway=path": "skip", "typo": "road"})
    assert kinds(result) == ["woods", "lake"]
    assert "Nothing in the file answers to 'typo'" in said(result)
    with pytest.raises(BadInput, match="'jungle' is not a kind of terrain"):
        bring(value, mapping={name: "jungle"})


def test_a_projected_crs(bring):
    pytest.importorskip("rasterio")
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32618"}}
    result = bring(record(shapely.Point(500_000, 0), kind="ford") | {"crs": crs}, southwest=(-0.001, -75.001))
    assert shapes(result)[0].coords[0] == pytest.approx((111.32 / 45.72, 110.57 / 45.72), abs=0.001)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ('{"type": "FeatureCollection", "features": [', "cut off"),
        ('{"type": "Point", "coordinates": [NaN, 1]}', "not finite"),
        ({"type": "Topology", "arcs": []}, "TopoJSON"),
        ([1, 2], "not GeoJSON"),
        ({"type": "FeatureCollection"}, "no list of features"),
        ({"type": "Polygon", "coordinates": [[1, 2]]}, "geometry is damaged"),
        ({"type": "Point", "coordinates": [1e300, 10**400]}, "geometry is damaged"),
        (record(shapely.Point(307_000, 4_408_000), kind="ford"), "too large for degrees or table inches"),
        (collection(crs={"type": "link", "properties": {"href": "data.crs"}}), "link to another file"),
        (collection(acw_desk={"version": 2}), "newer version"),
        (collection(*[{}] * 50_001), "50,001 features"),
    ],
)
def test_refusals(bring, value, cause):
    with pytest.raises(BadInput, match=f"Cannot import map.geojson: .*{cause}"):
        bring(value)


def test_too_many_vertices(bring, monkeypatch):
    monkeypatch.setattr(reading, "MAX_VERTICES", 9)
    with pytest.raises(BadInput, match="limit of 9 vertices"):
        bring(collection(record(WOOD), record(WOOD)))


@pytest.mark.parametrize("share", [0.2, 0.7])
def test_it_can_be_cancelled_while_reading_or_converting(bring, share):
    def progress(done):
        if share < done < share + 0.1:
            raise CancelledError

    with pytest.raises(CancelledError):
        bring(collection(*[record(WOOD, kind="woods")] * 30), progress=progress)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared data")
def test_gettysburg_lies_where_its_own_formula_puts_it():
    path = SHARED / "data/gettysburg/terrain-1863.geojson"
    wishes = Wishes(fresh=True, southwest=(39.77915, -77.26677), table=(72, 96), yards_per_inch=50)
    found, expected = shapes(import_file(path, BLANK, wishes)), []
    for each in json.loads(path.read_text())["features"]:
        shape = shapely.transform(
            shapely.geometry.shape(each["geometry"]), lambda at: (at - (-77.26677, 39.77915)) * (85600, 111030) / 45.72
        )
        if not (part := shapely.make_valid(shape) & shapely.box(0, 0, 72, 96)).is_empty:
            expected.append(part)
    assert len(found) == len(expected) == 129
    for one, other in zip(found, expected, strict=True):
        assert one.centroid.distance(other.centroid) < 0.15
        assert other.geom_type == "Point" or one.area == pytest.approx(other.area, abs=0.6)
