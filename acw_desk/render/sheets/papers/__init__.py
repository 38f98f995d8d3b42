"""The sheets that are read and written on."""

from acw_desk.render.sheets.page import Sheet
from acw_desk.render.sheets.papers.forces_sheet import forces_sheet
from acw_desk.render.sheets.papers.notes_sheet import notes_sheet
from acw_desk.render.sheets.papers.packing_sheet import packing_sheet
from acw_desk.render.sheets.papers.reference_sheet import reference_sheet
from acw_desk.render.sheets.papers.rosters_sheet import rosters_sheet
from acw_desk.render.sheets.papers.schedule_sheet import schedule_sheet
from acw_desk.render.sheets.papers.state_sheet import state_sheet

SHEETS = {
    "forces": Sheet("Briefings and forces", forces_sheet),
    "rosters": Sheet("Player rosters", rosters_sheet),
    "schedule": Sheet("Schedule and victory", schedule_sheet),
    "notes": Sheet("Special rules and notes", notes_sheet),
    "packing": Sheet("Packing list", packing_sheet),
    "reference": Sheet("Quick reference", reference_sheet),
    "state": Sheet("The game as it stands", state_sheet),
}
