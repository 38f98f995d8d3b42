"""Markers, lost stands and fallen commanders (R17, R23, R27)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import Piece
from acw_desk.model.base import counted
from acw_desk.rules.richmond.declaration import MINOR, MORALE, ODD_KILL
from acw_desk.rules.richmond.fire import Hits
from acw_desk.rules.richmond.forces import is_guns, rifled_stands
from acw_desk.rules.richmond.records import charges_in, note, note_leader, record_of, set_charges


def give_marker(play: Play, unit: Piece, *, minor: bool = False, count: int = 1) -> bool:
    """Whether it took one. Disorder that is not from fire or melee is minor under O3."""
    unit = play.unit(unit.id)
    if not unit.present or (is_guns(unit) and not play.has_option("O5")):
        return False
    kind = MINOR if minor and play.has_option("O3") else MORALE
    play.change(unit, markers=unit.markers | {kind: unit.markers.get(kind, 0) + count})
    return True


def clear_markers(play: Play, unit: Piece) -> None:
    markers = play.unit(unit.id).markers
    play.change(unit, markers={kind: count for kind, count in markers.items() if kind not in (MORALE, MINOR)})


async def lose_stands(play: Play, unit: Piece, count: int) -> None:
    for _ in range(min(count, play.unit(unit.id).strength)):
        unit = play.unit(unit.id)
        if is_guns(unit) and await _loses_a_rifled_stand(play, unit):
            play.change(unit, traits=unit.traits | {"rifled": rifled_stands(unit) - 1})
            note(play, unit, rifled_lost=record_of(unit).rifled_lost + 1)
        unit = play.change(unit, strength=unit.strength - 1)
        if not unit.strength:
            remove(play, unit, f"{unit.name} is destroyed.")


async def _loses_a_rifled_stand(play: Play, unit: Piece) -> bool:
    stands = {"smoothbore": unit.strength - rifled_stands(unit), "rifled": rifled_stands(unit)}
    options = [Option(guns, guns.title(), counted(count, "stand")) for guns, count in stands.items() if count]
    key = f"gun-lost/{unit.id}/{unit.strength}"
    return await play.choose_if_needed(key, f"Which stand does {unit.name} lose?", options, unit) == "rifled"


def remove(play: Play, unit: Piece, news: str) -> None:
    """All its stands are lost. A commander with it stays on the field."""
    unit = play.unit(unit.id)
    note(play, unit, rifled_lost=record_of(unit).rifled_lost + rifled_stands(unit))
    play.change(
        unit, strength=0, status="lost", markers={}, traits=unit.traits | ({"rifled": 0} if is_guns(unit) else {})
    )
    for leader in play.attached_to(unit):
        play.change_leader(leader, attached=None)
    drop_dead_charges(play)
    play.report("loss", news, unit)


def drop_dead_charges(play: Play) -> None:
    present = {unit.id for unit in play.present()}
    set_charges(play, tuple(each for each in charges_in(play) if {each.attacker, each.target} <= present))


async def risk_commanders(play: Play, unit: Piece, danger: str) -> None:
    """Roll for each attached commander, under `fire` or in a `melee`."""
    limit = play.charts["commander-casualties"].at(danger)
    row = f"He falls on {'0' if limit.value == 0 else f'0 to {limit}'} ({'R23' if danger == 'fire' else 'R27'})"
    for leader in play.attached_to(unit):
        key, prompt = f"commander/{leader.command}", f"Is {leader.name} hit?"
        if (
            await play.roll_one(key, prompt, leader, row, lambda n: "falls" if n <= limit.value else "unhurt")
            == "falls"
        ):
            play.change_leader(leader, status="fallen", attached=None, casualties=leader.casualties + 1)
            note_leader(play, leader, fell_on=play.state.turn)
            play.report("loss", f"{leader.name} falls.", unit)


async def take_fire(play: Play, firer: Piece, target: Piece, hits: Hits) -> None:
    target = play.unit(target.id)
    lost, effects = hits.kills, []
    if is_guns(target):
        lost, odd = divmod(hits.kills + target.markers.get(ODD_KILL, 0), 2)
        others = {kind: count for kind, count in target.markers.items() if kind != ODD_KILL}
        play.change(target, markers=others | ({ODD_KILL: 1} if odd else {}))
        effects += ["carries an odd kill"] if odd and hits.kills else []
    if lost := min(lost, target.strength):
        effects.insert(0, f"loses {counted(lost, 'stand')}")
    markers = hits.kills + hits.morale_hits
    if hits and lost < target.strength and give_marker(play, target, count=markers):
        effects.append("takes a marker" if markers == 1 else f"takes {markers} markers")
    outcome = (
        f"{target.name} {' and '.join(effects)}" if effects else "guns ignore morale hits" if hits else "no effect"
    )
    play.report("fire", f"{firer.name} fires at {target.name}: {outcome}.", firer, target)
    if hits:
        await risk_commanders(play, target, "fire")
    await lose_stands(play, target, lost)
