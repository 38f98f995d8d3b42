"""Each side's own table edge, the centre line between them, and what is odd about a scenario (N1, N2, N15)."""

from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.procedures.ruleset import Problem
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import offset
from acw_desk.model.base import SIDES, Side, counted, inches
from acw_desk.model.forces import Placement
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario

EDGES = {0: "north", 90: "east", 180: "south", 270: "west"}
_LARGEST = 20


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


def home_ground(now: Situation, side: Side) -> BaseGeometry:
    """Where it may deploy. Empty on a table too small to have any."""
    width, depth = now.scenario.table.width, now.scenario.table.depth
    gap = now.distance("distances", "from the centre line").value
    west, south, east, north = {
        0: (0, depth / 2 + gap, width, depth),
        90: (width / 2 + gap, 0, width, depth),
        180: (0, 0, width, depth / 2 - gap),
        270: (0, 0, width / 2 - gap, depth),
    }[homeward(now.scenario, side)]
    return shapely.box(west, south, east, north) if west < east and south < north else shapely.Polygon()


def too_far_forward(now: Situation, unit: Piece) -> str | None:
    if home_ground(now, unit.side).buffer(1e-3).covers(now.outline(unit).intersection(now.ground.bounds)):
        return None
    gap, edge = now.distance("distances", "from the centre line").value, EDGES[homeward(now.scenario, unit.side)]
    return f"{unit.name} must deploy at least {inches(gap)} {edge} of the centre line (N2)."


def warnings(now: Situation) -> Iterator[Problem]:
    """`now` is the scenario as designed."""
    for unit in now.state.units.values():
        where = Ref("unit", unit.id), unit.placement.at if unit.placement else None
        if unit.strength > _LARGEST:
            size = counted(unit.strength, "point")
            yield Problem(f"{unit.name} has {size}; a regiment or battery seldom has over {_LARGEST} (N1).", *where)
        if unit.present and unit.placement and (fault := too_far_forward(now, unit)):
            yield Problem(fault, *where)
    for side in {unit.side: None for unit in now.state.units.values()}:
        if not any(leader.side == side for leader in now.state.leaders.values()):
            yield Problem(f"The {side.title()} side has no officers, to help rally or combine units (N16, N20).")
