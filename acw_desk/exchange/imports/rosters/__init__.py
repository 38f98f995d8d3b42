"""Orders of battle, from CSV, TSV, XLSX, XLS, ODS and pasted text."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from acw_desk.exchange.imports.job import Imported, Progress, Wishes
from acw_desk.exchange.imports.rosters.columns import header_of, layout_of
from acw_desk.exchange.imports.rosters.forces import RosterChoices, with_roster
from acw_desk.exchange.imports.rosters.reading import read_sheets
from acw_desk.exchange.imports.rosters.worksheet import Worksheet
from acw_desk.model.base import BadInput, listed
from acw_desk.model.scenario import Scenario


def likeliest_sheet(sheets: Sequence[Worksheet], mapping: Mapping[str, str]) -> Worksheet:
    """The first with a column of units."""
    named = (each for each in sheets if {"unit", "brigade"} & {*layout_of(each, header_of(each, {}), {}).meanings})
    headed = (each for each in sheets if header_of(each, mapping) >= 0)
    return next(named, None) or next(headed, sheets[0])


def _named_sheet(sheets: Sequence[Worksheet], name: str) -> Worksheet:
    if found := next((each for each in sheets if each.name.strip().casefold() == name.strip().casefold()), None):
        return found
    if not sheets[0].name:
        raise BadInput("it is not a workbook, so leave out --sheet")
    raise BadInput(f"it has no sheet called '{name}' with anything in it; use {listed((s.name for s in sheets), 'or')}")


def imported(path: Path, scenario: Scenario, wishes: Wishes, progress: Progress) -> Imported:
    sheets = read_sheets(path, progress)
    sheet = _named_sheet(sheets, wishes.sheet) if wishes.sheet else likeliest_sheet(sheets, wishes.mapping)
    layout = layout_of(sheet, header_of(sheet, wishes.mapping), wishes.mapping)
    choices = RosterChoices(sheet, layout, wishes, any_rules=wishes.any_rules)
    others = [each.name for each in sheets if each is not sheet]
    try:
        result = with_roster(choices, scenario, progress)
    except BadInput as fault:
        raise BadInput(f"in the sheet '{sheet.name}', {fault}" if others else str(fault)) from fault
    unread = [f"Only the sheet '{sheet.name}' was read, and not {listed(others[:8], 'or')}: see --sheet."]
    return Imported(result.scenario, result.summary, (*unread * bool(others and not wishes.sheet), *result.skipped))
