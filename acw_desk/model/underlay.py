"""A scanned map laid under the table to trace from, and a picture's file without its metadata."""

import re
import struct
from collections.abc import Iterator

from pydantic import Field

from acw_desk.model.base import Point, Value

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
_PNG_DRAWING = (b"IHDR", b"PLTE", b"tRNS", b"gAMA", b"sRGB", b"IDAT", b"IEND")
_JPEG_SEGMENT = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
_JPEG_END, _JPEG_SCAN, _JPEG_COLOUR_TRANSFORM = 0xD9, 0xDA, 0xEE
_JPEG_METADATA = {*range(0xE0, 0xF0), 0xFE} - {_JPEG_COLOUR_TRANSFORM}


class Underlay(Value):
    image: str = Field(description="Its key in the scenario's images.")
    centre: Point
    width: float = Field(gt=0, le=100_000, description="The table inches that the picture spans.")
    angle: float = Field(default=0, description="Degrees clockwise.")
    opacity: float = Field(default=0.6, ge=0, le=1)


def without_metadata(picture: bytes) -> bytes:
    """A PNG or JPEG with only the parts that draw it, so nothing tells where it was taken. No pixel is changed."""
    if picture.startswith(_PNG):
        return _PNG + b"".join(_png_chunks(picture))
    return _JPEG + b"".join(_jpeg_segments(picture)) if picture.startswith(_JPEG) else picture


def _png_chunks(picture: bytes) -> Iterator[bytes]:
    start, kind = len(_PNG), b""
    while kind != b"IEND" and start + 12 <= len(picture):
        length, kind = struct.unpack_from(">I4s", picture, start)
        if kind in _PNG_DRAWING:
            yield picture[start : start + length + 12]
        start += length + 12


def _jpeg_segments(picture: bytes) -> Iterator[bytes]:
    """The segments that draw the first image, after which phones add a second one or a video."""
    found = _JPEG_SEGMENT.search(picture)
    while found and (kind := found[0][1]) != _JPEG_END:
        start, end = found.start(), found.end() + int.from_bytes(picture[found.end() : found.end() + 2])
        found = _JPEG_SEGMENT.search(picture, end)
        if kind == _JPEG_SCAN:
            end = found.start() if found else len(picture)
        if kind not in _JPEG_METADATA:
            yield picture[start:end]
    yield bytes((0xFF, _JPEG_END))
