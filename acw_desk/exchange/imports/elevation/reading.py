"""Telling what an elevation file is, by its first bytes."""

import codecs
import re
from dataclasses import replace
from pathlib import Path

from acw_desk.exchange.imports.elevation import gdal, text_grids
from acw_desk.exchange.imports.elevation.raster import MAX_HELD, Raster, held, located, require_size
from acw_desk.exchange.imports.job import Progress
from acw_desk.model.base import BadInput
from acw_desk.storage.jsontext import MAX_BYTES

_TIFF = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_PICTURES = {b"\x89PNG": "PNG", b"\xff\xd8\xff": "JPEG"}
_PGM = re.compile(rb"P([25])" + rb"(?:\s|#[^\n]*\n)+(\d{1,12})" * 3 + rb"\s")
_WORLD_FILES = (".tfw", ".pgw", ".jgw", ".wld")
_TILE_NAME = re.compile(r"[ns]\d\d[ew]\d\d\d", re.IGNORECASE)
_TILE_BYTES = (2 * 1201**2, 2 * 3601**2, 2 * 1801 * 3601)


def read_elevation(path: Path, progress: Progress) -> Raster:
    raster = _read(path, progress)
    unread = [each.name for suffix in _WORLD_FILES if (each := path.with_suffix(suffix)).is_file()]
    if raster.placed or not unread:
        return raster
    note = f"{unread[0]} was not used. To place heights on the earth, save them as a GeoTIFF."
    return replace(raster, notes=(*raster.notes, note))


def _read(path: Path, progress: Progress) -> Raster:
    with path.open("rb") as file:
        head = file.read(2000)
    suffix, size = path.suffix.lower(), path.stat().st_size
    if not head:
        raise BadInput("it is empty")
    # Only the part under the table is read, so a GeoTIFF may be of any size.
    if head.startswith(_TIFF):
        return gdal.read_raster(path, "GTiff", progress)
    if size > MAX_BYTES:
        raise BadInput(f"it is over {MAX_BYTES // 1_000_000} MB, which only a GeoTIFF may be")
    if suffix == ".hgt":
        if size not in _TILE_BYTES:
            raise BadInput(f"it is cut off, or is not an SRTM tile: none has {size:,} bytes")
        if not _TILE_NAME.match(path.name):
            raise BadInput("an SRTM tile is placed by its name, so give it back its own, such as N39W078.hgt")
        return gdal.read_raster(path, "SRTMHGT", progress)
    for start, driver in _PICTURES.items():
        if head.startswith(start):
            return gdal.read_raster(path, driver, progress)
    if found := _PGM.match(head):
        return _read_pgm(path, found, progress)
    if suffix == ".asc" or b"ncols" in head.lower():
        data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        text_grids.require_sound_grid(data, progress)
        return gdal.read_raster(path, "AAIGrid", progress, data=data.lstrip())
    raise BadInput("it is not a GeoTIFF, an ESRI ASCII grid, an SRTM tile or a greyscale picture")


def _read_pgm(path: Path, header: re.Match[bytes], progress: Progress) -> Raster:
    form, columns, rows, white = map(int, header.groups())
    require_size(columns, rows, MAX_HELD)
    if not 0 < white < 2**16:
        raise BadInput(f"its value for white cannot be {white}")
    if form == 5:
        return gdal.read_raster(path, "PNM", progress, white)
    values = text_grids.plain_pgm_values(path.read_bytes(), header.end() - 1, columns, rows, progress)
    return located((columns, rows), held(values.clip(0, white)), None, None, white=white)
