"""The sheets that are read and written on."""

from acw_desk.render.sheets.forces_sheet import forces_sheet
from acw_desk.render.sheets.page import Sheet
from acw_desk.render.sheets.schedule_sheet import schedule_sheet

SHEETS = {
    "forces": Sheet("Briefings and forces", forces_sheet),
    "schedule": Sheet("Schedule and victory", schedule_sheet),
}
