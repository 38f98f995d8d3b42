"""Firing in a game. Hits are marked as they fall and come off together, so the fire is simultaneous (N4, N9 to N14)."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.fields import Facts, Field, Number, Toggle, read_facts
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import arcs
from acw_desk.model.base import counted, enemy_of, inches
from acw_desk.rules.regimental.aiming import Line, Survey, measured, survey
from acw_desk.rules.regimental.declaration import ARTILLERY_FIRE, HIT, INFANTRY_FIRE
from acw_desk.rules.regimental.fire import Shot, can_hit, out_of_range, range_of, roll_hits, volley
from acw_desk.rules.regimental.forces import (
    enemy_options,
    in_column,
    is_battery,
    is_routing,
    lose,
    mark,
    part_word,
    parts_of,
    points_left,
)
from acw_desk.rules.regimental.morale import owe_test, owe_test_if_weak
from acw_desk.rules.regimental.records import note, record_of


def cannot_fire(now: Situation, unit: Piece) -> str | None:
    """Whatever its targets."""
    if now.state.phase != (ARTILLERY_FIRE if is_battery(unit) else INFANTRY_FIRE):
        return f"{unit.name} fires in the {'artillery' if is_battery(unit) else 'infantry'} fire phase (N4)."
    if is_routing(unit):
        return f"{unit.name} is routing (N15)."
    if unit.mounted or (is_battery(unit) and in_column(unit)):
        return f"{unit.name} is {'mounted' if unit.mounted else 'limbered'}, and cannot fire (N9)."
    if len(record_of(unit).fired) >= parts_of(unit):
        return f"{unit.name} has fired this turn (N4)."
    return next((each.text for each in now.restrictions_on(unit) if not each.may_fire), None)


def targets_of(now: Situation, field: Survey, unit: Piece) -> Iterator[tuple[Piece, list[Line]]]:
    """On the map, nearest first."""
    record = record_of(unit)
    for target in map(now.unit, field.in_range(unit)):
        if target.id not in record.targets and (lines := field.lines(unit, target, record.fired)):
            yield target, lines


def _has_target(now: Situation, field: Survey, unit: Piece) -> bool:
    record = record_of(unit)
    if (key := (unit.id, record.fired, record.targets)) not in field.armed:
        field.armed[key] = any(targets_of(now, field, unit))
    return field.armed[key]


def against_firing(now: Situation, unit: Piece) -> str | None:
    if reason := cannot_fire(now, unit):
        return reason
    has_target = _has_target(now, survey(now), unit) if now.on_map else now.present(enemy_of(unit.side))
    return None if has_target else f"{unit.name} has no target in range, arc and sight (N9, N12)."


def able_to_fire(now: Situation) -> list[Piece]:
    ready = [unit for unit in now.present() if not cannot_fire(now, unit)]
    if not now.on_map:
        return [unit for unit in ready if not against_firing(now, unit)]
    field = survey(now)
    return [unit for unit in ready if _has_target(now, field, unit)]


def field_of_fire(now: Situation, unit: Piece) -> list[Shade]:
    fired = record_of(unit).fired
    eyes = [each for part, each in enumerate(now.stands(unit)) if not each.rank and part not in fired]
    angle = now.charts["angles"].at("arc of fire").value
    return [Shade(arcs(eyes, angle, range_of(now, unit.arm)), "fire")] if eyes and now.on_map else []


def _options(now: Situation, unit: Piece) -> list[Option]:
    record = record_of(unit)
    again = "Guns that share a target fire together (N10)." if len(record.fired) < parts_of(unit) else None
    if not now.on_map:
        return [
            Option(each.value, each.label, each.note, again if each.value in record.targets else None, each.unit)
            for each in enemy_options(now, unit, "fire")
        ]
    field, options = survey(now), []
    for _, target in now.enemies_by_distance(unit):
        lines = field.lines(unit, target, record.fired) if target.id in field.in_range(unit) else []
        words, objection = f"{points_left(target)} left", again if target.id in record.targets else None
        if lines:
            parts = counted(len({line.part for line in lines}), part_word(unit))
            words = f"{inches(lines[0].range)}, {parts}; {words}"
        options.append(
            Option(target.id, target.name, words, objection if lines else field.why_not(unit, target), target.id)
        )
    return options


def _fields(now: Situation, firer: Piece, target: Piece) -> tuple[Field, ...]:
    whole, theirs = parts_of(firer), parts_of(target)
    free = max(0, whole - len(record_of(firer).fired)) or whole
    return (
        Number("range", "Range", whole=False, note=f"inches, up to {range_of(now, firer.arm):g}"),
        Number("parts", f"{part_word(firer).title()}s firing", 1 if in_column(firer) else free, low=1, high=free),
        Number("exposed", f"{part_word(target).title()}s exposed", theirs, low=1, high=theirs),
        Toggle("cover", "Target in cover", key="C"),
        Toggle("woods", "Either end in woods", key="W"),
        Toggle("flank", "From flank or rear", key="F"),
    )


def shot_at(firer: Piece, target: Piece, facts: Facts) -> Shot:
    return Shot(
        firer.side,
        firer.arm,
        firer.strength,
        facts.whole("parts"),
        facts.number("range"),
        target.strength,
        facts.whole("exposed"),
        parts_of(target),
        facts.flag("cover"),
        facts.flag("woods"),
    )


async def fire(unit: Piece, play: Play) -> None:
    prompt, overlay = f"What does {unit.name} fire at?", partial(field_of_fire, play, unit)
    target = play.unit(await play.choose(f"target/{unit.id}", prompt, _options(play, unit), unit, overlay))
    lines = survey(play).lines(unit, target, record_of(unit).fired) if play.on_map else []
    form = Form(f"fire/{unit.id}/{target.id}", f"{unit.name} at {target.name}", _fields(play, unit, target), by=unit)
    facts = await play.remembering(form, partial(measured, play, unit, target, lines))
    if objection := out_of_range(play, shot_at(unit, target, facts)):
        await play.object(objection)
    await _shoot(play, unit, target, facts, lines)


async def fire_all(play: Play) -> None:
    """Each unit at its nearest target that it can hurt, as the map measures it."""
    field = survey(play)
    for firer in able_to_fire(play):
        for key in field.in_range(firer):
            unit, target = play.unit(firer.id), play.unit(key)
            record = record_of(unit)
            if key not in record.targets and (lines := field.lines(unit, target, record.fired)):
                facts = read_facts(_fields(play, unit, target), measured(play, unit, target, lines))
                if can_hit(volley(play, shot_at(unit, target, facts))[0]):
                    await _shoot(play, unit, target, facts, lines)
            if cannot_fire(play, play.unit(firer.id)):
                break
    if not play.events:
        play.report("fire", "Nobody has a target that it can hit.")


async def _shoot(play: Play, unit: Piece, target: Piece, facts: Facts, lines: list[Line]) -> None:
    record, shot = record_of(unit), shot_at(unit, target, facts)
    # The guns nearest the target are the ones that fire; a regiment has one volley.
    parts = dict.fromkeys([*(line.part for line in lines), *range(parts_of(unit))])
    free = [part for part in parts if part not in record.fired]
    used = free[: shot.parts] if is_battery(unit) else free
    note(play, unit, fired=(*record.fired, *used), targets=(*record.targets, target.id))
    pool, working = volley(play, shot)
    title = f"{unit.name} fires at {target.name}"
    if not can_hit(pool):
        play.report("fire", f"{title}, but no die can hit.", unit, target, working=working)
        return
    hits = await roll_hits(play, f"hits/{unit.id}/{target.id}", title, unit, shot)
    play.report("fire", f"{title}: {counted(hits, 'hit') if hits else 'no hits'}.", unit, target)
    if hits:
        _take_hits(play, unit, target, hits, facts.flag("flank"))


def _take_hits(play: Play, firer: Piece, target: Piece, hits: int, flank: bool) -> None:
    target = mark(play, target, HIT, min(target.strength, target.markers.get(HIT, 0) + hits))
    if is_battery(firer) and not record_of(target).shelled:
        note(play, target, shelled=True)
        owe_test(play, target, "first loss to artillery")
    owe_test(play, target, "hit from flank or rear", hits * flank)
    owe_test(play, target, "hit in column", hits * in_column(target))
    owe_test_if_weak(play, target)


def take_off_hits(play: Play) -> None:
    for unit in play.present():
        if hits := unit.markers.get(HIT, 0):
            lose(play, mark(play, unit, HIT, 0), hits, "to fire")
