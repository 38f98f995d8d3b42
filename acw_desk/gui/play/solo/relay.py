"""Stand-ins for a game, which pass their inputs on to it."""

import uuid
from dataclasses import dataclass
from typing import Self

from pydantic import JsonValue

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall, JournalEntry, Unfinished
from acw_desk.engine.history.undo import History
from acw_desk.engine.state.game_state import GameState
from acw_desk.engine.state.situation import GameContext
from acw_desk.ground.terrain import set_apart


class Relay(Game):
    def __init__(self, game: Game) -> None:
        super().__init__(game.rules, game.context, game.history)
        self.real = game

    @property
    def _target(self) -> Game:
        return self.real

    def begin(self, command: ActionCall) -> None:
        Game.begin(self._target, command)

    def answer(self, value: JsonValue) -> None:
        Game.answer(self._target, value)

    def roll(self) -> None:
        Game.roll(self._target)

    def cancel(self) -> None:
        Game.cancel(self._target)

    def undo(self) -> None:
        Game.undo(self._target)


@dataclass(frozen=True)
class Position:
    """Where a game stands, in frozen values that can be handed to another thread."""

    state: GameState
    journal: tuple[JournalEntry, ...]
    unfinished: Unfinished | None

    @classmethod
    def of(cls, game: Game) -> Self:
        return cls(game.history.state, tuple(game.history.journal), game.unfinished)


class Copy(Relay):
    """What the computer thinks about on its thread. What it decides is then given on the window's.

    It has the game's seed, so that a shuffle which is under way comes out the same, but dice of its own.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        context, self._mark = game.context, uuid.uuid4().hex
        self.context = GameContext(set_apart(context.scenario), context.declared, context.charts, context.seed)
        self.rehearsing = False
        """Its inputs change only itself."""
        self.answered: JsonValue = None
        self.follow(Position.of(game), resume=False)

    @property
    def _target(self) -> Game:
        return self if self.rehearsing else self.real

    @property
    def _dice_seed(self) -> str:
        return self._mark

    def answer(self, value: JsonValue) -> None:
        self.answered = value
        super().answer(value)

    def follow(self, position: Position, resume: bool = True) -> None:
        self.history = History(self.history.start, position.state, position.journal)
        self._underway = None
        if resume and position.unfinished:
            self._underway = self._replay(position.unfinished)
