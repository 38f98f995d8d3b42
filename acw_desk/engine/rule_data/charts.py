"""A rule set's numbers, each marked with where it came from."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Self, TypeVar

from pydantic import Field, model_validator

from acw_desk import paths
from acw_desk.model.base import BadInput, Value
from acw_desk.model.house_rules import Entry, HouseRules, OwnChart
from acw_desk.model.scenario import Scenario

Source = Literal["published", "reported", "reconstructed", "own"]
"""The last is a figure that a user has entered or confirmed."""
MARKS: dict[Source, str] = {"published": "", "reported": "‡", "reconstructed": "†", "own": ""}
MAX_FIGURE = 1000
Cell = tuple[str, str]
"""A row and a column."""
T = TypeVar("T")


def for_cell(keyed: Mapping[str, T], row: str, column: str) -> T | None:
    """The most particular of some entries that covers a cell."""
    return next((keyed[key] for key in (f"{row}/{column}", f"{row}/*", f"*/{column}", "*/*") if key in keyed), None)


@dataclass(frozen=True)
class Figure:
    """A number from a chart, with the mark of its source."""

    value: float
    mark: str = ""

    def __str__(self) -> str:
        return f"{round(self.value, 2):g}{self.mark}".replace("-", "−")

    def __int__(self) -> int:
        return int(self.value)

    def plus(self, other: "Figure") -> "Figure":
        return Figure(self.value + other.value, self.mark or other.mark)

    def times(self, factor: float) -> "Figure":
        return Figure(self.value * factor, self.mark)


@dataclass(frozen=True)
class Modifier:
    """A figure that is added to a roll, and why."""

    reason: str
    figure: Figure

    def __str__(self) -> str:
        return f"{'+' if self.figure.value >= 0 else ''}{self.figure} {self.reason}"


def total(modifiers: list[Modifier]) -> int:
    return sum(int(modifier.figure) for modifier in modifiers)


class Chart(Value):
    """A table of a rule set's figures, each with its source."""

    title: str
    clause: str
    source: Source
    columns: tuple[str, ...] = ("value",)
    rows: dict[str, tuple[Entry, ...]]
    sources: dict[str, Source] = Field(
        default_factory=dict, description="Figures from another source, by 'row/column', 'row/*' or '*/column'."
    )
    set_name: str = Field(default="", description="The house rules that it belongs to.")

    @model_validator(mode="after")
    def _rows_are_usable(self) -> Self:
        for name, row in self.rows.items():
            if len(row) != len(self.columns):
                raise ValueError(f"the row '{name}' has {len(row)} figures for {len(self.columns)} columns")
            if any(figure != "-" and abs(figure) > MAX_FIGURE for figure in row):
                raise ValueError(f"the row '{name}' has a figure beyond the limit of {MAX_FIGURE:,}")
        return self

    @property
    def heading(self) -> str:
        """Its title, without the explanation after a colon."""
        return self.title.partition(":")[0]

    @property
    def cells(self) -> list[Cell]:
        return [(row, column) for row in self.rows for column in self.columns]

    @property
    def marked(self) -> list[Cell]:
        return [cell for cell in self.cells if (figure := self.find(*cell)) and figure.mark]

    def entry(self, cell: Cell) -> Entry:
        return self.rows[cell[0]][self.columns.index(cell[1])]

    def source_of(self, cell: Cell) -> Source:
        return for_cell(self.sources, *cell) or self.source

    def with_entry(self, cell: Cell, value: Entry, source: Source = "own") -> Self:
        row = tuple(value if column == cell[1] else self.entry((cell[0], column)) for column in self.columns)
        return self.but(rows={**self.rows, cell[0]: row}, sources={**self.sources, "/".join(cell): source})

    def find(self, row: str, column: str = "value") -> Figure | None:
        """The figure in a cell; None where the chart has a dash."""
        value = self.rows[row][self.columns.index(column)]
        return None if value == "-" else Figure(value, MARKS[self.source_of((row, column))])

    def at(self, row: str, column: str = "value") -> Figure:
        figure = self.find(row, column)
        if figure is None:
            raise LookupError(f"{self.title} has no figure for {row}, {column}")
        return figure

    def modifiers(self, applies: Mapping[str, bool]) -> list[Modifier]:
        """The rows that apply, as modifiers."""
        return [Modifier(reason, self.at(reason)) for reason, does in applies.items() if does]

    def band(self, column: str, number: float) -> str | None:
        """The row with the lowest figure in a column that a number does not exceed."""
        reached = [row for row in self.rows if (top := self.find(row, column)) and number <= top.value]
        return min(reached, key=lambda row: self.at(row, column).value, default=None)


Charts = Mapping[str, Chart]


@cache
def bundled_toml(rules: str) -> dict[str, Any]:
    return tomllib.loads((paths.RESOURCES / "rules" / f"{rules}.toml").read_text(encoding="utf-8"))


@cache
def bundled_charts(rules: str) -> Charts:
    return {
        name: Chart.model_validate({key: each for key, each in table.items() if key != "must"})
        for name, table in bundled_toml(rules).items()
    }


def charts_of(scenario: Scenario) -> Charts:
    """The charts that a game of the scenario starts with."""
    return charts_under(scenario.own_charts) if scenario.own_charts else bundled_charts(scenario.rules)


def charts_under(house: HouseRules) -> Charts:
    """The charts as house rules have them. Raises BadInput for a figure that has no place in them."""
    ours = bundled_charts(house.rules)
    if unknown := sorted(house.charts.keys() - ours.keys()):
        raise BadInput(f"the rules have no chart '{unknown[0][:40]}'")
    return {
        name: _overlaid(chart, house.charts.get(name, OwnChart())).but(set_name=house.name)
        for name, chart in ours.items()
    }


def _overlaid(ours: Chart, own: OwnChart) -> Chart:
    blank: tuple[Entry, ...] = tuple("-" for _ in ours.columns)
    chart = ours if own.bands is None else ours.but(rows={row: ours.rows.get(row, blank) for row in own.bands})
    for row, figures in own.figures.items():
        for column, value in figures.items():
            if row not in chart.rows or column not in chart.columns:
                raise BadInput(f"the chart '{ours.heading}' has no row '{row[:40]}' with a column '{column[:40]}'")
            chart = chart.with_entry((row, column), value)
    return chart
