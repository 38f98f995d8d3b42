"""Which unit goes after which objective. With so few units, each is given its own task."""

import math
import random
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.obstacles import Floats
from acw_desk.ground.shapes import to_shape
from acw_desk.opponent.aims import MapObjective
from acw_desk.opponent.doctrines.one_hour.figures import fighting_power, figures_of
from acw_desk.opponent.doctrines.one_hour.paths import Paths, paths_for
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.records import is_disordered
from acw_desk.tactics.measures import in_inches, middle_of

_GUNS_JOIN = 3
"""In the last so many turns, guns too will go and stand on an objective."""
_UNFORESEEN = 0.3
"""The enemy strength to allow for where none is seen."""
_GUNS_SHARE = 0.4
_MARCH = 0.03
"""The victory points that a turn's march is thought to cost."""
_FIGHTING = 0.5
"""What a strong unit adds, in victory points, by going where the enemy is while there is time to beat him."""
_IN_TIME = ((0, 0.2, 1, 1.6, 2.1), (1, 1, 0.55, 0.3, 0))
"""The share of the game left that a march takes with average dice, and the share of a unit to count on at its end."""
_SEARCH_TURNS = 4
_MOST_CHANGES = 3
"""For each unit, in finding the best plan."""


@dataclass(frozen=True)
class OneHourTask:
    goal: BaseGeometry
    purpose: str
    aim: MapObjective | None = None
    supports: bool = False
    """It is to fire on the goal, and not to stand there."""


def task_of(staff: Staff, unit: Piece) -> OneHourTask:
    """Planned once a turn, and again for a unit that has since rallied or come on."""
    able = [each for each in staff.friends if not is_disordered(each)]
    plan = staff.memo("turn", ("tasks", *(each.id for each in able)), lambda: _plan(staff, able))
    return plan.get(unit.id) or _seeking(staff, unit)


def paths_of(staff: Staff, unit: Piece) -> Paths:
    return staff.memo("game", ("paths", unit.arm), lambda: paths_for(staff.now, unit))


def turns_to(staff: Staff, unit: Piece, goal: BaseGeometry) -> float:
    def place() -> int:
        return int(paths.nearest(np.array([middle_of(staff.now, unit).at]))[0])

    paths = paths_of(staff, unit)
    at = staff.memo("game", ("place", unit.id, staff.now.centre(unit)), place)
    return float(paths.toward(goal).to_go[at]) / figures_of(staff, unit).pace


def _seeking(staff: Staff, unit: Piece) -> OneHourTask:
    now, here = staff.now, staff.now.centre(unit)
    if enemies := [each for each in staff.enemies if not is_disordered(each)] or staff.enemies:
        nearest = min(enemies, key=lambda each: math.dist(here, now.centre(each)))
        # A rough place serves many units and turns.
        x, y = (round(each / staff.scale.pace) * staff.scale.pace for each in now.centre(nearest))
        return OneHourTask(shapely.Point(x, y), f"to close with {nearest.name}", supports=unit.arm == "artillery")
    leg, table = now.state.turn // _SEARCH_TURNS, now.scenario.table
    chance = random.Random(f"{staff.seed}/search/{leg}")
    x, y = (side * (chance.uniform(0.15, 0.85) if leg else 0.5) for side in (table.width, table.depth))
    return OneHourTask(shapely.Point(x, y), "to look for the enemy")


def _counts_at(staff: Staff, unit: Piece, aim: MapObjective) -> bool:
    def arms() -> list[str]:
        there = (each for each in staff.now.scenario.victory.objectives if each.zone and each.side == staff.side)
        return [arm for each in there if each.zone and to_shape(each.zone).intersects(aim.zone) for arm in each.arms]

    may_stop = not paths_of(staff, unit).toward(aim.zone).to_go.min()
    return may_stop and (not aim.scores or unit.arm in staff.memo("game", ("arms", aim.zone), arms))


def _brought(staff: Staff, units: list[Piece]) -> tuple[Floats, Floats]:
    """For each unit and aim, the turns of marching, and the strength that would be there in time."""
    shape = len(units), len(staff.aims)
    turns = np.array([turns_to(staff, unit, aim.zone) for unit in units for aim in staff.aims]).reshape(shape)
    in_time = np.interp(turns / staff.turns_left, *_IN_TIME)
    return turns, in_time * np.array([fighting_power(staff, each) for each in units]).reshape(-1, 1)


def _opposition(staff: Staff) -> Floats:
    """Each enemy is expected at the objectives nearest to him."""
    turns, strength = _brought(staff, [each for each in staff.enemies if each.arm != "artillery"])
    leaning = 1 / (1 + turns) ** 2
    shelled = [_shelling(staff, aim) for aim in staff.aims]
    return np.asarray(_UNFORESEEN + (strength * leaning / leaning.sum(1, keepdims=True)).sum(0) + shelled)


def _shelling(staff: Staff, aim: MapObjective) -> float:
    """Guns dispute any place that they have at short range."""
    guns = (each for each in staff.enemies if each.arm == "artillery")
    return sum(
        _GUNS_SHARE * fighting_power(staff, gun)
        for gun in guns
        if aim.zone.dwithin(staff.now.outline(gun), in_inches(staff.now, figures_of(staff, gun).short))
    )


def _plan(staff: Staff, able: list[Piece]) -> dict[str, OneHourTask]:
    """One unit's task is changed at a time, for as long as that raises the points to be expected."""
    aims, late = staff.aims, staff.turns_left <= _GUNS_JOIN
    units = [each for each in able if late or each.arm != "artillery"] or able
    if not (aims and units):
        return {}
    taste = random.Random(f"{staff.seed}/taste")
    worth, against = np.array([aim.worth * taste.uniform(0.8, 1.2) for aim in aims]), _opposition(staff)
    turns, strength = _brought(staff, units)
    strength *= np.array([[_counts_at(staff, unit, aim) for aim in aims] for unit in units])

    time_to_fight = min(1, max(0, staff.turns_left - _GUNS_JOIN) / _GUNS_JOIN)
    besides = _FIGHTING * time_to_fight * strength**2 * against / against.max() - _MARCH * turns

    def expected(sent: Floats) -> Floats:
        return np.asarray(worth * sent**2 / (sent**2 + against**2))

    rows, chosen = np.arange(len(units)), (strength * worth / (3 + turns)).argmax(1)
    for _ in range(_MOST_CHANGES * len(units)):
        own = strength * (chosen[:, None] == np.arange(len(aims)))
        others = own.sum(0) - own
        adds = expected(others + strength) - expected(others) + besides
        gains = adds - adds[rows, chosen][:, None]
        if gains.max() <= 0:
            break
        row, column = divmod(int(gains.argmax()), len(aims))
        chosen[row] = column
    tasks = {unit.id: _taking(aims[chosen[row]]) for row, unit in enumerate(units) if strength[row, chosen[row]]}
    main = aims[int(np.bincount(chosen, strength[rows, chosen], len(aims)).argmax())]
    support = OneHourTask(main.zone, f"to bring its guns to bear near {main.name}", main, supports=True)
    return {each.id: support for each in able if each.arm == "artillery"} | tasks


def _taking(aim: MapObjective) -> OneHourTask:
    return OneHourTask(aim.zone, f"to {'take and hold' if aim.scores else 'keep the enemy from'} {aim.name}", aim)
