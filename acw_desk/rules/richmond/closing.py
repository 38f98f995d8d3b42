"""Running a charge in after the last card, under the defender's fire (R24)."""

from dataclasses import dataclass

from acw_desk.engine.procedures.fields import Facts, Field, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form
from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.shapes import offset
from acw_desk.model.forces import Placement
from acw_desk.rules.richmond.approach import approach, ground_fought_on, lined_up
from acw_desk.rules.richmond.charges import as_aspect, aspect_field
from acw_desk.rules.richmond.commanders import attachment_fields, note_attachments
from acw_desk.rules.richmond.courses import Course
from acw_desk.rules.richmond.declaration import LINE
from acw_desk.rules.richmond.forces import grade_of
from acw_desk.rules.richmond.marching import arrive, cross_at_the_table, follow
from acw_desk.rules.richmond.melee import roll_to_close
from acw_desk.rules.richmond.records import Charge
from acw_desk.rules.richmond.shooting import defensive_fire
from acw_desk.tactics.placing import Crowd

_LAST_VOLLEY = 2
"""A charge that closes is fired at from this many inches, where the stands beside its path still bear."""


@dataclass(frozen=True)
class Blow:
    """A charge as it struck home, with the ground that the map says it is fought on."""

    charge: Charge
    ground: Facts


async def run_in(play: Play, charge: Charge) -> Blow | None:
    """Try to close, under the defender's fire."""
    attacker, target = play.unit(charge.attacker), play.unit(charge.target)
    terrain = [] if charge.special or play.on_map else [Toggle("terrain", "Terrain or friends on the way", key="T")]
    fields: tuple[Field, ...] = (aspect_field(charge.aspect), *terrain, *attachment_fields(play, attacker))
    facts = await Form(f"run-in/{attacker.id}", f"{attacker.name} goes in against {target.name}", fields, by=attacker)
    note_attachments(play, attacker, facts)
    blow = Blow(
        charge.but(aspect=as_aspect(facts.word("aspect"))),
        ground_fought_on(play, attacker, target) if play.on_map else Facts(),
    )

    ratings = [leader.rating for leader in play.attached_to(attacker) if leader.rating]
    willing = charge.revenge or await roll_to_close(
        play, f"close/{attacker.id}", attacker.name, attacker, grade_of(attacker), ratings, attacker.mounted
    )
    if play.on_map:
        through, under_fire = await _go_in(play, attacker, target, willing)
    else:
        through, under_fire = not facts.flag("terrain") or await cross_at_the_table(play, attacker), None
    if not willing:
        play.change(attacker, formation=LINE)
        play.report("charge", f"{attacker.name} does not close: it goes half way and forms line.", attacker, target)
    elif through:
        play.report("charge", f"{attacker.name} closes with {target.name}.", attacker, target)
    if blow.charge.aspect == "front":
        shot_at = play.unit(attacker.id)
        shot_at = shot_at.but(placement=under_fire or shot_at.placement)
        await defensive_fire(play, play.unit(target.id), shot_at, willing and through)
    return blow if willing and through and play.unit(attacker.id).present else None


async def _go_in(play: Play, attacker: Piece, target: Piece, willing: bool) -> tuple[bool, Placement | None]:
    """Move the counter. Returns whether nothing stopped it and, if it closed, where it was when it was fired at."""
    whole = approach(play, attacker, target)
    course = whole if willing else whole.until(0.5)
    stopped = await follow(play, course, Crowd(play, [attacker.id]))
    if stopped or not willing:
        arrive(play, stopped or course)
        return not stopped, None
    place = lined_up(play, course, target)
    arrive(play, Course(play, attacker, (course.track[0], place.at), place.facing))
    return True, place.but(at=offset(place.at, place.facing, -min(_LAST_VOLLEY, course.cost)))
