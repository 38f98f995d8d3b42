"""What these rules remember about units and the turn, kept in the state's notes."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side, enemy_of
from acw_desk.rules.one_hour.declaration import HITS, STEPS
from acw_desk.tactics.clock import OVER, SETUP

PHASES = ("", SETUP, *STEPS, OVER)


class Record(RuleRecord):
    """A unit's."""

    disordered: bool = False
    """As last seen, so that a change is noticed however the hits came."""
    disorders: int = Field(default=0, ge=0)
    attackers: tuple[str, ...] = ()
    """Those that shot at it in the turn `attacked_on`."""
    attacked_on: int = 0

    # The rest last for its side's turn.
    did: Literal["rallied", "moved", "shot"] | None = None
    retired: bool = False


class TurnNotes(RuleRecord):
    second_side: bool = False
    """It is the turn of the side that sets up and moves second."""
    promotions: dict[Side, NonNegativeInt] = Field(default_factory=dict)


def side_acting(now: Situation) -> Side:
    first = now.forces.sets_up_first
    return enemy_of(first) if TurnNotes.of(now.state).second_side else first


def hits_on(unit: Piece) -> int:
    return unit.markers.get(HITS, 0)


def is_disordered(unit: Piece) -> bool:
    return unit.present and hits_on(unit) >= unit.strength
