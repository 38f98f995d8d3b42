"""Officers: their rides, and the weak regiments that they lead together (N4, N20)."""

import math
from functools import partial

import shapely

from acw_desk.engine.history.events import UnitStruckOff
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Option, Shade
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.engine.umpire.unit_form import unit_option
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.tracks import Track, length_of, tidied
from acw_desk.model.base import counted, inches
from acw_desk.model.forces import MAX_STRENGTH, Placement
from acw_desk.rules.regimental.courses import SLACK, beginning
from acw_desk.rules.regimental.declaration import OFFICERS
from acw_desk.rules.regimental.edges import home_ground
from acw_desk.rules.regimental.forces import is_routing, is_weak
from acw_desk.rules.regimental.records import Service, note, record_of
from acw_desk.tactics.clock import SETUP
from acw_desk.tactics.placing import Crowd, beside, touched_by


def officers_of(now: Situation, unit: Piece) -> list[Leader]:
    """Any officer of its side will do."""
    return [each for each in now.state.leaders.values() if each.present and each.side == unit.side]


def still_to_ride(now: Situation, officer: Leader) -> float:
    if now.state.phase == SETUP:
        return math.inf
    ridden = Service.of(officer).ridden if officer.notes else 0
    return max(0, now.distance("distances", "officer's ride").value - ridden)


def against_riding(now: Situation, officer: Leader, far: float = SLACK * 2) -> str | None:
    if now.state.phase not in (SETUP, OFFICERS):
        return "Officers ride at the start of the turn (N4)."
    left = still_to_ride(now, officer)
    return f"{officer.name} has {inches(left)} left to ride (N4)." if far > left + SLACK else None


def unit_beside(now: Situation, officer: Leader) -> Piece | None:
    """The one that he is attached to, if he still touches it."""
    touching = touched_by(now, officer, now.present(officer.side))
    return min(touching, key=lambda unit: unit.id != officer.attached, default=None)


def _judge(now: Situation, officer: Leader, crowd: Crowd, sketch: Sketch) -> Plan:
    assert officer.at is not None
    points, setting_up = [nearest_point(now.ground.bounds, at) for at in sketch.via], now.state.phase == SETUP
    for unit, shape in crowd.near(shapely.Point(points[-1])) if points else ():
        if unit.side == officer.side and shape.dwithin(shapely.Point(points[-1]), SLACK):
            points[-1] = beside(now, unit, points[-1])
    way = tidied([officer.at, *points])
    if not (sketch.beyond or setting_up):
        way = beginning(way, still_to_ride(now, officer))
    company = unit_beside(now, officer.but(at=way[-1], attached=None))
    summary = f"with {company.name}" if company else "alone"
    if setting_up:
        astray = points and not home_ground(now, officer.side).dwithin(shapely.Point(way[-1]), 1)
        return Plan(
            Placement(at=way[-1]),
            summary,
            tracks=(way,),
            objection=f"{officer.name} must start on his own side's ground (N2)." if astray else None,
        )
    too_far = length_of(way) > still_to_ride(now, officer) + SLACK
    return Plan(
        Placement(at=way[-1]),
        f"{length_of(way):.1f} of {inches(still_to_ride(now, officer))} · {summary}",
        tracks=(way,),
        objection=f"{officer.name} has {inches(still_to_ride(now, officer))} left to ride (N4)." if too_far else None,
    )


def _arrive(play: Play, officer: Leader, way: Track, unit: Piece | None) -> None:
    play.change_leader(officer, at=way[-1], attached=unit.id if unit else None)
    if play.state.phase != SETUP:
        Service.note_leader(play, officer, ridden=Service.of(officer).ridden + length_of(way))
    play.report("move", f"{officer.name} rides {inches(length_of(way))}{f' to {unit.name}' if unit else ''}.")


async def ride(officer: Leader, play: Play) -> None:
    assert officer.at is not None
    start, left = officer.at, still_to_ride(play, officer)
    travels = math.isfinite(left)
    area = (
        shapely.Point(start).buffer(left).intersection(play.ground.bounds)
        if travels
        else home_ground(play, officer.side)
    )
    plan = await Plot(
        f"ride/{officer.command}",
        f"Where does {officer.name} {'ride' if travels else 'start'}?",
        Placement(at=start),
        partial(_judge, play, officer, Crowd(play, ())),
        reach=left if travels else 0,
        travels=travels,
        by=officer,
        overlay=lambda: [Shade(area, "reach" if travels else "zone")] if area.area else [],
    )
    if plan.objection:
        await play.object(plan.objection)
    _arrive(play, officer, plan.tracks[0], unit_beside(play, officer.but(at=plan.end.at, attached=None)))


async def send_for(unit: Piece, play: Play) -> None:
    """An officer rides to it, without a word about the way."""
    ways = {each.command: (each.at, beside(play, unit, each.at)) for each in officers_of(play, unit) if each.at}
    options = []
    for key in sorted(ways, key=lambda key: length_of(ways[key])):
        officer, far = play.state.leaders[key], length_of(ways[key])
        short = far > still_to_ride(play, officer) + SLACK
        options.append(Option(key, officer.name, inches(far), against_riding(play, officer, far) if short else None))
    chosen = await play.choose(f"send-for/{unit.id}", f"Who rides to {unit.name}?", options, unit)
    _arrive(play, play.state.leaders[chosen], ways[chosen], unit)


def may_combine(now: Situation, unit: Piece) -> bool:
    return unit.arm == "infantry" and is_weak(now, unit) and not is_routing(unit)


def mates_for(now: Situation, unit: Piece) -> list[Piece]:
    others = now.present(unit.side) if may_combine(now, unit) else []
    weak = (each for each in others if each.id != unit.id and may_combine(now, each))
    return [each for each in weak if each.full_strength + unit.full_strength <= MAX_STRENGTH]


def lacks_an_officer(now: Situation, unit: Piece) -> str | None:
    """At the table, the players see to it that he is attached."""
    led = now.attached_to(unit) if now.on_map else officers_of(now, unit)
    return None if led else f"An officer must be attached to {unit.name}, to lead it to the other (N20)."


async def lead_to_combine(unit: Piece, play: Play) -> None:
    mates = mates_for(play, unit)
    if play.on_map:
        mates.sort(key=lambda each: play.outline(unit).distance(play.outline(each)))
    prompt, options = f"Whom does an officer lead {unit.name} to?", [unit_option(play, each) for each in mates]
    other = play.unit(await play.choose(f"combine/{unit.id}", prompt, options, unit, secret=True))
    note(play, unit, joining=other.id, order=None, charging=None)
    play.report("move", f"{unit.name} is to be led to {other.name}.", unit, other, secret_to=unit.side)


def combine(play: Play, unit: Piece, other: Piece) -> None:
    """The one that stood takes in the one that came, with its losses, which still count for victory."""
    for officer in play.attached_to(unit):
        play.change_leader(officer, attached=other.id)
    play.emit(UnitStruckOff(id=unit.id))
    full = min(MAX_STRENGTH, other.full_strength + unit.full_strength)
    joined = play.change(other, strength=min(full, other.strength + unit.strength), full_strength=full)
    note(play, other, combined=True, shelled=record_of(unit).shelled or record_of(other).shelled)
    play.report("move", f"{unit.name} combines with {other.name}, making {counted(joined.strength, 'point')}.", other)
