"""The sheets that are maps, and those for building the table."""

from acw_desk.render.sheets.maps.building import building_sheet
from acw_desk.render.sheets.maps.enlarged import poster_sheet
from acw_desk.render.sheets.maps.map_sheet import map_sheet
from acw_desk.render.sheets.maps.terrain import terrain_sheet
from acw_desk.render.sheets.maps.tiles import tiles_sheet
from acw_desk.render.sheets.page import Sheet

SHEETS = {
    "map": Sheet("Map and deployment", map_sheet),
    "terrain": Sheet("Terrain map", terrain_sheet),
    "building": Sheet("Building the table", building_sheet),
    "tiles": Sheet("Map in tiles", tiles_sheet, usual=False),
    "poster": Sheet("Map as a poster", poster_sheet, usual=False),
}
