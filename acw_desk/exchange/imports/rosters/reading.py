"""Opening a roster's file, and choosing among its sheets."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.columns import header_of, layout_of
from acw_desk.exchange.imports.rosters.formats.collecting import (
    MAX_PASSED_OVER,
    SheetTab,
    refusing_damage,
    require_unpackable,
)
from acw_desk.exchange.imports.rosters.formats.excel import xls_tabs, xlsx_tabs
from acw_desk.exchange.imports.rosters.formats.ods import ods_tabs
from acw_desk.exchange.imports.rosters.formats.text import ENCODINGS, decoded, guessed_encoding, text_sheet
from acw_desk.model.base import BadInput

_MAX_TEXT_BYTES = 20_000_000
_MAX_WORKBOOK_BYTES = 100_000_000
_ZIPPED, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class RosterFile(NamedTuple):
    """An opened roster: its sheets, and how it was read."""

    tabs: list[SheetTab]
    """Its sheets with anything in them, hidden ones last."""
    encoding: str | None = None
    """That a text file was read in."""
    remarks: tuple[str, ...] = ()


def _require_short(size: int, limit: int) -> None:
    if size > limit:
        raise BadInput(f"it is larger than the limit of {limit // 1_000_000} MB for an order of battle")


def _workbook_tabs(data: bytes, progress: Progress) -> list[SheetTab]:
    if data.startswith(_COMPOUND):
        return xls_tabs(data, progress)
    with refusing_damage():
        archive = zipfile.ZipFile(io.BytesIO(data))
    require_unpackable(archive.infolist(), MAX_PASSED_OVER)
    if "xl/workbook.bin" in archive.namelist():
        raise BadInput("it is a binary workbook (XLSB). Save it as XLSX")
    return ods_tabs(archive, progress) if "mimetype" in archive.namelist() else xlsx_tabs(data, archive, progress)


def roster_in_text(text: str, progress: Progress) -> RosterFile:
    _require_short(len(text), _MAX_TEXT_BYTES)
    sheet = text_sheet(text, progress)
    return RosterFile([SheetTab(sheet, lambda _: sheet)])


def open_roster(path: Path, encoding: str | None, progress: Progress) -> RosterFile:
    """The file, read by what it holds and not by its name, since programs save text as .xls."""
    _require_short(size := path.stat().st_size, _MAX_WORKBOOK_BYTES)
    with path.open("rb") as file:
        data = file.read(size)
    if data.startswith((_ZIPPED, _COMPOUND)):
        if tabs := [each for each in _workbook_tabs(data, progress) if each.top.rows]:
            return RosterFile(sorted(tabs, key=lambda each: each.top.hidden))
        raise BadInput("it is empty")
    _require_short(len(data), _MAX_TEXT_BYTES)
    used = encoding or guessed_encoding(data)
    tabs = roster_in_text(decoded(data, used), progress).tabs
    if encoding or used.startswith(("utf", "ascii")):
        return RosterFile(tabs, used)
    guess = f"The encoding was guessed to be {used}, {ENCODINGS[used]}."
    return RosterFile(tabs, used, (f"{guess} If names have wrong letters, choose another (--encoding NAME).",))


def likeliest_tab(tabs: Sequence[SheetTab], mapping: Mapping[str, str]) -> SheetTab:
    """The first sheet with a column of units, or else the first with a header."""
    named = (
        each for each in tabs if {"unit", "brigade"} & {*layout_of(each.top, header_of(each.top, {}), {}).meanings}
    )
    headed = (each for each in tabs if header_of(each.top, mapping) >= 0)
    return next(named, None) or next(headed, tabs[0])
