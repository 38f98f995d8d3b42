"""The .prj and .aux.xml files that a GIS leaves beside a picture or an elevation file."""

import math
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from acw_desk.model.base import BadInput

_MOST_TEXT_BYTES = 50_000
_MOST_XML_BYTES = 5_000_000
"""An .aux.xml may hold histograms too."""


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
