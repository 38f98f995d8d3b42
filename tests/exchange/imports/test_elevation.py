import struct
import sys
import zlib
from dataclasses import replace

import numpy as np
import pytest
import rasterio
import shapely

from acw_desk.editing.features import Pen, with_features_added
from acw_desk.engine.checks.problems import in_features
from acw_desk.exchange.imports.elevation.outlines import HeightSurface
from acw_desk.exchange.imports.job import CancelledError, ImportOptions, no_progress
from acw_desk.exchange.imports.sources import import_file
from acw_desk.ground.earth import EarthFrame
from acw_desk.ground.shapes import to_shape
from acw_desk.ground.terrain import ground_of
from acw_desk.model.base import BadInput
from acw_desk.model.geometry import count_vertices
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Grid, Table
from tests.support.elevation import CORNER, CUTS, FRAME, PEAK, cone, cone_cells, write, write_cone

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
BLANK = Scenario(title="Cone", rules="richmond", table=Table(width=72, depth=48))
PLACED = ImportOptions(fresh=True, southwest=(CORNER.latitude, CORNER.longitude), contours=CUTS)
PLAIN = ImportOptions(fresh=True)
HEADER = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n"


def hills(result):
    assert not list(in_features(ground_of(result.scenario)))
    return [(each.level, to_shape(each.geometry)) for each in result.scenario.features if each.kind == "contour"]


def assert_cone(result, peak=PEAK):
    assert [level for level, _ in hills(result)] == [1, 2, 3]
    for (_, shape), radius in zip(hills(result), (15, 10, 5), strict=True):
        assert shape.boundary.hausdorff_distance(shapely.Point(peak).buffer(radius, 64).boundary) < 0.15


def says(result, words):
    return any(words in note for note in result.skipped)


@pytest.mark.parametrize(("crs", "unit"), [("EPSG:4326", "metre"), ("EPSG:32617", "ft"), ("EPSG:2272", "metre")])
def test_a_cone_gives_its_circles_in_any_projection(tmp_path, crs, unit):
    result = import_file(write_cone(tmp_path / "a.tif", crs, unit), BLANK, PLACED)
    assert_cone(result)
    assert (result.scenario.earth, result.skipped) == (CORNER, ())
    assert max(count_vertices(each.geometry) for each in result.scenario.features) < 90


def test_an_ascii_grid_is_placed_by_its_prj_and_its_unit_is_guessed(tmp_path):
    result = import_file(write_cone(tmp_path / "a.asc", "EPSG:32618", None, "AAIGrid"), BLANK, PLACED)
    assert_cone(result)
    assert says(result, "taken for metres")


def test_the_unit_can_be_given(tmp_path):
    feet, place = cone_cells()
    path = write(tmp_path / "a.tif", feet, crs="EPSG:4326", transform=place)
    assert_cone(import_file(path, BLANK, replace(PLACED, height_unit="feet")))


@pytest.mark.parametrize(
    ("unit", "a_foot"),
    [("cm", 30.48), ("Centimeters", 30.48), ("mm", 304.8), ("dm", 3.048), ("US survey foot", 1), ("m a.s.l.", 0.3048)],
)
@pytest.mark.parametrize(("name", "driver"), [("a.tif", "GTiff"), ("a.asc", "AAIGrid")])
def test_heights_are_in_the_bands_unit(tmp_path, name, driver, unit, a_foot):
    """An ASCII grid has no place for a unit, so GDAL puts it in an .aux.xml."""
    feet, place = cone_cells()
    values = feet * a_foot * 2
    values[:3, :3] = -9999
    path = write(tmp_path / name, values, driver, unit, crs="EPSG:4326", transform=place)
    result = import_file(path, BLANK, replace(PLACED, contours=tuple(2 * cut for cut in CUTS)))
    assert_cone(result)
    assert result.skipped == ()


@pytest.mark.parametrize("version", ["WKT2_2019", "WKT1_GDAL", "WKT1_ESRI"])
@pytest.mark.parametrize(("crs", "a_foot"), [("EPSG:26918+6360", 1), ("EPSG:4269+8228", 1), ("EPSG:2272+5703", 0.3048)])
def test_heights_are_in_the_unit_of_the_vertical_crs(tmp_path, crs, a_foot, version):
    feet, place = cone_cells(crs.partition("+")[0])
    grid = write(tmp_path / "a.asc", feet * a_foot, "AAIGrid", transform=place)
    grid.with_suffix(".prj").write_text(rasterio.crs.CRS.from_string(crs).to_wkt(version=version))
    for path in (grid, write(tmp_path / "b.tif", feet * a_foot, crs=crs, transform=place)):
        result = import_file(path, BLANK, PLACED)
        assert_cone(result)
        assert result.skipped == ()


def test_arcinfos_older_prj_gives_the_place_and_the_unit(tmp_path):
    feet, place = cone_cells("EPSG:26918")
    path = write(tmp_path / "a.asc", feet, "AAIGrid", transform=place)
    path.with_suffix(".prj").write_text("Projection UTM\nZone 18\nDatum NAD83\nZunits FEET\nUnits METERS\nParameters\n")
    assert_cone(import_file(path, BLANK, PLACED))
    path.with_suffix(".prj").write_text("Zone 18")
    with pytest.raises(BadInput, match=r"projection in a\.prj cannot be read"):
        import_file(path, BLANK, PLACED)


def test_a_grey_png_with_an_aux_xml_is_still_a_height_map(tmp_path):
    feet, place = cone_cells()
    path = write(tmp_path / "a.png", (feet * 30.48).astype("uint16"), "PNG", "cm", crs="EPSG:4326", transform=place)
    assert "from 400 to 79" in import_file(path, BLANK, PLAIN).summary


def test_an_srtm_tile_is_placed_by_its_name(tmp_path):
    metres = np.full((1201, 1201), 100, ">i2")
    metres[:600] = 200
    metres.tofile(path := tmp_path / "N39W078.hgt")
    ((_, north),) = hills(import_file(path, BLANK, ImportOptions(southwest=(39.49, -77.5), contours=(492,))))
    # Half way between the rows at 39.5 and 39.50083 degrees.
    assert north.bounds == pytest.approx((0, 25.3, 72, 48), abs=0.1)


def test_a_turned_table(tmp_path):
    turned = CORNER.but(angle=-15)
    result = import_file(write_cone(tmp_path / "a.tif"), BLANK, replace(PLACED, angle=-15))
    assert_cone(result, EarthFrame(turned, 50).to_table(FRAME.to_earth(PEAK)))


def test_a_scenario_lines_up_by_its_own_place_and_loses_only_its_contours(tmp_path):
    old = [Pen(kind).feature(shapely.box(50, 1, 60, 9)) for kind in ("woods", "contour")]
    before = with_features_added(BLANK.but(earth=CORNER), [old[0], old[1].but(name="Old Hill")])
    result = import_file(write_cone(tmp_path / "a.tif"), before, ImportOptions(contours=CUTS[::-1]))
    assert_cone(result)
    assert result.scenario.but(features=result.scenario.features[:1]) == before.but(features=before.features[:1])
    assert says(result, "Old Hill")


def test_a_plain_run_fits_the_table_and_chooses_levels(tmp_path):
    result = import_file(write_cone(tmp_path / "a.tif"), BLANK, PLAIN)
    table = result.scenario.table
    assert (table.width, table.depth) == (72, 57)
    assert table.yards_per_inch == pytest.approx(88 * 50 / 57, rel=0.01)
    peak = EarthFrame(result.scenario.earth, table.yards_per_inch).to_table(FRAME.to_earth(PEAK))
    assert hills(result)[-1][0] == 4
    assert hills(result)[-1][1].centroid.distance(shapely.Point(peak)) < 0.1
    assert says(result, "they begin at")
    assert not says(result, "no data")


@pytest.mark.parametrize(("mark", "declared"), [(-9999, -9999), (0, 0), (np.nan, None), (-32768, None)])
def test_voids_specks_and_pinholes_leave_no_trace(tmp_path, mark, declared):
    feet, place = cone_cells()
    feet[66:72, 60:66] = mark
    feet[100, 120], feet[69, 80] = 600, 470
    path = write(tmp_path / "a.tif", feet, unit="ft", crs="EPSG:4326", transform=place, nodata=declared)
    result = import_file(path, BLANK, PLACED)
    assert [(level, len(shape.interiors)) for level, shape in hills(result)] == [(1, 0), (2, 0), (3, 0)]
    assert says(result, "filled in")


@pytest.mark.parametrize(("radius", "holes"), [(0.38, 0), (1, 1)])
def test_a_pit_is_filled_unless_it_is_large_enough_to_model(radius, holes):
    y, x = np.indices((268, 401)) * 0.18
    feet = np.where(np.hypot(x - 36, y - 24) < radius, 0.0, 100)
    ((hill,),) = HeightSurface(feet, BLANK.table, 0.18).smooth([50], no_progress)
    assert len(hill.interiors) == holes


def test_ground_beyond_the_data_is_level_0(tmp_path):
    feet, place = cone_cells()
    path = write(tmp_path / "a.tif", feet[:, :60], unit="ft", crs="EPSG:4326", transform=place)
    result = import_file(path, BLANK, PLACED)
    assert [shape.bounds[2] for _, shape in hills(result)] == pytest.approx([22] * 3, abs=0.5)
    assert says(result, "no data for 69%")


def test_rough_ground_is_nested_and_clipped(tmp_path):
    noise = np.random.default_rng(1).normal(100, 20, (12, 18)).astype("float32")
    result = import_file(write(tmp_path / "a.tif", noise), BLANK, ImportOptions(contours=(300, 301, 330, 380)))
    assert {level for level, _ in hills(result)} == {1, 2, 3, 4}
    assert all(shape.area > 0.5 and shapely.box(0, 0, 72, 48).covers(shape) for _, shape in hills(result))


def test_levels_that_all_but_coincide_are_still_nested():
    feet = np.random.default_rng(1).normal(300, 200, (48, 72))
    lower, upper = map(shapely.union_all, HeightSurface(feet, BLANK.table, 1).smooth([300, 300.3], no_progress))
    assert lower.buffer(0.002).covers(upper)


@pytest.mark.parametrize("kind", ["square", "hex"])
def test_whole_cells_where_the_grid_governs_movement(tmp_path, kind):
    before = BLANK.but(earth=CORNER, grid=Grid(kind=kind, size=4, governs_movement=True))
    path = write_cone(tmp_path / "a.tif")
    result = import_file(path, before, ImportOptions(contours=CUTS))
    ground = ground_of(result.scenario)
    assert hills(result)
    for cell in filter(lambda cell: before.table.holds(ground.lattice.centre(cell)), ground.lattice.cells()):
        centre, outline = ground.lattice.centre(cell), ground.lattice.outline(cell).buffer(-0.05)
        assert not any(shape.boundary.intersects(outline) for _, shape in hills(result))
        if min(abs(cone(*centre) - cut) for cut in CUTS) > 8:
            assert ground.level_at(centre) == np.searchsorted(CUTS, cone(*centre))
    assert_cone(import_file(path, before, ImportOptions(contours=CUTS, mapping={"hills": "smooth"})))


@pytest.mark.parametrize(
    ("name", "kind", "bands"),
    [("a.png", "uint8", 1), ("a.png", "uint16", 1), ("a.png", "uint8", 3), ("a.pgm", "uint16", 1)],
)
def test_a_height_map_fills_the_table_with_its_top_to_the_north(tmp_path, name, kind, bands):
    x, y = np.meshgrid(np.arange(0.25, 72, 0.5), np.arange(47.75, 0, -0.5))
    greys = ((cone(x, y) - 400) / 400 * np.iinfo(kind).max).round().astype(kind)
    path = write(tmp_path / name, np.array([greys] * bands), "PNG" if "png" in name else "PNM")
    result = import_file(
        path, BLANK, ImportOptions(fresh=True, contours=CUTS, mapping={"black": "400", "white": "800"})
    )
    assert_cone(result)
    assert (result.scenario.earth, result.scenario.table) == (None, BLANK.table)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.asc", HEADER + "0 0 255\n0 0 255"),
        ("a.asc", "\ufeff" + HEADER.upper().replace("\n", "\r\n\r\n") + "0,0\t0\n255,0 0\n0 255\n\n"),
        ("a.pgm", "P2\n# by hand\n3 2\n15\n0 0 15 0 0 15\n"),
    ],
)
def test_text_grids_as_people_write_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    ((_, east),) = hills(import_file(tmp_path / name, BLANK, ImportOptions(contours=(127.5,), height_unit="feet")))
    assert east.bounds == pytest.approx((48, 0, 72, 48), abs=0.2)


def test_only_the_window_of_a_huge_file_is_read(tmp_path):
    feet, place = cone_cells()
    profile = {"crs": "EPSG:4326", "transform": place, "tiled": True, "sparse_ok": True, "dtype": "float32"}
    with rasterio.open(path := tmp_path / "a.tif", "w", "GTiff", 40_000, 40_000, 1, **profile) as file:
        file.write(feet * 0.3048, 1, window=((0, 160), (0, 160)))
    assert_cone(import_file(path, BLANK, PLACED))
    with pytest.raises(BadInput, match="over less ground"):
        import_file(path, BLANK, replace(PLACED, southwest=(20, -77.25), yards_per_inch=50_000))


def test_a_table_outside_the_data_is_told_where_the_data_lies(tmp_path):
    with pytest.raises(BadInput, match=r"latitude 39\.79\d+ to 39\.82\d+ and longitude -77\.26\d+ to -77\.20"):
        import_file(write_cone(tmp_path / "a.tif"), BLANK, replace(PLACED, southwest=(39.8, 77.25)))


def _png(side):
    chunks = (b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0), b"IDAT" + zlib.compress(bytes(99)))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.tif", b"", "it is empty"),
        ("a.tif", b"II*\0junk", "damaged"),
        ("a.tif", b'<VRTDataset rasterXSize="9" rasterYSize="9"></VRTDataset>', "not a GeoTIFF"),
        ("a.png", _png(100), "cut off"),
        ("a.png", _png(60_000), "60,000 by 60,000"),
        ("N39W078.hgt", bytes(5000), "5,000 bytes"),
        ("a.asc", (HEADER + "1 2 3\n4").encode(), "cut off at line 7"),
        ("a.asc", (HEADER + "1 2 3\n4 five 6").encode(), "line 7 has 'five'"),
        ("a.asc", (HEADER + "1 2 3\n4 5 6 7").encode(), "more than the 3 by 2"),
        ("a.asc", (HEADER + "nan inf -9999\n" * 2).encode(), "no data"),
        ("a.asc", HEADER.replace("10", "inf").encode(), "cellsize cannot be inf"),
        ("a.asc", HEADER.replace("3", "999999999").encode(), "the limit is"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_files_are_refused_with_their_cause(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(BadInput, match=f"Cannot import {name}: .*{cause}"):
        import_file(tmp_path / name, BLANK, PLAIN)


def test_a_colour_picture_is_no_height_map(tmp_path):
    colours = np.random.default_rng(1).integers(0, 255, (3, 20, 20), "uint8")
    with pytest.raises(BadInput, match="in colour"):
        import_file(write(tmp_path / "a.png", colours, "PNG"), BLANK, PLAIN)


def test_without_rasterio_it_says_how_to_get_it(tmp_path, monkeypatch):
    path = write_cone(tmp_path / "a.tif")
    monkeypatch.setitem(sys.modules, "rasterio", None)
    with pytest.raises(BadInput, match=r"needs rasterio.*pip install"):
        import_file(path, BLANK, PLAIN)


def test_it_can_be_cancelled(tmp_path):
    def give_up(share):
        if share > 0.5:
            raise CancelledError

    with pytest.raises(CancelledError):
        import_file(write_cone(tmp_path / "a.tif"), BLANK, PLACED, give_up)


def test_rolling_ground_agrees_with_its_raster(tmp_path):
    """At latitude 35, a degree is 91,288 metres from west to east and 110,941 from south to north."""
    rows, columns = np.indices((500, 500))
    metres = 180 + 25 * np.sin(columns / 31) * np.cos(rows / 23) + 12 * np.sin((rows + columns) / 17)
    place = rasterio.Affine(1e-4, 0, -88.355, 0, -1e-4, 35.045)
    path, cuts = write(tmp_path / "a.tif", metres, crs="EPSG:4326", transform=place), (540, 600, 660)
    result = import_file(path, BLANK, ImportOptions(southwest=(35, -88.35), table=(72, 96), contours=cuts))
    x, y = np.random.default_rng(0).uniform(0, (72, 96), (20_000, 2)).T
    cells = rasterio.transform.rowcol(place, x * 45.72 / 91_288 - 88.35, y * 45.72 / 110_941 + 35)
    levels = np.max([level * shapely.contains_xy(shape, x, y) for level, shape in hills(result)], axis=0)
    assert (levels == np.searchsorted(cuts, metres[tuple(np.array(cells, int))] / 0.3048)).mean() > 0.97
