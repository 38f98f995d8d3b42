"""Declaring a charge, and aiming it (N4, N5, N14, N19)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import shapely

from acw_desk.engine.odds import odds_of, percent
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option, Roll
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.unit_form import unit_option
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.shapes import bearing, toward
from acw_desk.model.base import enemy_of, inches
from acw_desk.rules.regimental.aiming import Survey, survey
from acw_desk.rules.regimental.collisions import meeting
from acw_desk.rules.regimental.courses import TOUCHING, Course
from acw_desk.rules.regimental.declaration import CHARGES
from acw_desk.rules.regimental.forces import enemy_options, in_column, is_battery, is_behind, is_weak, move_is_taken
from acw_desk.rules.regimental.morale import morale_pool, owe_test
from acw_desk.rules.regimental.pacing import charge_move, paced, rate_on
from acw_desk.rules.regimental.records import Leg, note, record_of


def _furthest(now: Situation, unit: Piece, allowance: float) -> float:
    """No ground takes it further: by road all the way, and down every contour, each for the depth of its stand."""
    road, slope = (max(1, rate_on(now, (row,))) for row in ("road", "downhill"))
    level = allowance * (road if in_column(unit) else 1)
    return min(level * slope, level + Course(now, unit).depth * len(now.ground.heights) * (1 - 1 / slope)) + TOUCHING


def _tries(now: Situation, unit: Piece, other: Piece, allowance: float) -> Iterator[Course]:
    """Straight ahead; then for the nearest part of the other, with a sidestep or with a wheel."""
    straight, far = Course(now, unit), _furthest(now, unit, allowance)
    start = straight.start
    straight.add(Leg(kind="advance", length=far, angle=start.facing))
    yield straight
    goal = toward(nearest_point(now.outline(other), start.at), now.centre(other), 0.1)
    if not straight.column and (aslant := Course(now, unit)).can_sidestep_to(goal):
        aslant.advance_to(goal)
        aslant.add(Leg(kind="advance", length=far, angle=start.facing))
        yield aslant
    turned = Course(now, unit)
    if is_behind(unit, goal):
        turned.add(Leg(kind="about"))
    turned.wheel_towards(goal)
    turned.add(
        Leg(kind="advance", length=far, angle=bearing(turned.end.at, goal) if turned.column else turned.end.facing)
    )
    yield turned


def _gets_there(course: Course, other: Piece, allowance: float) -> bool:
    length = meeting(course, other)
    if length is None or length > _furthest(course.now, course.unit, allowance):
        return False
    return paced(course.cut(length), allowance).course.length >= length - TOUCHING / 2


def course_at(now: Situation, unit: Piece, other: Piece, allowance: float) -> Course:
    """A whole move, on the first line that meets the other where it stands; failing that, towards it."""
    *direct, last = _tries(now, unit, other, allowance)
    return paced(next((each for each in direct if _gets_there(each, other, allowance)), last), allowance).course


def run_at(now: Situation, unit: Piece, target: Piece) -> Course:
    return course_at(now, unit, target, charge_move(now, unit))


def cannot_charge(now: Situation, unit: Piece) -> str | None:
    """Whatever its targets."""
    if now.state.phase != CHARGES:
        return "Charges are declared in the charge phase (N4)."
    if is_battery(unit):
        return "Artillery cannot charge (N19)."
    if is_weak(now, unit) and not record_of(unit).combined:
        return f"{unit.name} is below half strength, and cannot charge (N19)."
    return move_is_taken(now, unit)


def _in_reach(now: Situation, field: Survey, unit: Piece) -> Iterator[str]:
    """On the map, nearest first."""
    known, far = field.charges, charge_move(now, unit)
    most = _furthest(now, unit, far)
    for gap, enemy in now.enemies_by_distance(unit):
        if gap > most:
            return
        if (unit.id, enemy.id) not in known:
            known[unit.id, enemy.id] = any(_gets_there(each, enemy, far) for each in _tries(now, unit, enemy, far))
        if known[unit.id, enemy.id]:
            yield enemy.id


def against_charging(now: Situation, unit: Piece) -> str | None:
    if reason := cannot_charge(now, unit):
        return reason
    has_target = any(_in_reach(now, survey(now), unit)) if now.on_map else now.present(enemy_of(unit.side))
    return None if has_target else f"No enemy is within the charge move of {unit.name} (N5)."


def able_to_charge(now: Situation) -> Iterator[Piece]:
    field = survey(now) if now.on_map else None
    for unit in now.present():
        if not cannot_charge(now, unit) and any(
            _in_reach(now, field, unit) if field else now.present(enemy_of(unit.side))
        ):
            yield unit


def _options(now: Situation, unit: Piece) -> list[Option]:
    if not now.on_map:
        return enemy_options(now, unit, "fire")
    near, options = set(_in_reach(now, survey(now), unit)), []
    for gap, enemy in now.enemies_by_distance(unit):
        objection = None if enemy.id in near else f"{enemy.name} is beyond the charge move of {unit.name} (N5)."
        option = unit_option(now, enemy, objection)
        options.append(replace(option, note=f"{inches(gap)}; {option.note}"))
    return options


def _chances(unit: Piece, target: Piece) -> str:
    """Both test before any contact, and the dice of the melee wait on how they meet."""

    def passing(each: Piece) -> str:
        odds = odds_of(Roll("", "", morale_pool(each.arm, each.strength)))
        return percent(odds.of("passes")) if odds else ""

    return f"morale: the charge holds {passing(unit)}, the target {passing(target)}"


async def charge(unit: Piece, play: Play) -> None:
    prompt = f"Whom does {unit.name} charge?"
    options = [replace(each, chances=partial(_chances, unit, play.unit(each.value))) for each in _options(play, unit)]
    target = play.unit(await play.choose(f"charge/{unit.id}", prompt, options, unit))
    note(play, unit, charging=target.id, order=None, joining=None)
    play.report("charge", f"{unit.name} declares a charge on {target.name}.", unit, target)
    owe_test(play, unit, "charging")
    owe_test(play, target, f"charged by {unit.name}")


async def call_off(unit: Piece, play: Play) -> None:
    """With the tests for it that have yet to be made."""
    target = play.unit(record_of(unit).charging or "")
    for each, cause in ((unit, "charging"), (target, f"charged by {unit.name}")):
        note(play, each, causes=tuple(owed for owed in record_of(each).causes if owed != cause))
    note(play, unit, charging=None)
    play.report("charge", f"{unit.name} calls off its charge on {target.name}.", unit, target)


def struck_by(now: Situation, unit: Piece) -> Piece | None:
    """Its target if they touch, or else any enemy against its front."""
    still = Course(now, unit)
    front = shapely.LineString(still.corners(still.start)[:2])
    touching = [each for gap, each in now.enemies_by_distance(unit) if gap <= TOUCHING]
    target = next((each for each in touching if each.id == record_of(unit).charging), None)
    return target or next((each for each in touching if front.dwithin(now.outline(each), TOUCHING)), None)
