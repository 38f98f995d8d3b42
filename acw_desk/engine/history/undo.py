"""The journal with its undo and redo. Earlier states come from events alone, never from rule code."""

from collections.abc import Iterable

from acw_desk.engine.history.album import Album
from acw_desk.engine.history.journal import EntryKind, JournalEntry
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
        self.steps: list[int] = []
        """Those of the commands and amendments that can be undone, the latest last."""
        self.undone: list[int] = []
        self.drags: set[int] = set()
        """The places of the entries that drag counters at the table, or undo or redo that. No log tells of them."""
        self.subjects: dict[int, int] = {}
        """For the place of each undoing and redoing, that of its step."""
        self._amendments: dict[int, tuple[list[int], list[int]]] = {}
        """The commands that each took back, and those that it put in their place."""
        self._restating = 0
        self._states = [start]
        for entry in journal:
            self._note(entry)
        self.state = state or self.state_after(len(self.done))

    def add(self, entry: JournalEntry) -> None:
        self._note(entry)
        if entry.kind == "command" and len(self._states) < len(self.done):
            # A game just opened has no earlier states yet, and needs none until something is undone.
            self.state = applied(self.state, entry.events)
        elif entry.kind != "unroll":
            self.state = self.state_after(len(self.done))

    def _note(self, entry: JournalEntry) -> None:
        place = len(self.journal)
        if entry.is_drag:
            self.drags.add(place)
        if entry.kind == "command" and self._restating:
            self._restating -= 1
            self._amendments[self.steps[-1]][1].append(place)
            self.done.append(place)
        elif entry.kind in ("command", "amend"):
            if (kept := len(self.done) - entry.takes_back) < 0:
                raise BadInput(f"its journal has too little to amend at entry {place + 1}")
            if entry.kind == "amend":
                self._amendments[place], self._restating = (self.done[kept:], []), entry.restates
            self._stand(kept, [place] * (entry.kind == "command"))
            self.steps.append(place)
            self.undone.clear()
        elif entry.kind != "unroll":
            source, target = (self.steps, self.undone) if entry.kind == "undo" else (self.undone, self.steps)
            if not source:
                raise BadInput(f"its journal has nothing to {entry.kind} at entry {place + 1}")
            self._stand(*self._after(entry.kind))
            self.subjects[place], self._restating = source[-1], 0
            target.append(source.pop())
            if target[-1] in self.drags:
                self.drags.add(place)
        self.journal.append(entry)

    def _stand(self, kept: int, added: list[int]) -> None:
        self.done[kept:] = added
        del self._states[kept + 1 :]

    def exchanged_by(self, step: int) -> tuple[list[int], list[int]]:
        """The places of the commands that a step took back, and of those that it put in their stead."""
        return self._amendments.get(step, ([], [step]))

    def amendment_holding(self, place: int) -> int | None:
        """The place of the amendment that an entry is, or is part of."""
        return next((step for step, (_, put) in self._amendments.items() if place == step or place in put), None)

    def _after(self, kind: EntryKind) -> tuple[int, list[int]]:
        """How many of the commands that stand would be left by undoing or redoing, and those that would follow."""
        step = (self.steps if kind == "undo" else self.undone)[-1]
        goes, comes = self.exchanged_by(step)[:: -1 if kind == "undo" else 1]
        return len(self.done) - len(goes), comes

    def state_after_next(self, kind: EntryKind) -> GameState:
        """The state that undoing or redoing would give."""
        kept, added = self._after(kind)
        return applied(self.state_after(kept), (event for place in added for event in self.journal[place].events))

    def state_after(self, commands: int) -> GameState:
        """The state after so many of the commands that stand."""
        for place in self.done[len(self._states) - 1 : commands]:
            self._states.append(applied(self._states[-1], self.journal[place].events))
        return self._states[commands]


def applied(state: GameState, events: Iterable[Event]) -> GameState:
    for event in events:
        state = event.applied(state)
    return state
