"""What these rules remember about units and the turn, and who may do what in it (H2, H7)."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side, enemy_of
from acw_desk.rules.one_hour.declaration import HITS, RALLY, SHOOT
from acw_desk.tactics.restrictions import against_firing_yet, against_moving_yet


class OneHourRecord(RuleRecord):
    """A unit's."""

    lasting = ("disordered", "disorders", "attackers", "attacked_on")
    disordered: bool = False
    """As last seen, so that a change is noticed however the hits came."""
    disorders: NonNegativeInt = 0
    attackers: tuple[str, ...] = ()
    """Those that shot at it in the turn `attacked_on`."""
    attacked_on: int = 0

    did: Literal["rallied", "moved", "shot"] | None = None
    retired: bool = False


class OneHourTurn(RuleRecord):
    second_side: bool = False
    """It is the turn of the side that sets up and moves second."""
    promotions: dict[Side, NonNegativeInt] = Field(default_factory=dict)


record_of, note = OneHourRecord.of, OneHourRecord.note


def side_acting(now: Situation) -> Side:
    first = now.forces.sets_up_first
    return enemy_of(first) if OneHourTurn.of(now.state).second_side else first


def hits_on(unit: Piece) -> int:
    return unit.markers.get(HITS, 0)


def is_disordered(unit: Piece) -> bool:
    return unit.present and hits_on(unit) >= unit.strength


def out_of_turn(now: Situation, side: Side, phase: str | None = None) -> str | None:
    if side != side_acting(now):
        return f"It is the {side_acting(now).title()} turn."
    return None if phase in (None, now.state.phase) else f"This is the {now.state.phase} phase, not the {phase} phase."


def unable(now: Situation, unit: Piece, phase: str) -> str | None:
    """Why it cannot rally, move or shoot, even when the time for that comes."""
    if did := record_of(unit).did:
        return f"{unit.name} has already {did} this turn."
    if phase == RALLY:
        return None
    if is_disordered(unit):
        return f"{unit.name} is disordered, and cannot {phase}."
    arc = now.charts["arc"].at("degrees either side").value
    return against_firing_yet(now, unit) if phase == SHOOT else against_moving_yet(now, unit, arc)
