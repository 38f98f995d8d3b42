"""What these rules remember about units, officers and the set-up, kept in the state's notes."""

from typing import Literal

from pydantic import Field

from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.model.base import Side, Value
from acw_desk.model.forces import Placement

Spent = Literal["changed formation", "mounted", "dismounted", "entered", "rallied", "moved"]


class Leg(Value):
    """One part of a move."""

    kind: Literal["about", "wheel", "pivot", "advance"]
    length: float = Field(default=0, ge=0, le=1e7, description="For a turn, what the outer corner covers.")
    angle: float = Field(default=0, description="The degrees of a turn, or the bearing of an advance.")


class Order(Value):
    """A move that is plotted, and not yet made."""

    start: Placement
    formation: str
    legs: tuple[Leg, ...] = ()
    through: str | None = None


class Record(RuleRecord):
    """A unit's."""

    shelled: bool = False
    """It has had its first loss to artillery."""
    combined: bool = False

    # The rest last a turn.
    placed: bool = False
    fired: tuple[int, ...] = ()
    """The sections or guns that have fired, numbered from the left."""
    targets: tuple[str, ...] = ()
    spent: Spent | None = None
    """What has taken its move."""
    order: Order | None = None
    charging: str | None = None
    joining: str | None = None
    causes: tuple[str, ...] = ()
    """A morale test is owed for each."""
    ran: bool = False
    pursued: bool = False

    def for_next_turn(self) -> "Record":
        return Record(shelled=self.shelled, combined=self.combined, causes=self.causes)


class Service(RuleRecord):
    """An officer's."""

    ridden: float = Field(default=0, ge=0)


class Scouting(RuleRecord):
    """The game's."""

    scouts: dict[Side, tuple[str, ...]] = Field(default_factory=dict)
    """Of the sides that have chosen."""
    first: Side | None = None
    """Who leads in placing. Nothing until the scouts are revealed."""


record_of, note = Record.of, Record.note
