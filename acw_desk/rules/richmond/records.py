"""What these rules remember about units, commanders and the turn."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, NonNegativeInt

from acw_desk.engine.outcomes.types import Aspect
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.records import RuleRecord
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Value
from acw_desk.tactics.riding import RideRecord

SHUFFLE, CARDS, MELEE, TURN_END, LAST_MARKERS = PHASES = "shuffle", "cards", "melee", "turn-end", "last-markers"

Step = Literal[
    "half", "full", "charge", "doubletime", "special", "advance",
    "formation", "attack-column", "mount", "dismount", "limber", "unlimber", "fire",
]  # fmt: skip
MoraleResult = Literal[
    "rout", "withdraw-2", "withdraw-1", "retire", "stand", "deploy", "no-effect", "advance", "revenge"
]


class BrigadeRecord(RuleRecord):
    """A brigade's or a battery's."""

    lasting = ("volleys", "doubletimes", "digging", "in_works")
    volleys: NonNegativeInt = 0
    doubletimes: NonNegativeInt = 0
    digging: NonNegativeInt = 0
    """Consecutive turns of digging so far."""
    in_works: bool = False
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
    fought: bool = False
    bonus_move: bool = False
    must_attack: str | None = None
    second_line: NonNegativeInt = 0
    """The stands still in good order behind a beaten first line (R26)."""
    laboured: Literal["rebuilding", "digging"] | None = None

    @property
    def moved(self) -> bool:
        return self.displaced or self.entered > 0 or any(step != "fire" for step in self.steps)

    def for_next_turn(self) -> Self:
        return super().for_next_turn().but(digging=self.digging if self.laboured == "digging" else 0)


class GeneralRecord(RideRecord):
    lasting = ("fell_on",)
    fell_on: int | None = None
    initiative: Literal["passed", "failed"] | None = None


class Charge(Value):
    attacker: str
    target: str
    aspect: Aspect = "front"
    revenge: bool = False
    special: bool = False
    reach: float | None = None
    """The inches that it has. Nothing where it is not to be judged again."""

    @property
    def unit_ids(self) -> tuple[str, str]:
        return self.attacker, self.target


class RichmondTurn(RuleRecord):
    first_side_is_set: bool = False
    charges: tuple[Charge, ...] = ()
    """Declared, and not yet fought."""


record_of, note = BrigadeRecord.of, BrigadeRecord.note


def charges_in(now: Situation) -> tuple[Charge, ...]:
    return RichmondTurn.of(now.state).charges


def set_charges(play: Play, charges: Iterable[Charge]) -> None:
    if (kept := tuple(charges)) != charges_in(play):
        RichmondTurn.note_game(play, charges=kept)
