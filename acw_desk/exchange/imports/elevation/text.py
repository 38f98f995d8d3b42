"""ESRI ASCII grids. They are read here because GDAL takes any word among the heights for 0."""

import math
import re
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from acw_desk.exchange.imports.elevation import gdal
from acw_desk.exchange.imports.elevation.raster import Floats, Raster, Unit, held, located, mark_voids, require_size
from acw_desk.exchange.imports.job import Progress
from acw_desk.model.base import BadInput

_KEY = re.compile(r"ncols|nrows|[xy]ll(corner|center)|cellsize|d[xy]|nodata(_value)?", re.IGNORECASE)
_VERTICAL = re.compile(r'Zunits\s+(\w+)|VERT_?CS\[.*?UNIT\["([^"]*)"', re.IGNORECASE | re.DOTALL)
_PIECE = 200_000
"""Characters read at once, however long the line."""


def read_grid(path: Path, progress: Progress) -> Raster:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header, lines = _header(file)
        columns, rows = (_stated(header, key) for key in ("ncols", "nrows"))
        require_size(columns, rows, gdal.MAX_HELD)
        size = int(columns), int(rows)
        across, up = (_stated(header, key if key in header else "cellsize") for key in ("dx", "dy"))
        if min(across, up) <= 0:
            raise BadInput("its cellsize must be more than 0")
        west, south = _edge(header, "x", across), _edge(header, "y", up)
        values = read_numbers(file, size, lines + 1, progress)
    with np.errstate(over="ignore"):
        values[values == np.float32(header.get("nodata", math.nan))] = np.nan
    crs, unit = _projection(path)
    return located(size, held(mark_voids(values)), [[across, 0, west], [0, -up, south + up * rows]], crs, unit=unit)


def _header(file: TextIO) -> tuple[dict[str, float], int]:
    """Its numbers, and how many lines they take. The file is left at the first height."""
    header: dict[str, float] = {}
    for lines in range(100):
        start, words = file.tell(), file.readline(_PIECE).split()
        if words and not _KEY.fullmatch(words[0]):
            file.seek(start)
            break
        if words:
            header[words[0].lower().removesuffix("_value")] = _number(" ".join(words[1:]), lines + 1)
    return header, lines


def _stated(header: dict[str, float], key: str) -> float:
    if key not in header:
        raise BadInput(f"its header has no {key}, as an ESRI ASCII grid's must")
    if not math.isfinite(header[key]) or (key.startswith("n") and header[key] % 1):
        raise BadInput(f"its {key} cannot be {header[key]:g}")
    return header[key]


def _edge(header: dict[str, float], axis: str, cell: float) -> float:
    centre = f"{axis}llcenter"
    return _stated(header, centre) - cell / 2 if centre in header else _stated(header, f"{axis}llcorner")


def _number(word: str, line: int) -> float:
    """ArcGIS writes a decimal comma where Windows is set to."""
    try:
        return float(word.replace(",", "."))
    except ValueError:
        raise BadInput(f"line {line} has '{word[:20]}' where a number should be") from None


def read_numbers(file: TextIO, size: tuple[int, int], line: int, progress: Progress) -> Floats:
    """Rows may be broken into lines anywhere."""
    wanted, count, rest = size[0] * size[1], 0, ""
    pieces = []
    while text := rest + (more := file.read(_PIECE)):
        progress(count / wanted)
        words = text.replace(",", ".").split()
        rest = words.pop() if more and len(words) > 1 and not text[-1].isspace() else ""
        rest = text[len(text) - len(rest) :]
        try:
            with np.errstate(over="ignore"):
                pieces.append(np.array(words, np.float32))
        except ValueError:
            for number, row in enumerate(text.split("\n"), line):
                for word in row.split():
                    _number(word, number)
            raise
        count, line = count + len(words), line + text.count("\n")
        if count > wanted:
            raise BadInput(f"it has more than the {size[0]:,} by {size[1]:,} heights that its header gives")
    if count < wanted:
        raise BadInput(f"it is cut off at line {line}, after {count:,} of its {wanted:,} heights")
    return np.concatenate(pieces).reshape(size[::-1])


def _projection(path: Path) -> tuple[Any, Unit | None]:
    beside = next((each for suffix in (".prj", ".PRJ") if (each := path.with_suffix(suffix)).is_file()), None)
    if beside is None:
        return None, None
    with beside.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(20_000).strip()
    rasterio = gdal.library()
    try:
        with rasterio.Env():
            crs = rasterio.crs.CRS.from_wkt(text)
    except rasterio.errors.CRSError:
        # ArcInfo's older form is known only to the grid's driver.
        with gdal.opened(path, "AAIGrid") as dataset:
            crs = dataset.crs
    if not crs:
        raise BadInput(f"the projection in {beside.name} cannot be read. Mend that file, or move it away")
    vertical = _VERTICAL.search(text)
    return crs, gdal.unit_named(vertical[1] or vertical[2] or "") if vertical else None
