"""Declaring a charge on the card, which pins its target (R13, R15, R24)."""

from dataclasses import replace
from functools import partial

import shapely

from acw_desk.engine.odds import odds_of, percent
from acw_desk.engine.procedures.fields import Facts, Select, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option, Shade, YesNo
from acw_desk.engine.rule_data.charts import Figure
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import inches
from acw_desk.rules.richmond.approach import approach, ground_fought_on
from acw_desk.rules.richmond.declaration import D10, LINE
from acw_desk.rules.richmond.forces import formation_of, grade_of, is_disordered, is_marching
from acw_desk.rules.richmond.losses import give_marker
from acw_desk.rules.richmond.marching import arrive, follow
from acw_desk.rules.richmond.melee import Fighter, closing_roll, melee_roll
from acw_desk.rules.richmond.movement import full_move, less_entry, roll_special_move
from acw_desk.rules.richmond.operations import against, take_step
from acw_desk.rules.richmond.plotting import SLACK
from acw_desk.rules.richmond.records import ASPECTS, Aspect, Charge, charges_in, record_of, set_charges
from acw_desk.rules.richmond.shooting import enemies
from acw_desk.rules.richmond.survey import aspect_of, centre
from acw_desk.rules.richmond.targets import choose_target
from acw_desk.tactics.placing import Crowd


def against_charging(now: Situation, unit: Piece) -> str | None:
    return against(now, unit, "charge") or ("A march column cannot charge (R15)." if is_marching(unit) else None)


def charge_reach(now: Situation, unit: Piece) -> Figure:
    """A normal move, or 24 inches for cavalry in line; half after a change of formation (R9, R15)."""
    record = record_of(unit)
    in_line = unit.mounted and (record.began_in or formation_of(unit)) == LINE
    reach = now.distance("distances", "cavalry charge") if in_line else full_move(now, unit)
    return less_entry(unit, reach.times(0.5) if record.steps else reach)


def aspect_field(default: Aspect = "front") -> Select:
    return Select("aspect", "Strikes its", ASPECTS, default, key="A")


def as_aspect(word: str) -> Aspect:
    return next(aspect for aspect in ASPECTS if aspect == word)


def _measured(now: Situation, unit: Piece, target: Piece, reach: float, most: float, crowd: Crowd) -> Option:
    """`most` is what a special move could add up to."""
    course = approach(now, unit, target)
    objection = f"Out of reach, at {inches(course.cost)} (R15)." if course.cost > most + SLACK else None
    objection = objection or course.barred_by(crowd, target.id)
    words = [inches(course.cost), aspect_of(now, target, centre(now, unit))]
    if not objection and course.cost > reach + SLACK:
        words.append("by a special move")
        if course.obstacles:
            objection = f"It needs a special move, which may not touch {course.obstacles[0].name} (R13)."
    return Option(target.id, target.name, ", ".join(words), objection, target.id)


def targets_within(now: Situation, unit: Piece, reach: float, most: float) -> list[Option]:
    if not now.on_map:
        return enemies(now, unit)
    crowd = Crowd(now, [unit.id])
    return [_measured(now, unit, enemy, reach, most, crowd) for _, enemy in now.enemies_by_distance(unit)]


def _chances(now: Situation, unit: Piece, target: Piece) -> str:
    """As the two now stand, and so before the defender's fire. At the table, from the front and in the open."""
    ground = ground_fought_on(now, unit, target) if now.on_map else Facts()

    def fighter(each: Piece) -> Fighter:
        return Fighter(each.name, each.strength, grade_of(each), formation_of(each), is_disordered(each))

    attacker = replace(fighter(unit), aspect=ground.word("aspect") or "front", downhill=ground.flag("downhill"))
    defender = replace(fighter(target), cover=ground.word("cover") or "none", uphill=ground.flag("uphill"))
    ratings = [leader.rating for leader in now.attached_to(unit) if leader.rating]
    closing = odds_of(closing_roll(now, "", unit.name, unit, grade_of(unit), ratings, unit.mounted))
    melee = odds_of(melee_roll(now, "", [attacker], [defender]))
    assert melee is not None
    wins = melee.of("attacker wins") + melee.of("attacker crushes")
    closes = f"closes {percent(closing.of('closes'))}, " if closing else ""
    return f"{closes}then wins {percent(wins)}{melee.mark} if unhurt{'' if now.on_map else ', in the open'}"


def _offered(now: Situation, unit: Piece, option: Option) -> Option:
    option = replace(option, chances=partial(_chances, now, unit, now.unit(option.value)))
    bound = now.state.units.get(record_of(unit).must_attack or "")
    if not (bound and bound.present) or option.value == bound.id:
        return option
    return replace(option, objection=f"A bonus move must attack the second line of {bound.name} (R26).")


async def _choose(play: Play, unit: Piece, reach: Figure) -> Piece:
    now = Situation(play.context, play.state)
    key, prompt = f"charge-target/{unit.id}", f"What does {unit.name} charge? It reaches {reach} inches."
    overlay = partial(_reach_shades, now, unit, reach.value)
    if not now.on_map:
        options = [_offered(now, unit, each) for each in enemies(now, unit)]
        return play.unit(await play.choose(key, prompt, options, unit, overlay))
    luck = 0 if record_of(unit).steps else max(D10.faces) * now.scenario.basing.distance_multiplier
    crowd = Crowd(now, [unit.id])

    def measure(target: str) -> Option:
        return _offered(now, unit, _measured(now, unit, now.unit(target), reach.value, reach.value + luck, crowd))

    return await choose_target(play, key, prompt, unit, measure, overlay)


def _reach_shades(now: Situation, unit: Piece, reach: float) -> list[Shade]:
    disc = shapely.Point(unit.placement.at).buffer(reach) if now.on_map and unit.placement else None
    return [Shade(disc.intersection(now.ground.bounds), "reach")] if disc else []


async def declare_charge(unit: Piece, play: Play) -> None:
    reach = charge_reach(play, unit)
    target = await _choose(play, unit, reach)
    course = approach(play, unit, target) if play.on_map else None
    special = [] if record_of(unit).steps else [Toggle("special", "By a special move", key="S", note="adds a D10")]
    facts = await play.find_out(
        Form(f"charge/{unit.id}", f"{unit.name} charges {target.name}", (aspect_field(), *special), by=unit),
        lambda: ground_fought_on(play, unit, target) | {"special": bool(course and course.cost > reach.value + SLACK)},
    )
    if course and special and course.cost > reach.value + SLACK and not facts.flag("special"):
        await play.object(f"{target.name} is {inches(course.cost)} away, and a charge reaches {reach} (R15).")
    if facts.flag("special"):
        if course and course.obstacles and course.cost <= reach.value + SLACK:
            await play.object(f"A special move may not touch {course.obstacles[0].name} (R13).")
        reach = await roll_special_move(play, unit, reach)
        question = YesNo(f"reaches/{unit.id}", f"Do {reach} inches reach {target.name}?", by=unit)
        if not (course.cost <= reach.value + SLACK if course else await question):
            take_step(play, unit, "special")
            give_marker(play, unit, minor=True)
            if course:
                part = course.until(reach.value / course.cost)
                arrive(play, await follow(play, part, Crowd(play, [unit.id])) or part)
            play.report("charge", f"{unit.name} falls short of {target.name}, and takes a marker (R13).", unit, target)
            return
    aspect = as_aspect(facts.word("aspect"))
    declare(play, Charge(attacker=unit.id, target=target.id, aspect=aspect, special=facts.flag("special")))


def declare(play: Play, charge: Charge) -> None:
    attacker, target = play.unit(charge.attacker), play.unit(charge.target)
    take_step(play, attacker, "charge")
    set_charges(play, (*(each for each in charges_in(play) if each.attacker != attacker.id), charge))
    play.report(
        "charge", f"{attacker.name} charges the {charge.aspect} of {target.name}, which is pinned.", attacker, target
    )
