"""CSV and its like, from a file or the clipboard."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import chardet

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.columns import meanings_in_header
from acw_desk.exchange.imports.rosters.formats.collecting import MAX_ROWS, CellCollector
from acw_desk.exchange.imports.rosters.worksheet import HEADER_WITHIN, Worksheet
from acw_desk.model.base import BadInput

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
}
"""Those that a file's is guessed among, with their titles."""
_OTHER_UNICODE = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")
_SEPARATORS = "\t;,|"
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_BREAKS = "\r\n\x1a"
_END = "\uffff"
"""Put after the text: a quotation mark that is never closed swallows it."""


def guessed_encoding(data: bytes) -> str:
    among = [*ENCODINGS, *_OTHER_UNICODE]
    if name := chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False)["encoding"]:
        return name
    raise BadInput("it is neither a workbook nor text that can be read. Save it as XLSX, or as CSV in UTF-8")


def decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError as error:
        raise BadInput(f"'{encoding}' is not an encoding. Use {', '.join(ENCODINGS)} or the like") from error
    except ValueError as error:
        raise BadInput(f"its letters are not in {encoding}. Choose another encoding (--encoding NAME)") from error


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")


def _likeliest(text: str) -> str:
    """The separator that shows the most headings, or else the most cells."""
    start = text[:100_000]

    def merit(separator: str) -> tuple[int, int]:
        rows = [row[:300] for row in islice(filter(any, _split(start, separator)), HEADER_WITHIN)]
        return max(map(meanings_in_header, rows), default=0), sum(len(row) > 1 for row in rows)

    return max(_SEPARATORS, key=merit)


def text_sheet(text: str, progress: Progress) -> Worksheet:
    text = text.lstrip("\ufeff")
    if not text.strip():
        raise BadInput("it is empty")
    if "\0" in text:
        raise BadInput("it does not read as text. Choose another encoding (--encoding NAME)")
    if re.match(r"\s*<(\?xml|!doctype|html|table)", text, re.IGNORECASE):
        raise BadInput("it is a web page or XML. Open it in a spreadsheet, and save it as XLSX or CSV")
    said = _SEP_LINE.match(text)
    separator = said[1] if said and said[1] not in '"\r' else _likeliest(text)
    # The line is emptied and not dropped, so that rows keep their numbers.
    text = f"\n{text[said.end() :]}" if said else text
    collected, lengths, row, width = CellCollector(), [], 0, 0
    try:
        for cells in _split(f"{text.rstrip(_BREAKS)}\n{_END}", separator):
            progress(0.5)
            if cells == [_END]:
                break
            width = max(width, len(cells))
            if any(each.count(separator) > 1 and re.search("[\r\n]", each) and len(cells) < width for each in cells):
                raise csv.Error
            if cells and cells[-1].endswith(_END):
                raise csv.Error
            for column, cell in enumerate(cells):
                collected.put(row, column, cell)
            lengths += [len(cells)] * (row < MAX_ROWS)
            row += 1
    except csv.Error as error:
        raise BadInput(f"row {row + 1} is cut off, or has a quotation mark that is never closed") from error
    return replace(collected.worksheet(), lengths=tuple(lengths))
