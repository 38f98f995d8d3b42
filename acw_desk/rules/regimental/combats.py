"""Melees in a game: who is in each, and the rout and pursuit that follow (N17 to N19)."""

import math
from collections.abc import Sequence
from functools import partial

import shapely

from acw_desk.engine.procedures.fields import Facts, Field, Number, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import inches, listed
from acw_desk.rules.regimental.charges import run_at, struck_by
from acw_desk.rules.regimental.collisions import move_together
from acw_desk.rules.regimental.courses import Course
from acw_desk.rules.regimental.forces import (
    enemy_options,
    in_column,
    is_behind,
    is_routing,
    part_word,
    parts_of,
    remove,
)
from acw_desk.rules.regimental.melee import Fighter, advantage_over, fight
from acw_desk.rules.regimental.morale import owe_test_if_weak, passes
from acw_desk.rules.regimental.pacing import charge_move, paced
from acw_desk.rules.regimental.records import Leg, note, record_of
from acw_desk.rules.regimental.routs import rout

Clash = tuple[str, str]
"""A charging unit and its target."""


def combats(now: Situation) -> list[list[Clash]]:
    """Charges that share a unit are one melee."""
    found: list[list[Clash]] = []
    for unit in now.present():
        if isinstance(target := unit.notes.get("charging"), str):
            linked = [each for each in found if any({unit.id, target} & set(clash) for clash in each)]
            found = [each for each in found if each not in linked]
            found.append([*(clash for each in linked for clash in each), (unit.id, target)])
    return found


def title_of(now: Situation, combat: Sequence[Clash]) -> str:
    units = [now.unit(key) for key in dict.fromkeys(key for clash in combat for key in clash)]
    return " against ".join(
        listed(each.name for each in units if (each.side == units[0].side) == own) for own in (True, False)
    )


def _in_contact(now: Situation, unit: Piece, enemy: Piece) -> int:
    """A section is, when the enemy comes nearer its centre than its own corners do."""
    gaps = [(now.outline(enemy).distance(shapely.Point(each.centre)), each) for each in now.stands(unit)]
    return max(1, sum(gap < math.hypot(each.width, each.depth) / 2 - 0.005 for gap, each in gaps))


def _measured(now: Situation, attacker: Piece, target: Piece) -> dict[str, bool | float]:
    return {
        "attacker": _in_contact(now, attacker, target),
        "target": _in_contact(now, target, attacker),
        "flank": is_behind(target, now.centre(attacker)),
    }


async def _facts(play: Play, attacker: Piece, target: Piece) -> Facts:
    fields: list[Field] = []
    if not is_routing(target):
        for name, unit in (("attacker", attacker), ("target", target)):
            label, most = f"{unit.name}: {part_word(unit)}s in contact", parts_of(unit)
            fields.append(Number(name, label, 1 if in_column(unit) else most, low=1, high=most, sticky=False))
        if target.arm == "infantry" and not in_column(target):
            fields.append(Toggle("flank", "On the flank or rear", key="F", sticky=False))
    fields.append(Toggle("missed", "The charge fell short", key="S", sticky=False))
    prompt = f"{attacker.name} charges {target.name}" + ", which is routing" * is_routing(target)
    form = Form(f"melee/{attacker.id}/{target.id}", prompt, fields, waiver="missed", by=attacker)
    return await play.find_out(form, partial(_measured, play, attacker, target))


async def _engage(play: Play, combat: Sequence[Clash]) -> list[list[Fighter]]:
    """Those that fight, in the melees that are left once charges have fallen short or caught the routing."""
    fighters: dict[str, Fighter] = {}
    asked: set[Clash] = set()

    def join(unit: Piece, foe: Piece, parts: int, advantage: str) -> None:
        was = fighters.get(unit.id, Fighter(unit, 0, ()))
        parts = min(parts_of(unit), was.parts + parts)
        fighters[unit.id] = Fighter(unit, parts, (*was.foes, foe.id), was.advantage or advantage)

    for clash in combat:
        attacker, target = map(play.unit, clash)
        if clash[::-1] in asked or not target.present:
            note(play, attacker, charging=None)
            continue
        asked.add(clash)
        facts, mutual = await _facts(play, attacker, target), clash[::-1] in combat
        if facts.flag("missed"):
            play.report("charge", f"{attacker.name} falls short.", attacker)
        elif is_routing(target):
            remove(play, target, f"is caught routing by {attacker.name}, and is removed")
        else:
            join(attacker, target, facts.whole("attacker"), advantage_over(attacker, target, facts.flag("flank")))
            join(target, attacker, facts.whole("target"), advantage_over(target, attacker, False) * mutual)
        note(play, attacker, charging=None)
    groups: list[set[str]] = []
    for key, each in fighters.items():
        own = {key, *each.foes}
        groups = [
            *(group for group in groups if not group & own),
            own.union(*(group for group in groups if group & own)),
        ]
    return [[each for key, each in fighters.items() if key in group] for group in groups]


async def resolve(combat: Sequence[Clash], play: Play) -> None:
    for fighters in await _engage(play, combat):
        beaten = await fight(play, fighters)
        units = [play.unit(each.unit.id) for each in fighters]
        losers = [each for each in units if each.side == beaten]
        winners = [each for each in units if beaten and each.side != beaten]
        verdict = f"{listed(each.name for each in winners)} {'wins' if len(winners) == 1 else 'win'} the melee."
        play.report("melee", verdict if beaten else "Every point engaged has fallen, and nobody routs.", *units)
        for unit in losers:
            if unit.present:
                await rout(play, unit)
        for unit, before in zip(units, fighters, strict=True):
            if unit.strength < before.unit.strength:
                owe_test_if_weak(play, unit)
        for unit in winners:
            tests = unit.present and unit.arm == "cavalry" and not record_of(unit).pursued
            if tests and not await passes(play, unit, f"pursuit/{unit.id}", "morale test, or it pursues"):
                await _pursue(play, unit, [play.unit(each.id) for each in losers])


async def _pursue(play: Play, unit: Piece, beaten: Sequence[Piece]) -> None:
    """A charge move after the beaten, or straight on if none is left. It fights whomever it meets."""
    quarry, far = next((each for each in beaten if each.present), None), charge_move(play, unit)
    unit = note(play, unit, pursued=True, charging=quarry.id if quarry else None)
    if play.on_map:
        ahead = Course(play, unit)
        ahead.add(Leg(kind="advance", length=far, angle=ahead.start.facing))
        ((course, _),) = move_together(play, [run_at(play, unit, quarry) if quarry else paced(ahead, far).course])
        far, met = course.length, struck_by(play, play.change(unit, placement=course.end))
    else:
        others = sorted(enemy_options(play, unit, "fire"), key=lambda each: not quarry or each.value != quarry.id)
        prompt = f"{unit.name} pursues {inches(far)}. Whom does it reach?"
        met = play.state.units.get(
            await play.choose(f"reaches/{unit.id}", prompt, [Option("", "Nobody"), *others], unit)
        )
    play.report("melee", f"{unit.name} pursues {inches(far)}{f', and strikes {met.name}' if met else ''}.", unit)
    note(play, unit, charging=met.id if met and not is_routing(met) else None)
    if met and is_routing(met):
        remove(play, met, f"is caught routing by {unit.name}, and is removed")


async def settle(play: Play) -> None:
    """For the umpire, who enters any losses as a result on paper."""
    waiting = {combat[0][0]: combat for combat in combats(play)}
    options = [Option(key, title_of(play, combat)) for key, combat in waiting.items()]
    combat = waiting[await play.choose_if_needed("combat", "Which charge is struck out?", options)]
    play.report("umpire", f"The umpire strikes out {title_of(play, combat)}.")
    for attacker, _ in combat:
        note(play, play.unit(attacker), charging=None)
