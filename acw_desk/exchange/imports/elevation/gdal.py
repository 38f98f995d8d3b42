"""GeoTIFF, SRTM tiles and pictures, through rasterio."""

import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from acw_desk.exchange.imports.elevation.raster import (
    Box,
    Floats,
    Raster,
    Unit,
    held,
    located,
    mark_voids,
    require_size,
)
from acw_desk.exchange.imports.job import Progress
from acw_desk.model.base import BadInput

MAX_HELD = 70_000_000
"""Cells of a file that can only be read from its start."""
_MAX_UNPACKED = 500_000_000
"""Cells of a GeoTIFF under the table."""
_MAX_BLOCK_BYTES = 256_000_000
_MAX_SIDE = 2_000_000
_STRIP = 2_000_000
"""Cells read between one report of progress and the next."""
_COLOURED = 0.06
"""A pixel whose channels differ by this share of white is not grey."""
_NO_RASTERIO = (
    "reading it needs rasterio, which is in the gis extra. Start ACW Desk with python3 packaging/run.py, "
    'or run pip install ".[gis]" in its folder'
)
_SETTINGS = {
    # An overview or mask beside a file would be opened by any driver, and so could name other files.
    "GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR",
    "GDAL_PAM_ENABLED": False,
    "GDAL_CACHEMAX": 128_000_000,
    "GDAL_ERROR_ON_LIBJPEG_WARNING": True,
    # The quick way of reading a PNG does not notice when it is cut off.
    "GDAL_PNG_WHOLE_IMAGE_OPTIM": False,
    "GTIFF_REPORT_COMPD_CS": True,
}


def library() -> Any:
    try:
        import rasterio
    except ImportError as error:
        raise BadInput(_NO_RASTERIO) from error
    # Pictures are expected to have no place on the earth.
    warnings.filterwarnings("ignore", category=rasterio.errors.NotGeoreferencedWarning)
    return rasterio


@contextmanager
def opened(path: Path, driver: str) -> Iterator[Any]:
    """By one driver only, so that a VRT under another name is not followed."""
    rasterio = library()
    faults = (rasterio.errors.RasterioError, rasterio.errors.CRSError, rasterio._err.CPLE_BaseError, UnicodeError)
    try:
        with rasterio.Env(**_SETTINGS), rasterio.open(path.absolute(), driver=driver) as dataset:
            if dataset.tags(ns="OVERVIEWS"):
                raise BadInput("it keeps part of its data in another file")
            yield dataset
    except faults as error:
        raise BadInput("it is damaged or cut off") from error


def unit_named(word: str) -> Unit | None:
    if re.search(r"f(oo|ee)?t", word, re.IGNORECASE):
        return "feet"
    return "metres" if re.fullmatch(r"m|met(er|re)s?", word.strip(), re.IGNORECASE) else None


def read_raster(path: Path, driver: str, progress: Progress, white: int | None = None) -> Raster:
    """A GeoTIFF's cells stay in the file until some are wanted."""
    with opened(path, driver) as dataset:
        size, kind = (dataset.width, dataset.height), dataset.dtypes[0]
        _require_readable(dataset)
        # A picture's driver may leave its transform unset.
        mapped = driver in ("GTiff", "SRTMHGT") and not dataset.transform.is_identity
        matrix = np.reshape(dataset.transform[:6], (2, 3)) if mapped else None
        unit = unit_named(dataset.units[0] or "")
        coloured = dataset.colorinterp[0].name in ("palette", "red")
        if not white and kind in ("uint8", "uint16") and (coloured or (matrix is None and not unit)):
            bits = dataset.tags(1, "IMAGE_STRUCTURE").get("NBITS", np.iinfo(kind).bits)
            white = 255 if dataset.colorinterp[0].name == "palette" else 2 ** int(bits) - 1
        if driver == "GTiff":
            read = partial(_read_box, path, white)
            return located(size, read, matrix, dataset.crs, unit=unit, white=white)
        values = _values(dataset, white, (0, 0, *size), 1, progress)
        return located(size, held(values), matrix, dataset.crs, unit=unit, white=white)


def _require_readable(dataset: Any) -> None:
    require_size(dataset.width, dataset.height, _MAX_SIDE**2 if dataset.driver == "GTiff" else MAX_HELD)
    if "complex" in dataset.dtypes[0]:
        raise BadInput("it holds complex numbers, not heights")
    block = math.prod(dataset.block_shapes[0]) * dataset.count * np.dtype(dataset.dtypes[0]).itemsize
    if block > _MAX_BLOCK_BYTES or max(dataset.shape) > _MAX_SIDE:
        raise BadInput(f"its {dataset.width:,} by {dataset.height:,} cells are in pieces too large to unpack")


def _read_box(path: Path, white: int | None, box: Box, step: int, progress: Progress) -> Floats:
    with opened(path, "GTiff") as dataset:
        thinned = max((each for each in dataset.overviews(1) if each <= step), default=1)
        cells = (box[2] - box[0]) * (box[3] - box[1]) // thinned**2
        if cells > _MAX_UNPACKED:
            raise BadInput(
                f"{cells:,} of its cells would have to be read, and the limit is {_MAX_UNPACKED:,}. "
                "Put the table over less ground"
            )
        return _values(dataset, white, box, step, progress)


def _values(dataset: Any, white: int | None, box: Box, step: int, progress: Progress) -> Floats:
    left, top, right, bottom = box
    rows, columns = math.ceil((bottom - top) / step), math.ceil((right - left) / step)
    values, pitch = np.empty((rows, columns), np.float32), (bottom - top) / rows
    strip = max(1, _STRIP // ((right - left) * step))
    for first in range(0, rows, strip):
        progress(first / rows)
        part = values[first : first + strip]
        window = library().windows.Window(left, top + first * pitch, right - left, len(part) * pitch)
        read = partial(dataset.read, window=window, out_shape=part.shape, masked=True)
        with np.errstate(over="ignore", invalid="ignore"):
            if white:
                part[:] = _greys(dataset, read, white)
            else:
                part[:] = read(1).astype(np.float32).filled(np.nan) * dataset.scales[0] + dataset.offsets[0]
                mark_voids(part)
    return values


def _greys(dataset: Any, read: Any, white: int) -> Floats:
    first, sort = read(1), dataset.colorinterp[0].name
    if sort == "palette":
        palette = np.array(list(dataset.colormap(1).values()), np.uint8)[:, :3]
        channels = palette.T.take(first.data, axis=1, mode="clip")
    else:
        channels = np.array([first.data, *(read(band).data for band in (2, 3) if dataset.count > 2)])
    if (np.ptp(channels, axis=0) > _COLOURED * white).mean() > 0.05:
        raise BadInput("it is a picture in colour, and a height map must be in shades of grey")
    return np.where(np.ma.getmaskarray(first), np.nan, channels.mean(axis=0))
