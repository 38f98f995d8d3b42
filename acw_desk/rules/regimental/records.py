"""What these rules remember about units, the set-up and the plotting."""

from typing import Literal

from pydantic import Field

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.engine.state.game_state import Piece
from acw_desk.model.base import Side, Value
from acw_desk.model.forces import Placement
from acw_desk.tactics.wheeling import Leg


class PlottedMove(Value):
    """A move that is ordered, and not yet made."""

    start: Placement
    formation: str
    legs: tuple[Leg, ...] = ()
    through: str | None = None


class RegimentRecord(RuleRecord):
    """A regiment's or a battery's."""

    lasting = ("shelled", "combined", "causes")
    shelled: bool = False
    """It has had its first loss to artillery."""
    combined: bool = False
    placed: bool = False
    fired: tuple[int, ...] = ()
    """The sections or guns that have fired, numbered from the left."""
    targets: tuple[str, ...] = ()
    spent: Literal["changed formation", "mounted", "dismounted", "entered", "rallied", "moved"] | None = None
    """What has taken its move."""
    order: PlottedMove | None = None
    charging: str | None = None
    joining: str | None = None
    causes: tuple[str, ...] = ()
    """A morale test is owed for each."""
    ran: bool = False
    pursued: bool = False


class RegimentalGame(RuleRecord):
    """The game's own."""

    scouts: dict[Side, tuple[str, ...]] = Field(default_factory=dict)
    """Of the sides that have chosen."""
    first: Side | None = None
    """Who leads in placing. Nothing until the scouts are revealed."""
    handed_over: bool = False
    """The first side has plotted this turn's moves, and the screen is the second's."""


record_of, note = RegimentRecord.of, RegimentRecord.note


def give_orders(play: Play, unit: Piece, **orders: object) -> Piece:
    """A move, a charge or a march to combine, in place of any other."""
    return note(play, unit, **{"order": None, "charging": None, "joining": None, **orders})
