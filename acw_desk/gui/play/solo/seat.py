"""The game as it is shown to someone who plays against the computer. With no computer, it is the game itself."""

import copy
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, cast

from acw_desk.engine.fog.mentions import mentioned
from acw_desk.engine.fog.views import view_for, without_plans
from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import JournalEntry, Unfinished
from acw_desk.engine.history.log import lines_for
from acw_desk.engine.outcomes.base import Event, Logged
from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.engine.procedures.ruleset import Action, RuleSet
from acw_desk.engine.state.game_state import Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.gui.play.solo.relay import Relay
from acw_desk.model.base import BadInput, Side, enemy_of


class _OwnUnits:
    """A rule set in which only the person's units are ever the ones to act."""

    def __init__(self, seat: "SoloSeat") -> None:
        self._seat = seat

    def __getattr__(self, name: str) -> Any:
        return getattr(self._seat.real.rules, name)

    def acting(self, now: Situation) -> list[Piece]:
        seat = self._seat
        acting = [] if seat.waiting else seat.real.rules.acting(seat.real.now)
        return [now.unit(unit.id) for unit in acting if unit.id in now.state.units and not seat.barred(unit)]


class SoloSeat(Relay):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.rules = cast(RuleSet, _OwnUnits(self))
        self.barred: Callable[[Party], bool] = lambda party: False
        self.waiting = False
        """It is for the computer to act, so there is nothing to see of its questions and nothing to answer."""
        self.readers: tuple[Side, ...] = ()
        self._journal: list[JournalEntry] = []
        self._now = self._source = game.now
        self._choice: tuple[Choice, Choice] | None = None
        """The real one, and what is shown of it."""

    def update(self) -> None:
        """After any change of the game. Someone who still has commands on both sides, or none, sees everything."""
        now, self._choice = self.real.now, None
        theirs = [side for side, commands in now.state.settings.computer.items() if not commands]
        readers = (enemy_of(theirs[0]),) if len(theirs) == 1 and now.on_map and not now.state.outcome else ()
        if readers != self.readers:
            self.readers, self._journal = readers, []
        elif now.state is self._source.state:
            now = self._source
        if not readers:
            self._now, self._source, self.history = now, now, self.real.history
            return
        if now is not self._source:
            self._now, self._source = without_plans(view_for(now, readers), readers), now
        self._journal += [
            entry.but(label="an action", events=tuple(self._known(entry.events)))
            for entry in self.real.history.journal[len(self._journal) :]
        ]
        self.history = copy.copy(self.real.history)
        self.history.journal = self._journal

    def _known(self, events: Iterable[Event]) -> list[Event]:
        told = (event for event in events if isinstance(event, Logged))
        return [event.but(working=line.working) for event in told for line in lines_for([event], self.readers)]

    def gives_away(self, words: str) -> bool:
        """Whether they name a unit or a commander that the person has not seen."""
        if not self.readers:
            return False
        every, seen = (
            {each.name for each in state.units.values()} | {each.name for each in state.leaders.values()}
            for state in (self.real.now.state, self.now.state)
        )
        return every != seen and bool(mentioned(every, words) - seen)

    @property
    def _target(self) -> Game:
        if self.waiting:
            raise BadInput("It is for the computer to act.")
        return self.real

    @property
    def now(self) -> Situation:
        return self._now if self.readers else self.real.now

    @property
    def question(self) -> Question[Any] | None:
        """The same object while it stands, as the game's own is."""
        question = None if self.waiting else self.real.question
        if not (self.readers and isinstance(question, Choice)):
            return question
        if self._choice is None or self._choice[0] is not question:
            seen = self.now.state.units
            options = (
                each for each in question.options if not (each.objection and each.unit and each.unit not in seen)
            )
            self._choice = question, question.among(tuple(options) or question.options)
        return self._choice[1]

    @property
    def unfinished(self) -> Unfinished | None:
        return None if self.waiting else self.real.unfinished

    @property
    def doing(self) -> str:
        return "" if self.waiting or self.gives_away(self.real.doing) else self.real.doing

    def _is_unseen(self, places: list[int]) -> bool:
        """Whether the last of these commands was a computer's unit's, and the person was told nothing of it."""
        if not (self.readers and places) or self.real.unfinished:
            return False
        entry = self.real.history.journal[places[-1]]
        unit = self.real.now.state.units.get((entry.command and entry.command.unit) or "")
        return bool(unit and entry.label and unit.side not in self.readers) and not self._known(entry.events)

    def undo(self) -> None:
        """On past what was done out of sight, where a step back would seem to do nothing."""
        while self._is_unseen(self.real.history.done):
            self.real.undo()
        self.real.undo()

    def redo(self) -> None:
        self.real.redo()
        while self._is_unseen(self.real.history.undone):
            self.real.redo()

    @property
    def to_undo(self) -> str | None:
        return "an action" if self._is_unseen(self.real.history.done) else self._unnamed(self.real.to_undo)

    @property
    def to_redo(self) -> str | None:
        return self._unnamed(self.real.to_redo)

    def _unnamed(self, step: str | None) -> str | None:
        return "an action" if step and self.gives_away(step) else step

    @property
    def events_so_far(self) -> list[Event]:
        return self._known(self.real.events_so_far) if self.readers else self.real.events_so_far

    def actions(self, unit: str | None = None) -> list[Action]:
        state = self.real.now.state
        if self.waiting or (unit in state.units and self.barred(state.units[unit or ""])):
            return []
        return [
            replace(action, label="Go on") if self.gives_away(action.label) else action
            for action in self.real.actions(unit)
            if not ((party := state.leaders[action.leader] if action.leader else action.by) and self.barred(party))
            and (action.role == "next" or not self.gives_away(action.label))
        ]
