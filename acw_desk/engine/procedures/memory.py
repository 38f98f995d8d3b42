"""What a game at the table remembers of forms: facts about a unit or a pair of them, until one of them moves."""

from collections.abc import Iterable, Iterator

from acw_desk.engine.history.events import FactsRemembered
from acw_desk.engine.outcomes.base import Event
from acw_desk.engine.outcomes.movers import units_moved
from acw_desk.engine.state.game_state import GameState


def key_about(*units: str) -> str:
    """Where the facts are kept that belong to a unit, such as its cover, or to a pair, such as their range."""
    return "/".join(["about", *sorted(units)])


def shot_key(firer: str, target: str) -> str:
    """The key of a shot's form, under which its other facts are kept."""
    return f"fire/{firer}/{target}"


def forgetting(state: GameState, events: Iterable[Event]) -> Iterator[FactsRemembered]:
    """The events that drop what was known of the units that have moved."""
    moved = dict.fromkeys(units_moved(events)) if state.remembered else ()
    keys = [key_about(unit) for unit in moved]
    for unit in moved:
        keys += [key for e in state.units for key in (key_about(unit, e), shot_key(unit, e), shot_key(e, unit))]
    return (FactsRemembered(key=key, facts={}) for key in dict.fromkeys(keys) if state.remembered.get(key))
