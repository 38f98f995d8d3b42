"""A layer's tile numbers, in each of the ways that Tiled stores them."""

import base64
import gzip
import io
import zlib

import numpy as np
import zstandard
from numpy.typing import NDArray

from acw_desk.exchange.imports.tiled.records import Chunk, LayerRecord
from acw_desk.model.base import BadInput

Numbers = NDArray[np.int64]
WITHOUT_FLAGS = 0x0FFFFFFF
"""The top four bits flip and turn a tile's picture, which changes nothing of what it stands for."""


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    """The data decompressed, and never more than `most` bytes, whatever it claims."""
    match compression:
        case "":
            return packed
        case "gzip":
            return gzip.GzipFile(fileobj=io.BytesIO(packed)).read(most)
        case "zlib":
            stream = zlib.decompressobj()
            data = stream.decompress(packed, most)
            if len(data) < most and not stream.eof:
                raise EOFError
            return data
        case "zstd":
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(packed)).read(most)
    raise BadInput(f"is compressed with '{compression[:20]}'; only gzip, zlib and zstd are known")


def _require_count(found: float, chunk: Chunk) -> None:
    if found != (wanted := chunk.width * chunk.height):
        held = "more tiles than that" if found > wanted else f"only {int(found):,} tiles"
        raise BadInput(f"is {chunk.width} by {chunk.height} cells, but holds {held}")


def _from_base64(text: str, compression: str, chunk: Chunk) -> Numbers:
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        data = _unpacked(packed, compression, 4 * chunk.width * chunk.height + 1)
    except (ValueError, EOFError, OSError, zlib.error, zstandard.ZstdError) as error:
        raise BadInput(f"has {compression or 'base64'} data that is damaged or cut off") from error
    _require_count(len(data) / 4, chunk)
    return np.frombuffer(data, "<u4").astype(np.int64)


def _from_list(data: object, chunk: Chunk) -> Numbers:
    if isinstance(data, str):
        text = data.strip().removesuffix(",")
        data = text.split(",", chunk.width * chunk.height) if text else []
    if not isinstance(data, list):
        raise BadInput("has no list of tiles")
    _require_count(len(data), chunk)
    numbers = [str(each).strip().removesuffix(".0") for each in data]
    for each in set(numbers):
        if not (each.isdecimal() and len(each) <= 10 and int(each) <= 0xFFFFFFFF):
            row, column = divmod(numbers.index(each), chunk.width)
            raise BadInput(f"has '{each[:20]}' for the tile at {chunk.x + column}, {chunk.y + row}")
    return np.fromiter(map(int, numbers), np.int64)


def painted(layer: LayerRecord, chunk: Chunk) -> Numbers:
    """A row for each painted cell: its column, its row and its tile."""
    try:
        if layer.encoding not in ("csv", "base64", ""):
            raise BadInput(f"is encoded as '{layer.encoding[:20]}'; only XML, CSV and base64 are known")
        if layer.encoding == "base64" and isinstance(chunk.data, str):
            gids = _from_base64(chunk.data, layer.compression, chunk) & WITHOUT_FLAGS
        else:
            gids = _from_list(chunk.data, chunk) & WITHOUT_FLAGS
    except BadInput as fault:
        raise BadInput(f"{'its' if chunk is layer else 'a chunk of its'} layer '{layer.name[:60]}' {fault}") from fault
    places = np.flatnonzero(gids)
    rows, columns = np.divmod(places, max(chunk.width, 1))
    return np.column_stack([columns + chunk.x, rows + chunk.y, gids[places]])
