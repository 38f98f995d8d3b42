"""The journal with its undo and redo. Earlier states come from events alone, never from rule code."""

from collections.abc import Iterable

from acw_desk.engine.history.album import Album
from acw_desk.engine.history.journal import JournalEntry
from acw_desk.engine.outcomes.base import Event
from acw_desk.engine.state.game_state import GameState
from acw_desk.model.base import BadInput


class History:
    def __init__(
        self,
        start: GameState,
        state: GameState | None = None,
        journal: Iterable[JournalEntry] = (),
        album: Album | None = None,
    ) -> None:
        self.start = start
        self.album = album or Album()
        self.journal: list[JournalEntry] = []
        self.done: list[int] = []
        """The places in the journal of the commands that stand."""
        self.undone: list[int] = []
        self.drags: set[int] = set()
        """The places of the entries that drag counters at the table, or undo or redo that. No log tells of them."""
        self._states = [start]
        for entry in journal:
            self._note(entry)
        self.state = state or self.state_after(len(self.done))

    def add(self, entry: JournalEntry) -> None:
        self._note(entry)
        if entry.kind == "unroll":
            return
        if entry.kind == "undo" or len(self._states) >= len(self.done):
            self.state = self.state_after(len(self.done))
        else:
            # A game just opened has no earlier states yet, and needs none until something is undone.
            self.state = applied(self.state, self.journal[self.done[-1]].events)

    def _note(self, entry: JournalEntry) -> None:
        if entry.kind == "command":
            self.done.append(len(self.journal))
            self.undone.clear()
            if entry.is_drag:
                self.drags.add(len(self.journal))
        elif entry.kind != "unroll":
            source, target = (self.done, self.undone) if entry.kind == "undo" else (self.undone, self.done)
            if not source:
                raise BadInput(f"its journal has nothing to {entry.kind} at entry {len(self.journal) + 1}")
            target.append(source.pop())
            if target[-1] in self.drags:
                self.drags.add(len(self.journal))
            del self._states[len(self.done) + 1 :]
        self.journal.append(entry)

    def state_redone(self) -> GameState:
        """The state that redoing would give."""
        return applied(self.state_after(len(self.done)), self.journal[self.undone[-1]].events)

    def state_after(self, commands: int) -> GameState:
        """The state after so many of the commands that stand."""
        for place in self.done[len(self._states) - 1 : commands]:
            self._states.append(applied(self._states[-1], self.journal[place].events))
        return self._states[commands]


def applied(state: GameState, events: Iterable[Event]) -> GameState:
    for event in events:
        state = event.applied(state)
    return state
