"""Whether a unit shoots, moves, pivots or crosses water, and where it goes once the die is rolled."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.shapes import turn_between
from acw_desk.opponent.doctrines.one_hour.firing import best_shot
from acw_desk.opponent.doctrines.one_hour.prospects import MoveProspects
from acw_desk.opponent.orders import Order, Reply
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.going import is_in_town
from acw_desk.tactics.measures import in_inches, middle_of

_TOO_GOOD_TO_LEAVE = 1.0
"""A shot worth so many hits is taken without more thought, until the last turns."""
_LAST_TURNS = 2
_SHOT_IN_HAND = 1.5
"""A move must be so many times as good as the shot that it gives up."""
_WORTH_MOVING = 0.05
_ASKEW = 25
_ALERT = 2
"""In ranges."""
_TRIES = 5
_NEAR_ENOUGH = 0.3


def move_orders(staff: Staff, unit: Piece) -> Iterator[Order]:
    """None for a unit that had better stand, or keep its shot."""
    shot = best_shot(staff, unit)
    if shot and shot.worth >= _TOO_GOOD_TO_LEAVE and staff.turns_left > _LAST_TURNS:
        return
    prospects = MoveProspects(staff, unit)
    needed, gain = _SHOT_IN_HAND * shot.worth if shot else _WORTH_MOVING, prospects.gain()
    for step, (_, words) in prospects.steps.crossings.items():
        if prospects.values[step] - prospects.values[0] > max(needed, gain):
            yield Order("cross", f"over {words}, {prospects.reason(step)}", unit.id, partial(_cross, prospects, step))
    if gain > needed:
        reason = prospects.reason(prospects.ranked(max(prospects.figures.moves))[0])
        yield Order("move", reason, unit.id, partial(_move, prospects, reason))
    elif not shot and _should_pivot(prospects):
        yield Order("face", "to face the enemy", unit.id, partial(_move, prospects, ""))


def _should_pivot(prospects: MoveProspects) -> bool:
    """Only toward an enemy who is in range, or soon could be, and never in a town, where it shoots all round."""
    now, wanted = prospects.staff.now, float(prospects.facings[0])
    near = (prospects.fire.gaps[0] <= _ALERT * prospects.figures.reach).any()
    if not near or prospects.staff.turns_left <= 1 or is_in_town(now.ground, middle_of(now, prospects.unit).at):
        return False
    wanted = now.ground.cells.lattice.nearest_facing(wanted) if now.by_cells else wanted
    return abs(turn_between(middle_of(now, prospects.unit).facing, wanted)) > _ASKEW


def _reply(sketch: Sketch, reason: str = "") -> Reply:
    return Reply(sketch.model_dump(mode="json", exclude_defaults=True), reason)


def _cross(prospects: MoveProspects, step: int, staff: Staff, question: Question[Any]) -> Reply | None:
    if isinstance(question, Choice):
        return Reply(str(prospects.steps.crossings[step][0]))
    sketch = Sketch(facing=float(prospects.facings[step]))
    return _reply(sketch) if isinstance(question, Plot) and not question.judge(sketch).objection else None


def _move(prospects: MoveProspects, hope: str, staff: Staff, question: Question[Any]) -> Reply | None:
    """The best place that the roll allows, as the rules judge it. Failing all, it stays as it is."""
    if not isinstance(question, Plot):
        return None
    steps = prospects.steps
    for step in [*prospects.ranked(question.reach / in_inches(staff.now, 1))[:_TRIES], 0]:
        (x, y), to_the_bank = prospects.spots[step].tolist(), step in steps.banks
        facing = None if to_the_bank else float(prospects.facings[step])
        sketch = Sketch(via=steps.via.get(step, ((x, y),)) if step else (), facing=facing, straight=True)
        reason = prospects.reason(step) if step and hope else hope
        reply = _reply(sketch, "" if reason == hope else f"instead, {reason}")
        if staff.now.by_cells:
            return reply
        plan: Plan = question.judge(sketch)
        arrives = plan.end.at != question.start.at if to_the_bank else math.dist(plan.end.at, (x, y)) <= _NEAR_ENOUGH
        if arrives and not plan.objection:
            return reply
    return None
