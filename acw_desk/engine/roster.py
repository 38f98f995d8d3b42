"""The order of battle as it stands, for docks, sheets and spreadsheets."""

from collections.abc import Iterator

from acw_desk.engine.charts import charts_of
from acw_desk.engine.game import opening
from acw_desk.engine.ruleset import RuleSet
from acw_desk.engine.situation import Setting, Situation
from acw_desk.engine.state import Piece
from acw_desk.model.base import Side, counted
from acw_desk.model.forces import Command
from acw_desk.model.scenario import Scenario


def as_designed(rules: RuleSet, scenario: Scenario) -> Situation:
    """A scenario before anything is played or diced."""
    setting = Setting(scenario, rules.declared, charts_of(scenario), seed="")
    return Situation(setting, opening(rules, setting))


def order_of_battle(now: Situation, side: Side) -> Iterator[tuple[int, Command, list[Piece]]]:
    """Each command with its depth in the tree, and its own units."""
    for depth, command in now.forces.tree(side):
        yield depth, command, [unit for unit in now.state.units.values() if unit.command == command.id]


def cell_of(now: Situation, unit: Piece) -> str | None:
    counter = now.counter(unit) if unit.present else None
    return now.ground.label_at(counter.centre) if counter else None


def markers_of(now: Situation, unit: Piece) -> str:
    held = [(marker, unit.markers.get(marker.name, 0)) for marker in now.declared.markers]
    return ", ".join(counted(count, marker.title) for marker, count in held if count)


def formation_words(now: Situation, unit: Piece) -> str:
    """Nothing of a formation that is the only one."""
    formation = now.declared.formation_of(unit).name.replace("-", " ")
    return " ".join(["mounted"] * unit.mounted + [formation] * (len(now.declared.formations_for(unit.arm)) > 1))


def strength_words(now: Situation, unit: Piece) -> str:
    """'5 of 6 stands', or where strength is the hits that it can take, '3 of 4 hits left'."""
    declared = now.declared
    left, size = declared.left_of(unit, unit.markers), counted(unit.full_strength, declared.strength_word)
    if not declared.sized:
        return f"{left} of {size} left"
    return f"{left} of {size}" if unit.losses else size
