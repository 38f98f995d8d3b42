"""A rule set's numbers, each marked with where it came from."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

from pydantic import Field, model_validator

from acw_desk import paths
from acw_desk.model.base import Value
from acw_desk.model.scenario import Scenario

Source = Literal["published", "reported", "reconstructed"]
MARKS: dict[Source, str] = {"published": "", "reported": "‡", "reconstructed": "†"}
MAX_FIGURE = 1000


@dataclass(frozen=True)
class Figure:
    value: float
    mark: str = ""

    def __str__(self) -> str:
        return f"{round(self.value, 2):g}{self.mark}".replace("-", "−")

    def __int__(self) -> int:
        return int(self.value)

    def times(self, factor: float) -> "Figure":
        return Figure(self.value * factor, self.mark)


@dataclass(frozen=True)
class Modifier:
    reason: str
    figure: Figure

    def __str__(self) -> str:
        return f"{'+' if self.figure.value >= 0 else ''}{self.figure} {self.reason}"


def total(modifiers: list[Modifier]) -> int:
    return sum(int(modifier.figure) for modifier in modifiers)


class Chart(Value):
    title: str
    clause: str
    source: Source
    columns: tuple[str, ...] = ("value",)
    rows: dict[str, tuple[float | Literal["-"], ...]]
    sources: dict[str, Source] = Field(
        default_factory=dict, description="Figures from another source, by 'row/column', 'row/*' or '*/column'."
    )

    @model_validator(mode="after")
    def _rows_are_usable(self) -> Self:
        for name, row in self.rows.items():
            if len(row) != len(self.columns):
                raise ValueError(f"the row '{name}' has {len(row)} figures for {len(self.columns)} columns")
            if any(figure != "-" and abs(figure) > MAX_FIGURE for figure in row):
                raise ValueError(f"the row '{name}' has a figure beyond the limit of {MAX_FIGURE:,}")
        return self

    def find(self, row: str, column: str = "value") -> Figure | None:
        """Nothing where the chart has a dash."""
        value = self.rows[row][self.columns.index(column)]
        keys = (f"{row}/{column}", f"{row}/*", f"*/{column}")
        source = next((self.sources[key] for key in keys if key in self.sources), self.source)
        return None if value == "-" else Figure(value, MARKS[source])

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
def bundled_charts(rules: str) -> Charts:
    tables = tomllib.loads((paths.RESOURCES / "rules" / f"{rules}.toml").read_text(encoding="utf-8"))
    return {name: Chart.model_validate(table) for name, table in tables.items()}


def charts_of(scenario: Scenario) -> Charts:
    """Those that a game of it starts with."""
    return bundled_charts(scenario.rules)
