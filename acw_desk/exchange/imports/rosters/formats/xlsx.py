"""XLSX, streamed by openpyxl.

Its read-only sheets tell nothing of hidden rows or merged cells, and pad each row to the farthest formatted cell.
So the parser beneath them is used, which gives all that is in the file and no more.
"""

import io
import zipfile
from collections.abc import Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.formats.collecting import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED,
    UNCALCULATED,
    CellCollector,
    SheetTab,
    refusing_damage,
    require_unpackable,
)
from acw_desk.exchange.imports.rosters.worksheet import Worksheet


class _ValueParser(WorkSheetParser):
    """openpyxl's parser, made to tell of formulas that have no value."""

    def parse_cell(self, element: Element) -> Any:
        """The cell, with an error in place of a formula that no spreadsheet has worked out."""
        cell = super().parse_cell(element)
        if cell["value"] is None and cell["data_type"] != "str" and element.find(FORMULA_TAG) is not None:
            cell["value"] = UNCALCULATED
        return cell


def _is_hidden(attributes: Mapping[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or attributes.get(size) == "0"


def _read(source: Any, progress: Progress, top_only: bool = False) -> Worksheet:
    book, cells = source.parent, CellCollector(source.title, source.sheet_state != "visible", top_only)
    require_unpackable([] if top_only else [book._archive.getinfo(source._worksheet_path)], MAX_UNPACKED)
    with refusing_damage(), source._get_source() as xml:
        parser = _ValueParser(xml, source._shared_strings, True, book.epoch, book._date_formats)
        for number, row in parser.parse():
            progress(0.5)
            if _is_hidden(parser.row_dimensions.pop(str(number), {}), "ht") and number <= MAX_ROWS:
                cells.hidden_rows.add(number - 1)
            for cell in row:
                cells.put(cell["row"] - 1, cell["column"] - 1, cell["value"])
            if cells.done:
                break
        for span in parser.column_dimensions.values():
            if _is_hidden(span, "width"):
                cells.hidden_columns.update(range(int(span["min"]) - 1, min(int(span["max"]), MAX_COLUMNS)))
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            cells.merge(merged.min_row - 1, merged.max_row - 1, merged.min_col - 1)
    return cells.worksheet()


def xlsx_tabs(data: bytes, archive: zipfile.ZipFile, progress: Progress) -> list[SheetTab]:
    loaded = (each for each in archive.infolist() if not {"worksheets", "media"} & {*each.filename.split("/")})
    require_unpackable(loaded, MAX_UNPACKED)
    with refusing_damage():
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    return [SheetTab(_read(each, progress, top_only=True), partial(_read, each)) for each in book.worksheets]
