"""Excel 97–2003 workbooks, read by xlrd a sheet at a time."""

import io
from functools import partial

import xlrd
from xlrd.biffh import XLRDError
from xlrd.sheet import Cell

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.formats.collecting import LOCKED, CellCollector, SheetTab, refusing_damage
from acw_desk.exchange.imports.rosters.worksheet import Worksheet
from acw_desk.model.base import BadInput

_ENCRYPTED_XLSX = "EncryptedPackage".encode("utf-16-le")
"""An XLSX with a password is wrapped in the same container as an XLS, in a stream of this name."""


def _value(cell: Cell, book: xlrd.Book) -> object:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(int(cell.value), "#ERROR!")
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(float(cell.value), book.datemode)
    return cell.value


def _read(book: xlrd.Book, place: int, progress: Progress, top_only: bool = False) -> Worksheet:
    with refusing_damage():
        source = book.sheet_by_index(place)
        book.unload_sheet(place)
        cells = CellCollector(source.name, bool(source.visibility), top_only)
        for row in range(source.nrows):
            progress(0.5)
            for column, cell in enumerate(source.row(row)):
                cells.put(row, column, _value(cell, book))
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
    readers = [partial(_read, book, place) for place in range(book.nsheets)]
    return [SheetTab(read(progress, top_only=True), read) for read in readers]
