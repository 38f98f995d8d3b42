"""Setting up on the map: each side in the scenario's order, within its cells."""

from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.placing import Crowd
from acw_desk.engine.play import Play
from acw_desk.engine.plots import Plan, Plot, Sketch
from acw_desk.engine.questions import Shade
from acw_desk.engine.setup import setup_area
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.ground.footprints import centre_of
from acw_desk.ground.labels import label_of
from acw_desk.ground.places import name_of_place
from acw_desk.model.base import Side, enemy_of, listed
from acw_desk.rules.richmond.forces import is_guns
from acw_desk.rules.richmond.plotting import put_down
from acw_desk.rules.richmond.records import note_turn, turn_notes


def side_deploying(now: Situation) -> Side:
    first = now.forces.sets_up_first
    return enemy_of(first) if turn_notes(now).first_side_is_set else first


def against_deploying(now: Situation, side: Side) -> str | None:
    return None if side == side_deploying(now) else f"The {side_deploying(now).title()} side is setting up now."


def _allowed(now: Situation, unit: Piece) -> tuple[BaseGeometry | None, str]:
    """Where it may set up, with the words for that. No area means anywhere."""
    lattice, command, cells = now.ground.lattice, now.forces.command(unit.command), now.forces.setup_cells(unit)
    if lattice and is_guns(unit) and command.guns_with_infantry:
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


def against_finishing(now: Situation) -> str | None:
    return next(filter(None, (out_of_bounds(now, unit) for unit in now.present(side_deploying(now)))), None)


def zone_of(now: Situation, unit: Piece) -> list[Shade]:
    area, _ = _allowed(now, unit)
    return [Shade(area, "zone")] if area else []


def _judge(now: Situation, unit: Piece, crowd: Crowd, sketch: Sketch) -> Plan:
    ghost = put_down(now, unit, crowd, sketch)
    assert ghost.placement is not None
    where = name_of_place(now.ground, centre_of(now.stands(ghost)))
    return Plan(ghost.placement, where, (ghost,), objection=out_of_bounds(now, ghost))


async def deploy(unit: Piece, play: Play) -> None:
    assert unit.placement is not None
    judge, zone = partial(_judge, play, unit, Crowd(play, [unit.id])), partial(zone_of, play, unit)
    prompt = f"Where does {unit.name} set up?"
    plan = await Plot(f"deploy/{unit.id}", prompt, unit.placement, judge, unit.id, travels=False, by=unit, overlay=zone)
    if plan.objection:
        await play.object(plan.objection)
    play.change(unit, placement=plan.end)
    play.report("move", f"{unit.name} sets up in {plan.summary}.", unit)


async def first_side_is_set(play: Play) -> None:
    play.report("note", f"The {side_deploying(play).title()} side has set up.")
    note_turn(play, first_side_is_set=True)
