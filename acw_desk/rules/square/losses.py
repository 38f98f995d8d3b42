"""Hits wait until all have rolled, and then land together (Q3, Q8, Q10)."""

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, counted
from acw_desk.rules.square.declaration import DEMORALISED, HIT
from acw_desk.rules.square.forces import demoralised_divisions
from acw_desk.rules.square.records import note, record_of
from acw_desk.tactics.board import Board
from acw_desk.tactics.units import is_artillery, lose_strength, mark


def pending_on(unit: Piece) -> int:
    return unit.markers.get(HIT, 0)


def has_hits_to_land(now: Situation) -> bool:
    return any(pending_on(unit) for unit in now.present())


def score_hits(play: Play, attacker: Piece, target: Piece, hits: int, bombardment: bool = False) -> None:
    """A bombardment's hits decide no retreat (Q8)."""
    target = mark(play, target, HIT, pending_on(play.unit(target.id)) + hits)
    if not bombardment:
        note(play, target, taken=record_of(target).taken + hits)
        note(play, attacker, inflicted=record_of(play.unit(attacker.id)).inflicted + hits)


async def _gun_with(play: Play, unit: Piece, spare: int) -> Piece | None:
    if play.on_map:
        return next(iter(Board(play).companions(unit)), None)
    guns = [Option(each.id, each.name, unit=each.id) for each in play.present(unit.side) if is_artillery(each)]
    if not guns:
        return None
    prompt = f"{unit.name} is destroyed with {counted(spare, 'hit')} to spare. Is a gun with it?"
    return play.state.units.get(await play.choose(f"gun-with/{unit.id}", prompt, [Option("", "No gun"), *guns], unit))


async def land_hits(play: Play) -> None:
    """A gun takes what is left over when the unit in its square is destroyed."""
    for listed_unit in sorted(play.present(), key=is_artillery):
        unit = play.unit(listed_unit.id)
        if hits := pending_on(unit):
            spare = 0 if is_artillery(unit) else hits - unit.strength
            if spare > 0 and (gun := await _gun_with(play, unit, spare)):
                mark(play, gun, HIT, pending_on(gun) + spare)
                ours, its = record_of(unit), record_of(gun)
                opponents = tuple(dict.fromkeys((*its.opponents, *ours.opponents)))
                note(play, gun, taken=its.taken + min(spare, ours.taken), opponents=opponents)
            lose_strength(play, mark(play, unit, HIT, 0), hits)
    mark_the_demoralised(play)


def mark_the_demoralised(play: Play) -> None:
    """The markers only show what the losses say, so they follow the umpire's corrections too."""
    broken = {each.id: each for side in SIDES for each in demoralised_divisions(play, side)}
    fresh: dict[str, list[Piece]] = {}
    for unit in play.present():
        chain = play.forces.chain(unit.command) if broken else []
        division = next((each.id for each in chain if each.id in broken), None)
        if bool(division) != bool(unit.markers.get(DEMORALISED)):
            mark(play, unit, DEMORALISED, 1 if division else 0)
            if division:
                fresh.setdefault(division, []).append(unit)
    for division, units in fresh.items():
        play.emit(o.Demoralised(command=broken[division].name, units=units))
