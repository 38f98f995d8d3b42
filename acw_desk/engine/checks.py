"""Holding a scenario, or a saved state, to what its rule set declares."""

from collections.abc import Collection

from pydantic import ValidationError

from acw_desk.engine.declaration import Declaration, StandsTrait
from acw_desk.engine.ruleset import RuleSet
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import GameState
from acw_desk.model.base import BadInput, listed
from acw_desk.model.forces import Unit
from acw_desk.model.scenario import Scenario


def _require(owner: str, what: str, word: object, known: Collection[str]) -> None:
    if word is not None and word not in known:
        raise BadInput(f"{owner} has the {what} '{word}', which is not known; use {listed(known, 'or') or 'none'}")


def _require_unit(unit: Unit, declared: Declaration) -> None:
    _require(unit.name, "grade", unit.grade, declared.grades)
    _require(unit.name, "formation", unit.formation, [each.name for each in declared.formations_for(unit.arm)])
    for trait in declared.traits_for(unit.arm):
        value = unit.traits.get(trait.name)
        if not isinstance(trait, StandsTrait):
            _require(unit.name, trait.name, value, trait.choices)
        elif value is not None and not (isinstance(value, int) and 0 <= value <= unit.strength):
            raise BadInput(f"{unit.name} has {value!r} {trait.title} stands; it must be from 0 to {unit.strength}")


def require_playable(scenario: Scenario, declared: Declaration) -> None:
    """Raises BadInput for a word that the rule set does not know."""
    for unit in scenario.forces.units:
        _require_unit(unit, declared)
    for command in scenario.forces.commands:
        if command.commander:
            _require(command.commander.name, "rating", command.commander.rating, declared.ratings)
    overrides = [*scenario.terrain.items(), *((each.title, each.effects) for each in scenario.features if each.effects)]
    for owner, effects in overrides:
        for going in effects.going.values() if effects else ():
            _require(owner, "going", going, declared.goings)


def require_consistent(state: GameState, scenario: Scenario, declared: Declaration) -> None:
    """Raises BadInput for a state that does not belong to its scenario."""
    commands = {command.id for command in scenario.forces.commands}
    cards = [card.id for card in scenario.forces.cards]
    for key, unit in state.units.items():
        _require_unit(unit, declared)
        _require(unit.name, "id", key, [unit.id])
        _require(unit.name, "command", unit.command, commands)
        _require(unit.name, "card", unit.card, cards)
        if not unit.strength and unit.status != "lost":
            raise BadInput(f"{unit.name} has no strength left, but is not lost")
    for key, leader in state.leaders.items():
        _require(leader.name, "command", leader.command, commands & {key})
        _require(leader.name, "rating", leader.rating, declared.ratings)
        _require(leader.name, "unit", leader.attached, state.units)
    deck = state.deck
    for card in (*deck.pile, deck.up, *deck.played, *deck.riders.values()):
        _require("the deck", "card", card, cards)
    for command in deck.riders:
        _require("the deck", "command", command, commands)


def require_sound(rules: RuleSet, now: Situation) -> None:
    """Raises BadInput for a state that its scenario or its rule set cannot have given."""
    require_consistent(now.state, now.scenario, rules.declared)
    try:
        rules.check_state(now)
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadInput(f"its note '{'.'.join(map(str, fault['loc']))}' is damaged: {fault['msg']}") from error
