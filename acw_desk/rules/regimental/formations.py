"""Changing formation, limbering and mounting, any of which takes the move (N4, N8)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.forces import Placement
from acw_desk.rules.regimental.declaration import COLUMN, DEPLOYED, FORMATIONS, LIMBERED, LINE
from acw_desk.rules.regimental.forces import in_column, is_battery, move_is_taken
from acw_desk.rules.regimental.going import country_of
from acw_desk.rules.regimental.records import note
from acw_desk.tactics.clock import SETUP
from acw_desk.tactics.placing import room_for

CHANGES = {
    LINE: (COLUMN, "Form column", "forms column"),
    COLUMN: (LINE, "Form line", "forms line"),
    DEPLOYED: (LIMBERED, "Limber", "limbers"),
    LIMBERED: (DEPLOYED, "Unlimber", "unlimbers"),
}


def against_changing(now: Situation, unit: Piece) -> str | None:
    if now.state.phase == SETUP:
        return None
    return move_is_taken(now, unit) if now.state.phase == FORMATIONS else "That is done in the formation phase (N4)."


def against_reforming(now: Situation, unit: Piece) -> str | None:
    unlimbers = now.on_map and is_battery(unit) and in_column(unit)
    if unlimbers and unit.placement and country_of(now.ground).is_deep_in_woods(unit.placement.at):
        return f"{unit.name} may deploy only at the edge of a wood (N8)."
    return against_changing(now, unit)


async def reform(unit: Piece, play: Play) -> None:
    """The middle of its front stays where it is."""
    formation, _, words = CHANGES[play.declared.formation_of(unit).name]
    place = unit.placement and Placement(at=unit.placement.at, facing=unit.placement.facing)
    unit = play.change(unit, formation=formation, placement=place)
    if play.on_map and place:
        play.change(unit, placement=room_for(play, unit, place))
    if play.state.phase != SETUP:
        note(play, unit, spent="changed formation")
    play.report("move", f"{unit.name} {words}.", unit)


def alike_in_brigade(now: Situation, unit: Piece) -> list[Piece]:
    """The regiments of its command that are formed as it is, and free to change. It is one of them."""
    own = (each for each in now.present(unit.side) if each.command == unit.command and not is_battery(each))
    return [each for each in own if in_column(each) == in_column(unit) and not against_changing(now, each)]


async def reform_brigade(unit: Piece, play: Play) -> None:
    for each in alike_in_brigade(play, unit):
        await reform(each, play)


async def mount(unit: Piece, play: Play) -> None:
    play.change(unit, mounted=not unit.mounted)
    if play.state.phase != SETUP:
        note(play, unit, spent="dismounted" if unit.mounted else "mounted")
    play.report("move", f"{unit.name} {'dismounts' if unit.mounted else 'mounts'}.", unit)
