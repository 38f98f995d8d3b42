"""Map projections, and the one way in to rasterio, which a computer may lack."""

import re
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from acw_desk.model.base import BadInput

WGS84 = 4326
_AS_GOOD = {WGS84, 4269, 4258, 4979}
"""With NAD83 and ETRS89, which differ from it by a yard or two."""
_CODE = re.compile(r"EPSG(?::[\d.]*:|:|/[\d.]+/)(\d{4,6})(?:$|[,+])", re.IGNORECASE)
_WGS84_TEXT = re.compile(r'GEOGC(S|RS)\["(GCS_WGS_1984|WGS 84)"')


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
