"""Counters in a game at the table: dragging them roughly, and finding those that their units have left behind."""

from collections.abc import Collection, Iterable

from pydantic import JsonValue, ValidationError

from acw_desk.engine.history.events import CountersDragged, SettingsChanged
from acw_desk.engine.history.journal import JournalEntry
from acw_desk.engine.history.log import readable
from acw_desk.engine.history.undo import History
from acw_desk.engine.outcomes.base import Event
from acw_desk.engine.outcomes.movers import units_moved
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput, Side, listed


def entry_for_drag(now: Situation, given: JsonValue) -> JournalEntry:
    """The journal's entry for a drag, from its `units` and `flags` as JSON. No rule is asked about it."""
    try:
        drag = CountersDragged.model_validate(given)
    except ValidationError as error:
        raise BadInput("That is no place for a counter.") from error
    drag = CountersDragged(units=drag.units, flags=drag.flags)
    units, leaders = now.state.units, now.state.leaders
    if not (drag.units or drag.flags) or drag.units.keys() - units.keys() or drag.flags.keys() - leaders.keys():
        raise BadInput("There is no such counter to drag.")
    names = [units[key].name for key in drag.units] or [leaders[key].name for key in drag.flags]
    return JournalEntry(label=f"Drag the {'counter' if drag.units else 'flag'} of {listed(names)}", events=(drag,))


class LaggingCounters:
    """Finds the units that have moved at the table since their counters were last dragged, as some sides know it."""

    def __init__(self, history: History, readers: Collection[Side] = ()) -> None:
        self._history, self._readers = history, readers
        self._read: list[int] = []
        """The places in the journal of the commands that it has been through."""
        self._found = self._at_the_start = history.start.settings.on_map, frozenset[str]()

    def units(self, unfinished: Iterable[Event] = ()) -> frozenset[str]:
        """Their ids, after the commands that stand and the events of the actions under way."""
        history = self._history
        if history.done[: len(self._read)] != self._read:
            self._read, self._found = [], self._at_the_start
        fresh = history.done[len(self._read) :]
        self._found = self._after(event for place in fresh for event in history.journal[place].events)
        self._read += fresh
        return self._after(unfinished)[1]

    def _after(self, events: Iterable[Event]) -> tuple[bool, frozenset[str]]:
        """Whether play is then on the map, where no counter lags, and the units whose counters do."""
        on_map, lagging = self._found
        for event in events:
            if isinstance(event, SettingsChanged):
                on_map = event.settings.on_map
                lagging = frozenset() if on_map else lagging
            elif isinstance(event, CountersDragged):
                lagging = lagging.difference(event.units)
            elif not on_map:
                lagging = lagging.union(units_moved(readable([event], self._readers)))
        return on_map, lagging
