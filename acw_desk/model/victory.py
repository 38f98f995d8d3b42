"""How a game is scored. Points for the Confederates are positive."""

from typing import Literal

from pydantic import Field

from acw_desk.model.audience import Audience
from acw_desk.model.base import ARMS, Arm, Side, Value
from acw_desk.model.forces import Id, Percent
from acw_desk.model.geometry import Area


class LossStep(Value):
    ratio: float = Field(ge=1, description="The greater loss over the lesser; it must be greater, even at 1.")
    points: int = Field(ge=0)


class LossScoring(Value):
    """What each loss weighs, and what the side that lost more concedes."""

    stand: int = Field(default=1, ge=0)
    artillery_stand: int = Field(default=1, ge=0)
    flag_stand: int = Field(default=1, ge=0, description="A brigade's last stand.")
    general: int = Field(default=0, ge=0)
    unit: int = Field(default=0, ge=0, description="A whole unit, besides what it was made of.")
    broken_division: int = Field(
        default=0, ge=0, description="The points conceded for each division that has lost half its units."
    )
    broken_side: int = Field(default=0, ge=0, description="The points conceded by a side that is past its break point.")
    steps: tuple[LossStep, ...] = (LossStep(ratio=1, points=1),)


class Objective(Value):
    """Scores once if any stand of the side is in the zone at the end."""

    id: Id
    text: str = Field(description="A statement that is true when it scores.")
    side: Side
    points: int
    arms: tuple[Arm, ...] = ARMS
    zone: Area | None = None
    uncontested: bool = Field(default=False, description="It scores only if no enemy is in the zone too.")
    known_to: Audience = "both"


class Verdict(Value):
    name: str
    winner: Side | Literal["draw"]
    at_least: int | None = Field(default=None, description="Left out of the lowest verdict.")


class Victory(Value):
    losses: LossScoring = LossScoring()
    objectives: tuple[Objective, ...] = ()
    break_points: dict[Side, Percent] = Field(
        default_factory=dict, description="The percentage of a side's strength whose loss breaks it, and ends the game."
    )
    verdicts: tuple[Verdict, ...] = Field(
        min_length=1,
        description="From the highest score down.",
        default=(
            Verdict(name="Confederate victory", winner="confederate", at_least=1),
            Verdict(name="Draw", winner="draw", at_least=0),
            Verdict(name="Union victory", winner="union"),
        ),
    )

    def verdict(self, points: int) -> Verdict:
        reached = (each for each in self.verdicts if each.at_least is None or points >= each.at_least)
        return next(reached, self.verdicts[-1])
