"""The armies: what is usual for them (H1, H9, H13)."""

import math
from collections.abc import Iterator

from acw_desk.engine.procedures.ruleset import Problem
from acw_desk.engine.rule_data.charts import charts_of
from acw_desk.engine.rule_data.house_rules import usual_strength
from acw_desk.engine.state.game_state import Settings, opening_state
from acw_desk.engine.state.situation import GameContext, Situation
from acw_desk.model.base import SIDES, Side, counted
from acw_desk.model.scenario import Scenario
from acw_desk.rules.one_hour.commanders import is_named_reserve
from acw_desk.rules.one_hour.declaration import DECLARATION
from acw_desk.rules.one_hour.going import against_standing
from acw_desk.tactics.turn import problem_with


def unusual_forces(scenario: Scenario) -> Iterator[Problem]:
    """Larger games are allowed, so only small ones draw a warning."""
    context = GameContext(scenario, DECLARATION, charts_of(scenario), seed="")
    now = Situation(context, opening_state(scenario, Settings()))
    for side in SIDES:
        yield from _of_a_side(now, side)
    for unit in now.state.units.values():
        if unit.strength != (usual := usual_strength(scenario, DECLARATION, unit)):
            text = f"{unit.name} is disordered at {counted(unit.strength, 'hit')}; the rules say {usual}."
            yield problem_with(unit, text)
        if unit.present and unit.placement and (reason := against_standing(now, unit)):
            yield problem_with(unit, reason)


def _of_a_side(now: Situation, side: Side) -> Iterator[Problem]:
    armies, name = now.charts["armies"], f"The {side.title()} side"
    units = [unit for unit in now.forces.units if unit.side == side]
    if not units:
        return
    fewest, most, share = (
        armies.at(row).value for row in ("fewest units", "most units in a usual game", "units to a commander")
    )
    if len(units) < fewest:
        yield Problem(f"{name} has {counted(len(units), 'unit')}; a side usually has {fewest:g} to {most:g}.")
    leaders = sum(each.side == side and not is_named_reserve(now, each) for each in now.state.leaders.values())
    has = f"{name} has {counted(leaders, 'commander')}"
    if leaders > sum(unit.arm == "infantry" for unit in units):
        yield Problem(f"{has}, and too few infantry for each to join a unit of his own.")
    elif not len(units) / share - 1 < leaders <= math.ceil(len(units) / share) + 1:
        yield Problem(f"{has} for {counted(len(units), 'unit')}; about one to {share:g} is usual.")
