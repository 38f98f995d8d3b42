"""Firing in a game: the target, the facts of the shot, and its effect (R17 to R23, O4, O9, O10)."""

from functools import cache, partial

import shapely

from acw_desk.engine.procedures.fields import Facts, Field, Number, Select, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.unit_form import unit_option
from acw_desk.ground.footprints import ranks_of
from acw_desk.model.base import BadInput, counted, enemy_of, inches
from acw_desk.model.features import COVERS
from acw_desk.rules.richmond.aiming import Gunner, Laying, reach_of
from acw_desk.rules.richmond.commanders import attachment_fields, note_attachments
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN
from acw_desk.rules.richmond.fire import Hits, Shot, artillery, shots, small_arms
from acw_desk.rules.richmond.forces import formation_of, is_disordered, is_guns, is_marching, rifled_stands, weapon_of
from acw_desk.rules.richmond.losses import take_fire
from acw_desk.rules.richmond.operations import against, take_step
from acw_desk.rules.richmond.records import note, record_of
from acw_desk.rules.richmond.targets import choose_target


def cannot_fire(unit: Piece) -> str | None:
    if is_marching(unit):
        return f"{unit.name} is {'limbered' if is_guns(unit) else 'in march column'}, and cannot fire (R20)."
    return f"{unit.name} is mounted, and cannot fire (R20)." if unit.mounted else None


def against_firing(now: Situation, unit: Piece) -> str | None:
    return against(now, unit, "fire") or cannot_fire(unit)


def cover_field(unit: Piece, name: str = "cover", label: str = "Cover", key: str = "C") -> Select:
    return Select(name, label, COVERS, "works" if record_of(unit).in_works else "none", key=key)


def enemies(now: Situation, unit: Piece) -> list[Option]:
    """Those that it has fired at before come first."""
    found = sorted(now.present(enemy_of(unit.side)), key=lambda each: _pair(unit, each) not in now.state.remembered)
    return [unit_option(now, each) for each in found]


def _pair(firer: Piece, target: Piece) -> str:
    return f"fire/{firer.id}/{target.id}"


def _small_arms_fields(now: Situation, firer: Piece, at_charge: bool) -> list[Field]:
    record, weapon = record_of(firer), weapon_of(firer)
    ranks = ranks_of(now.declared.formation_of(firer).layout, firer.strength)
    front, two = ranks[0], sum(ranks[:2])
    hint = f"{front}, or {two} in works" if two > front else ""
    fields: list[Field] = [
        Number("stands", "Stands firing", two if record.in_works else front, low=1, high=firer.strength, note=hint)
    ]
    must_stand = now.has_option("O9") and not at_charge
    if not (must_stand and record.moved):
        fields.append(Toggle("braced", "Braced on a fence or wall", key="B", note="if it stood still" * must_stand))
    if shots(now, weapon, True) > shots(now, weapon, False):
        fields.append(Toggle("stationary", "Stood still", not record.moved, key="S", sticky=False))
    return [
        *fields,
        Toggle("woods", "Both in the same woods" if now.has_option("O10") else "Into or through woods", key="W"),
    ]


def _artillery_fields(now: Situation, firer: Piece) -> list[Field]:
    stands = {"smoothbore": firer.strength - rifled_stands(firer), "rifled": rifled_stands(firer)}
    return [
        *(Number(guns, f"{guns.title()} stands", count, high=count) for guns, count in stands.items() if count),
        Toggle("higher", "Guns on higher ground", key="H"),
        *([Toggle("woods", "Target in woods", key="W")] if now.has_option("O4") else []),
    ]


def _fields(now: Situation, firer: Piece, target: Piece, distance: float | None, at_charge: bool) -> list[Field]:
    own = _artillery_fields(now, firer) if is_guns(firer) else _small_arms_fields(now, firer, at_charge)
    dense = is_marching(target) or target.mounted or formation_of(target) == ATTACK_COLUMN
    return [
        Number("range", "Range", distance, whole=False, note=f"inches, up to {reach_of(now, firer):g}"),
        *(field for field in own if isinstance(field, Number)),
        cover_field(target),
        Toggle("enfilade", "Enfilade", key="E"),
        Toggle("dense", "Dense target", dense, key="D"),
        *(field for field in own if not isinstance(field, Number)),
        Toggle("disordered", "Firer disordered", is_disordered(firer), key="X", sticky=False),
        *attachment_fields(now, target),
    ]


def _some_stand_fires(facts: Facts) -> None:
    if not any(facts.whole(name) for name in ("stands", "smoothbore", "rifled")):
        raise BadInput("At least one stand must fire.")


def _described(target: Piece, laying: Laying) -> Option:
    facts = laying.facts
    words = [
        inches(facts.number("range")),
        counted(len(laying.lines), "stand bears", "stands bear"),
        *([f"in {facts.word('cover')}"] if facts.word("cover") != "none" else []),
        *(["enfilade"] if facts.flag("enfilade") else []),
    ]
    return Option(target.id, target.name, ", ".join(words), laying.objection, target.id)


def _lines_of_fire(laying: Laying) -> list[Shade]:
    return [Shade(shapely.LineString([aim.start, aim.end]), "fire") for aim in laying.lines]


async def fire(firer: Piece, play: Play) -> None:
    key, prompt = f"target/{firer.id}", f"What does {firer.name} fire at?"
    if play.on_map:
        now = Situation(play.context, play.state)
        gunner = Gunner(now, firer)
        lay = cache(lambda each: gunner.lay(now.unit(each)))
        target = await choose_target(
            play, key, prompt, firer, lambda each: _described(now.unit(each), lay(each)), gunner.shades
        )
        laying = lay(target.id)
    else:
        target, laying = play.unit(await play.choose(key, prompt, enemies(play, firer), firer)), Laying(Facts())
    fields, prompt = _fields(play, firer, target, None, at_charge=False), f"{firer.name} fires at {target.name}"
    form = Form(
        _pair(firer, target), prompt, fields, _some_stand_fires, by=firer, overlay=partial(_lines_of_fire, laying)
    )
    facts = await play.remembering(form, lambda: laying.facts)
    take_step(play, firer, "fire")
    await _shoot(play, firer, target, facts)


async def defensive_fire(play: Play, firer: Piece, target: Piece, closed: bool) -> None:
    """A unit charged from the front fires, whatever it has done this turn (R24).

    On the map, the target is given as it stands when it is fired at.
    """
    if reason := cannot_fire(firer):
        play.report("fire", reason, firer)
        return
    laying = Gunner(play, firer).lay(target) if play.on_map else Laying(Facts())
    hold = Toggle("hold", "Holds its fire", laying.objection is not None, key="N", note=laying.objection or "")
    fields = (*_fields(play, firer, target, 0 if closed else None, at_charge=True), hold)
    key, prompt = f"defensive-fire/{firer.id}/{target.id}", f"{firer.name} fires at the charge of {target.name}"
    form = Form(key, prompt, fields, _some_stand_fires, "hold", by=firer, overlay=partial(_lines_of_fire, laying))
    facts = await play.find_out(form, lambda: laying.facts)
    if facts.flag("hold"):
        play.report("fire", f"{firer.name} holds its fire.", firer)
    elif facts.number("range") > reach_of(play, firer, facts.flag("higher")):
        play.report("fire", f"{target.name} has stopped out of the range of {firer.name}.", firer)
    else:
        note(play, firer, fired_at_charge=True)
        await _shoot(play, firer, target, facts)


async def _shoot(play: Play, firer: Piece, target: Piece, facts: Facts) -> None:
    note_attachments(play, target, facts)
    distance = facts.number("range")
    shot = Shot(f"fire/{firer.id}", f"{firer.name} fires at {target.name}, at {inches(distance)}", firer)
    hits: Hits
    if is_guns(firer):
        point_blank = play.distance("distances", "point blank")
        if facts.flag("woods") and distance > point_blank.value:
            await play.object(f"Guns cannot fire at a unit in woods from beyond {point_blank} inches (O4).")
        hits = await artillery(play, shot, facts)
    elif facts.flag("woods") and not await _sees_through_woods(play, firer, distance):
        play.report("fire", f"{firer.name} cannot make out {target.name} through the trees.", firer, target)
        return
    else:
        hits = await small_arms(play, shot, weapon_of(firer), facts)
    note(play, firer, volleys=record_of(play.unit(firer.id)).volleys + 1)
    await take_fire(play, firer, target, hits)


async def _sees_through_woods(play: Play, firer: Piece, distance: float) -> bool:
    """A D10 gives the range in inches (R21)."""
    scale = play.scenario.basing.distance_multiplier
    result = await play.roll_one(
        f"woods/{firer.id}",
        f"How far does {firer.name} see in the woods?",
        firer,
        f"The die is its range in inches; the target is at {distance:g} (R21)",
        lambda number: "in range" if number * scale >= distance else "too far",
    )
    return result == "in range"
