"""What the ground does to each arm, and where a unit may stand (H4, H13)."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_under, may_share, occupants
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import parts, points_of
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import ARMS, Arm, Point, listed
from acw_desk.model.features import Feature, Kind
from acw_desk.rules.one_hour.declaration import CLEAR, CROSSINGS_ONLY, IMPASSABLE, NO_STOPPING, ROADS_ONLY, WHOLE_MOVE

WATER = (WHOLE_MOVE, CROSSINGS_ONLY)
"""The goings that take a whole move."""
_FOOT_ONLY = (CLEAR, ROADS_ONLY, ROADS_ONLY)
_GOINGS: dict[Kind, tuple[str, str, str]] = {
    "woods": _FOOT_ONLY,
    "rough": _FOOT_ONLY,
    "rocks": _FOOT_ONLY,
    "abatis": _FOOT_ONLY,
    "fence": _FOOT_ONLY,
    "wall": _FOOT_ONLY,
    "works": _FOOT_ONLY,
    "town": (CLEAR, NO_STOPPING, NO_STOPPING),
    "marsh": (IMPASSABLE, IMPASSABLE, IMPASSABLE),
    "lake": (IMPASSABLE, IMPASSABLE, IMPASSABLE),
    "river": (CROSSINGS_ONLY, CROSSINGS_ONLY, CROSSINGS_ONLY),
    "stream": (WHOLE_MOVE, WHOLE_MOVE, CROSSINGS_ONLY),
}
"""For infantry, cavalry and artillery."""
_WORDS = {
    NO_STOPPING: "may not stop",
    WHOLE_MOVE: "a whole move to cross",
    CROSSINGS_ONLY: "only at a bridge or ford",
    ROADS_ONLY: "only by road",
    IMPASSABLE: "impassable",
}
_ROAD = 0.5
"""Half the width of the way that a road opens."""
_GATE = 0.9
"""How far off its water a bridge or ford may be drawn."""
_SMOOTH = 0.1


class Hindrance(NamedTuple):
    feature: Feature
    going: str
    shape: BaseGeometry
    """Less any roads that lead through it."""


def going_of(ground: Ground, feature: Feature, arm: Arm) -> str:
    usual = _GOINGS[feature.kind][ARMS.index(arm)] if feature.kind in _GOINGS else CLEAR
    return ground.going_override(feature, arm) or usual


def going_words(now: Situation, feature: Feature) -> str:
    if feature.kind in ("bridge", "ford"):
        return _WORDS[WHOLE_MOVE]
    arms: dict[str, list[str]] = {}
    for arm in ARMS:
        arms.setdefault(going_of(now.ground, feature, arm), []).append(arm)
    return "; ".join(
        (f"{listed(some)}: " if len(arms) > 1 else "") + _WORDS[going] for going, some in arms.items() if going != CLEAR
    )


def name_of(feature: Feature) -> str:
    return feature.name or f"the {feature.title}"


def why_barred(unit: Piece, feature: Feature, going: str) -> str:
    name = name_of(feature)
    reasons = {
        NO_STOPPING: f"{unit.name} may not stop in {name}",
        WHOLE_MOVE: f"Crossing {name} takes a whole move, from the bank",
        CROSSINGS_ONLY: f"{unit.name} can cross {name} only at a bridge or ford, in a whole move",
    }
    return f"{reasons.get(going, f'{unit.name} is barred by {name}')} (H4)."


@lru_cache(maxsize=4)
def roadway(ground: Ground, half_width: float) -> BaseGeometry:
    roads = [shape.simplify(_SMOOTH) for feature, shape in ground.placed if feature.kind == "road"]
    return shapely.union_all(roads).buffer(half_width, quad_segs=1)


@lru_cache(maxsize=9)
def hindrances(ground: Ground, arm: Arm) -> list[Hindrance]:
    found = []
    for feature, drawn in ground.placed:
        going = going_of(ground, feature, arm)
        if going == CLEAR:
            continue
        shape = drawn.simplify(_SMOOTH)
        if going == ROADS_ONLY and shape.area:
            shape -= roadway(ground, _ROAD)
        elif going == ROADS_ONLY:
            # A fence beside a road is whole; one across it has a gate.
            for at in _road_crossings(ground, drawn):
                shape -= shapely.Point(at).buffer(_ROAD, quad_segs=1)
        if not shape.is_empty:
            found.append(Hindrance(feature, going, shape))
    return found


def _road_crossings(ground: Ground, shape: BaseGeometry) -> list[Point]:
    met = (part for each in ground.near(shape) if each.feature.kind == "road" for part in parts(each.shape & shape))
    return [points_of(part)[0] for part in met]


def gates_over(ground: Ground, water: Hindrance) -> list[tuple[Point, str]]:
    """Its bridges and fords, with their names. A road over a stream implies a ford."""
    near = (each for each in ground.near(water.shape, _GATE) if each.feature.kind in ("bridge", "ford"))
    gates = [(points_of(shape)[0], name_of(feature)) for feature, shape in near]
    for at in _road_crossings(ground, water.shape) if water.feature.kind == "stream" else ():
        if not any(shapely.Point(gate).dwithin(shapely.Point(at), _GATE) for gate, _ in gates):
            gates.append((at, "the road"))
    return gates


def is_in_town(now: Situation, at: Point) -> bool:
    return _has_town(now.ground, at)


@lru_cache(maxsize=1024)
def _has_town(ground: Ground, at: Point) -> bool:
    return any(each.kind == "town" for each in ground.features_at(at))


def against_ground_at(now: Situation, unit: Piece, at: Point) -> str | None:
    """A unit is on the ground that its centre is on."""
    spot = shapely.Point(at)
    under = (each for each in hindrances(now.ground, unit.arm) if each.shape.area and each.shape.contains(spot))
    return next((why_barred(unit, each.feature, each.going) for each in under), None)


def against_cell(now: Situation, unit: Piece, cell: Cell, held: dict[Cell, list[Piece]]) -> str | None:
    """Why a unit may not stop in a cell."""
    ground, cells = now.ground, now.ground.cells
    for feature in cells.areas(cell):
        going = going_of(ground, feature, unit.arm)
        on_road = going == ROADS_ONLY and any(cells.by_road(cell, each) for each in cells.neighbours(cell))
        if going not in (CLEAR, *WATER) and not on_road:
            return why_barred(unit, feature, going)
    others = [each for each in held.get(cell, ()) if each.id != unit.id]
    if not others:
        return None
    fortified = any(each.feature.kind == "works" for each in ground.near(cells.lattice.outline(cell), _SMOOTH))
    if fortified and may_share(unit, others):
        return None
    return f"{unit.name} cannot share {cells.name(cell)} with {others[0].name} (H13)."


def against_standing(now: Situation, unit: Piece) -> str | None:
    if now.by_cells:
        return against_cell(now, unit, cell_under(now, unit), occupants(now))
    return against_ground_at(now, unit, now.centre(unit))
