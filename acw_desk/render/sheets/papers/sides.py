"""Whose papers are printed, and how a side's commands and units are set in a table."""

from PySide6.QtGui import QColor

from acw_desk.model.base import Side, counted, listed
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.subject import RosterLine
from acw_desk.render.sheets.tables import CellText


def sides_shown(press: PrintJob) -> list[Side]:
    """The sides whose papers are printed, beginning with the one that sets up first."""
    first = press.subject.scenario.forces.sets_up_first
    return sorted(press.subject.now.own_sides, key=lambda side: side != first)


def tint(colour: QColor, strength: float) -> QColor:
    return QColor(*(round(255 - (255 - part) * strength) for part in (colour.red(), colour.green(), colour.blue())))


def name_cell(press: PrintJob, row: RosterLine, top: int = 0) -> CellText:
    """A row's name, indented by its depth below the top of its table."""
    colour = press.style.side(row.side) if row.is_command else None
    return CellText(row.name, row.is_command, colour, min(row.depth - top, 5) * 16)


def shade_of(press: PrintJob, row: RosterLine) -> QColor | None:
    strength = 0.06 if row.depth or press.style.monochrome else 0.13
    return tint(press.style.side(row.side), strength) if row.is_command else None


def boxes_title(press: PrintJob, rows: list[RosterLine]) -> str:
    strength = f"{press.subject.declared.strength_word.capitalize()}s"
    return f"{strength}, or passes" if any(row.is_command and row.boxes for row in rows) else strength


def more_room(rows: list[RosterLine]) -> float:
    """The extra share of a table's width that long rows of boxes need."""
    return min(18, 1.8 * max(0, max(row.boxes for row in rows) - 9))


def size_of(press: PrintJob, units: list[RosterLine]) -> str:
    """Some units' size in words: '12 units and 66 stands'."""
    declared = press.subject.declared
    strength = [counted(sum(row.boxes for row in units), declared.strength_word)] if declared.sized else []
    return listed([counted(len(units), "unit"), *strength])
