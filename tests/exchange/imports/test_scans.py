import base64
import sys

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter
from rasterio.crs import CRS

from acw_desk.exchange.imports import scans
from acw_desk.exchange.imports.job import CancelledError, ImportOptions, no_progress
from acw_desk.exchange.imports.sources import import_file
from acw_desk.ground.earth import EarthFrame, metres_a_degree
from acw_desk.ground.shapes import offset
from acw_desk.model.base import BadInput
from acw_desk.model.earth import Anchor
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table

pytestmark = pytest.mark.usefixtures("qapp")
BLANK = Scenario(title="Blank", rules="richmond", table=Table(width=72, depth=48))
PLACED = BLANK.but(earth=Anchor(latitude=39.8, longitude=-77.25, angle=10))
NORTH_UP = (1e-4, 0, 0, -1e-4, -77.25, 39.82)
SPOT = (59.5, 39.5)
"""The middle of the red square, counted as a world file counts."""


@pytest.fixture
def picture(tmp_path):
    def picture(world=NORTH_UP, name="map.jpg", beside="map.jgw"):
        image = QImage(300, 200, QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.fillRect(50, 30, 20, 20, QColor("red"))
        image.save(str(tmp_path / name), quality=95)
        (tmp_path / beside).write_text(world if isinstance(world, str) else "\n".join(map(str, world)))
        return tmp_path / name

    return picture


def red_spot(scenario):
    """In degrees."""
    laid = scenario.underlay
    image = QImage.fromData(base64.b64decode(scenario.images[laid.image])).convertToFormat(QImage.Format.Format_RGB32)
    green = np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 1]
    redness = np.where(green < 235, 255 - green, 0)
    middle = np.average(np.argwhere(redness), axis=0, weights=redness[redness > 0])
    down, right = (middle + 0.5 - np.array(green.shape) / 2) * laid.width / image.width()
    return EarthFrame(scenario.earth, scenario.table.yards_per_inch).to_earth(
        offset(laid.centre, laid.angle, -down, right)
    )


@pytest.mark.parametrize("into", [BLANK, PLACED])
@pytest.mark.parametrize(
    "world", [NORTH_UP, (1e-4, 2e-5, 4e-5, -8e-5, -77.25, 39.82), (1e-4, 0, 0, 1e-4, -77.25, 39.8)]
)
def test_a_stretched_slanted_or_mirrored_picture_is_in_register(picture, world, into):
    scenario = import_file(picture(world), into, ImportOptions(fresh=into is BLANK)).scenario
    assert red_spot(scenario) == pytest.approx(SPOT @ np.reshape(world[:4], (2, 2)) + world[4:], abs=2e-5)
    assert into is BLANK or (scenario.earth, scenario.table) == (into.earth, into.table)


@pytest.mark.parametrize("beside", ["map.pgw", "map.PGW", "map.pngw", "map.wld"])
def test_square_pixels_are_kept_as_they_are(picture, beside):
    east, north = metres_a_degree(39.8)
    path = picture((10 / east, 0, 0, -10 / north, -77.25, 39.82), "map.png", beside)
    scenario = scans.imported(path, PLACED, ImportOptions(), no_progress).scenario
    assert QImage.fromData(base64.b64decode(scenario.images[scenario.underlay.image])) == QImage(str(path))
    assert (scenario.underlay.width, scenario.underlay.angle) == pytest.approx((3000 / 45.72, -10))


def test_a_projected_picture_needs_its_prj(picture):
    path = picture((10, 0, 0, -10, 500_000 - 595, 395))
    with pytest.raises(BadInput, match=r"no \.prj file"):
        import_file(path, BLANK, ImportOptions())
    path.with_suffix(".prj").write_text("Zone 18")
    with pytest.raises(BadInput, match=r"projection in map\.prj is not known"):
        import_file(path, BLANK, ImportOptions())
    path.with_suffix(".prj").write_text(CRS.from_epsg(32618).to_wkt(version="WKT1_ESRI"))
    assert red_spot(import_file(path, BLANK, ImportOptions()).scenario) == pytest.approx((-75, 0), abs=2e-5)


UTM = CRS.from_epsg(32618).to_wkt()
CONTROL_POINTS = "".join(
    f'<GCP Pixel="{x}" Line="{y}" X="{499_400 + 10 * x}" Y="{400 - 10 * y}"/>' for x, y in ((0, 0), (300, 0), (9, 200))
)


@pytest.mark.parametrize("name", ["map.jpg", "map.png"])
@pytest.mark.parametrize(
    ("world_file", "xml"),
    [
        (True, f'<SRS dataAxisToSRSAxisMapping="1,2">{UTM}</SRS>'),
        (True, "<SRS>EPSG:32618</SRS>"),
        (
            True,
            f"<Metadata><GeodataXform><SpatialReference><WKT>{UTM}</WKT></SpatialReference></GeodataXform></Metadata>",
        ),
        (False, f"<SRS>{UTM}</SRS><GeoTransform>  4.994e+05,  1.0e+01,  0,  4.0e+02,  0, -1.0e+01</GeoTransform>"),
        (False, f"<GCPList Projection='{UTM}'>{CONTROL_POINTS}</GCPList>"),
    ],
    ids=["gdal", "code", "arcgis", "transform", "control points"],
)
def test_the_projection_and_the_place_may_be_in_an_aux_xml(picture, name, world_file, xml):
    path = picture((10, 0, 0, -10, 500_000 - 595, 395), name, "map.wld" if world_file else "unrelated.txt")
    path.with_name(f"{name}.aux.xml").write_text(f"<PAMDataset>{xml}</PAMDataset>")
    assert red_spot(import_file(path, BLANK, ImportOptions()).scenario) == pytest.approx((-75, 0), abs=2e-5)


def test_without_rasterio_only_a_projected_picture_is_refused(picture, monkeypatch):
    path, degrees = picture(), CRS.from_epsg(4326).to_wkt()
    monkeypatch.setitem(sys.modules, "rasterio", None)
    path.with_suffix(".prj").write_text(degrees)
    assert import_file(path, PLACED, ImportOptions()).scenario.underlay
    path.with_suffix(".prj").write_text(UTM)
    with pytest.raises(BadInput, match=r"projection in map\.prj needs rasterio.*pip install"):
        import_file(path, PLACED, ImportOptions())


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"beside": "other.jgw"}, "no world file, such as map.jgw"),
        ({"beside": "map.jpg.aux.xml", "world": "<PAMDataset><Metadata/></PAMDataset>"}, "no world file"),
        ({"beside": "map.jpg.aux.xml", "world": "<PAMDataset><SRS>"}, "aux.xml is damaged"),
        ({"beside": "map.jpg.aux.xml", "world": "<PAMDataset><GCPList/></PAMDataset>"}, "three control points"),
        ({"world": "1 2 3"}, "six numbers"),
        ({"world": "nan 0 0 1 0 0"}, "six numbers"),
        ({"world": "0 0 0 0 1 1"}, "no size"),
        ({"world": "1 " * 50_000}, "far too long"),
        ({"world": (1e-4, 0, 0, -1e-4, -88.3, 35.1)}, "none of it is on the table: it lies around latitude 35.09"),
    ],
)
def test_refusals(picture, given, cause):
    with pytest.raises(BadInput, match=f"Cannot import map.jpg: .*{cause}"):
        import_file(picture(**given), PLACED, ImportOptions())


def test_a_damaged_or_enormous_picture_is_refused(picture):
    path = picture()
    data = path.read_bytes()
    size = data.index(b"\xff\xc0") + 5
    path.write_bytes(data[:size] + b"\xea\x60" * 2 + data[size + 4 :])
    with pytest.raises(BadInput, match="it is too large, at 60,000 × 60,000"):
        import_file(path, PLACED, ImportOptions())
    path.write_bytes(data[:-300])
    with pytest.raises(BadInput, match="it is cut off"):
        import_file(path, PLACED, ImportOptions())
    path.write_bytes(b"%PDF")
    with pytest.raises(BadInput, match="it cannot be read as a picture"):
        import_file(path, PLACED, ImportOptions())


def test_it_can_be_cancelled(picture):
    def progress(share):
        if share > 0.3:
            raise CancelledError

    with pytest.raises(CancelledError):
        import_file(picture(), PLACED, ImportOptions(), progress)
