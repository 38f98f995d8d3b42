"""Orders to move, and making them all together (N4, N6, N7, N14)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.unit_form import unit_option
from acw_desk.ground.footprints import overlap
from acw_desk.ground.shapes import bearing, turn_between
from acw_desk.model.base import inches, listed
from acw_desk.rules.regimental.charges import course_at, run_at, struck_by
from acw_desk.rules.regimental.collisions import move_together
from acw_desk.rules.regimental.courses import TOUCHING, Course
from acw_desk.rules.regimental.declaration import MOVEMENT
from acw_desk.rules.regimental.edges import homeward
from acw_desk.rules.regimental.forces import is_deployed, is_routing, move_is_taken
from acw_desk.rules.regimental.morale import FORCED_THROUGH, alarm_friends, owe_test
from acw_desk.rules.regimental.officers import combine
from acw_desk.rules.regimental.pacing import move_of, paced
from acw_desk.rules.regimental.plotting import Plotter
from acw_desk.rules.regimental.records import Leg, note, record_of

_STEP = 0.1
_FURTHEST_PASS = 200
"""Steps."""


def against_moving(now: Situation, unit: Piece) -> str | None:
    if now.state.phase != MOVEMENT:
        return "Moves are plotted in the movement phase (N4)."
    return move_is_taken(now, unit)


def partners_of(now: Situation, unit: Piece) -> list[Piece]:
    """Those that could move with it."""
    free = (each for each in now.present(unit.side) if not (is_deployed(each) or move_is_taken(now, each)))
    return [] if is_deployed(unit) else [each for each in free if each.id != unit.id]


def brigade_of(now: Situation, unit: Piece) -> list[Piece]:
    """The rest of its command that can move and has no orders."""
    own = (each for each in now.present(unit.side) if each.command == unit.command and each.id != unit.id)
    free = (each for each in own if not (is_deployed(each) or record_of(each).order or move_is_taken(now, each)))
    return [] if is_deployed(unit) else list(free)


async def plot_move(unit: Piece, brigade: bool, play: Play) -> None:
    group = tuple(each.id for each in brigade_of(play, unit)) if brigade else ()
    plan = await Plotter(play, unit).question([each.id for each in partners_of(play, unit)], group)
    if plan.objection:
        await play.object(plan.objection)
    for course in plan.courses:
        note(play, course.unit, order=course.as_order() if course.legs else None, charging=None, joining=None)
    units = [course.unit for course in plan.courses]
    moving = any(course.legs for course in plan.courses)
    text = f"{'A move is plotted' if moving else 'No move is plotted'} for {listed(each.name for each in units)}."
    play.report("move", text, *units, working=[plan.summary] * moving, secret_to=unit.side)


async def stand_fast(unit: Piece, play: Play) -> None:
    note(play, unit, order=None, charging=None, joining=None)
    play.report("move", f"{unit.name} will stand after all.", unit, secret_to=unit.side)


def friends_touching(now: Situation, unit: Piece) -> list[Piece]:
    """At the table, any of them might be."""
    friends = [each for each in now.present(unit.side) if each.id != unit.id]
    return [each for each in friends if not now.on_map or now.outline(unit).dwithin(now.outline(each), TOUCHING)]


def against_passing(now: Situation, unit: Piece) -> str | None:
    if is_deployed(unit):
        return f"{unit.name} must limber first (N4)."
    if record_of(unit).fired:
        return f"Passing through a friend takes the whole turn, and {unit.name} has fired (N7)."
    return against_moving(now, unit)


def _way_through(now: Situation, unit: Piece, friend: Piece) -> Course:
    """Square to its own front, until it is clear on the far side."""
    course = Course(now, unit)
    towards = turn_between(course.start.facing, bearing(now.centre(unit), now.centre(friend)))
    ways = sorted((0, 180) if course.column else (0, 180, 90, -90), key=lambda way: abs(turn_between(way, towards)))

    def going(way: float, length: float) -> Course:
        about = [Leg(kind="about")] if course.column and way else []
        return Course(now, unit, [*about, Leg(kind="advance", length=length, angle=course.start.facing + way)])

    def overlaps(way: float, length: float) -> bool:
        return overlap(course.outline(going(way, length).end), now.outline(friend))

    way = next((way for way in ways if overlaps(way, 3 * _STEP)), ways[0])
    clear = (step * _STEP for step in range(3, _FURTHEST_PASS) if not overlaps(way, step * _STEP))
    return going(way, next(clear, 0))


async def pass_through(unit: Piece, play: Play) -> None:
    def against(friend: Piece) -> str | None:
        bar = paced(_way_through(play, unit, friend), 0, forced=True).bar if play.on_map else None
        return f"{unit.name} meets {bar}." if bar else None

    options = [unit_option(play, each, against(each)) for each in friends_touching(play, unit)]
    choose = play.choose if options[1:] else play.choose_if_needed
    prompt = f"Whom does {unit.name} pass through?"
    friend = play.unit(await choose(f"through/{unit.id}", prompt, options, unit, secret=play.on_map))
    if not play.on_map:
        note(play, unit, spent="moved")
        _passed(play, unit, friend)
        return
    course = _way_through(play, unit, friend)
    note(play, unit, order=course.as_order(friend.id), charging=None, joining=None)
    play.report("move", f"{unit.name} is to pass through {friend.name}.", unit, secret_to=unit.side)


def _passed(play: Play, unit: Piece, friend: Piece) -> None:
    play.report("move", f"{unit.name} passes through {friend.name}.", unit, friend)
    for each in (unit, friend):
        owe_test(play, each, FORCED_THROUGH)


def course_ordered(now: Situation, unit: Piece) -> Course | None:
    """A charge, or a march to combine, is aimed afresh from where both units now stand."""
    record = record_of(unit)
    if key := record.charging or record.joining:
        other = now.state.units.get(key)
        if not (other and other.present and other.placement):
            return None
        if record.charging:
            return run_at(now, unit, other)
        return None if other in friends_touching(now, unit) else course_at(now, unit, other, move_of(now, unit).value)
    return Course(now, unit, record.order.legs) if record.order else None


def make_moves(play: Play) -> None:
    """At the table the players make them, and only what they lead to is noted."""
    if play.on_map:
        _move_counters(play)
    for unit in play.present():
        other = play.state.units.get(record_of(unit).joining or "")
        if unit.id in play.state.units:
            note(play, unit, order=None, joining=None)
            if other and not is_routing(other) and other in friends_touching(play, unit):
                combine(play, play.unit(unit.id), other)


def _move_counters(play: Play) -> None:
    courses = [course for unit in play.present() if unit.notes and (course := course_ordered(play, unit))]
    orders = {each.unit.id: order for each in courses if (order := record_of(each.unit).order)}
    passing = {frozenset((key, order.through)) for key, order in orders.items() if order.through}
    retreating = [each.unit.id for each in courses if _retreats(play, each)]
    made = move_together(play, courses, passing)
    for course, met in made:
        play.change(course.unit, placement=course.end)
        words = f"moves {inches(course.marched)}" if course.marched else "turns" if course.legs else "stays where it is"
        play.report("move", f"{course.unit.name} {words}{f', stopping at {met.name}' if met else ''}.", course.unit)
    for course, _ in made:
        unit, order = play.unit(course.unit.id), orders.get(course.unit.id)
        if record_of(unit).charging:
            enemy = struck_by(play, unit)
            note(play, unit, charging=enemy.id if enemy else None)
            play.report("charge", f"{unit.name} {f'strikes {enemy.name}' if enemy else 'falls short'}.", unit)
        elif order and order.through in play.state.units and course.length:
            _passed(play, unit, play.unit(order.through))
        elif unit.id in retreating and course.length:
            alarm_friends(play, course.unit, unit, "retreating")


def _retreats(now: Situation, course: Course) -> bool:
    """It faces about and makes for its own edge, with a fighting enemy near."""
    unit, record = course.unit, record_of(course.unit)
    if not course.faces_about or record.charging or not course.marched:
        return False
    near = now.distance("distances", "enemy on the flank").value
    pressed = any(gap <= near and not is_routing(each) for gap, each in now.enemies_by_distance(unit))
    return pressed and abs(turn_between(homeward(now.scenario, unit.side), course.end.facing)) < 90
