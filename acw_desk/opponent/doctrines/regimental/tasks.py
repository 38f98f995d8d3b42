"""The plan for a turn: a regiment for each objective, and a line of battle for the rest of each brigade."""

import math
from dataclasses import dataclass

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.ground.shapes import bearing, offset
from acw_desk.model.base import Point
from acw_desk.opponent.aims import BattleGroup, MapObjective, middle, shared_out
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape
from acw_desk.opponent.doctrines.regimental.field import RegimentalField, field_of
from acw_desk.opponent.staff import PlaceInLine, Staff
from acw_desk.rules.regimental.forces import is_routing
from acw_desk.tactics.units import is_artillery

_THREAT = 2
"""In musket shots. An enemy this near an objective disputes it."""
_FIGHT = 1.6
"""In musket shots. An enemy this near a regiment comes before its place in the line."""
_RANK = 7
"""The most units that a line for one objective has abreast."""
_INTERVAL = 1.2
_BIDDERS = 6
_CLOSING = 2
"""Turns."""
_SLOWED = 0.8
"""The share of its pace that a regiment can count on over a long march."""


@dataclass(frozen=True)
class RegimentTask:
    at: Point
    facing: float
    purpose: str
    holds: MapObjective | None = None
    """The objective that it must stand on."""
    near_enough: float = 0


def task_of(staff: Staff, unit: Piece) -> RegimentTask:
    field = field_of(staff)
    tasks = staff.memo("turn", "tasks", lambda: _plan(field))
    task, at = tasks.get(unit.id), staff.now.centre(unit)
    gap, enemy = field.nearest(at)
    if task and (task.holds or gap > _FIGHT * staff.scale.musket):
        return task
    if enemy:
        purpose = f"to engage {enemy.unit.name}"
        return RegimentTask(enemy.centre, bearing(at, enemy.centre), purpose, near_enough=staff.scale.musket / 2)
    return RegimentTask(
        staff.threat_to(at), field.front_at(at), "to find the enemy", near_enough=staff.scale.musket / 2
    )


def _purpose(aim: MapObjective) -> str:
    return PlaceInLine((0, 0), 0, aim, key=True).purpose


def _spot(staff: Staff, aim: MapObjective, coming_from: Point) -> Point:
    if aim.wide:
        return aim.point_for(coming_from, staff.scale.pace)
    return staff.memo("game", ("spot", IdentityKey(aim)), lambda: aim.point_for(coming_from, 0))


def _opposition(field: RegimentalField, point: Point) -> float:
    return sum(each.unit.strength for each in field.enemies_near(point, _THREAT * field.staff.scale.musket))


def _holders(field: RegimentalField, units: list[Piece]) -> dict[str, MapObjective]:
    """The nearest sound regiment to each place that scores. None is sent alone against a stronger enemy."""
    staff, now = field.staff, field.staff.now
    foot = [each for each in units if each.arm == "infantry"] or [each for each in units if not is_artillery(each)]
    best = max((aim.worth for aim in staff.aims), default=0)
    bids = []
    for place, aim in enumerate(staff.aims):
        nearest = sorted(foot, key=lambda each: math.dist(now.centre(each), _spot(staff, aim, now.centre(each))))
        for unit in nearest[:_BIDDERS] if aim.scores else ():
            spot = _spot(staff, aim, now.centre(unit))
            far, against = math.dist(spot, now.centre(unit)), _opposition(field, spot)
            in_time = far <= (staff.turns_left * _SLOWED + 1) * staff.scale.pace
            if in_time and (2 * aim.worth > best or against < unit.strength):
                # A remnant will do for a quiet place.
                frailty = staff.scale.musket * unit.losses / unit.full_strength * bool(against)
                bids.append(((far + frailty + staff.scale.pace) / aim.worth, place, unit.id))
    holders: dict[str, MapObjective] = {}
    for _, place, key in sorted(bids):
        if key not in holders and not any(aim is staff.aims[place] for aim in holders.values()):
            holders[key] = staff.aims[place]
    return holders


def _last_rush(field: RegimentalField, units: list[Piece]) -> dict[str, MapObjective]:
    """As the game ends, whoever can reach an objective that the enemy may hold makes for it."""
    staff, rush = field.staff, dict[str, MapObjective]()
    for aim in sorted(staff.aims, key=lambda aim: aim.worth) if staff.turns_left <= _CLOSING else ():
        if any(aim.zone.dwithin(staff.now.outline(each), staff.scale.pace) for each in staff.enemies):
            reach = staff.turns_left * staff.scale.pace
            rush |= {each.id: aim for each in units if aim.zone.dwithin(staff.now.outline(each), reach)}
    return {key: aim for key, aim in rush.items() if not is_artillery(staff.now.unit(key))}


def _brigades(staff: Staff, units: list[Piece]) -> list[BattleGroup]:
    """An unattached unit serves with the brigade nearest to it."""
    now = staff.now
    centres = {each.id: now.centre(each) for each in units}
    brigaded = [each for each in units if now.forces.command(each.command).level != "reserve"] or units
    members: dict[str, list[Piece]] = {each.command: [] for each in brigaded}
    for unit in units:
        nearest = min(brigaded, key=lambda each: math.dist(centres[each.id], centres[unit.id]))
        members[nearest.command].append(unit)
    return [
        BattleGroup(command, tuple(own), middle([now.centre(each) for each in own]), sum(map(staff.power, own)))
        for command, own in members.items()
        if own
    ]


def _disputed(field: RegimentalField, holders: dict[str, MapObjective], centre: Point) -> list[MapObjective]:
    """Those that need more than one regiment: the enemy is near, or may get there first. The best of them only."""
    staff, found = field.staff, []
    for aim in staff.aims:
        spot = _spot(staff, aim, centre)
        held = any(
            each is aim and aim.zone.dwithin(staff.now.outline(staff.now.unit(key)), 0) for key, each in holders.items()
        )
        if _opposition(field, spot) or (aim.scores and not held):
            found.append(aim)
    best = max((aim.worth for aim in found), default=0)
    return [aim for aim in found if 2 * aim.worth > best]


def _plan(field: RegimentalField) -> dict[str, RegimentTask]:
    staff, now = field.staff, field.staff.now
    units = [each for each in staff.friends if staff.holds(each) and not is_routing(each)]
    if not units:
        return {}
    holders, groups = _holders(field, units), _brigades(staff, units)
    aims = _disputed(field, holders, middle([each.centre for each in groups]))
    sent = shared_out(now, groups, aims, staff.power, staff.scale.pace, staff.seed)
    tasks: dict[str, RegimentTask] = {}
    for aim in aims:
        members = [unit for group in groups if sent.get(group.command) is aim for unit in group.units]
        if line := [each for each in members if holders.get(each.id, aim) is aim]:
            tasks |= _line(field, aim, line)
    for key, aim in (_last_rush(field, units) | holders).items():
        spot = _spot(staff, aim, now.centre(now.unit(key)))
        tasks[key] = RegimentTask(spot, field.front_at(spot), _purpose(aim), aim)
    return tasks


def _line(field: RegimentalField, aim: MapObjective, units: list[Piece]) -> dict[str, RegimentTask]:
    """Level with the objective. A wheel is dear, so each keeps its place in the line and closes in by obliquing."""
    staff, now = field.staff, field.staff.now
    centre = middle([now.centre(each) for each in units])
    anchor = _spot(staff, aim, centre)
    facing = bearing(centre, offset(anchor, field.front_at(centre), 2 * staff.scale.musket))
    frame = RegimentShape(units[0], anchor, facing, 0, 0)
    across = {each.id: frame.seen(now.centre(each))[1] for each in units}
    middle_of_line = sum(across.values()) / len(units)
    span = min(len(units), _RANK) * _INTERVAL * max(map(staff.frontage, units)) / 2
    squeeze = min(1, span / max(1, *(abs(each - middle_of_line) for each in across.values())))
    tasks = {}
    for unit in units:
        at = nearest_point(now.ground.bounds, frame.point(0, (across[unit.id] - middle_of_line) * squeeze))
        tasks[unit.id] = RegimentTask(at, field.front_at(at), f"with its brigade, {_purpose(aim)}")
    return tasks
