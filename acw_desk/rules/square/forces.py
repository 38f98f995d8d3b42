"""Units, their grades and their divisions (Q9, Q10)."""

from collections import Counter
from collections.abc import Iterator

from acw_desk.engine.procedures.ruleset import Problem
from acw_desk.engine.rule_data.charts import charts_of
from acw_desk.engine.scoring import broken_divisions
from acw_desk.engine.state.counters import goes_by_cells
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Arm, Side, counted
from acw_desk.model.forces import Command, Unit
from acw_desk.model.refs import Ref
from acw_desk.model.scenario import Scenario
from acw_desk.rules.square.declaration import DECLARATION, DISORDER
from acw_desk.tactics.turn import problem_with


def is_mounted(unit: Unit) -> bool:
    return unit.arm == "cavalry" and unit.mounted


def moves_as(unit: Unit) -> Arm:
    return "infantry" if unit.arm == "cavalry" and not unit.mounted else unit.arm


def is_disordered(unit: Piece) -> bool:
    return bool(unit.markers.get(DISORDER))


def demoralised_divisions(now: Situation, side: Side) -> list[Command]:
    """None has lost half its units unless some one command has, which is much quicker to see."""
    balance: Counter[str] = Counter()
    for unit in now.state.units.values():
        if unit.side == side and unit.full_strength:
            balance[unit.command] += 1 if unit.status == "lost" else -1
    return broken_divisions(now, side) if any(each >= 0 for each in balance.values()) else []


def is_demoralised(now: Situation, unit: Piece) -> bool:
    broken = tuple(each.id for each in demoralised_divisions(now, unit.side))
    return bool(broken) and now.forces.is_under(unit.command, broken)


def unusual_forces(scenario: Scenario) -> Iterator[Problem]:
    if not goes_by_cells(scenario, DECLARATION):
        yield Problem("No grid governs movement on this map, so these rules can be played only at the table.")
    forces, grades = scenario.forces, charts_of(scenario)["grades"]
    for unit in forces.units:
        grade = DECLARATION.grade_of(unit) or ""
        if grade in grades.rows and unit.strength != int(grades.at(grade)):
            text = f"{unit.name} can take {counted(unit.strength, 'hit')}; {grade} units take {grades.at(grade)}."
            yield problem_with(unit, text)
    for command in forces.commands:
        if command.level == "division" and not command.commander:
            text = f"{command.name} has no commander, so its units look to the next above, if any."
            yield Problem(text, Ref("command", command.id))
