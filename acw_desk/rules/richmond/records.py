"""What these rules remember about units, commanders and the turn, kept in the state's notes."""

from typing import Literal

from pydantic import Field

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Value
from acw_desk.tactics.clock import OVER, SETUP

SHUFFLE = "shuffle"
CARDS = "cards"
MELEE = "melee"
TURN_END = "turn-end"
LAST_MARKERS = "last-markers"
PHASES = ("", SETUP, SHUFFLE, CARDS, MELEE, TURN_END, LAST_MARKERS, OVER)

Aspect = Literal["front", "flank", "rear"]
ASPECTS: tuple[Aspect, ...] = ("front", "flank", "rear")
Step = Literal[
    "half", "full", "charge", "doubletime", "special", "advance",
    "formation", "attack-column", "mount", "dismount", "limber", "unlimber", "fire",
]  # fmt: skip
MoraleResult = Literal[
    "rout", "withdraw-2", "withdraw-1", "retire", "stand", "deploy", "no-effect", "advance", "revenge"
]


class Record(RuleRecord):
    """A unit's."""

    volleys: int = Field(default=0, ge=0)
    doubletimes: int = Field(default=0, ge=0)
    digging: int = Field(default=0, ge=0)
    """Consecutive turns of digging so far."""
    rifled_lost: int = Field(default=0, ge=0)
    in_works: bool = False

    # The rest last a turn.
    steps: tuple[Step, ...] = ()
    began_in: str | None = None
    """The formation that it has changed from on this card, which sets its move (R9)."""
    entered: float = Field(default=0, ge=0)
    """The inches of its move that it spent in coming on to the map."""
    cleared: bool = False
    """It has been tested or passed."""
    result: MoraleResult | None = None
    displaced: bool = False
    """It has run or fallen back."""
    fired_at_charge: bool = False
    bonus_move: bool = False
    must_attack: str | None = None
    second_line: int = Field(default=0, ge=0)
    """The stands still in good order behind a beaten first line (R26)."""
    laboured: Literal["rebuilding", "digging"] | None = None

    @property
    def moved(self) -> bool:
        return self.displaced or self.entered > 0 or any(step != "fire" for step in self.steps)

    def for_next_turn(self) -> "Record":
        return Record(
            volleys=self.volleys,
            doubletimes=self.doubletimes,
            digging=self.digging if self.laboured == "digging" else 0,
            rifled_lost=self.rifled_lost,
            in_works=self.in_works,
        )


class Service(RuleRecord):
    """A commander's."""

    fell_on: int | None = None
    initiative: Literal["passed", "failed"] | None = None
    ridden: float = Field(default=0, ge=0)


class Charge(Value):
    attacker: str
    target: str
    aspect: Aspect = "front"
    revenge: bool = False
    special: bool = False


class TurnNotes(RuleRecord):
    first_side_is_set: bool = False
    charges: tuple[Charge, ...] = ()


record_of, note = Record.of, Record.note
service_of, note_leader = Service.of, Service.note_leader
note_turn = TurnNotes.note_game


def turn_notes(now: Situation) -> TurnNotes:
    return TurnNotes.of(now.state)


def charges_in(now: Situation) -> tuple[Charge, ...]:
    """Declared, and not yet fought."""
    return turn_notes(now).charges


def set_charges(play: Play, charges: tuple[Charge, ...]) -> None:
    if charges != charges_in(play):
        note_turn(play, charges=charges)
