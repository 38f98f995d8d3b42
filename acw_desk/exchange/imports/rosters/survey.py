"""A look through a zipped workbook before it is loaded.

Calamine allocates a sheet's whole range at once, and gives an error value as an empty cell. So both are found here.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from xml.sax import SAXException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException, sax

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.worksheet import MAX_CELLS, Spot, require_small
from acw_desk.model.base import BadInput

DAMAGED = "it is damaged, or is not an XLSX, XLS or ODS workbook"
LOCKED = "it is protected by a password. Save a copy without one"
MAX_INFLATED = 40_000_000
_MAX_DECLARED = 20_000_000
"""WorksheetModel. Formatting whole columns makes a sheet declare more than it holds."""
_LAST_ROW, _LAST_COLUMN = 2**24, 2**14


@dataclass
class Survey:
    """Of one sheet."""

    rows: int = 0
    columns: int = 0
    errors: dict[Spot, str] = field(default_factory=dict)
    merged: list[tuple[Spot, Spot]] = field(default_factory=list)

    def reach(self, row: int, column: int) -> None:
        if row >= self.rows or column >= self.columns:
            self.rows, self.columns = max(self.rows, row + 1), max(self.columns, column + 1)
            require_small(self.rows, self.columns)


def require_modest(rows: int, columns: int) -> None:
    if rows * columns > _MAX_DECLARED:
        raise BadInput(
            f"it declares a range of {rows:,} rows by {columns:,} columns. Copy the order of battle to a new workbook"
        )


def require_light(surveys: list[Survey], size: int) -> None:
    if size > MAX_INFLATED or sum(each.rows * each.columns for each in surveys) > 2 * MAX_CELLS:
        raise BadInput(
            f"it would unpack to more than the limit of {MAX_INFLATED // 1_000_000} MB or {2 * MAX_CELLS:,} cells. "
            "Copy the order of battle to a new workbook"
        )


def _spot(reference: str) -> Spot:
    column = 0
    for letter in re.sub("[^A-Z]", "", reference.upper())[:9]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return max(0, int(re.sub(r"\D", "", reference) or 1) - 1), max(0, column - 1)


class _Surveyor(ContentHandler):
    """Knows the elements of both formats, whose names do not clash."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self.progress, self.share = progress, 0.0
        self.sheet = Survey()
        self.tables: list[Survey] = []
        self.order: list[str] = []
        self.targets: dict[str, str] = {}
        self.lengths: list[int] = []
        self.uses: Counter[int] = Counter()
        self.size = self.row = self.column = 0
        self._down, self._formula = 1, False
        self._cell: dict[str, str] = {}
        self._text: list[str] = []

    def characters(self, content: str) -> None:
        self._text.append(content)

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.progress(self.share)
        tag, given = name.rpartition(":")[2], {key.rpartition(":")[2]: value for key, value in attrs.items()}
        if name == "table:table":
            self.sheet, self.row = Survey(), 0
            self.tables.append(self.sheet)
        elif tag in ("row", "table-row"):
            self.row, self.column = int(given.get("r", self.row + 1)) - 1, 0
            self._down = max(1, int(given.get("number-rows-repeated", 1)))
        elif tag in ("c", "si", "table-cell", "covered-table-cell"):
            self._cell, self._text, self._formula = given | {"error": str("error" in attrs.values())}, [], False
            self.row, self.column = _spot(given["r"]) if "r" in given else (self.row, self.column)
        elif tag in ("f", "v"):
            self._text, self._formula = [], self._formula or tag == "f"
        elif name == "text:s":
            self.size += max(1, int(given.get("c", 1)))
        elif tag == "dimension" and "ref" in given:
            require_modest(*(each + 1 for each in _spot(given["ref"].rpartition(":")[2])))
        elif tag in ("sst", "mergeCells"):
            self.size += 24 * max(0, int(given.get("uniqueCount") or given.get("count") or 0))
        elif tag == "sheet":
            self.order.append(given.get("id", ""))
        elif tag == "Relationship" and "sheet" in given.get("Type", "").rpartition("/")[2]:
            self.targets[given["Id"]] = PurePosixPath(given["Target"]).name

    def endElement(self, name: str) -> None:
        tag = name.rpartition(":")[2]
        if tag == "f":
            self._text = []
        elif tag == "si":
            self.lengths.append(sum(map(len, self._text)))
        elif tag in ("row", "table-row"):
            self.row += self._down
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self._end_cell("".join(self._text).strip())
        if self.row > _LAST_ROW or self.column > _LAST_COLUMN:
            require_small(self.row + 1, self.column)

    def _end_cell(self, text: str) -> None:
        cell, spot = self._cell, (self.row, self.column)
        across = max(1, int(cell.get("number-columns-repeated", 1)))
        self.column += across
        if not (text or self._formula or any("value" in key or key == "formula" for key in cell)):
            return
        self.sheet.reach(self.row + self._down - 1, self.column - 1)
        self.size += (len(text) + len(cell.get("string-value", ""))) * across * self._down
        if cell.get("t") == "s" and text:
            self.uses[int(text)] += 1
        elif cell.get("t") == "e" or cell["error"] == "True":
            self.sheet.errors[spot] = text if text.startswith("#") else "#ERROR!"
        elif (
            not text and cell.get("t") != "str" and (self._formula or ("formula" in cell and "value-type" not in cell))
        ):
            self.sheet.errors[spot] = "#UNCALCULATED!"
        if (span := int(cell.get("number-rows-spanned", 1))) > 1:
            self.sheet.merged.append((spot, (self.row + span - 1, spot[1])))


def survey_zipped(data: bytes, progress: Progress) -> list[Survey]:
    """Each sheet's, in the workbook's order."""
    surveyor, parts = _Surveyor(progress), {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            require_light([], sum(each.file_size for each in members))
            if any(each.filename.endswith("workbook.bin") for each in members):
                raise BadInput("it is a binary workbook (XLSB). Save it as XLSX")
            for done, member in enumerate(members):
                with archive.open(member) as file:
                    content = file.read(MAX_INFLATED)
                if member.filename.endswith("manifest.xml") and b"encryption-data" in content:
                    raise BadInput(LOCKED)
                if content[:100].lstrip(b"\xef\xbb\xbf \r\n\t")[:1] == b"<" and not member.filename.endswith(".vml"):
                    surveyor.share, surveyor.row = 0.7 * done / len(members), 0
                    surveyor.sheet = parts[PurePosixPath(member.filename).name] = Survey()
                    sax.parseString(content, surveyor)
    except DefusedXmlException as error:
        raise BadInput("it declares XML entities, which no spreadsheet does") from error
    except (zipfile.BadZipFile, zlib.error, SAXException, ValueError, LookupError, EOFError, RuntimeError) as error:
        raise BadInput(DAMAGED) from error
    shared = sum(length * surveyor.uses[place] for place, length in enumerate(surveyor.lengths))
    require_light([*parts.values(), *surveyor.tables], surveyor.size + shared)
    return surveyor.tables or [parts.get(surveyor.targets.get(each, ""), Survey()) for each in surveyor.order]
