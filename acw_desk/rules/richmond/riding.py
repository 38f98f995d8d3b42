"""Commanders on the map: 24 inches a turn in stages, attached when in base contact (R16)."""

from functools import lru_cache, partial

import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.ground.route_finder import RouteFinder
from acw_desk.ground.terrain import Ground
from acw_desk.ground.tracks import Track, length_of, tidied
from acw_desk.model.base import Point, inches
from acw_desk.model.forces import Forces, Placement
from acw_desk.rules.richmond.going import barriers_to
from acw_desk.rules.richmond.records import CARDS, LAST_MARKERS, note_leader, service_of
from acw_desk.tactics.clock import SETUP
from acw_desk.tactics.placing import Crowd, beside, in_contact, touched_by

_SLACK = 0.01


def ride_left(now: Situation, leader: Leader) -> float:
    return max(0, now.distance("distances", "commander's ride").value - service_of(leader).ridden)


def against_riding(now: Situation, leader: Leader) -> str | None:
    card = now.card_of_command(leader.command)
    if now.state.phase in (SETUP, LAST_MARKERS) or (now.state.phase == CARDS and card and card.id == now.state.deck.up):
        return None if ride_left(now, leader) else f"{leader.name} has ridden as far as he may this turn (R16)."
    return f"{leader.name} moves on {f'the {card.name}' if card else 'his own'} card (R16)."


def _going(now: Situation, leader: Leader) -> RouteFinder:
    """He goes wherever a column of horse could, and through his own troops."""
    return _going_among(
        now.ground, tuple(IdentityKey(now.outline(unit)) for unit in now.present() if unit.side != leader.side)
    )


@lru_cache(maxsize=2)
def _going_among(ground: Ground, enemies: tuple[IdentityKey[BaseGeometry], ...]) -> RouteFinder:
    """The enemy stands still through a card, so one search serves for every unit that a commander might pass."""
    return RouteFinder(
        ground, 1, [*barriers_to(ground, "cavalry", marching=True), *(each.it.convex_hull for each in enemies)]
    )


def way_to(now: Situation, leader: Leader, unit: Piece) -> Track | None:
    if leader.at is None or in_contact(now, leader, unit):
        return (leader.at or beside(now, unit),)
    return _going(now, leader).suggest(leader.at, beside(now, unit, leader.at))


def against_reaching(now: Situation, leader: Leader, unit: Piece) -> str | None:
    way, left = way_to(now, leader, unit), ride_left(now, leader)
    if way is None:
        return f"{leader.name} cannot get to {unit.name} (R16)."
    too_far = f"{leader.name} is {inches(length_of(way))} from {unit.name}, and has {left:.1f} left to ride (R16)."
    return too_far if length_of(way) > left + _SLACK else None


def ride_to(play: Play, leader: Leader, unit: Piece) -> None:
    way = way_to(play, leader, unit) or (beside(play, unit),)
    if length_of(way):
        play.report("move", f"{leader.name} rides {inches(length_of(way))} to {unit.name}.", unit)
    _dismount(play, leader, way, unit)


def _dismount(play: Play, leader: Leader, way: Track, unit: Piece | None) -> None:
    play.change_leader(leader, at=way[-1], attached=unit.id if unit else None)
    note_leader(play, leader, ridden=service_of(leader).ridden + length_of(way) * (play.state.phase != SETUP))


@lru_cache(maxsize=256)
def _commands_under(forces: IdentityKey[Forces], superior: str) -> frozenset[str]:
    return frozenset(each.id for each in forces.it.commands if forces.it.is_under(each.id, (superior,)))


def touching(now: Situation, leader: Leader) -> Piece | None:
    """The unit of his own command that he is in contact with; the one that he is attached to, if it is one."""
    under = _commands_under(IdentityKey(now.forces), leader.command)
    own = [unit for unit in now.state.units.values() if (unit.command in under or unit.card) and unit.present]
    commands = sorted(touched_by(now, leader, own), key=lambda unit: unit.id != leader.attached)
    return next((unit for unit in commands if leader.command in (each.command for each in now.leaders_of(unit))), None)


def _judge(now: Situation, leader: Leader, going: RouteFinder, crowd: Crowd, sketch: Sketch) -> Plan:
    assert leader.at is not None
    table, setting_up, left = now.scenario.table, now.state.phase == SETUP, ride_left(now, leader)
    track: list[Point] = [leader.at]
    barred = False
    for place, (x, y) in enumerate(sketch.via, 1):
        end = (min(max(x, 0), table.width), min(max(y, 0), table.depth))
        under = crowd.under(shapely.Point(end).buffer(0.3, quad_segs=1)) if place == len(sketch.via) else None
        end = beside(now, under, end) if under and under.side == leader.side else end
        leg = going.suggest(track[-1], end)
        barred |= leg is None and not setting_up
        track += (end,) if leg is None or setting_up else leg
    way = tidied(track) if sketch.beyond or setting_up else going.cut(tidied(track), left)
    unit = touching(now, leader.but(at=way[-1]))
    words = [] if setting_up else [f"{length_of(way):.1f} of {inches(left)}"]
    objection = None
    if barred:
        objection = f"{leader.name} cannot get there (R16)."
    elif length_of(way) > left + _SLACK and not setting_up:
        objection = f"{leader.name} has {inches(left)} left to ride (R16)."
    return Plan(
        Placement(at=way[-1]),
        " · ".join([*words, f"with {unit.name}" if unit else "alone"]),
        tracks=(way,),
        objection=objection,
    )


async def ride(leader: Leader, play: Play) -> None:
    assert leader.at is not None
    going, start, left, setting_up = _going(play, leader), leader.at, ride_left(play, leader), play.state.phase == SETUP
    plan = await Plot(
        f"ride/{leader.command}",
        f"Where does {leader.name} {'start' if setting_up else 'ride'}?",
        Placement(at=start),
        partial(_judge, play, leader, going, Crowd(play, ())),
        reach=left,
        travels=not setting_up,
        by=leader,
        overlay=lambda: [] if setting_up else [Shade(going.reach(start, left), "reach")],
    )
    if plan.objection:
        await play.object(plan.objection)
    (way,) = plan.tracks
    unit = touching(play, leader.but(at=way[-1]))
    _dismount(play, leader, way, unit)
    play.report("move", f"{leader.name} rides {inches(length_of(way))}{f', and joins {unit.name}' if unit else ''}.")
