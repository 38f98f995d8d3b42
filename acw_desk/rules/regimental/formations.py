"""Changing formation, limbering and mounting, any of which takes the move (N4, N8)."""

from collections.abc import Iterator
from functools import partial

import shapely

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import SETUP, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.rules.regimental.declaration import COLUMN, DEPLOYED, FORMATIONS, GOING, LIMBERED, LINE
from acw_desk.rules.regimental.forces import in_column, move_is_taken
from acw_desk.rules.regimental.records import note
from acw_desk.tactics.forming import formed_up, straightened
from acw_desk.tactics.pacing import footing_of
from acw_desk.tactics.placing import room_for
from acw_desk.tactics.units import is_artillery

_CHANGES = {
    LINE: (COLUMN, "Form column"),
    COLUMN: (LINE, "Form line"),
    DEPLOYED: (LIMBERED, "Limber"),
    LIMBERED: (DEPLOYED, "Unlimber"),
}


def _against_changing(now: Situation, unit: Piece) -> str | None:
    if now.state.phase == FORMATIONS:
        return move_is_taken(now, unit)
    return None if now.state.phase == SETUP else "That is done in the formation phase."


def _reformed(now: Situation, unit: Piece) -> tuple[Piece, str | None]:
    return formed_up(now, straightened(unit).but(formation=_CHANGES[now.declared.formation_of(unit).name][0]))


def formation_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    label, late = _CHANGES[now.declared.formation_of(unit).name][1], _against_changing(now, unit)
    objection = late or _reformed(now, unit)[1]
    unlimbers = now.on_map and is_artillery(unit) and in_column(unit)
    if unlimbers and shapely.contains_xy(footing_of(GOING, now.ground, unit.arm).deep_woods, *unit.place.at):
        objection = f"{unit.name} may deploy only at the edge of a wood."
    yield Action("formation", label, partial(_reform, [unit]), "O", objection=objection)
    own = (each for each in now.present(unit.side) if each.command == unit.command and not is_artillery(each))
    alike = [each for each in own if in_column(each) == in_column(unit) and not _against_changing(now, each)]
    if alike[1:] and not (objection or is_artillery(unit)):
        yield Action(
            "brigade-formation",
            f"{label}, the whole brigade",
            partial(_reform, sorted(alike, key=lambda each: each.id != unit.id)),
            "B",
        )
    if unit.arm == "cavalry":
        yield Action("mount", "Dismount" if unit.mounted else "Mount", partial(_mount, unit), "D", objection=late)


async def _reform(units: list[Piece], play: Play) -> None:
    """The middle of each one's front stays where it is. One of the rest that has no room stays as it was."""
    for unit in units:
        changed, no_room = _reformed(play, unit)
        if unit is units[0] or not no_room:
            play.change(
                unit,
                formation=changed.formation,
                placement=room_for(play, changed, changed.place) if play.on_map else changed.placement,
            )
            _changed(play, changed, str(changed.formation), "changed formation")


async def _mount(unit: Piece, play: Play) -> None:
    to = "dismounted" if unit.mounted else "mounted"
    _changed(play, play.change(unit, mounted=not unit.mounted), to, to)


def _changed(play: Play, unit: Piece, to: str, spent: str) -> None:
    if play.state.phase != SETUP:
        note(play, unit, spent=spent)
    play.emit(o.FormationChanged(unit=unit, to=to))
