"""Map projections, the files in which a GIS names them, and the one way in to rasterio, which a computer may lack."""

import math
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml.ElementTree import fromstring
from numpy.typing import NDArray

from acw_desk.model.base import BadInput

WGS84 = 4326
_AS_GOOD = {WGS84, 4269, 4258, 4979}
"""With NAD83 and ETRS89, which differ from it by a yard or two."""
_CODE = re.compile(r"EPSG(?::[\d.]*:|:|/[\d.]+/)(\d{4,6})(?:$|[,+])", re.IGNORECASE)
_WGS84_TEXT = re.compile(r'GEOGC(S|RS)\["(GCS_WGS_1984|WGS 84)"')
_MOST_TEXT_BYTES = 50_000
_MOST_XML_BYTES = 5_000_000
"""An .aux.xml may hold histograms too."""


def require_rasterio(called: str = "reading it") -> Any:
    """The rasterio module. Without it, BadInput says what needs it and how to install it."""
    try:
        import rasterio
        import rasterio.warp
    except ImportError as error:
        raise BadInput(
            f"{called} needs rasterio, which is not installed. Add it to the Python that runs ACW Desk with: "
            "pip install --only-binary :all: rasterio. Installing, in the manual, says which computers can have it"
        ) from error
    # Pictures are expected to have no place on the earth.
    warnings.filterwarnings("ignore", category=rasterio.errors.NotGeoreferencedWarning)
    return rasterio


def epsg_code(name: str) -> int | None:
    """The code in a name such as 'EPSG:32618' or 'urn:ogc:def:crs:EPSG::32618'. Of a pair, it is the first."""
    if re.search(r"CRS:?8[34]h?$", name, re.IGNORECASE) or _WGS84_TEXT.match(name):
        return WGS84
    found = _CODE.search(name.strip())
    return None if found is None else WGS84 if int(found[1]) in _AS_GOOD else int(found[1])


def crs_of(projection: int | str, called: str = "reading it") -> Any:
    """Rasterio's CRS for an EPSG code, a name that holds one, or well-known text. None if it is not known."""
    rasterio = require_rasterio(called)
    code = projection if isinstance(projection, int) else epsg_code(projection)
    try:
        # Within this, GDAL's complaints are raised and not printed.
        with rasterio.Env():
            return rasterio.crs.CRS.from_epsg(code) if code else rasterio.crs.CRS.from_wkt(projection)
    except ValueError:
        return None


def projected(points: NDArray[Any], source: Any, target: Any) -> NDArray[np.float64]:
    """Points moved from one CRS to another, with NaN where the projection does not reach."""
    rasterio = require_rasterio()
    try:
        with rasterio.Env():
            moved = rasterio.warp.transform(source, target, *points.reshape(-1, 2).T)
    except (rasterio._err.CPLE_BaseError, rasterio.errors.RasterioError, ValueError):
        return np.full(points.shape, np.nan)
    return np.where(np.isfinite(moved), moved, np.nan).T.reshape(points.shape)


def to_degrees(points: NDArray[np.float64], projection: int | str | None, called: str) -> NDArray[np.float64]:
    """Longitude and latitude. Points that have no projection, or are in WGS 84, are that already."""
    if projection is None or (epsg_code(projection) if isinstance(projection, str) else projection) == WGS84:
        return points
    crs = crs_of(projection, called)
    if not crs or np.isnan(degrees := projected(points, crs, f"EPSG:{WGS84}")).any():
        raise BadInput(f"{called} is not known, or does not suit its coordinates; save it again as WGS 84")
    return degrees


class SidecarProjection(NamedTuple):
    """A projection's name or well-known text, and the file that gave it."""

    text: str
    file: str


def sidecar(path: Path, *suffixes: str) -> Path | None:
    """The file beside this one that has one of these suffixes, after its own or in place of it."""
    names = (stem + case for each in suffixes for stem in (path.stem, path.name) for case in (each, each.upper()))
    return next((found for name in names if (found := path.parent / name).is_file()), None)


def _contents(path: Path, most: int) -> bytes:
    if path.stat().st_size > most:
        raise BadInput(f"{path.name} is far too long to say where a map lies")
    return path.read_bytes()


def sidecar_text(path: Path) -> str:
    return _contents(path, _MOST_TEXT_BYTES).decode("utf-8-sig", "replace").strip()


def auxiliary(path: Path) -> Element:
    """The XML in which GDAL and ArcGIS keep what a file's own format cannot hold. It is empty if there is none."""
    found = sidecar(path, ".aux.xml")
    try:
        root: Element = fromstring(_contents(found, _MOST_XML_BYTES).strip() or "<none/>") if found else Element("none")
    except (ParseError, ValueError, LookupError) as error:
        raise BadInput(f"{path.name}.aux.xml is damaged. Mend that file, or move it away") from error
    return root


def numbers_in(text: str) -> list[float]:
    """The numbers in some text; none unless all of its words are finite numbers."""
    try:
        numbers = [float(word) for word in text.split()]
    except ValueError:
        return []
    return numbers if all(math.isfinite(each) and abs(each) < 1e9 for each in numbers) else []


def projection_beside(path: Path) -> SidecarProjection | None:
    """The projection in the .prj, or else in the .aux.xml."""
    if prj := sidecar(path, ".prj"):
        return SidecarProjection(sidecar_text(prj), prj.name)
    root = auxiliary(path)
    texts = [root.findtext("SRS"), root.findtext(".//SpatialReference/WKT")]
    texts += [each.get("Projection") for each in root.iterfind("GCPList")]
    return next(
        (SidecarProjection(text.strip(), f"{path.name}.aux.xml") for text in texts if text and text.strip()), None
    )
