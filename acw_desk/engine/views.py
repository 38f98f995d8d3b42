"""A game as one side knows it, or as both do. `log.lines_of(events, side)` does the same for the log."""

from collections.abc import Collection
from typing import cast

from pydantic import JsonValue

from acw_desk.engine.mentions import mentioned
from acw_desk.engine.sighting import seen_in
from acw_desk.engine.situation import Setting, Situation
from acw_desk.engine.state import Notes, Piece
from acw_desk.model.base import SIDES, Side, enemy_of
from acw_desk.model.scenario import Scenario

PLANS = ("order", "joining")
"""The notes in which a rule set keeps what a unit has been told in secret to do."""


def hides(now: Situation) -> bool:
    """The verdict lifts the fog."""
    return now.state.settings.hidden_units and not now.state.outcome


def view_of(now: Situation, side: Side) -> Situation:
    """Enemies that it has not seen are left out altogether. With hidden units off it is the same object."""
    return view_for(now, (side,))


def view_for(now: Situation, readers: Collection[Side]) -> Situation:
    """What every one of these sides knows. The umpire is none of them, and knows all."""
    if not readers or not hides(now) or now.setting.is_view:
        return now
    state, seen = now.state, seen_in(now)
    secret = tuple(side for side in SIDES if enemy_of(side) in readers)
    unseen = {key for key, unit in state.units.items() if unit.side in secret and key not in seen.units}
    units = {
        key: _scrubbed_unit(unit, unseen, unit.side in secret) for key, unit in state.units.items() if key not in unseen
    }
    leaders = {key: each for key, each in state.leaders.items() if each.side not in secret or key in seen.leaders}
    own = {command.id for command in now.forces.commands if command.side not in secret}
    deck = state.deck.but(
        pile=tuple(card.id for card in now.forces.cards if card.id in state.deck.pile),
        riders={command: card for command, card in state.deck.riders.items() if command in own or command in leaders},
    )
    known = state.but(
        units=units,
        leaders=leaders,
        deck=deck,
        notes=_scrubbed(state.notes, unseen),
        sightings={key: each for key, each in state.sightings.items() if key in units},
        rolls={key: times for key, times in state.rolls.items() if unseen.isdisjoint(key.split("/"))},
        remembered={key: facts for key, facts in state.remembered.items() if unseen.isdisjoint(key.split("/"))},
    )
    return Situation(_setting_without(now.setting, secret), known)


def without_plans(now: Situation, readers: Collection[Side]) -> Situation:
    """Plotted moves are secret even when no unit is hidden."""
    units = {key: _scrubbed_unit(unit, (), enemy_of(unit.side) in readers) for key, unit in now.state.units.items()}
    return Situation(now.setting, now.state.but(units=units))


def _scrubbed_unit(unit: Piece, unseen: Collection[str], enemy: bool) -> Piece:
    """The same object where nothing changes, since shapes are cached by it."""
    notes = {key: note for key, note in _scrubbed(unit.notes, unseen).items() if not (enemy and key in PLANS)}
    return unit if notes == unit.notes else unit.but(notes=notes)


def _scrubbed(notes: Notes, unseen: Collection[str]) -> Notes:
    """A rule set's notes, without the entries that point to an unseen unit."""

    def points(value: JsonValue) -> bool:
        return isinstance(value, str) and value in unseen

    def clean(value: JsonValue) -> JsonValue:
        if isinstance(value, dict):
            return {key: clean(each) for key, each in value.items() if not points(each)}
        if isinstance(value, list):
            return [each for each in value if not points(each) and clean(each) == each]
        return value

    return cast(Notes, clean(notes))


def _setting_without(setting: Setting, secret: tuple[Side, ...]) -> Setting:
    """It has no seed, from which the app's dice could be foretold."""
    if secret not in setting.known_to:
        scenario = _scenario_without(setting.scenario, secret)
        setting.known_to[secret] = Setting(scenario, setting.declared, setting.charts, seed="", is_view=True)
    return setting.known_to[secret]


def _scenario_without(scenario: Scenario, secret: tuple[Side, ...]) -> Scenario:
    """Commands and cards stay, since the deck is turned up for all to see."""
    forces, schedule, notes = scenario.forces, scenario.schedule, scenario.notes
    names = [(each.name, each.side) for each in forces.units]
    names += [(each.name, command.side) for command in forces.commands for each in (command, command.commander) if each]
    own = {name for name, side in names if side not in secret}

    def tells(text: str) -> bool:
        return bool(mentioned((name for name, _ in names), text) - own)

    def theirs_alone(text: str) -> bool:
        return tells(text) and not mentioned(own, text)

    return scenario.but(
        forces=forces.but(
            units=tuple(each for each in forces.units if each.side not in secret),
            commands=tuple(
                each.but(commander=None, setup=(), zone=None) if each.side in secret else each
                for each in forces.commands
            ),
        ),
        schedule=schedule.but(
            restrictions=tuple(each for each in schedule.restrictions if each.side not in secret),
            entries=tuple(each for each in schedule.entries if each.side not in secret),
            arrivals=tuple(each for each in schedule.arrivals if forces.command(each.command).side not in secret),
            notes=tuple(each for each in schedule.notes if not tells(each.text)),
        ),
        notes=notes.but(
            briefings={side: text for side, text in notes.briefings.items() if side not in secret},
            special_rules=tuple(text for text in notes.special_rules if not theirs_alone(text)),
            reconstructed=tuple(text for text in notes.reconstructed if not tells(text)),
        ),
    )
