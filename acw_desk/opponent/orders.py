"""What a doctrine is asked, and how it replies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import JsonValue

from acw_desk.engine.procedures.questions import Question
from acw_desk.engine.rule_data.dice import Pool
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.opponent.staff import Staff, TacticalScale


@dataclass(frozen=True)
class Reply:
    value: JsonValue
    reason: str = ""


class GiveUpError(Exception):
    """The action under way turns out not to be worth finishing, and is cancelled unless its dice have been seen."""


Answering = Callable[[Staff, Question[Any]], Reply | None]
"""Nothing leaves it to the usual answer: the map's facts, the suggested move, or the first legal choice."""


@dataclass(frozen=True)
class Order:
    """An action to begin. It is passed over if it is not legal now, or has been tried in this step."""

    action: str
    reason: str
    """One line for the person watching: 'to hold Little Round Top'."""
    unit: str | None = None
    answering: Answering | None = None
    """Asked first, of the questions that the action puts to this player."""
    tag: str = ""
    """Tells apart two uses of one action in a step."""


class Doctrine(Protocol):
    """It keeps nothing between calls, but may use `staff.memo`."""

    def scale(self, now: Situation) -> TacticalScale: ...

    def before(self, staff: Staff) -> Iterable[Order]:
        """The game's own actions, such as commanders' rides, to take before the units act."""

    def in_order(self, staff: Staff, units: Sequence[Piece]) -> Sequence[Piece]:
        """The order in which its units act."""

    def orders(self, staff: Staff, unit: Piece) -> Iterable[Order]:
        """Best first. It is asked again after each, until none is left."""

    def after(self, staff: Staff) -> Iterable[Order]:
        """The game's own actions, to take once the units have acted."""

    def answer(self, staff: Staff, question: Question[Any]) -> Reply | None:
        """Any question put to this player, whoever began the action."""


def expected(pool: Pool, name: str) -> float:
    """What a pool scores on average."""
    return sum(
        sum(score.tally.get(name, 0) for score in throw.scores.values()) / len(throw.scores) for throw in pool.throws
    )
