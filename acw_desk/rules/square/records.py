"""What these rules remember about units, commanders and the turn, kept in the state's notes."""

from typing import Literal

from pydantic import Field

from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side, enemy_of
from acw_desk.rules.square.declaration import FIRST_MOVE, SECOND_MOVE

Orders = Literal["passed", "failed"]


class Record(RuleRecord):
    """A unit's. It lasts a turn."""

    fired: bool = False
    orders: Orders | None = None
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
    taken: int = Field(default=0, ge=0)
    """Like `inflicted`, in skirmishing and combat only (Q8)."""
    inflicted: int = Field(default=0, ge=0)
    opponents: tuple[str, ...] = ()
    """The enemies known to have been next to it in the combat phase."""
    retreat: Literal["due", "made", "trapped"] | None = None


class Service(RuleRecord):
    """A commander's. It lasts a turn."""

    orders: Orders | None = None
    moved: bool = False


class TurnNotes(RuleRecord):
    first: Side | None = None
    cavalry_called: bool = False
    """The beaten have retreated, and it is the turn of mounted cavalry (Q8)."""


record_of, note = Record.of, Record.note


def side_moving(now: Situation) -> Side | None:
    first = TurnNotes.of(now.state).first
    if first is None or now.state.phase not in (FIRST_MOVE, SECOND_MOVE):
        return None
    return first if now.state.phase == FIRST_MOVE else enemy_of(first)


def out_of_turn(now: Situation, side: Side) -> str | None:
    return None if side_moving(now) == side else f"This is not the {side.title()} move (Q2)."
