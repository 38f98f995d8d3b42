"""The rows that are units, each with its cells by meaning and its commands filled down."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.columns import (
    GUN_COLUMNS,
    IGNORE,
    LEVELS,
    SIZES,
    ColumnLayout,
    heading_of,
    recognised,
)
from acw_desk.exchange.imports.rosters.row import TIERS, RosterRow
from acw_desk.exchange.imports.rosters.row_names import without_total
from acw_desk.exchange.imports.rosters.totals import mark_totals_and_headings
from acw_desk.exchange.imports.rosters.words import count_in, key, side_in
from acw_desk.exchange.imports.rosters.worksheet import CellFault, Remarks, Worksheet, letters, shortened
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import MAX_UNITS, too_many

_DITTOS = {'"', "”", "″", "〃", "''", "ditto", "do.", "same"}
_NOTHING = {"-", "–", "—", "--", "n/a", "none"}
_NUMBERED = re.compile(r"\d+(st|nd|rd|th|d)?", re.IGNORECASE)
_ERROR = re.compile(r"#[A-Z/0_]{3,}[!?]|#N/A|#{3,}|Err:\d+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d( [\d:.]+)?|\d\d?:\d\d:\d\d")
_LONGEST = 400


def _columns(sheet: Worksheet, layout: ColumnLayout, remarks: Remarks) -> dict[str, tuple[int, str]]:
    columns: dict[str, tuple[int, str]] = {}
    filled = sheet.filled_columns(layout.header + 1)
    for column, meaning in enumerate(layout.meanings):
        heading = heading_of(sheet, layout.header, column)
        if meaning in columns and meaning not in GUN_COLUMNS:
            raise CellFault(
                (max(0, layout.header), column),
                heading,
                f"column {letters(columns[meaning][0])} is the {meaning} too. "
                f"Ignore one of them (--map {letters(column)}=ignore)",
            )
        if meaning != IGNORE:
            columns[meaning] = column, heading
        if column in filled and column in sheet.hidden_columns:
            remarks.add(f"Hidden columns {'not ' * (meaning == IGNORE)}used", heading or letters(column))
        elif column in filled and meaning == IGNORE:
            remarks.add("Columns not used", heading or letters(column))
    if "unit" not in columns:
        if "brigade" not in columns:
            raise BadInput(
                "no column is known to hold the units' names. Head it 'unit', or say which it is (--map COLUMN=unit)"
            )
        columns["unit"] = columns.pop("brigade")
    return columns


def _require_aligned(sheet: Worksheet, header: int, line: RosterRow) -> None:
    """Refuse a row that has been pushed along by a separator in a cell with no quotation marks."""
    cells = sheet.rows[line.row]
    if header < 0 or not sheet.lengths or sheet.lengths[line.row] <= (width := sheet.lengths[header]):
        return
    for meaning in SIZES:
        column = line.columns.get(meaning, (width, ""))[0]
        if column < width and re.fullmatch(r"\d{1,3},\d{3}", ",".join(cells[column : column + 2])):
            raise line.fault(meaning, f"seems to be split from '{cells[column + 1]}'. Write the number without a comma")
    if extra := next((column for column in range(width, len(cells)) if cells[column]), None):
        words = "lies beyond the last heading. Give it a heading, or put any cell with a separator in quotation marks"
        raise CellFault((line.row, extra), "", f"'{shortened(cells[extra])}' {words}")


def _require_plain(line: RosterRow) -> None:
    for meaning, text in line.cells.items():
        if _ERROR.fullmatch(text):
            raise line.fault(meaning, "is a formula that gave no value. Type the value in its place")
        if _DATE.fullmatch(text):
            raise line.fault(meaning, "is a date or a time. Format the cell as text or a number, and type it again")
        if len(text) > _LONGEST:
            raise line.fault(meaning, f"is longer than {_LONGEST} letters. Shorten it")


def _add_gun_columns(line: RosterRow, sheet: Worksheet, layout: ColumnLayout) -> None:
    """Add up the columns for the types of each sort of gun. A cell that is no number is left to be pointed at."""
    for meaning in (each for each in GUN_COLUMNS if layout.meanings.count(each) > 1):
        total = 0
        for column in (column for column, each in enumerate(layout.meanings) if each == meaning):
            if not (text := sheet.at(line.row, column)) or text.lower() in _NOTHING:
                continue
            if not (count := count_in(text)):
                line.cells[meaning] = text
                line.columns = {**line.columns, meaning: (column, heading_of(sheet, layout.header, column))}
                break
            total += count.number
            line.cells[meaning] = str(total)


def _written(sheet: Worksheet, layout: ColumnLayout, remarks: Remarks, progress: Progress) -> Iterator[RosterRow]:
    """The rows below the header that have anything in them, with their dittos written out."""
    columns = _columns(sheet, layout, remarks)
    headings = {(meaning, key(heading)) for meaning, (_, heading) in columns.items() if heading}
    above: dict[str, str] = {}
    for row in range(layout.header + 1, len(sheet.rows)):
        progress(0.3 * row / len(sheet.rows))
        cells = {meaning: text for meaning, (column, _) in columns.items() if (text := sheet.at(row, column))}
        line = RosterRow(row, cells, columns, "Hidden rows skipped" if row in sheet.hidden_rows else "")
        repeated = sum((meaning, key(text)) in headings for meaning, text in cells.items())
        _add_gun_columns(line, sheet, layout)
        if not any(map(key, cells.values())):
            continue
        if repeated >= max(min(2, len(headings)), len(cells) * 0.7):
            remarks.add("Repeated headers skipped, in rows", str(row + 1))
            continue
        if recognised(sheet.rows[row]) > max(3, len(cells) * 0.8) and not line.skipped:
            raise line.fault("unit", "is in a second header, with other columns. Give each table a sheet of its own")
        cells |= {meaning: above.get(meaning, "") for meaning, text in cells.items() if text.lower() in _DITTOS}
        above |= {meaning: text for meaning, text in cells.items() if meaning not in TIERS or without_total(text)}
        # A dash is as good as a blank, except that it keeps a command from being filled down.
        line.cells = {each: text for each, text in cells.items() if each in TIERS or text.lower() not in _NOTHING}
        if _NUMBERED.fullmatch(line["unit"]) and line["state"]:
            line.cells["unit"] = f"{line['unit']} {line['state']}"
        yield line


def _is_note(line: RosterRow, above: RosterRow | None, has_figures: bool) -> bool:
    """Whether a row is one cell that is not a side, a command, the commander of the heading above or a listed unit."""
    if len(line.cells) != 1:
        return not line.cells
    ((meaning, text),) = line.cells.items()
    if meaning.endswith("commander"):
        return not above or above.row != line.row - 1 or bool(above["unit"])
    return not side_in(text) if meaning == "side" else has_figures if meaning == "unit" else meaning not in TIERS


def _changes(tier: str, text: str, held: Mapping[str, str]) -> bool:
    if tier not in held:
        return True
    return (side_in(text) or text) != side_in(held[tier]) if tier == "side" else key(text) != key(held[tier])


def _filled_down(lines: list[RosterRow], remarks: Remarks) -> Iterator[RosterRow]:
    """The rows with each blank command taken from above. In a column that repeats its names, a blank is none."""
    pairs = list(pairwise(line for line in lines if line["unit"] and not line.skipped))
    spelled = {tier for tier in LEVELS if any(one[tier] and one[tier] == two[tier] for one, two in pairs)}
    has_figures = any(line.cells.keys() & {"arm", *SIZES} for line in lines)
    held: dict[str, str] = {}
    for above, line in zip([None, *lines], lines, strict=False):
        if not line.skipped and _is_note(line, above, has_figures):
            remarks.add("Lone cells were taken for notes and skipped, in rows", str(line.row + 1))
            continue
        if len(line.cells) == 1 and (side := next(filter(side_in, (line[tier] for tier in TIERS[1:])), ""))[2:]:
            line.cells = {"side": side}
        named = any(line[tier] for tier in TIERS[1:])
        for place, tier in enumerate(TIERS):
            if line[tier] and _changes(tier, line[tier], held):
                held = {each: held[each] for each in TIERS[:place] if each in held} | {tier: line[tier]}
            elif not line[tier] and named and tier in LEVELS and (tier in spelled or line.exported):
                held.pop(tier, None)
            elif not line[tier] and tier in held and tier in line.columns and line["unit"] and not line.skipped:
                remarks.add("Blank cells were filled from above, in columns", line.columns[tier][1] or tier)
        line.cells = {
            meaning: text for meaning, text in (held | line.cells).items() if text and text.lower() not in _NOTHING
        }
        if line.skipped:
            remarks.add(line.skipped, str(line.row + 1))
        else:
            yield line


def rows_of(sheet: Worksheet, layout: ColumnLayout, remarks: Remarks, progress: Progress) -> list[RosterRow]:
    """The rows to import. Those with no `unit` name a command, and perhaps its commander."""
    if sheet.hidden:
        remarks.add("The sheet that was read is a hidden one", sheet.name)
    for row, column in sheet.strays:
        remarks.add("Stray cells far from the rest were skipped", f"{letters(column)}{row + 1}")
    lines = list(_written(sheet, layout, remarks, progress))
    mark_totals_and_headings(lines, remarks, progress)
    lines = list(_filled_down(lines, remarks))
    for line in lines:
        _require_aligned(sheet, layout.header, line)
        _require_plain(line)
        if not line["unit"] and not all(each in TIERS or each.endswith(("commander", "rating")) for each in line.cells):
            raise line.fault("unit", "should be the unit's name. Type one, or clear the row")
    while lines and lines[-1].cells.keys() <= {*TIERS}:
        remarks.add("The last rows name no unit, so they were skipped", str(lines.pop().row + 1))
    units = sum(bool(line["unit"]) for line in lines)
    if units > MAX_UNITS:
        raise BadInput(too_many(units, MAX_UNITS, "units"))
    if not units:
        raise BadInput(f"it has no units below its header{', except in hidden rows' * bool(sheet.hidden_rows)}")
    return lines
