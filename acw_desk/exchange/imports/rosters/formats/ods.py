"""OpenDocument spreadsheets, streamed with SAX, since the libraries for them load every sheet at once."""

import zipfile
from functools import partial
from itertools import product
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import sax

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.formats.collecting import (
    LOCKED,
    MAX_COLUMNS,
    MAX_ROWS,
    UNCALCULATED,
    CellCollector,
    SheetTab,
    refusing_damage,
)
from acw_desk.exchange.imports.rosters.worksheet import Worksheet
from acw_desk.model.base import BadInput

_CELLS = ("table:table-cell", "table:covered-table-cell")
_ASIDES = ("office:annotation", "draw:frame", "table:shapes")
"""Comments and pictures, whose text is not the cell's."""
_SPACES = ("text:p", "text:s", "text:tab", "text:line-break")
_MAX_TEXT = 32_767


def _repeated(start: int, attributes: AttributesImpl, what: str) -> range:
    return range(start, start + max(1, int(attributes.get(f"table:number-{what}", "1"))))


def _value(cell: AttributesImpl, text: str) -> object:
    """A cell's value. Its text has a space for each paragraph, so that of a formula which gave "" is not empty."""
    if cell.get("calcext:value-type") == "error":
        return text.strip() or "#ERROR!"
    if "office:value" in cell:
        return float(cell["office:value"])
    unworked = "table:formula" in cell and not text and "office:value-type" not in cell
    return UNCALCULATED if unworked else cell.get("office:date-value") or text or cell.get("office:string-value")


class _ContentReader(ContentHandler):
    """Collects the whole of the sheet at the `wanted` place, if any, and the top of each other."""

    def __init__(self, wanted: int | None, progress: Progress) -> None:
        super().__init__()
        self.sheets: list[CellCollector] = []
        self._wanted, self._progress = wanted, progress
        self._style, self._hidden_styles = "", set[str]()
        self._rows = self._columns = range(0)
        self._cell: AttributesImpl | None = None
        self._text, self._asides = "", 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._asides += name in _ASIDES
        hidden = attrs.get("table:visibility", "visible") != "visible"
        if self._asides:
            return
        if name in _CELLS:
            self._columns = _repeated(self._columns.stop, attrs, "columns-repeated")
            self._cell, self._text = None if self.sheets[-1].done else attrs, ""
        elif name in _SPACES:
            self.characters(" ")
        elif name == "table:table-row":
            self._progress(0.5)
            self._rows, self._columns = _repeated(self._rows.stop, attrs, "rows-repeated"), range(0)
            self.sheets[-1].hidden_rows.update(range(self._rows.start, min(self._rows.stop, MAX_ROWS) * hidden))
        elif name == "table:table-column":
            columns = self._columns = _repeated(self._columns.stop, attrs, "columns-repeated")
            self.sheets[-1].hidden_columns.update(range(columns.start, min(columns.stop, MAX_COLUMNS) * hidden))
        elif name == "table:table":
            hidden = attrs.get("table:style-name") in self._hidden_styles
            self.sheets.append(CellCollector(attrs.get("table:name", ""), hidden, len(self.sheets) != self._wanted))
            self._rows = self._columns = range(0)
        elif name == "style:style":
            self._style = attrs.get("style:name", "")
        elif name == "style:table-properties" and attrs.get("table:display") == "false":
            self._hidden_styles.add(self._style)

    def characters(self, content: str) -> None:
        if self._cell is not None and not self._asides and len(self._text) < _MAX_TEXT:
            self._text += content

    def endElement(self, name: str) -> None:
        self._asides -= name in _ASIDES
        if name not in _CELLS or self._asides or self._cell is None:
            return
        cell, self._cell, cells = self._cell, None, self.sheets[-1]
        if (value := _value(cell, self._text)) not in (None, "", " "):
            for row, column in product(self._rows[: 2 * MAX_ROWS], self._columns[: 2 * MAX_COLUMNS]):
                cells.put(row, column, value)
                if cells.done:
                    return
            cells.merge(self._rows[0], _repeated(self._rows[0], cell, "rows-spanned")[-1], self._columns[0])


def _collected(archive: zipfile.ZipFile, wanted: int | None, progress: Progress) -> list[CellCollector]:
    reader = _ContentReader(wanted, progress)
    with refusing_damage(), archive.open("content.xml") as xml:
        sax.parse(xml, reader)
    return reader.sheets


def _read(archive: zipfile.ZipFile, place: int, progress: Progress) -> Worksheet:
    return _collected(archive, place, progress)[place].worksheet()


def ods_tabs(archive: zipfile.ZipFile, progress: Progress) -> list[SheetTab]:
    with refusing_damage(), archive.open("META-INF/manifest.xml") as manifest:
        if b"encryption-data" in manifest.read(1_000_000):
            raise BadInput(LOCKED)
    tops = _collected(archive, None, progress)
    return [SheetTab(top.worksheet(), partial(_read, archive, place)) for place, top in enumerate(tops)]
