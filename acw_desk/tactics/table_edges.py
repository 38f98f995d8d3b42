"""Each side's own table edge, and the ground on its side of the centre line."""

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import offset
from acw_desk.model.base import SIDES, Side
from acw_desk.model.forces import Placement
from acw_desk.model.scenario import Scenario

EDGES = {0: "north", 90: "east", 180: "south", 270: "west"}


def _places_of(scenario: Scenario, side: Side) -> list[Placement]:
    """Of its units, or else of its entries."""
    places = [unit.placement for unit in scenario.forces.units if unit.side == side and unit.placement]
    return places or [
        Placement(at=each.at, facing=each.facing) for each in scenario.schedule.entries if each.side == side
    ]


def homeward(scenario: Scenario, side: Side) -> int:
    """The bearing of a side's own edge: away from the enemy, as the scenario sets them out.

    With only one side on the map it is behind that side, and with neither the Confederates have the south.
    """
    both, east, north = all(_places_of(scenario, each) for each in SIDES), 0.0, 0.0
    for each in SIDES:
        places = _places_of(scenario, each)
        for place in places:
            x, y = place.at if both else offset((0, 0), place.facing, -1)
            share = (1 if each == "confederate" else -1) / len(places)
            east, north = east + x * share, north + y * share
    way = (90 if east > 0 else 270) if abs(east) > abs(north) else (0 if north > 0 else 180)
    return way if side == "confederate" else (way + 180) % 360


def home_ground(now: Situation, side: Side, gap: float) -> BaseGeometry:
    """Its half of the table, less a gap at the centre line. Empty on a table too small to have any."""
    width, depth = now.scenario.table.width, now.scenario.table.depth
    west, south, east, north = {
        0: (0, depth / 2 + gap, width, depth),
        90: (width / 2 + gap, 0, width, depth),
        180: (0, 0, width, depth / 2 - gap),
        270: (0, 0, width / 2 - gap, depth),
    }[homeward(now.scenario, side)]
    return shapely.box(west, south, east, north) if west < east and south < north else shapely.Polygon()
