"""The sheets that are maps, and those for building the table."""

from acw_desk.render.sheets.map_sheet import map_sheet
from acw_desk.render.sheets.page import Sheet

SHEETS = {"map": Sheet("Map and deployment", map_sheet)}
