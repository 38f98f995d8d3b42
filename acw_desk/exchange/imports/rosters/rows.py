"""The rows that are units, each with its cells by meaning and its commands filled down."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeVar

from acw_desk.exchange.imports.job import Progress
from acw_desk.exchange.imports.rosters.columns import IGNORE, LEVELS, ColumnLayout, gun_sorts, heading_of, recognised
from acw_desk.exchange.imports.rosters.words import ARM_WORDS, LEVEL_WORDS, Count, count_in, key, side_in
from acw_desk.exchange.imports.rosters.worksheet import CellFault, Remarks, Worksheet, letters, shortened
from acw_desk.model.base import BadInput, listed
from acw_desk.model.scenario import MAX_UNITS, too_many

T = TypeVar("T")
TIERS = ("side", *LEVELS, "command")
_DITTOS = {'"', "”", "″", "〃", "''", "ditto", "do.", "same"}
_NOTHING = {"-", "–", "—", "--", "n/a", "none"}
_TOTAL = re.compile(r"^(grand |sub[- ]?)?totals?\b|\b(sub-?)?totals?\W*$|^sum:?$", re.IGNORECASE)
_ERROR = re.compile(r"#[A-Z/0_]{3,}[!?]|#N/A|#{3,}|Err:\d+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d( [\d:.]+)?|\d\d?:\d\d:\d\d")
_LONGEST = 400


@dataclass
class RosterRow:
    row: int
    cells: dict[str, str]
    """Those with something in them."""
    columns: Mapping[str, tuple[int, str]]
    """Where each meaning is, and under what heading."""

    def __getitem__(self, meaning: str) -> str:
        return self.cells.get(meaning, "")

    @property
    def exported(self) -> bool:
        """Whether the file is one of ours, where strength is never men and a blank corps is no corps."""
        return "full strength" in self.columns

    def fault(self, meaning: str, words: str) -> CellFault:
        """The words follow the cell's value: 'is not a side'."""
        column, heading = self.columns.get(meaning) or min(self.columns.values())
        value = f"'{shortened(self[meaning])}'" if self[meaning] else "a blank"
        return CellFault((self.row, column), heading, f"{value} {words}")

    def word(self, meaning: str, known: Mapping[str, T], what: str) -> T | None:
        if self[meaning] and key(self[meaning]) not in known:
            choices = listed(dict.fromkeys(map(str, known.values())), "or").replace("True or False", "yes or no")
            raise self.fault(meaning, f"is not {what}. Write {choices}, or ignore the column")
        return known.get(key(self[meaning]))

    def count(self, meaning: str) -> Count | None:
        found = count_in(self[meaning])
        if self[meaning] and not found:
            raise self.fault(meaning, "is not a whole number. Write one in figures, such as 6 or 1800")
        return found


def size_meanings() -> list[str]:
    return ["stands", "strength", "men", "guns", *(sort + end for sort in gun_sorts() for end in ("", " guns"))]


def _columns(sheet: Worksheet, layout: ColumnLayout, remarks: Remarks) -> dict[str, tuple[int, str]]:
    columns: dict[str, tuple[int, str]] = {}
    for column, meaning in enumerate(layout.meanings):
        heading = heading_of(sheet, layout.header, column)
        if meaning in columns:
            raise CellFault(
                (max(0, layout.header), column),
                heading,
                f"column {letters(columns[meaning][0])} is the {meaning} too. "
                f"Ignore one of them (--map {letters(column)}=ignore)",
            )
        if meaning != IGNORE:
            columns[meaning] = column, heading
        elif any(sheet.at(row, column) for row in range(layout.header + 1, len(sheet.rows))):
            remarks.add("Columns not used", heading or letters(column))
    if "unit" not in columns:
        if "brigade" not in columns:
            raise BadInput(
                "no column is known to hold the units' names. Head it 'unit', or say which it is (--map COLUMN=unit)"
            )
        columns["unit"] = columns.pop("brigade")
    return columns


def _require_aligned(sheet: Worksheet, header: int, line: RosterRow) -> None:
    """A separator inside a cell that has no quotation marks pushes the rest of its row along."""
    cells = sheet.rows[line.row]
    if header < 0 or len(cells) <= (width := len(sheet.rows[header])):
        return
    for meaning in size_meanings():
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


def _is_total(line: RosterRow, name: str) -> bool:
    """A row with a side and an arm is a unit, unless it is called no more than 'Total' or 'Total infantry'."""
    rest, found = _TOTAL.subn("", name)
    if found and line["side"] and line["arm"]:
        return not line.exported and (not key(rest) or key(rest) in ARM_WORDS or bool(side_in(rest)))
    return bool(found)


def _written(sheet: Worksheet, layout: ColumnLayout, remarks: Remarks, progress: Progress) -> Iterator[RosterRow]:
    columns, sizes = _columns(sheet, layout, remarks), size_meanings()
    headings = {(meaning, key(heading)) for meaning, (_, heading) in columns.items() if heading}
    above: dict[str, str] = {}
    for row in range(layout.header + 1, len(sheet.rows)):
        progress(0.3 * row / len(sheet.rows))
        cells = {meaning: text for meaning, (column, _) in columns.items() if (text := sheet.at(row, column))}
        line, names = RosterRow(row, cells, columns), [cells[each] for each in (*TIERS, "unit") if each in cells]
        repeated = sum((meaning, key(text)) in headings for meaning, text in cells.items())
        if not any(map(key, cells.values())):
            continue
        if repeated >= max(min(2, len(headings)), len(cells) * 0.7):
            remarks.add("Repeated headers skipped, in rows", str(row + 1))
        elif recognised(sheet.rows[row]) > max(3, len(cells) * 0.8):
            raise line.fault("unit", "is in a second header, with other columns. Give each table a sheet of its own")
        elif any(_is_total(line, name) for name in names):
            remarks.add("Totals skipped, in rows", str(row + 1))
        else:
            _require_aligned(sheet, layout.header, line)
            cells |= {meaning: above.get(meaning, "") for meaning, text in cells.items() if text.lower() in _DITTOS}
            if "unit" not in cells and cells.keys() & sizes and cells.keys() <= {*sizes, *TIERS[:3], "full strength"}:
                remarks.add("Numbers with no unit were taken for totals and skipped, in rows", str(row + 1))
                continue
            above |= cells
            yield line


def _across(line: RosterRow, has_figures: bool) -> dict[str, str]:
    """A row with one cell is a side or a command that heads those below it, or else a note, which is nothing."""
    ((meaning, text),) = line.cells.items()
    if meaning in (*TIERS, "unit") and side_in(text) and (meaning == "side" or len(text) > 2):
        return {"side": text}
    if meaning != "side" and not (has_figures and meaning == "unit"):
        return line.cells
    level = next((LEVEL_WORDS[each] for each in map(key, text.split()) if LEVEL_WORDS.get(each) in LEVELS), None)
    return {level: text} if level and len(text) < 60 and level != key(line.columns["unit"][1]) else {}


def _changes(tier: str, text: str, held: Mapping[str, str]) -> bool:
    if tier not in held:
        return True
    return (side_in(text) or text) != side_in(held[tier]) if tier == "side" else key(text) != key(held[tier])


def _filled_down(lines: list[RosterRow], remarks: Remarks) -> Iterator[RosterRow]:
    """A blank is the command above it, except in a column that repeats its names: there it means none."""
    spelled = {tier for tier in LEVELS if any(one[tier] and one[tier] == two[tier] for one, two in pairwise(lines))}
    has_figures = any(line.cells.keys() & {"arm", *size_meanings()} for line in lines)
    held: dict[str, str] = {}
    for line in lines:
        if len(line.cells) == 1:
            line.cells = _across(line, has_figures)
        if not line.cells:
            remarks.add("Lone cells were taken for notes and skipped, in rows", str(line.row + 1))
            continue
        named = any(line[tier] for tier in TIERS[1:])
        for place, tier in enumerate(TIERS):
            if line[tier] and _changes(tier, line[tier], held):
                held = {each: held[each] for each in TIERS[:place] if each in held} | {tier: line[tier]}
            elif not line[tier] and named and tier in LEVELS and (tier in spelled or line.exported):
                held.pop(tier, None)
            elif not line[tier] and tier in held and tier in line.columns and line["unit"]:
                remarks.add("Blank cells were filled from above, in columns", line.columns[tier][1] or tier)
        line.cells = {
            meaning: text for meaning, text in (held | line.cells).items() if text and text.lower() not in _NOTHING
        }
        yield line


def rows_of(sheet: Worksheet, layout: ColumnLayout, remarks: Remarks, progress: Progress) -> list[RosterRow]:
    """Those with no `unit` name a command, and perhaps its commander."""
    lines = list(_filled_down(list(_written(sheet, layout, remarks, progress)), remarks))
    for line in lines:
        _require_plain(line)
        if not line["unit"] and not all(each in TIERS or each.endswith(("commander", "rating")) for each in line.cells):
            raise line.fault("unit", "should be the unit's name. Type one, or clear the row")
    while lines and lines[-1].cells.keys() <= {*TIERS}:
        remarks.add("The last rows name no unit, so they were skipped", str(lines.pop().row + 1))
    units = sum(bool(line["unit"]) for line in lines)
    if units > MAX_UNITS:
        raise BadInput(too_many(units, MAX_UNITS, "units"))
    if not units:
        raise BadInput("it has no units below its header")
    return lines
