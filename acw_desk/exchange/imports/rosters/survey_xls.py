"""The same look through an Excel 97–2003 workbook: a compound file [MS-CFB] with a stream of records [MS-XLS]."""

import struct
from collections.abc import Sequence

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.survey import DAMAGED, LOCKED, Survey, require_light, require_modest
from acw_desk.model.base import BadInput

_NO_SECTOR = 0xFFFFFFFA
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64
_BOF, _PASSWORD, _SHEET, _DIMENSIONS = 0x809, 0x2F, 0x85, 0x200
_FORMULA, _BOOL_OR_ERROR, _NUMBERS = 0x6, 0x205, 0xBD
_CELLS = {_FORMULA, _BOOL_OR_ERROR, _NUMBERS, 0xD6, 0xFD, 0x203, 0x204, 0x27E}
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}


def _numbers(data: bytes) -> Sequence[int]:
    return struct.unpack(f"<{len(data) // 4}I", data)


def _chain(data: bytes, size: int, table: Sequence[int], sector: int) -> bytes:
    parts: dict[int, bytes] = {}
    while sector < _NO_SECTOR:
        if sector in parts:
            raise BadInput(DAMAGED)
        parts[sector], sector = data[sector * size : (sector + 1) * size], table[sector]
    return b"".join(parts.values())


def _stream(data: bytes) -> bytes:
    size = {9: 512, 12: 4096}[data[30]]
    body = data[size:]
    tables, directory, _, _, small_table, small_tables, _, further = _numbers(data[44:76])
    if max(tables, small_tables) * size > len(data):
        raise BadInput(DAMAGED)
    if further:
        raise BadInput("it is larger than the limit of 7 MB for an XLS workbook. Save it as XLSX")
    table = _numbers(b"".join(body[n * size : (n + 1) * size] for n in _numbers(data[76:512]) if n < _NO_SECTOR))
    listing = _chain(body, size, table, directory)
    entries = {
        listing[at : at + 64].decode("utf-16-le", "replace").split("\0")[0]: _numbers(listing[at + 116 : at + 124])
        for at in range(0, len(listing), 128)
    }
    if "EncryptedPackage" in entries:
        raise BadInput(LOCKED)
    start, length = entries.get("Workbook") or entries["Book"]
    if length > len(data):
        raise BadInput(DAMAGED)
    if length >= _SMALL_STREAM:
        return _chain(body, size, table, start)[:length]
    small = _chain(body, size, table, _numbers(listing[116:120])[0])
    return _chain(small, _SMALL_SECTOR, _numbers(_chain(body, size, table, small_table)), start)[:length]


def _note_cell(sheet: Survey, kind: int, record: bytes) -> None:
    row, column = struct.unpack_from("<HH", record)
    sheet.reach(row, column + (len(record) - 12) // 6 if kind == _NUMBERS else column)
    if kind == _BOOL_OR_ERROR and record[7]:
        sheet.errors[row, column] = _ERRORS.get(record[6], "#ERROR!")
    elif kind == _FORMULA and record[6] == 2 and record[12:14] == b"\xff\xff":
        sheet.errors[row, column] = _ERRORS.get(record[8], "#ERROR!")


def survey_xls(data: bytes, progress: Progress) -> list[Survey]:
    """Each sheet's, in the workbook's order."""
    starts: list[int] = []
    sheets: dict[int, Survey] = {}
    sheet, at = Survey(), 0
    try:
        stream = _stream(data)
        while at + 4 <= len(stream):
            progress(0.7 * at / len(stream))
            kind, length = struct.unpack_from("<HH", stream, at)
            record = stream[at + 4 : at + 4 + length]
            if kind == _PASSWORD:
                raise BadInput(LOCKED)
            if kind == _SHEET:
                starts.append(_numbers(record[:4])[0])
            elif kind == _BOF and at in starts:
                sheet = sheets[at] = Survey()
            elif kind == _DIMENSIONS:
                top, bottom, left, right = struct.unpack_from("<IIHH" if length >= 14 else "<HHHH", record)
                require_modest(max(top, bottom), max(left, right, 1))
            elif kind in _CELLS:
                _note_cell(sheet, kind, record)
            at += 4 + length
        surveys = [sheets[start] for start in starts]
    except (struct.error, LookupError) as error:
        raise BadInput(DAMAGED) from error
    require_light(surveys, len(stream))
    return surveys
