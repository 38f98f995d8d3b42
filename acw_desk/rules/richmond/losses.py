"""Markers, lost stands and fallen commanders (R17, R23, R27)."""

from typing import Literal

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import counted
from acw_desk.rules.richmond.declaration import MINOR, MORALE, ODD_KILL
from acw_desk.rules.richmond.forces import guns_of, rifled_stands
from acw_desk.rules.richmond.records import Charge, GeneralRecord, charges_in, set_charges
from acw_desk.tactics.units import is_artillery, mark, remove_unit


def give_marker(play: Play, unit: Piece, *, minor: bool = False, count: int = 1) -> bool:
    """Returns whether it took one. Disorder that is not from fire or melee is minor under O3."""
    unit, kind = play.unit(unit.id), MINOR if minor and play.has_option("O3") else MORALE
    if takes := takes_markers(play, unit):
        mark(play, unit, kind, unit.markers.get(kind, 0) + count)
    return takes


def takes_markers(now: Situation, unit: Piece) -> bool:
    return unit.present and (not is_artillery(unit) or now.has_option("O5"))


async def lose_stands(play: Play, unit: Piece, count: int) -> None:
    """A battery's owner chooses which."""
    for _ in range(min(count, play.unit(unit.id).strength)):
        unit = play.unit(unit.id)
        if is_artillery(unit):
            options = [Option(guns, guns.title(), counted(stands, "stand")) for guns, stands in guns_of(unit).items()]
            key, prompt = f"gun-lost/{unit.id}/{unit.strength}", f"Which stand does {unit.name} lose?"
            _lose_rifled(play, unit, await play.choose_if_needed(key, prompt, options, unit) == "rifled")
        if not play.change(unit, strength=unit.strength - 1).strength:
            remove(play, o.UnitLost(unit=unit))


def _lose_rifled(play: Play, unit: Piece, stands: int) -> None:
    play.change(unit, traits=unit.traits | ({"rifled": rifled_stands(unit) - stands} if stands else {}))


def remove(play: Play, loss: o.UnitLost) -> None:
    """All its stands are lost. A commander with it stays on the field."""
    unit = remove_unit(play, loss)
    _lose_rifled(play, unit, rifled_stands(unit))
    for leader in play.attached_to(unit):
        play.change_leader(leader, attached=None)
    drop_dead_charges(play)


def drop_dead_charges(play: Play) -> None:
    set_charges(play, (each for each in charges_in(play) if can_be_fought(play, each)))


def can_be_fought(now: Situation, charge: Charge) -> bool:
    return all(key in now.state.units and now.unit(key).present for key in charge.unit_ids)


async def risk_commanders(play: Play, unit: Piece, danger: Literal["fire", "melee"]) -> None:
    limit = play.charts["commander-casualties"].at(danger)
    row = f"He falls on {'0' if limit.value == 0 else f'0 to {limit}'}"
    for leader in play.attached_to(unit):
        key, prompt = f"commander/{leader.id}", f"Is {leader.name} hit?"
        fate = await play.roll_one(key, prompt, leader, row, lambda n: "falls" if n <= limit.value else "unhurt")
        if fate == "falls":
            play.change_leader(leader, status="fallen", attached=None, casualties=leader.casualties + 1)
            GeneralRecord.note_leader(play, leader, fell_on=play.state.turn)
            play.emit(o.CommanderFell(commander=leader))


async def take_fire(play: Play, firer: Piece, target: Piece, kills: int, morale_hits: int) -> None:
    """Any hit is a marker, and a kill is a stand too. Guns lose a stand to every second kill (R17, R22)."""
    target, lost, odd = play.unit(target.id), kills, 0
    if is_artillery(target):
        lost, odd = divmod(kills + target.markers.get(ODD_KILL, 0), 2)
        mark(play, target, ODD_KILL, odd)
    hits, lost = kills + morale_hits, min(lost, target.strength)
    markers = hits if hits and lost < target.strength and give_marker(play, target, count=hits) else 0
    effect = o.Fired(attacker=firer, target=target, hits=hits, stands_lost=lost, markers=markers)
    play.emit(effect.but(odd_kill=bool(odd and kills)))
    if hits:
        await risk_commanders(play, target, "fire")
    await lose_stands(play, target, lost)
