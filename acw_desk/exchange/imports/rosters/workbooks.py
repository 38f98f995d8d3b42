"""XLSX, XLS and ODS, read by calamine once a survey has shown that they are small enough."""

import io
from datetime import date, time, timedelta

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.survey import DAMAGED, LOCKED, Survey, survey_zipped
from acw_desk.exchange.imports.rosters.survey_xls import survey_xls
from acw_desk.exchange.imports.rosters.worksheet import Worksheet, require_small, tidy
from acw_desk.model.base import BadInput


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, date | time | timedelta):
        return str(value)
    return tidy(str(value))


def _sheet(source: CalamineSheet, survey: Survey, progress: Progress) -> Worksheet:
    require_small(*(each + 1 for each in source.end or (0, 0)))
    rows = []
    for values in source.to_python(skip_empty_area=False):
        progress(0.8)
        rows.append(list(map(_text, values)))
    width = max([len(rows[0]) if rows else 0, *(column + 1 for _, column in survey.errors)])
    rows += [[] for _ in range(len(rows), max((row + 1 for row, _ in survey.errors), default=0))]
    rows = [row + [""] * (width - len(row)) for row in rows]
    for (row, column), error in survey.errors.items():
        rows[row][column] = error
    for (top, column), (bottom, _) in source.merged_cell_ranges or survey.merged:
        progress(0.9)
        text = rows[top][column] if top < len(rows) and column < width else ""
        # A name holds for every row that it spans. A number would be counted again in each.
        for cells in rows[top : bottom + 1] if any(map(str.isalpha, text)) else ():
            cells[column] = text
    return Worksheet(source.name, tuple(map(tuple, rows)))


def workbook_sheets(data: bytes, progress: Progress) -> list[Worksheet]:
    """Those with anything in them, hidden ones last."""
    surveys = survey_zipped(data, progress) if data.startswith(b"PK") else survey_xls(data, progress)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        listed = sorted(enumerate(book.sheets_metadata), key=lambda each: each[1].visible != SheetVisibleEnum.Visible)
        sheets = [
            _sheet(book.get_sheet_by_index(place), surveys[place] if place < len(surveys) else Survey(), progress)
            for place, about in listed
            if about.typ == SheetTypeEnum.WorkSheet
        ]
    except PasswordError as error:
        raise BadInput(LOCKED) from error
    except BaseException as error:
        # A panic in the library's Rust is no Exception, and has no class that can be imported.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise BadInput(DAMAGED) from error
        raise
    if filled := [sheet for sheet in sheets if any(map(any, sheet.rows))]:
        return filled
    raise BadInput("it is empty")
