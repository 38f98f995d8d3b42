"""Heights written as text: a check of ESRI ASCII grids before GDAL reads them, and plain PGM, which it cannot read."""

import math
import re

import numpy as np

from acw_desk.exchange.imports.elevation.raster import MAX_HELD, Floats, require_size
from acw_desk.exchange.imports.job import Progress
from acw_desk.model.base import BadInput

_HEADER_LINE = re.compile(rb"(?i)\s*(ncols|nrows|[xy]ll(?:corner|center)|cellsize|d[xy]|nodata\w*)[ \t]+(\S+)")
_NOT_A_NUMBER = re.compile(rb"(?i)\s(?![-+]?(?:(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?|nan|inf)(?!\S))(\S{1,20})")
"""ArcGIS writes a decimal comma where Windows is set to."""
_PIECE = 200_000
"""Bytes checked between one report of progress and the next."""


def _require_numbers(data: bytes, start: int, columns: int, rows: int, progress: Progress) -> None:
    """Refuse what follows the header, from the space at `start`, unless it is one number for each cell."""
    for first in range(start, len(data), _PIECE):
        progress(first / len(data))
        # A word that the piece's end cuts short is left to the next piece.
        found = _NOT_A_NUMBER.search(data, first, first + _PIECE + 1000)
        if found and found.start() < first + _PIECE:
            line = data.count(b"\n", 0, found.end()) + 1
            raise BadInput(f"line {line} has '{found[1].decode(errors='replace')}' where a number should be")
    inked = np.frombuffer(data, np.uint8)[start:] > ord(" ")
    count = np.count_nonzero(inked[1:] > inked[:-1])
    if count > columns * rows:
        raise BadInput(f"it has more than the {columns:,} by {rows:,} heights that its header gives")
    if count < columns * rows:
        line = data.count(b"\n") + 1
        raise BadInput(f"it is cut off at line {line}, after {count:,} of its {columns * rows:,} heights")


def require_sound_grid(data: bytes, progress: Progress) -> None:
    """Refuse the slips that GDAL passes over: it takes any word for 0, and does not count the heights."""
    header, start = {}, 0
    while found := _HEADER_LINE.match(data, start):
        key, word = (each.decode(errors="replace") for each in found.groups())
        header[key.lower()], start = word, found.end()
    sizes = ("ncols", "nrows", "dx", "dy") if "dx" in header else ("ncols", "nrows", "cellsize")
    for key in sizes:
        if key not in header:
            raise BadInput(f"its header has no {key}, as an ESRI ASCII grid's must")
    for key, word in header.items():
        value = math.nan if _NOT_A_NUMBER.match(f" {word}".encode()) else float(word.replace(",", "."))
        unfit = key in sizes and (value <= 0 or (key.startswith("n") and value % 1))
        if not key.startswith("nodata") and (unfit or not math.isfinite(value)):
            raise BadInput(f"its {key} cannot be {word[:20]}")
    columns, rows = (int(float(header[key].replace(",", "."))) for key in ("ncols", "nrows"))
    require_size(columns, rows, MAX_HELD)
    _require_numbers(data, start, columns, rows, progress)


def plain_pgm_values(data: bytes, start: int, columns: int, rows: int, progress: Progress) -> Floats:
    _require_numbers(data, start, columns, rows, progress)
    return np.fromstring(data[start:].replace(b",", b"."), np.float32, sep=" ").reshape(rows, columns)
