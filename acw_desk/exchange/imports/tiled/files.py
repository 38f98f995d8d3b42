"""Opening Tiled's maps, tilesets and templates as plain values, from XML or JSON, and unpacking a layer's tiles."""

import base64
import gzip
import io
import re
import zlib
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import ErrorString, errors

import numpy as np
import zstandard
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from numpy.typing import NDArray

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.tiled.records import Chunk, LayerRecord, MapHeader
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import MAX_VERTICES, require_at_most, too_many
from acw_desk.storage.formats import validated
from acw_desk.storage.jsontext import MAX_DEPTH, json_in, read_bytes

Plain = dict[str, Any]
MAX_TAGS = 1_500_000
_PIECE = 1 << 19
_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_ELSEWHERE = re.compile(r"//|/\?\?/|[a-z][a-z0-9+.-]+:", re.IGNORECASE)
_CUT_OFF = (errors.XML_ERROR_NO_ELEMENTS, errors.XML_ERROR_UNCLOSED_TOKEN, errors.XML_ERROR_PARTIAL_CHAR)
Numbers = NDArray[np.int64]
WITHOUT_FLAGS = 0x0FFFFFFF
"""The top four bits flip and turn a tile's picture, which changes nothing of what it stands for."""


def companion(folder: Path, name: str) -> Path | None:
    """A plain file on this computer. A URL or a network path is not so much as looked for."""
    name = name.replace("\\", "/")
    try:
        return folder / name if not _ELSEWHERE.match(name) and (folder / name).is_file() else None
    except OSError:
        return None


def read_plain(path: Path, wanted: str, progress: Progress) -> Plain:
    """The file of a 'map', a 'tileset' or a 'template'."""
    data = read_bytes(path)
    if data[:_PIECE].lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
        root = _parsed(data, progress)
        sort, plain = root.tag, _plain(root) if root.tag == wanted else {}
    else:
        plain = json_in(data)
        if not isinstance(plain, dict):
            raise BadInput(f"it is not a Tiled {wanted}")
        sort = plain.get("type", wanted)
    if sort == "tileset" and wanted == "map":
        raise BadInput("it is a tileset; choose the map that uses it")
    if sort != wanted:
        raise BadInput(f"it is not a Tiled {wanted}")
    if wanted == "map":
        validated(MapHeader, plain).require_usable()
    return plain


class _Builder(TreeBuilder):
    """An XML tree builder that stops at the first sign of a map that cannot be used."""

    depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        if tag == "map" and not self.depth:
            validated(MapHeader, attrs).require_usable()
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise BadInput(f"its XML is nested more than {MAX_DEPTH} deep")
        return super().start(tag, attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def _parsed(data: bytes, progress: Progress) -> Element:
    if (tags := data.count(b"<")) > MAX_TAGS:
        raise BadInput(f"{too_many(tags, MAX_TAGS, 'XML tags')}; in Tiled, set its Tile Layer Format to CSV")
    parser = DefusedXMLParser(target=_Builder())
    try:
        for start in range(0, len(data), _PIECE):
            progress(start / len(data))
            parser.feed(data[start : start + _PIECE])
        root: Element = parser.close()
    except DefusedXmlException as error:
        raise BadInput("it declares XML entities, which Tiled never writes and are not safe to expand") from error
    except ParseError as error:
        cause, line = ErrorString(error.code), error.position[0]
        fault = f"it is cut off at line {line}" if cause in _CUT_OFF else f"its XML is damaged at line {line} ({cause})"
        raise BadInput(fault) from error
    except (LookupError, ValueError) as error:
        raise BadInput("its text is in an encoding that cannot be read; save it again from Tiled") from error
    return root


def _properties(holder: Element) -> Plain:
    return {
        each.get("name", ""): _properties(inner)
        if (inner := each.find("properties")) is not None
        else each.get("value", each.text)
        for each in holder
    }


def _points(text: str) -> list[Plain]:
    require_at_most(text.count(","), MAX_VERTICES, "vertices")
    return [{"x": x, "y": y} for x, _, y in (pair.partition(",") for pair in text.split())]


def _cells(holder: Element, encoding: str) -> Any:
    return holder.text or "" if encoding else [each.get("gid", "0") for each in holder.iterfind("tile")]


def _plain(element: Element) -> Plain:
    plain: Plain = dict(element.attrib)
    lists: dict[str, list[Plain]] = {}
    for child in element:
        match tag := child.tag:
            case "properties":
                plain[tag] = _properties(child)
            case "data":
                encoding = child.get("encoding", "")
                chunks = [{**each.attrib, "data": _cells(each, encoding)} for each in child.iterfind("chunk")]
                plain.update(child.attrib, chunks=chunks, data=_cells(child, encoding))
            case "image":
                plain[tag] = child.get("source", "")
            case "ellipse" | "capsule" | "point":
                plain[tag] = True
            case "polygon" | "polyline":
                plain[tag] = _points(child.get("points", ""))
            case "text":
                plain[tag] = {tag: child.text or ""}
            case "tileset" | "object" if element.tag == "template":
                plain[tag] = _plain(child)
            case "tileset" | "object" | "tile":
                lists.setdefault(f"{tag}s", []).append(_plain(child))
            case "wangsets" | "animation":
                plain[tag] = [_plain(each) for each in child]
            case "wangcolor":
                lists.setdefault("colors", []).append(_plain(child))
            case "wangtile" if "," in child.get("wangid", ""):
                lists.setdefault("wangtiles", []).append({**child.attrib, "wangid": child.attrib["wangid"].split(",")})
            case _ if tag in _LAYERS and element.tag != "tile":
                lists.setdefault("layers", []).append({**_plain(child), "type": _LAYERS[tag]})
    return plain | lists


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


def painted_cells(layer: LayerRecord, chunk: Chunk) -> Numbers:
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
