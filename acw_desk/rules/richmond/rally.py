"""Clearing markers by a test or a pass, and obeying the result (R28, R30, O3, O5)."""

from functools import partial

from acw_desk.engine.procedures.fields import Facts, Field, Number, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option, YesNo
from acw_desk.engine.rule_data.charts import Figure
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.rules.richmond.approach import ground_fought_on
from acw_desk.rules.richmond.charges import as_aspect, aspect_field, declare, targets_within
from acw_desk.rules.richmond.commanders import attachment_fields, note_attachments, pass_options, spend_pass
from acw_desk.rules.richmond.declaration import LIMBERED, LINE, MORALE
from acw_desk.rules.richmond.forces import grade_of, is_guns, is_marching
from acw_desk.rules.richmond.losses import clear_markers, give_marker, lose_stands, remove
from acw_desk.rules.richmond.marching import cross_at_the_table
from acw_desk.rules.richmond.morale import roll_morale
from acw_desk.rules.richmond.movement import full_move, go_by_the_map, rate
from acw_desk.rules.richmond.operations import against_clearing, take_step
from acw_desk.rules.richmond.plotting import Allowance, Plotter
from acw_desk.rules.richmond.records import LAST_MARKERS, Charge, MoraleResult, note
from acw_desk.rules.richmond.retreats import retreat, runs_off, toward_the_enemy
from acw_desk.rules.richmond.riding import ride_to
from acw_desk.rules.richmond.shooting import cover_field
from acw_desk.rules.richmond.survey import morale_facts
from acw_desk.tactics.placing import room_for

_RETREATS = ("rout", "withdraw-2", "withdraw-1")
_RUSHES = ("advance", "revenge")


def against_passing(now: Situation, unit: Piece) -> str | None:
    reasons = [option.objection for option in pass_options(now, unit)]
    return against_clearing(now, unit) or (reasons[0] if all(reasons) else None)


async def use_pass(unit: Piece, play: Play) -> None:
    """One pass clears all of a unit's markers."""
    options = pass_options(play, unit)
    if all(option.objection for option in options):
        # The action has been forced already.
        options = [Option(option.value, option.label, option.note) for option in options]
    leader = play.state.leaders[await play.choose_if_needed(f"pass/{unit.id}", "Who spends the pass?", options, unit)]
    left = spend_pass(play, leader)
    if play.on_map:
        ride_to(play, leader, unit)
    elif leader.attached != unit.id:
        play.change_leader(leader, attached=None)
    clear_markers(play, unit)
    note(play, unit, cleared=True)
    play.report("morale", f"{leader.name} spends a pass ({left}), and {unit.name} is in good order.", unit)


async def take_test(unit: Piece, play: Play) -> None:
    threat = play.distance("distances", "threat to a flank")
    fields: tuple[Field, ...] = (
        cover_field(unit),
        Toggle("flanked", "Enemy on a flank or the rear", key="F", note=f"in sight, within {threat}", sticky=False),
        *attachment_fields(play, unit),
        Number("stands_lost", "Stands lost", unit.losses, high=unit.full_strength, sticky=False),
    )
    form = Form(f"morale/{unit.id}/facts", f"{unit.name} tests its morale", fields, by=unit)
    facts = await play.remembering(form, partial(morale_facts, play, unit))
    note_attachments(play, unit, facts)
    row = "confederate veteran" if is_guns(unit) else f"{unit.side} {grade_of(unit)}"
    facts = Facts(facts | {"commander": bool(play.attached_to(unit))})
    rolled = await roll_morale(play, f"morale/{unit.id}", unit.name, unit, row, facts)
    result, why = _tempered(play, unit, rolled)
    clear_markers(play, unit)
    note(play, unit, cleared=True, result=result)
    if result != rolled:
        play.report("note", f"That counts as {result} {why}.")
    await _obey(play, play.unit(unit.id), result)


def _tempered(now: Situation, unit: Piece, result: MoraleResult) -> tuple[MoraleResult, str]:
    if is_guns(unit):
        return "retire" if result in _RETREATS else "stand" if result == "stand" else "no-effect", "for guns (O5)"
    if not unit.markers.get(MORALE) and result in (*_RETREATS, *_RUSHES):
        return "withdraw-1" if result in _RETREATS else "no-effect", "with only minor markers (O3)"
    if now.state.phase == LAST_MARKERS and result in _RUSHES:
        return "no-effect", "at the end of the game"
    return result, ""


async def _obey(play: Play, unit: Piece, result: MoraleResult) -> None:
    match result:
        case "rout":
            await _rout(play, unit)
        case "withdraw-1" | "withdraw-2":
            distance = rate(play, unit, LINE).times(2 if result == "withdraw-2" else 1)
            await _retreat(play, unit, distance, f"withdraws {distance} inches, facing the enemy, and does not fire")
        case "retire":
            play.change(unit, formation=LIMBERED)
            distance = rate(play, unit, LIMBERED)
            await _retreat(play, unit, distance, f"limbers and retires {distance} inches")
        case "stand":
            play.report("morale", f"{unit.name} stands, and does nothing this turn.", unit)
        case "deploy":
            play.report("morale", f"{unit.name} may change formation, face and fire, but not move.", unit)
        case "no-effect":
            play.report("morale", f"{unit.name} is in good order.", unit)
        case "advance":
            await _advance(play, unit, full_move(play, unit), ", and may fire")
        case "revenge":
            await _revenge(play, unit)


async def _retreat(play: Play, unit: Piece, distance: Figure, words: str) -> None:
    note(play, unit, displaced=True, in_works=False)
    play.report("morale", f"{unit.name} {words}.", unit)
    if play.on_map:
        await retreat(play, unit, distance.value)


async def _rout(play: Play, unit: Piece) -> None:
    distance = play.distance("distances", "rout")
    note(play, unit, displaced=True, in_works=False)
    play.report(
        "morale",
        f"{unit.name} routs: it loses a stand, runs {distance} inches to the rear and takes a new marker.",
        unit,
    )
    await lose_stands(play, unit, 1)
    give_marker(play, unit)
    unit = play.unit(unit.id)
    if not unit.present:
        return
    question = YesNo(f"off/{unit.id}", f"Do {distance} inches take {unit.name} off the table?", by=unit)
    if runs_off(play, unit, distance.value) if play.on_map else await question:
        remove(play, unit, f"{unit.name} routs off the table, and is lost.")
    elif play.on_map:
        await retreat(play, unit, distance.value, facing_the_enemy=False)


async def _advance(play: Play, unit: Piece, distance: Figure, more: str) -> None:
    play.report("morale", f"{unit.name} advances {distance} inches toward the nearest enemy{more}.", unit)
    unit = take_step(play, unit, "advance")
    if play.on_map:
        plotter = Plotter(play, unit, Allowance(lambda _: distance.value, "R30"))
        suggestion = plotter.made_legal(toward_the_enemy(play, unit, distance.value))
        await go_by_the_map(play, plotter, f"{unit.name} advances to here", suggestion=suggestion)
    else:
        await cross_at_the_table(play, unit)


async def _revenge(play: Play, unit: Piece) -> None:
    """A march column cannot charge, so it forms line as it goes."""
    extra = play.distance("distances", "revenge")
    reach = Figure(full_move(play, unit).value + extra.value, full_move(play, unit).mark or extra.mark)
    if is_marching(unit):
        unit = play.change(unit, formation=LINE, placement=unit.placement and unit.placement.but(line=()))
        if play.on_map and unit.placement:
            # On top of its neighbours, it could have no legal advance, not even standing still.
            unit = play.change(unit, placement=room_for(play, unit, unit.placement))
    options = targets_within(play, unit, reach.value, reach.value)
    if play.on_map:
        target = next((option.value for option in options if not option.objection), "")
    else:
        prompt = f"{unit.name} charges the nearest enemy within {reach} inches. Which is that?"
        target = await play.choose(f"revenge/{unit.id}", prompt, [Option("", "None is so near"), *options], unit)
    if not target:
        await _advance(play, unit, reach, "")
        return
    prompt = f"{unit.name} charges {play.unit(target).name}, with no roll to close"
    form = Form(f"charge/{unit.id}", prompt, (aspect_field(),), by=unit)
    facts = await play.find_out(form, partial(ground_fought_on, play, unit, play.unit(target)))
    declare(play, Charge(attacker=unit.id, target=target, aspect=as_aspect(facts.word("aspect")), revenge=True))
