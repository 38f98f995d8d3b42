"""Each side's own table edge, the centre line between them, and what is odd about a scenario (N1, N2, N15)."""

from collections.abc import Iterator
from statistics import fmean

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.ruleset import Problem
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.model.base import Point, Side, counted, inches
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario

EDGES = {0: "north", 90: "east", 180: "south", 270: "west"}
_LARGEST = 20


def _middle_of(scenario: Scenario, side: Side) -> Point:
    """Of its units as the scenario sets them out, or else of its entries, or else of the table."""
    places = [unit.placement.at for unit in scenario.forces.units if unit.side == side and unit.placement]
    places = places or [entry.at for entry in scenario.schedule.entries if entry.side == side]
    xs, ys = zip(*places or [(scenario.table.width / 2, scenario.table.depth / 2)], strict=True)
    return fmean(xs), fmean(ys)


def homeward(scenario: Scenario, side: Side) -> int:
    """The bearing of a side's own edge. With nothing to go by, the Confederates have the south."""
    grey, blue = _middle_of(scenario, "confederate"), _middle_of(scenario, "union")
    east, north = grey[0] - blue[0], grey[1] - blue[1]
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
