"""Who sits at a game, and the inputs that a seat gives."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import JsonValue

from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.state.game_state import Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side, enemy_of

Holdings = dict[Side, tuple[str, ...]]
"""Commands by side; a side with none named is held whole."""

UNSEEN = ActionCall(name="unseen")
"""Stands for an action whose own name would tell of a unit that the seat has not seen."""
FINISHED = "finished"
"""The value of an `undo` that is to pass over the actions under way."""


@dataclass(frozen=True)
class GameSeat:
    """A place at a game, which decides what is seen from it and what may be done."""

    role: Literal["umpire", "player", "computer", "onlooker"]
    readers: tuple[Side, ...] = ()
    """It sees only what every one of these sides knows."""
    commands: tuple[str, ...] = ()
    """Those that it plays, with the ones below them. With none named, it plays its whole side."""
    beside_computer: bool = False
    """An umpire who plays too, and leaves the computer's commands alone."""
    in_secret: bool = False
    """An umpire's screen that one side has to itself, to give secret orders."""

    @classmethod
    def player(cls, side: Side, *commands: str) -> Self:
        return cls("player", (side,), commands)

    @classmethod
    def computer(cls, side: Side, *commands: str) -> Self:
        return cls("computer", (side,), commands)

    @classmethod
    def onlooker(cls, *readers: Side) -> Self:
        """A screen that anyone can see. With no readers it shows every unit, but still neither side's orders."""
        return cls("onlooker", readers)

    @classmethod
    def at_the_desk(cls, now: Situation, in_secret: Side | None = None) -> Self:
        """The seat of whoever has the window.

        He sees as a side that is giving orders `in_secret`; or if the computer has just one whole side, as the other.
        """
        held = now.state.settings.computer if now.on_map else {}
        if in_secret:
            return cls("umpire", (in_secret,), beside_computer=bool(held), in_secret=True)
        whole = [side for side, commands in held.items() if not commands]
        readers = (enemy_of(whole[0]),) if len(whole) == 1 and not now.state.outcome else ()
        return cls("umpire", readers, beside_computer=bool(held))

    def holds(self, now: Situation, party: Party) -> bool:
        """Whether it acts and answers for a unit, a commander or an army."""
        if self.in_secret and party.side not in self.readers:
            return False
        if self.role == "umpire":
            return not (self.beside_computer and _is_among(now, party, now.state.settings.computer))
        return self.role != "onlooker" and _is_among(now, party, {self.readers[0]: self.commands})


UMPIRE = GameSeat("umpire")


def _is_among(now: Situation, party: Party, held: Holdings) -> bool:
    """Whether some holdings include a party. A unit lent to another command's card goes with that card."""
    if not (commands := held.get(party.side)):
        return party.side in held
    lent = now.forces.card(party.card).commands[:1] if isinstance(party, Piece) and party.card else ()
    return any(command and now.forces.is_under(command, commands) for command in lent or (party.command,))


@dataclass(frozen=True)
class SeatInput:
    """One thing that a seat does to a game."""

    kind: Literal["begin", "answer", "roll", "cancel", "back", "undo", "redo", "drag"]
    """`back` takes back the last answer, as a player may until dice are rolled; `undo` is the umpire's.

    `drag` puts counters roughly in place at the table, and its value is a `CountersDragged`.
    """
    call: ActionCall | None = None
    """The action to begin, or the one under way that is meant; if left out, the one that was begun last."""
    value: JsonValue = None
