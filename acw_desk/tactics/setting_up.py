"""Setting up on the map: each unit within its cells or its zone."""

from collections.abc import Callable
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.outcomes.types import UnitSetUp
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Overlay, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_under, may_share, occupants, put_in
from acw_desk.engine.state.setup_areas import setup_area
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.footprints import centre_of
from acw_desk.ground.labels import label_of
from acw_desk.ground.places import name_of_place
from acw_desk.model.base import listed
from acw_desk.model.forces import Placement
from acw_desk.tactics.placing import Crowd
from acw_desk.tactics.plotting import accepted

Against = Callable[[Situation, Piece], str | None]
"""Why a unit may not stand as it does."""


def _allowed(now: Situation, unit: Piece) -> tuple[BaseGeometry | None, str]:
    """Where it may set up, with the words for that. No area means anywhere."""
    lattice, command, cells = now.ground.lattice, now.forces.command(unit.command), now.forces.setup_cells(unit)
    if lattice and unit.arm == "artillery" and command.guns_with_infantry:
        foot = (
            each
            for each in now.present()
            if each.arm == "infantry" and now.forces.is_under(each.command, (unit.command,))
        )
        held = sorted({lattice.cell_at(centre_of(now.stands(each))) for each in foot if each.placement})
        cells = tuple(filter(None, (label_of(lattice, cell) for cell in held)))
    return setup_area(now.ground, command, cells), listed([*cells, *(["its zone"] if command.zone else [])], "or")


def out_of_bounds(now: Situation, unit: Piece) -> str | None:
    """A unit is where its centre is."""
    area, words = _allowed(now, unit)
    if area is None or area.covers(shapely.Point(centre_of(now.stands(unit)))):
        return None
    return f"{unit.name} must set up in {words}."


def zone_of(now: Situation, unit: Piece) -> list[Shade]:
    area, _ = _allowed(now, unit)
    return [Shade(area, "zone")] if area else []


def put_down(now: Situation, unit: Piece, crowd: Crowd, sketch: Sketch) -> Piece:
    """A unit lifted to a sketch's end, and nudged to where there is room or snapped to the cell there."""
    start = unit.place
    facing = start.facing if sketch.facing is None else round(sketch.facing % 360, 6) % 360
    if now.by_cells:
        lattice = now.ground.cells.lattice
        return put_in(now, unit, lattice.cell_at(sketch.via[-1]) if sketch.via else cell_under(now, unit), facing)
    at = sketch.via[-1] if sketch.via else start.at
    place = (
        start if (at, facing) == (start.at, start.facing) else Placement(at=at, facing=facing, refused=start.refused)
    )
    shape = now.outline(unit.but(placement=place))
    return unit.but(placement=place if crowd.has_room(shape) else place.shifted(crowd.nudge(shape, facing)))


def _no_seat(now: Situation, ghost: Piece) -> str | None:
    if not now.by_cells:
        return None
    cell = cell_under(now, ghost)
    if not now.ground.cells.holds(cell):
        return f"{ghost.name} would stand off the table."
    others = [each for each in occupants(now).get(cell, ()) if each.id != ghost.id]
    return None if may_share(ghost, others) else f"{others[0].name} is in {now.ground.cells.name(cell)}."


def _judge(now: Situation, unit: Piece, crowd: Crowd, against: Against, sketch: Sketch) -> Plan:
    ghost = put_down(now, unit, crowd, sketch)
    where = name_of_place(now.ground, now.centre(ghost))
    objection = out_of_bounds(now, ghost) or _no_seat(now, ghost) or against(now, ghost)
    return Plan(ghost.place, where, (ghost,), objection=objection)


async def deploy(
    unit: Piece, play: Play, against: Against = lambda now, unit: None, zone: Overlay | None = None
) -> None:
    """`against` is any further rule on where it stands, and `zone` shows what that leaves."""
    judge, zone = partial(_judge, play, unit, Crowd(play, [unit.id]), against), zone or partial(zone_of, play, unit)
    prompt = f"Where does {unit.name} set up?"
    plot = Plot(f"deploy/{unit.id}", prompt, unit.place, judge, unit.id, travels=False, by=unit, overlay=zone)
    plan = await accepted(play, plot)
    play.change(unit, placement=plan.end)
    play.emit(UnitSetUp(unit=unit, place=plan.summary))
