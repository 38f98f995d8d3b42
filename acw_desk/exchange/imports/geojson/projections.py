"""From a map projection to longitude and latitude, by rasterio."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from acw_desk.exchange.geojson import Points
from acw_desk.exchange.imports.geojson.notes import brief
from acw_desk.model.base import BadInput

WGS84 = 4326
_AS_GOOD = {WGS84, 4269, 4258, 4979}
"""With NAD83 and ETRS89, which differ from it by a yard or two."""
_CODE = re.compile(r"EPSG(?::[\d.]*:|:|/[\d.]+/)(\d{4,6})$", re.IGNORECASE)


def code_of(crs: Any) -> int | None:
    """The EPSG code in the `crs` member of GeoJSON from before 2016. A link is never followed."""
    if crs is None:
        return None
    name = crs
    if isinstance(crs, dict) and isinstance(given := crs.get("properties"), dict):
        name = given.get("name") or (f"EPSG:{given['code']}" if "code" in given else "a link to another file")
    if isinstance(name, str) and re.search(r"CRS:?8[34]h?$", name, re.IGNORECASE):
        return WGS84
    if isinstance(name, str) and (found := _CODE.search(name.strip())):
        return WGS84 if int(found[1]) in _AS_GOOD else int(found[1])
    raise BadInput(f"its crs ({brief(name, 60)}) is not an EPSG code; save it again as WGS 84, EPSG:4326")


@contextmanager
def _projecting(called: str) -> Iterator[None]:
    try:
        import rasterio
        from rasterio._err import CPLE_BaseError
    except ImportError as error:
        raise BadInput(
            f'{called} needs rasterio: run pip install ".[gis]" in the folder of ACW Desk, or save the file as WGS 84'
        ) from error
    try:
        # Within this, GDAL's complaints are raised and not printed.
        with rasterio.Env():
            yield
    except (CPLE_BaseError, rasterio.errors.RasterioError, ValueError) as error:
        raise BadInput(f"{called} is not known, or does not suit its coordinates; save it again as WGS 84") from error


def to_degrees(points: Points, crs: int | str, called: str) -> Points:
    """`crs` is an EPSG code, or the well-known text of a .prj file."""
    with _projecting(called):
        from rasterio.crs import CRS
        from rasterio.warp import transform

        source = CRS.from_epsg(crs) if isinstance(crs, int) else CRS.from_wkt(crs)
        degrees = np.column_stack(transform(source, CRS.from_epsg(WGS84), points[:, 0], points[:, 1]))
        if not np.isfinite(degrees).all():
            raise ValueError("outside the projection")
        return degrees
