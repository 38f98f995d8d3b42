"""From a file, or pasted text, to sheets."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.columns import HEADER_WITHIN, recognised
from acw_desk.exchange.imports.rosters.worksheet import MAX_FILE_BYTES, Worksheet, require_small, tidy
from acw_desk.model.base import BadInput

_SEPARATORS = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]
_BREAKS = "\r\n\x1a"
_END = "\uffff"
"""Put after the text: a quotation mark that is never closed swallows it."""


def read_sheets(path: Path, progress: Progress) -> list[Worksheet]:
    """By what the file holds, since programs save text as .xls."""
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    _require_short(len(data))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from acw_desk.exchange.imports.rosters.workbooks import workbook_sheets

        return workbook_sheets(data, progress)
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
    # Text that is valid as UTF-8 is UTF-8, however unusual its letters look.
    text = min(readings, key=lambda each: ("\0" in str(each), each.encoding != "utf_8"), default=None)
    if text is None or "\0" in str(text):
        raise BadInput("it is neither a workbook nor text that can be read. Save it as XLSX, or as CSV in UTF-8")
    return [text_sheet(str(text), progress)]


def _require_short(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadInput(f"it is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB for an order of battle")


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")


def _likeliest(text: str) -> str:
    """The separator that shows the most headings, or else the most cells."""
    start = text[:100_000]

    def merit(separator: str) -> tuple[int, int]:
        rows = [row[:300] for row in islice(_split(start, separator), HEADER_WITHIN)]
        return max(map(recognised, rows)), sum(len(row) > 1 for row in rows)

    return max(_SEPARATORS, key=merit)


def text_sheet(text: str, progress: Progress) -> Worksheet:
    _require_short(len(text))
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise BadInput("it is empty")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise BadInput("it is a web page or XML. Open it in a spreadsheet, and save it as XLSX or CSV")
    said = _SEP_LINE.match(text)
    separator = said[1] if said and said[1] not in '"\r' else _likeliest(text)
    # The line is emptied and not dropped, so that rows keep their numbers.
    text = f"\n{text[said.end() :]}" if said else text
    rows: list[tuple[str, ...]] = []
    width = 0
    try:
        for cells in _split(f"{text.rstrip(_BREAKS)}\n{_END}", separator):
            progress(0.5)
            width = max(width, len(cells))
            require_small(len(rows), width)
            if any(each.count(separator) > 1 and re.search("[\r\n]", each) and len(cells) < width for each in cells):
                raise csv.Error
            rows.append(tuple(map(tidy, cells)))
        if rows.pop() != (_END,):
            raise csv.Error
    except csv.Error as error:
        raise BadInput(f"row {len(rows) + 1} is cut off, or has a quotation mark that is never closed") from error
    return Worksheet("", tuple(rows))
