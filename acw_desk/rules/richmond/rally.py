"""Clearing markers by a test or a pass, and obeying the result (R28, R30, O3, O5)."""

from acw_desk.engine.charts import Figure
from acw_desk.engine.fields import Facts, Field, Number, Toggle
from acw_desk.engine.play import Play
from acw_desk.engine.questions import Form, Option, YesNo
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.rules.richmond.charges import as_aspect, aspect_field, declare
from acw_desk.rules.richmond.commanders import attachment_fields, note_attachments, pass_options, spend_pass
from acw_desk.rules.richmond.declaration import LIMBERED, LINE, MORALE
from acw_desk.rules.richmond.forces import grade_of, is_guns, is_marching
from acw_desk.rules.richmond.losses import clear_markers, give_marker, lose_stands, remove
from acw_desk.rules.richmond.morale import roll_morale
from acw_desk.rules.richmond.movement import cross_obstacles, full_move, rate, take_step
from acw_desk.rules.richmond.operations import against_clearing
from acw_desk.rules.richmond.records import LAST_MARKERS, Charge, MoraleResult, note
from acw_desk.rules.richmond.shooting import cover_field, enemies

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
    if leader.attached != unit.id:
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
    facts = await play.remembering(Form(f"morale/{unit.id}/facts", f"{unit.name} tests its morale", fields, by=unit))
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
            await _retreat(play, unit, f"withdraws {distance} inches, facing the enemy, and does not fire")
        case "retire":
            play.change(unit, formation=LIMBERED)
            await _retreat(play, unit, f"limbers and retires {rate(play, unit, LIMBERED)} inches")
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


async def _retreat(play: Play, unit: Piece, words: str) -> None:
    note(play, unit, displaced=True, in_works=False)
    play.report("morale", f"{unit.name} {words}.", unit)


async def _rout(play: Play, unit: Piece) -> None:
    distance = play.distance("distances", "rout")
    await _retreat(play, unit, f"routs: it loses a stand, runs {distance} inches to the rear and takes a new marker")
    await lose_stands(play, unit, 1)
    give_marker(play, unit)
    if play.unit(unit.id).present and await YesNo(
        f"off/{unit.id}", f"Do {distance} inches take {unit.name} off the table?", by=unit
    ):
        remove(play, unit, f"{unit.name} routs off the table, and is lost.")


async def _advance(play: Play, unit: Piece, distance: Figure, more: str) -> None:
    play.report("morale", f"{unit.name} advances {distance} inches toward the nearest enemy{more}.", unit)
    take_step(play, unit, "advance")
    await cross_obstacles(play, unit)


async def _revenge(play: Play, unit: Piece) -> None:
    """A march column cannot charge, so it forms line as it goes."""
    extra = play.distance("distances", "revenge")
    reach = Figure(full_move(play, unit).value + extra.value, full_move(play, unit).mark or extra.mark)
    if is_marching(unit):
        unit = play.change(unit, formation=LINE)
    prompt = f"{unit.name} charges the nearest enemy within {reach} inches. Which is that?"
    target = await play.choose(
        f"revenge/{unit.id}", prompt, [Option("", "None is so near"), *enemies(play, unit)], unit
    )
    if not target:
        await _advance(play, unit, reach, "")
        return
    prompt = f"{unit.name} charges {play.unit(target).name}, with no roll to close"
    facts = await Form(f"charge/{unit.id}", prompt, (aspect_field(),), by=unit)
    declare(play, Charge(attacker=unit.id, target=target, aspect=as_aspect(facts.word("aspect")), revenge=True))
