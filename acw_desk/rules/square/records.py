"""What these rules remember about units, commanders and the turn, kept in the state's notes."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side, enemy_of
from acw_desk.rules.square.declaration import FIRST_MOVE, SECOND_MOVE

CommandRoll = Literal["passed", "failed"]


class UnitRecord(RuleRecord):
    """A unit's. It lasts a turn."""

    fired: bool = False
    orders: CommandRoll | None = None
    """How its roll to move went (Q5)."""
    moved: bool = False
    spent: float = Field(default=0, ge=0)
    """The squares that went on arriving, mounting or dismounting."""
    left: float | None = Field(default=None, ge=0)
    """The squares that remain once it has made its move."""
    off_road: bool = False
    """It did not come on in column."""
    rallied: bool = False
    fought: bool = False
    taken: NonNegativeInt = 0
    """Like `inflicted`, in skirmishing and combat only (Q8)."""
    inflicted: NonNegativeInt = 0
    opponents: tuple[str, ...] = ()
    """The enemies known to have been next to it in the combat phase."""
    retreat: Literal["due", "made", "trapped"] | None = None


class CommanderRecord(RuleRecord):
    """A commander's. It lasts a turn."""

    orders: CommandRoll | None = None
    moved: bool = False


class SquareTurn(RuleRecord):
    first: Side | None = None
    cavalry_called: bool = False
    """The beaten have retreated, and it is the turn of mounted cavalry (Q8)."""


record_of, note = UnitRecord.of, UnitRecord.note


def side_moving(now: Situation) -> Side | None:
    first = SquareTurn.of(now.state).first
    if first is None or now.state.phase not in (FIRST_MOVE, SECOND_MOVE):
        return None
    return first if now.state.phase == FIRST_MOVE else enemy_of(first)


def out_of_turn(now: Situation, side: Side) -> str | None:
    return None if side_moving(now) == side else f"This is not the {side.title()} move."
