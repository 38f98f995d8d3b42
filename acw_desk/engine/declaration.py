"""What a rule set says about itself, as plain data. Forms, counters and sheets are built from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from acw_desk.engine.dice import Die
from acw_desk.ground.footprints import Layout
from acw_desk.model.base import ARMS, Arm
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
    arms: tuple[Arm, ...] = ARMS
    """Those that usually carry it, to reckon how many a game needs."""
    option: str = ""
    """It is used only while this option is on."""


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
class Reminder:
    """A rule in a few words, for the reference sheet.

    In its text `{chart/row}` or `{chart/row/column}` stands for a figure, and `{6}` for six inches at the game's scale.
    """

    lead: str
    text: str
    option: str = ""
    """It holds only while this option is on."""
    unless: str = ""
    """It holds only while this option is off."""


@dataclass(frozen=True)
class ChartUse:
    """How a chart is shown on the reference sheet."""

    name: str
    title: str = ""
    """The chart's own when left out."""
    columns: tuple[str, ...] = ()
    """All of them when left out."""
    distances: tuple[str, ...] = ()
    """The columns that are in inches."""
    signed: tuple[str, ...] = ()
    """The columns that are added to something."""
    option: str = ""
    optional: Mapping[str, str] = field(default_factory=dict)
    """Rows and columns that belong to an option, with its name."""


@dataclass(frozen=True)
class Topic:
    title: str
    entries: tuple[Reminder | ChartUse, ...]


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
    reference: tuple[Topic, ...] = ()
    """The reference sheet, in order. Charts that it does not name follow it."""
    pending: Mapping[str, str] = field(default_factory=dict)
    """Words in a unit's status that mean unfinished business, with a title for each."""
    dice_each: int = 2
    """How many dice a player needs."""

    def formations_for(self, arm: Arm) -> list[Formation]:
        return [formation for formation in self.formations if arm in formation.arms]

    def formation_of(self, unit: Unit) -> Formation:
        formations = self.formations_for(unit.arm)
        return next((each for each in formations if each.name == unit.formation), formations[0])

    def traits_for(self, arm: Arm) -> list[ChoiceTrait | StandsTrait]:
        return [trait for trait in self.traits if arm in trait.arms]

    def options_on(self, switches: Mapping[str, bool]) -> tuple[str, ...]:
        return tuple(option.name for option in self.options if switches.get(option.name, option.default))
