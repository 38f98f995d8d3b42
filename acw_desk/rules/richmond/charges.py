"""Declaring a charge on the card, and running it in after the last one (R13, R15, R24)."""

from dataclasses import replace

from acw_desk.engine.charts import Figure
from acw_desk.engine.fields import Field, Select, Toggle
from acw_desk.engine.play import Play
from acw_desk.engine.questions import Form, Option, YesNo
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.rules.richmond.commanders import attachment_fields, note_attachments
from acw_desk.rules.richmond.declaration import LINE
from acw_desk.rules.richmond.forces import formation_of, grade_of, is_guns, is_marching
from acw_desk.rules.richmond.losses import give_marker
from acw_desk.rules.richmond.melee import roll_to_close
from acw_desk.rules.richmond.movement import cross_obstacles, full_move, roll_special_move, take_step
from acw_desk.rules.richmond.operations import against
from acw_desk.rules.richmond.records import ASPECTS, Aspect, Charge, charges_in, record_of, set_charges
from acw_desk.rules.richmond.shooting import defensive_fire, enemies


def against_charging(now: Situation, unit: Piece) -> str | None:
    return against(now, unit, "charge") or ("A march column cannot charge (R15)." if is_marching(unit) else None)


def charge_reach(now: Situation, unit: Piece) -> Figure:
    """A normal move, or 24 inches for cavalry in line; half after a change of formation (R9, R15)."""
    record = record_of(unit)
    in_line = unit.mounted and (record.began_in or formation_of(unit)) == LINE
    reach = now.distance("distances", "cavalry charge") if in_line else full_move(now, unit)
    return reach.times(0.5) if record.steps else reach


def aspect_field(default: Aspect = "front") -> Select:
    return Select("aspect", "Strikes its", ASPECTS, default, key="A")


def as_aspect(word: str) -> Aspect:
    return next(aspect for aspect in ASPECTS if aspect == word)


def _targets(now: Situation, unit: Piece) -> list[Option]:
    bound = now.state.units.get(record_of(unit).must_attack or "")
    if not (bound and bound.present):
        return enemies(now, unit)
    reason = f"A bonus move must attack the second line of {bound.name} (R26)."
    return [each if each.value == bound.id else replace(each, objection=reason) for each in enemies(now, unit)]


async def declare_charge(unit: Piece, play: Play) -> None:
    reach = charge_reach(play, unit)
    prompt = f"What does {unit.name} charge? It reaches {reach} inches."
    target = play.unit(await play.choose(f"charge-target/{unit.id}", prompt, _targets(play, unit), unit))
    special = [] if record_of(unit).steps else [Toggle("special", "By a special move", key="S", note="adds a D10")]
    facts = await Form(f"charge/{unit.id}", f"{unit.name} charges {target.name}", (aspect_field(), *special), by=unit)
    if facts.flag("special"):
        reach = await roll_special_move(play, unit, reach)
        if not await YesNo(f"reaches/{unit.id}", f"Do {reach} inches reach {target.name}?", by=unit):
            take_step(play, unit, "special")
            give_marker(play, unit, minor=True)
            play.report("charge", f"{unit.name} falls short of {target.name}, and takes a marker (R13).", unit, target)
            return
    declare(
        play,
        Charge(
            attacker=unit.id, target=target.id, aspect=as_aspect(facts.word("aspect")), special=facts.flag("special")
        ),
    )


def declare(play: Play, charge: Charge) -> None:
    attacker, target = play.unit(charge.attacker), play.unit(charge.target)
    take_step(play, attacker, "charge")
    set_charges(play, (*(each for each in charges_in(play) if each.attacker != attacker.id), charge))
    play.report(
        "charge", f"{attacker.name} charges the {charge.aspect} of {target.name}, which is pinned.", attacker, target
    )


async def run_in(play: Play, charge: Charge) -> Charge | None:
    """Try to close, under the defender's fire. Returns the charge as it struck home, if it did."""
    attacker, target = play.unit(charge.attacker), play.unit(charge.target)
    terrain = [] if charge.special else [Toggle("terrain", "Disrupting terrain on the way", key="T")]
    fields: tuple[Field, ...] = (aspect_field(charge.aspect), *terrain, *attachment_fields(play, attacker))
    facts = await Form(f"run-in/{attacker.id}", f"{attacker.name} goes in against {target.name}", fields, by=attacker)
    note_attachments(play, attacker, facts)
    charge = charge.but(aspect=as_aspect(facts.word("aspect")))

    ratings = [leader.rating for leader in play.attached_to(attacker) if leader.rating]
    willing = charge.revenge or await roll_to_close(
        play, f"close/{attacker.id}", attacker.name, attacker, grade_of(attacker), ratings, attacker.mounted
    )
    through = not facts.flag("terrain") or await cross_obstacles(play, attacker)
    if not willing:
        if not is_guns(attacker):
            play.change(attacker, formation=LINE)
        play.report("charge", f"{attacker.name} does not close: it goes half way and forms line.", attacker, target)
    elif through:
        play.report("charge", f"{attacker.name} closes with {target.name}.", attacker, target)
    if charge.aspect == "front":
        await defensive_fire(play, play.unit(target.id), play.unit(attacker.id), willing and through)
    return charge if willing and through and play.unit(attacker.id).present else None
