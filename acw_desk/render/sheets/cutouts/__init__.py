"""The sheets that are cut up."""

from acw_desk.render.sheets.page import Sheet

SHEETS: dict[str, Sheet] = {}
