"""Shooting: the target, the facts of the shot, and its hits (H5, H6, H11)."""

from functools import partial

import shapely

from acw_desk.engine.procedures.fields import Facts, Number, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option, Shade, YesNo
from acw_desk.engine.state.game_state import Party, Piece
from acw_desk.engine.state.roster import strength_words
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Arm, counted, enemy_of
from acw_desk.rules.one_hour.aiming import Gunner, Laying
from acw_desk.rules.one_hour.declaration import SHOOT
from acw_desk.rules.one_hour.disorder import add_hits
from acw_desk.rules.one_hour.measures import HAIR, distance, measure_words, spelt
from acw_desk.rules.one_hour.orders import unable
from acw_desk.rules.one_hour.records import Record, hits_on
from acw_desk.rules.one_hour.throws import fire_chance, reach_of


def against_shooting(now: Situation, unit: Piece) -> str | None:
    if reason := unable(now, unit, SHOOT):
        return reason
    mapped = now.on_map and unit.placement
    found = Gunner(now, unit).has_a_target() if mapped else now.present(enemy_of(unit.side))
    return None if found else f"{unit.name} has no target in range, arc and sight (H5)."


def against_range(now: Situation, arm: Arm, range_: float) -> str | None:
    reach = reach_of(now, arm)
    return f"{arm.title()} reaches {spelt(now, reach)}, not {range_:g} (H5)." if range_ > reach + HAIR else None


async def shoot(play: Play, key: str, prompt: str, by: Party | None, arm: Arm, facts: Facts) -> int:
    """The hits of one shot. Its facts are `range`, `cover` and `commander`."""
    range_ = facts.number("range")
    chance = fire_chance(play, arm, range_, facts.flag("cover"), facts.flag("commander"))
    hits = await chance.rolled(play, key, prompt, by)
    canister = arm == "artillery" and range_ <= distance(play, "distances", "guns reroll within") + HAIR
    if canister and play.has_option("H11") and hits < max(chance.scores):
        asking = f"That is {counted(hits, 'hit')}. Roll again, and keep the second roll (H11)?"
        if await YesNo(f"{key}/again", asking, by=by):
            return await chance.rolled(play, f"{key}/reroll", f"{prompt}: the reroll", by)
    return hits


def _pair(firer: Piece, target: Piece) -> str:
    return f"fire/{firer.id}/{target.id}"


def _option(now: Situation, target: Piece, laying: Laying | None) -> Option:
    words = [spelt(now, laying.range), *(["in cover"] if laying.cover else [])] if laying else []
    note = ", ".join([*words, strength_words(now, target)])
    return Option(target.id, target.name, note, laying.objection if laying else None, target.id)


def _line_of_fire(laying: Laying | None) -> list[Shade]:
    line = shapely.LineString(laying.line) if laying and laying.line else None
    return [Shade(line, "arrow")] if line and line.length else []


def _form(now: Situation, firer: Piece, target: Piece, laying: Laying | None) -> Form:
    reach = reach_of(now, firer.arm)
    # Only guns have range bands, so for muskets at the table any range within reach will do.
    usual = None if firer.arm == "artillery" else reach
    fields = (
        Number("range", "Range", usual, whole=False, note=f"{measure_words(now)[1]}, up to {reach:g}"),
        Toggle("cover", "Target in cover", key="C"),
    )
    prompt = f"{firer.name} shoots at {target.name}"
    return Form(_pair(firer, target), prompt, fields, by=firer, overlay=partial(_line_of_fire, laying))


async def fire(firer: Piece, play: Play) -> None:
    enemies, gunner = play.present(enemy_of(firer.side)), Gunner(play, firer) if play.on_map else None
    layings = {each.id: gunner.lay(each) for each in enemies} if gunner else {}
    # The nearest come first, or at the table those that it has shot at before.
    enemies.sort(key=lambda each: layings[each.id].range if gunner else firer.id not in Record.of(each).attackers)
    options = [_option(play, each, layings.get(each.id)) for each in enemies]
    prompt = f"What does {firer.name} shoot at?"
    target = play.unit(
        await play.choose(f"target/{firer.id}", prompt, options, firer, gunner.shades if gunner else None)
    )

    laying = layings.get(target.id)
    form, measured = (
        _form(play, firer, target, laying),
        {"range": laying.range, "cover": laying.cover} if laying else {},
    )
    facts = Facts(await play.remembering(form, lambda: measured), commander=bool(play.attached_to(firer)))
    already_forced = laying and laying.objection
    if not already_forced and (reason := against_range(play, firer.arm, facts.number("range"))):
        await play.object(reason)
    hits = await shoot(play, f"fire/{firer.id}", form.prompt, firer, firer.arm, facts)

    Record.note(play, firer, did="shot")
    record, turn = Record.of(target), play.state.turn
    earlier = record.attackers if record.attacked_on == turn else ()
    Record.note(play, target, attackers=tuple(dict.fromkeys((*earlier, firer.id))), attacked_on=turn)
    result = f"{counted(hits, 'hit')}, making {hits_on(target) + hits} in all" if hits else "no hits"
    play.report("fire", f"{form.prompt}: {result}.", firer, target)
    add_hits(play, target, hits)
