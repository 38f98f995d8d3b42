"""A unit's orders in its side's move, and its retreats."""

from collections.abc import Iterator
from typing import Any

from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Question
from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.grid import Cell
from acw_desk.model.base import counted
from acw_desk.opponent.doctrines.square.field import SquareField
from acw_desk.opponent.doctrines.square.stations import CellAppraisal, Station
from acw_desk.opponent.orders import Answering, Order, Reply
from acw_desk.opponent.staff import Staff
from acw_desk.rules.square.forces import is_disordered, is_mounted
from acw_desk.rules.square.going import ROAD
from acw_desk.rules.square.movement import reach_of
from acw_desk.rules.square.records import record_of
from acw_desk.rules.square.retreats import ways_back
from acw_desk.tactics.stepping import CellRoute
from acw_desk.tactics.units import is_artillery

_LONG_WAY = 2.0
"""The turns on foot for which it is worth calling up the horses."""
_ON_FOOT = "to fight on foot, since horsemen cannot hold ground"
_DISORDER = 0.5
"""What going without a rally costs, in hits."""


def going_to(field: SquareField, cell: Cell, facing: float | None = None) -> Answering:
    sketch = Sketch(via=(field.board.lattice.centre(cell),), facing=facing).model_dump(mode="json")

    def answer(staff: Staff, question: Question[Any]) -> Reply | None:
        return Reply(sketch) if isinstance(question, Plot) else None

    return answer


def _enemy_near(field: SquareField, cell: Cell, turns: float = 1) -> bool:
    return any(field.gap(cell, each) <= turns * field.odds.pace["infantry"] + 1 for each in field.theirs)


def _why(appraisal: CellAppraisal, best: Station, route: CellRoute) -> str:
    stay, task, clash = appraisal.at(appraisal.here), appraisal.task, best.clash
    if clash:
        dice, name = counted(clash.dice, "die", "dice"), clash.target.name
        if clash.flanks:
            return f"to take {name} in the flank, with {dice}"
        return f"to {'join the attack on' if clash.joins else 'attack'} {name}, with {dice}"
    if stay.clash and best.turns >= stay.turns:
        return f"to break off the fight with {stay.clash.target.name}"
    if best.shot and is_artillery(appraisal.unit):
        return f"to bring its guns to bear on {best.shot.name}"
    if best.turns < stay.turns:
        return f"{'by the road, ' * (route.rate == ROAD)}{task.purpose}"
    if best.danger < stay.danger:
        return "to safer ground, before the enemy can attack it"
    if best.shot:
        return f"to bring {best.shot.name} under fire"
    if not best.turns:
        return f"{task.purpose} from a better place"
    return "to a better place in the line"


def falling_back(field: SquareField, unit: Piece, forced: bool) -> Iterator[Order]:
    """One that is free to stay does so, and rallies, unless the fight would go badly."""
    if not (ends := ways_back(field.board, unit).ends):
        yield Order("retreat", "as the rules require, but it has nowhere to go", unit.id)
        return
    appraisal = CellAppraisal(field, unit)
    best = appraisal.best(ends)
    if forced or best.worth - _DISORDER > appraisal.at(appraisal.here).worth:
        reason = "as it must, to the best ground that is open to it" if forced else "to get clear before it rallies"
        yield Order("retreat", reason, unit.id, going_to(field, best.cell, field.facing_from(best.cell)))


def _facing(field: SquareField, unit: Piece) -> Iterator[Order]:
    """In contact, turning would cost the die that it saved."""
    assert unit.placement is not None
    here = field.board.cell(unit)
    if _enemy_near(field, here) and here not in field.in_contact:
        nearest = min(field.theirs, key=lambda each: field.gap(here, each))
        if field.outside_front(here, unit.placement.facing, [nearest]):
            reason = f"to face {field.theirs[nearest][0].name}"
            yield Order("face", reason, unit.id, going_to(field, here, field.facing_from(here)))


def moving(field: SquareField, unit: Piece) -> Iterator[Order]:
    here, record = field.board.cell(unit), record_of(unit)
    if is_disordered(unit):
        if here in field.in_contact:
            yield from falling_back(field, unit, forced=False)
        yield Order("rally", "to shake off its disorder", unit.id)
        return
    if is_mounted(unit) and _enemy_near(field, here):
        yield Order("formation", _ON_FOOT, unit.id)
    if record.left is not None:
        return
    appraisal, reach = CellAppraisal(field, unit), reach_of(field.board, unit)
    on_foot = unit.arm == "cavalry" and not (unit.mounted or record.moved)
    if on_foot and not _enemy_near(field, here, 2) and appraisal.turns_from(here) >= _LONG_WAY:
        yield Order("formation", f"for the long ride {appraisal.task.purpose}", unit.id)
    # Horsemen who come next to the enemy are driven off, unless they have a square left in which to dismount.
    ends = (
        cell
        for cell in reach.ends
        if cell == here or not is_mounted(unit) or reach.routes[cell].left >= 1 or cell not in field.in_contact
    )
    best = appraisal.best(appraisal.worth_weighing(dict.fromkeys((here, *ends))))
    if best.cell == here:
        yield from _facing(field, unit)
    else:
        facing = field.facing_from(best.cell) if _enemy_near(field, best.cell, 2) else None
        reason = _why(appraisal, best, reach.routes[best.cell])
        yield Order("move", reason, unit.id, going_to(field, best.cell, facing))


def dismounting(field: SquareField) -> Iterator[Order]:
    """With what is left of their ride."""
    for unit in field.staff.friends:
        if is_mounted(unit) and field.staff.holds(unit) and _enemy_near(field, field.board.cell(unit)):
            yield Order("formation", _ON_FOOT, unit.id)
