"""What a rule set says about itself, as plain data. Forms, counters and sheets are built from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from acw_desk.engine.dice import Die
from acw_desk.ground.footprints import Layout
from acw_desk.model.base import Arm
from acw_desk.model.forces import Unit
from acw_desk.model.table import StandSize


@dataclass(frozen=True)
class Formation:
    name: str
    arms: tuple[Arm, ...]
    layout: Layout
    gap: float = 0
    """Inches between its ranks."""
    marching: bool = False
    """Whether units arrive in it."""


@dataclass(frozen=True)
class Marker:
    name: str
    title: str
    symbol: Literal["burst", "ring", "cross"]


@dataclass(frozen=True)
class ChoiceTrait:
    """A trait that is one of some words. The first is the default."""

    name: str
    title: str
    arms: tuple[Arm, ...]
    choices: tuple[str, ...]


@dataclass(frozen=True)
class StandsTrait:
    """A trait that counts the stands of one sort, which carry a letter on the counter."""

    name: str
    title: str
    arms: tuple[Arm, ...]
    letter: str
    others_letter: str
    others_title: str


@dataclass(frozen=True)
class OptionalRule:
    name: str
    title: str
    text: str
    default: bool = False


@dataclass(frozen=True)
class Declaration:
    name: str
    title: str
    credit: str
    caveat: str
    """What users must know about the figures, shown wherever they are."""
    die: Die
    strength_word: str
    men_per_stand: int
    guns_per_stand: int
    stand_sizes: Mapping[Arm, StandSize]
    grades: tuple[str, ...]
    graded_arms: tuple[Arm, ...]
    ratings: tuple[str, ...]
    formations: tuple[Formation, ...]
    markers: tuple[Marker, ...]
    traits: tuple[ChoiceTrait | StandsTrait, ...]
    goings: tuple[str, ...]
    """The words that a scenario may use to say how a feature slows an arm."""
    options: tuple[OptionalRule, ...]
    counts: Mapping[str, str]
    """Numbers in a unit's notes that the umpire may correct, with their titles."""

    def formations_for(self, arm: Arm) -> list[Formation]:
        return [formation for formation in self.formations if arm in formation.arms]

    def formation_of(self, unit: Unit) -> Formation:
        formations = self.formations_for(unit.arm)
        return next((each for each in formations if each.name == unit.formation), formations[0])

    def traits_for(self, arm: Arm) -> list[ChoiceTrait | StandsTrait]:
        return [trait for trait in self.traits if arm in trait.arms]

    def options_on(self, switches: Mapping[str, bool]) -> tuple[str, ...]:
        return tuple(option.name for option in self.options if switches.get(option.name, option.default))
