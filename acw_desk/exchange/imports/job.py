"""What every import is given, and what it gives back."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from acw_desk.model.base import Point
from acw_desk.model.earth import Anchor
from acw_desk.model.scenario import Scenario

Progress = Callable[[float], None]
"""Told the share that is done. It raises CancelledError when the user has given up."""


class CancelledError(Exception):
    """The user has given up on a long job."""


def no_progress(share: float) -> None:
    """The progress of a job that nobody is waiting on."""


@dataclass(frozen=True)
class Imported:
    """The scenario that an import makes, and what it has to say."""

    scenario: Scenario
    summary: str
    """'12 features added.'"""
    skipped: tuple[str, ...] = ()
    """What was left out or guessed at, and why."""


class ImportNotes:
    """What was skipped or guessed at, with a line for each cause. `examples` words the things that it concerns."""

    def __init__(self, examples: Callable[[Counter[str]], str]) -> None:
        self._examples, self._causes = examples, defaultdict[str, Counter[str]](Counter)

    def add(self, cause: str, name: str = "", times: int = 1) -> None:
        self._causes[cause][name] += times

    def lines(self) -> tuple[str, ...]:
        return tuple(f"{cause}{self._examples(names)}." for cause, names in self._causes.items())


@dataclass(frozen=True)
class ImportOptions:
    """What the command line says of an import. Each sort takes what concerns it."""

    fresh: bool = False
    """The scenario is a blank one, so its table may be made to fit the file."""
    any_rules: bool = False
    """No rule set was asked for, so a file that shows its own may have it."""
    southwest: tuple[float, float] | None = None
    """Latitude and longitude."""
    angle: float | None = None
    table: Point | None = None
    yards_per_inch: float | None = None
    contours: tuple[float, ...] = ()
    """In feet."""
    height_unit: Literal["feet", "metres"] | None = None
    cell_size: float | None = None
    coordinates: Literal["degrees", "inches"] | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    """A tile, tag or column of the file, and what to take it for."""
    side: str | None = None
    """Of a roster that names none."""
    sheet: str | None = None
    encoding: str | None = None
    """Of a roster that is a text file, by any name that Python knows."""
    replace_terrain: bool = False
    hidden_layers: bool = False


def with_table_options(scenario: Scenario, options: ImportOptions) -> Scenario:
    """The scenario with the table, the ground scale and the place on the earth that are asked for."""
    table, anchor = scenario.table, scenario.earth
    width, depth = options.table or (table.width, table.depth)
    if options.southwest:
        anchor = Anchor(latitude=options.southwest[0], longitude=options.southwest[1])
    if anchor and options.angle is not None:
        anchor = anchor.but(angle=options.angle)
    scale = options.yards_per_inch or table.yards_per_inch
    return scenario.but(table=table.but(width=width, depth=depth, yards_per_inch=scale), earth=anchor)
