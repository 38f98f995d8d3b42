"""Carrying a unit along its course, and the rolls and markers that it meets (R11, R14, O7)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.tracks import HAIR, length_of, point_along
from acw_desk.model.base import listed
from acw_desk.rules.richmond.courses import Course, Passage
from acw_desk.rules.richmond.declaration import ATTACK_COLUMN, OBSTACLES
from acw_desk.rules.richmond.forces import formation_of, is_guns, is_marching
from acw_desk.rules.richmond.going import Obstacle
from acw_desk.rules.richmond.losses import give_marker
from acw_desk.rules.richmond.records import note_leader, service_of
from acw_desk.rules.richmond.riding import ride_left
from acw_desk.tactics.placing import Crowd, room_for

_SHORT_OF = 0.05


async def cross(play: Play, unit: Piece, obstacle: str, name: str = "") -> bool:
    """One terrain roll. Failure stops the unit at the obstacle, with a marker (R11)."""
    beat, name = play.charts["terrain"].at(obstacle), name or f"the {obstacle}"
    modifiers = play.charts["terrain-modifiers"].modifiers(
        {
            "march column": is_marching(unit),
            "attack column": formation_of(unit) == ATTACK_COLUMN,
            "mounted": unit.mounted,
            "artillery": is_guns(unit),
        }
    )
    result = await play.roll_one(
        f"terrain/{unit.id}",
        f"{unit.name} meets {name}",
        unit,
        f"{obstacle.title()}: must beat {beat} (R11)",
        lambda number: "crosses" if number > beat.value else "stopped",
        modifiers,
    )
    if result == "stopped":
        marker = ", and takes a marker" if give_marker(play, unit, minor=True) else ""
        play.report("move", f"{unit.name} is stopped at {name}{marker}.", unit)
    return result == "crosses"


async def cross_at_the_table(play: Play, unit: Piece) -> bool:
    """Ask for the obstacles in the order met. Whether the unit got through them all."""
    notes = {
        "woods": "or marsh, abatis",
        "slope": f"steep{', going up' if play.has_option('O2') else ''}; or rocks, rough",
        "ford": "or a stream",
    }
    friends = [Option(each.id, each.name, unit=each.id) for each in play.present(unit.side) if each.id != unit.id]
    met = 0
    while True:
        options = [
            Option("", "Nothing more" if met else "Nothing"),
            *(Option(each, each.title(), notes[each]) for each in OBSTACLES),
            *([Option("friend", "A friendly unit", "that it passes through")] if friends else []),
        ]
        prompt = f"What does {unit.name} meet{' next' if met else ' on the way'}?"
        obstacle = await play.choose(f"obstacle/{unit.id}/{met}", prompt, options, unit)
        if not obstacle:
            return True
        if obstacle == "friend":
            other = play.unit(await play.choose(f"friend/{unit.id}/{met}", "Which friend?", friends, unit))
            if formation_of(other) == ATTACK_COLUMN:
                await play.object(f"Nothing passes through an attack column, as {other.name} is (R14).")
            pass_through(play, unit, other)
        elif not await cross(play, unit, obstacle):
            return False
        met += 1


def disordered_by_passing(now: Situation, unit: Piece, other: Piece) -> list[Piece]:
    """Who takes a marker when a unit passes through a friend (R14, O7)."""
    if formation_of(unit) == ATTACK_COLUMN:
        return [other]
    if now.has_option("O7"):
        return [] if is_guns(unit) or is_guns(other) else [unit, other]
    return [other] if is_marching(unit) else []


def pass_through(play: Play, unit: Piece, other: Piece) -> None:
    marked = [each.name for each in disordered_by_passing(play, unit, other) if give_marker(play, each, minor=True)]
    effect = f": a marker for {listed(marked)}" if marked else ", freely"
    play.report("move", f"{unit.name} passes through {other.name}{effect}.", unit, other)


def events_on(course: Course, crowd: Crowd) -> list[Obstacle | Passage]:
    """The rolls and the friends along a course, in the order met."""
    rolls = [each for each in course.obstacles if each.going in OBSTACLES]
    friends = [each for each in course.passages(crowd) if each.other.side == course.unit.side]
    return sorted([*rolls, *friends], key=lambda each: each.share)


async def follow(play: Play, course: Course, crowd: Crowd) -> Course | None:
    """Roll for each obstacle in turn. Returns the part that was made if the unit was stopped."""
    unit = play.unit(course.unit.id)
    for met in events_on(course, crowd):
        if isinstance(met, Passage):
            pass_through(play, unit, met.other)
        elif not await cross(play, unit, met.going, met.name):
            return course.until(max(0, met.share - _SHORT_OF / length_of(course.track))).fitted(crowd)
    return None


def arrive(play: Play, course: Course, make_room: bool = True) -> None:
    """An attached commander goes with it, out of his own day's ride."""
    unit = play.unit(course.unit.id)
    if unit.present:
        play.change(unit, placement=room_for(play, unit, course.end) if make_room else course.end)
        for leader in play.attached_to(unit):
            _carry(play, leader, course)


def _carry(play: Play, leader: Leader, course: Course) -> None:
    """He drops off where his inches run out (R16)."""
    length, left = length_of(course.track), ride_left(play, leader)
    note_leader(play, leader, ridden=service_of(leader).ridden + min(length, left))
    if leader.at and length > left + HAIR:
        (x0, y0), (x1, y1) = course.track[0], point_along(course.track, left)
        at = nearest_point(play.ground.bounds, (leader.at[0] + x1 - x0, leader.at[1] + y1 - y0))
        play.change_leader(leader, at=at, attached=None)
        play.report("move", f"{leader.name} can ride no further with {course.unit.name} this turn (R16).", course.unit)
