"""The real time that a game's turns have taken, and the hour at which the room closes. No rule reads it."""

from typing import Annotated, Self

from pydantic import Field

from acw_desk.model.base import Value

LONGEST_PAUSE = 30 * 60
"""Seconds. A longer wait between two inputs is a break, and is not counted."""
Seconds = Annotated[int, Field(ge=0, le=2**34)]


class SessionClock(Value):
    """It lies beside the journal, so undoing leaves it. Moments are seconds since 1970."""

    closes: Seconds | None = None
    am_pm: bool = Field(default=False, description="Hours are written as 10:30 pm, and not as 22:30.")
    played: dict[int, Seconds] = Field(default_factory=dict, description="For each turn that was seen to begin.")
    last_input: Seconds | None = None
    turn: int | None = Field(default=None, description="As the last input left it.")

    def spent_on(self, turn: int, now: int) -> int:
        """The seconds that a turn has taken up to a moment, less any breaks."""
        pause = now - self.last_input if self.last_input is not None and turn == self.turn else 0
        return self.played.get(turn, 0) + (pause if 0 < pause <= LONGEST_PAUSE else 0)

    def after_input(self, turn: int, now: int) -> Self:
        """The clock after an input that leaves the game in a turn."""
        played = dict(self.played)
        if self.turn is not None and self.turn in played:
            played[self.turn] = self.spent_on(self.turn, now)
        if self.turn is not None and turn > self.turn:
            played.setdefault(turn, 0)
        return self.but(played=played, last_input=now, turn=turn)
