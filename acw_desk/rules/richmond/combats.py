"""Fighting out the charges after the last card, several units to a melee (R24 to R27)."""

from collections.abc import Iterator, Sequence

from acw_desk.engine.procedures.fields import Facts, Field, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form
from acw_desk.engine.rule_data.charts import Figure
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.corrections import paper_result
from acw_desk.engine.umpire.unit_form import unit_option
from acw_desk.ground.footprints import ranks_of
from acw_desk.ground.shapes import offset
from acw_desk.model.base import counted, listed
from acw_desk.model.features import COVERS
from acw_desk.rules.richmond.closing import Blow, run_in
from acw_desk.rules.richmond.commanders import attachment_fields, note_attachments
from acw_desk.rules.richmond.declaration import LINE, REINFORCED_LINE
from acw_desk.rules.richmond.forces import formation_of, grade_of, is_disordered
from acw_desk.rules.richmond.losses import give_marker, lose_stands, risk_commanders
from acw_desk.rules.richmond.melee import Fighter, MeleeResult, fight
from acw_desk.rules.richmond.records import Charge, charges_in, note, record_of, set_charges
from acw_desk.rules.richmond.retreats import retreat
from acw_desk.rules.richmond.shooting import cover_field

Combat = tuple[Charge, ...]
"""Charges that share units, and so are fought together."""


def combats_of(charges: Sequence[Charge]) -> list[Combat]:
    groups: list[set[str]] = []
    for charge in charges:
        pair = {charge.attacker, charge.target}
        groups = [each for each in groups if not each & pair] + [pair.union(*(each for each in groups if each & pair))]
    combats = [tuple(charge for charge in charges if charge.attacker in group) for group in groups]
    return sorted(combats, key=lambda combat: charges.index(combat[0]))


def sides_in(now: Situation, combat: Combat) -> tuple[list[Piece], list[Piece]]:
    """The side that charged first is the attacker."""
    units = [now.unit(each) for each in dict.fromkeys(u for charge in combat for u in (charge.attacker, charge.target))]
    return [each for each in units if each.side == units[0].side], [
        each for each in units if each.side != units[0].side
    ]


def title_of(now: Situation, combat: Combat) -> str:
    attackers, defenders = sides_in(now, combat)
    return f"{listed(unit.name for unit in attackers)} against {listed(unit.name for unit in defenders)}"


def strike_out(play: Play, combat: Combat) -> None:
    set_charges(play, tuple(charge for charge in charges_in(play) if charge not in combat))


def _running_order(combat: Combat) -> Iterator[Charge]:
    """As declared, but the charges on a unit come before its own, while it is still where they were measured to."""
    waiting = list(combat)
    while waiting:
        targets = {each.target for each in waiting}
        charge = next((each for each in waiting if each.attacker not in targets), waiting[0])
        waiting.remove(charge)
        yield charge


async def resolve_combat(combat: Combat, play: Play) -> None:
    # Markers from the fire at a charge count only after the melee (R24).
    disordered = {unit.id for side in sides_in(play, combat) for unit in side if is_disordered(unit)}
    blows: list[Blow] = []
    for charge in _running_order(combat):
        if not _both_present(play, charge):
            continue
        if any(each.charge.target == charge.attacker for each in blows):
            held, target = play.unit(charge.attacker), play.unit(charge.target)
            play.report("charge", f"{held.name} is caught before it can charge {target.name} (R24).", held, target)
        elif blow := await run_in(play, charge):
            blows.append(blow)
    strike_out(play, combat)
    for melee in combats_of([blow.charge for blow in blows if _both_present(play, blow.charge)]):
        await _melee(play, melee, disordered, _ground_of([blow for blow in blows if blow.charge in melee]))


def _ground_of(blows: Sequence[Blow]) -> Facts:
    """A defender has the least advantage that any of his attackers leaves him."""
    facts = Facts()
    for blow in blows:
        target = blow.charge.target
        against = [each.ground for each in blows if each.charge.target == target]
        facts[f"downhill/{blow.charge.attacker}"] = blow.ground.flag("downhill")
        facts[f"uphill/{target}"] = all(each.flag("uphill") for each in against)
        facts[f"cover/{target}"] = next(
            cover for cover in COVERS if any(each.get("cover", "none") == cover for each in against)
        )
    return facts


def _both_present(now: Situation, charge: Charge) -> bool:
    return now.unit(charge.attacker).present and now.unit(charge.target).present


async def settle_on_paper(combat: Combat, play: Play) -> None:
    await paper_result(play, [unit for side in sides_in(play, combat) for unit in side])
    strike_out(play, combat)


def _fields(now: Situation, unit: Piece, melee: Combat, disordered: bool) -> list[Field]:
    fields: list[Field] = []
    if any(charge.attacker == unit.id for charge in melee):
        fields.append(Toggle(f"downhill/{unit.id}", f"{unit.name} came downhill", key="D"))
    if any(charge.target == unit.id for charge in melee):
        fields.append(cover_field(unit, f"cover/{unit.id}", f"Cover of {unit.name}"))
        fields.append(Toggle(f"uphill/{unit.id}", f"{unit.name} is uphill", key="U"))
    in_order = not disordered or record_of(unit).second_line > 0
    return [
        *fields,
        Toggle(f"disordered/{unit.id}", f"{unit.name} disordered", not in_order),
        *attachment_fields(now, unit),
    ]


def _fighter(unit: Piece, melee: Combat, facts: Facts) -> Fighter:
    second_line = min(record_of(unit).second_line, unit.strength)
    return Fighter(
        f"{unit.name}'s second line" if second_line else unit.name,
        second_line or unit.strength,
        grade_of(unit),
        LINE if second_line else formation_of(unit),
        facts.flag(f"disordered/{unit.id}"),
        next((charge.aspect for charge in melee if charge.attacker == unit.id), "front"),
        facts.flag(f"downhill/{unit.id}"),
        facts.word(f"cover/{unit.id}"),
        facts.flag(f"uphill/{unit.id}"),
    )


async def _melee(play: Play, melee: Combat, disordered: set[str], ground: Facts) -> None:
    attackers, defenders = sides_in(play, melee)
    everyone = [*attackers, *defenders]
    fields = tuple(field for unit in everyone for field in _fields(play, unit, melee, unit.id in disordered))
    key = f"melee/{melee[0].target}"
    facts = await play.find_out(Form(f"{key}/facts", f"Melee: {title_of(play, melee)}", fields), lambda: ground)
    for unit in everyone:
        note_attachments(play, unit, facts)
    result = await fight(
        play, key, *([_fighter(unit, melee, facts) for unit in side] for side in (attackers, defenders))
    )
    for unit in everyone:
        await risk_commanders(play, unit, "melee")
    await _share_losses(play, attackers, result.attacker_losses)
    await _share_losses(play, defenders, result.defender_losses)
    await _aftermath(play, melee, result, attackers, defenders)


async def _share_losses(play: Play, units: list[Piece], losses: int) -> None:
    """The owner shares them out."""
    shares = dict.fromkeys((unit.id for unit in units), 0)
    for stand in range(losses):
        options = [
            unit_option(play, unit.but(strength=left)) for unit in units if (left := unit.strength - shares[unit.id])
        ]
        prompt = f"Who loses a stand? ({stand + 1} of {losses})"
        shares[await play.choose_if_needed(f"loss/{units[0].side}/{stand}", prompt, options, units[0])] += 1
    for unit in units:
        if shares[unit.id]:
            play.report("loss", f"{unit.name} loses {counted(shares[unit.id], 'stand')}.", unit)
            await lose_stands(play, unit, shares[unit.id])


async def _aftermath(
    play: Play, melee: Combat, result: MeleeResult, attackers: list[Piece], defenders: list[Piece]
) -> None:
    winners = {"attacker": attackers, "defender": defenders, "tie": []}[result.winner]
    holding = None
    for before in (*attackers, *defenders):
        unit = play.unit(before.id)
        if before in winners or not unit.present:
            continue
        marker = " takes a marker and" if winners and give_marker(play, unit) else ""
        if winners and (second := _second_line(before, unit, melee)):
            holding = unit.id
            if play.on_map and unit.placement:
                back = play.stands(before)[0].depth + play.declared.formation_of(unit).gap
                play.change(unit, placement=unit.placement.shifted(offset((0, 0), unit.placement.facing, -back)))
            note(play, unit, second_line=second)
            play.report(
                "melee", f"The first line of {unit.name}{marker} rallies behind its second, which stands (R26).", unit
            )
        else:
            await _fall_back(play, unit, result.falls_back, marker)
    for unit in winners if result.bonus_move else ():
        if play.unit(unit.id).present:
            note(
                play,
                unit,
                bonus_move=True,
                must_attack=holding,
                steps=(),
                began_in=None,
                displaced=record_of(unit).moved,
            )
            play.report("melee", f"{unit.name} may take a bonus move.", unit)


def _second_line(before: Piece, after: Piece, melee: Combat) -> int:
    """The stands left in good order when a reinforced line that was defending is beaten (R26)."""
    defending = all(charge.attacker != before.id for charge in melee)
    if formation_of(before) != REINFORCED_LINE or not defending or record_of(before).second_line:
        return 0
    return min(sum(ranks_of("two-lines", before.strength)[1:]), after.strength)


async def _fall_back(play: Play, unit: Piece, distance: Figure, marker: str) -> None:
    note(play, unit, displaced=True, in_works=False, second_line=0, bonus_move=False)
    play.report("melee", f"{unit.name}{marker} falls back {distance} inches.", unit)
    if play.on_map:
        await retreat(play, unit, distance.value)
