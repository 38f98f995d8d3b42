"""Excel's workbooks: XLSX streamed by openpyxl, and Excel 97–2003 read by xlrd a sheet at a time.

openpyxl's read-only sheets tell nothing of hidden rows or merged cells, and pad each row to the farthest formatted
cell. So the parser beneath them is used, which gives all that is in the file and no more.
"""

import io
import zipfile
from collections.abc import Mapping
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element

import openpyxl
import xlrd
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from xlrd.biffh import XLRDError
from xlrd.sheet import Cell

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.formats.collecting import (
    LOCKED,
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
from acw_desk.model.base import BadInput

_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
"""An XLSX with a password is wrapped in the same container as an XLS, in a stream of this name."""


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


def _read_xlsx(source: Any, progress: Progress, top_only: bool = False) -> Worksheet:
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
    return [SheetTab(_read_xlsx(each, progress, top_only=True), partial(_read_xlsx, each)) for each in book.worksheets]


def _xls_value(cell: Cell, book: xlrd.Book) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(int(cell.value), "#ERROR!")
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(float(cell.value), book.datemode)
    return cell.value


def _read_xls(book: xlrd.Book, place: int, progress: Progress, top_only: bool = False) -> Worksheet:
    with refusing_damage():
        source = book.sheet_by_index(place)
        book.unload_sheet(place)
        cells = CellCollector(source.name, bool(source.visibility), top_only)
        for row in range(source.nrows):
            progress(0.5)
            for column, cell in enumerate(source.row(row)):
                cells.put(row, column, _xls_value(cell, book))
            if cells.done:
                break
    cells.hidden_rows = {row for row, about in source.rowinfo_map.items() if about.hidden}
    cells.hidden_columns = {column for column, about in source.colinfo_map.items() if about.hidden}
    for top, below, column, _ in source.merged_cells:
        cells.merge(top, below - 1, column)
    return cells.worksheet()


def xls_tabs(data: bytes, progress: Progress) -> list[SheetTab]:
    with refusing_damage():
        try:
            book = xlrd.open_workbook(
                file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
            )
        except XLRDError as error:
            if "encrypted" in str(error) or _ENCRYPTED_XLSX in data:
                raise BadInput(LOCKED) from error
            raise
    readers = [partial(_read_xls, book, place) for place in range(book.nsheets)]
    return [SheetTab(read(progress, top_only=True), read) for read in readers]
