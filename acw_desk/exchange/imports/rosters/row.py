"""One row of a roster, with its cells by meaning."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from acw_desk.exchange.imports.rosters.columns import LEVELS
from acw_desk.exchange.imports.rosters.words import Count, count_in, key
from acw_desk.exchange.imports.rosters.worksheet import CellFault, shortened
from acw_desk.model.base import listed

T = TypeVar("T")
TIERS = ("side", *LEVELS, "command")
"""The meanings that place a unit, from the top down."""


@dataclass
class RosterRow:
    """One row of a roster, with its cells by meaning."""

    row: int
    cells: dict[str, str]
    """Those with something in them."""
    columns: Mapping[str, tuple[int, str]]
    """Where each meaning is, and under what heading."""
    skipped: str = ""
    """Why it is not imported, as a remark that its number can follow."""

    def __getitem__(self, meaning: str) -> str:
        return self.cells.get(meaning, "")

    @property
    def exported(self) -> bool:
        """Whether the file is one of ours, where strength is never men and a blank corps is no corps."""
        return "full strength" in self.columns

    def fault(self, meaning: str, words: str) -> CellFault:
        """An error that points at a cell. The words follow its value: 'is not a side'."""
        column, heading = self.columns.get(meaning) or min(self.columns.values())
        value = f"'{shortened(self[meaning])}'" if self[meaning] else "a blank"
        return CellFault((self.row, column), heading, f"{value} {words}")

    def word(self, meaning: str, known: Mapping[str, T], what: str) -> T | None:
        if self[meaning] and key(self[meaning]) not in known:
            choices = listed(dict.fromkeys(map(str, known.values())), "or").replace("True or False", "yes or no")
            raise self.fault(meaning, f"is not {what}. Write {choices}, or ignore the column")
        return known.get(key(self[meaning]))

    def count(self, meaning: str) -> Count | None:
        found = count_in(self[meaning])
        if self[meaning] and not found and meaning == "guns":
            raise self.fault(meaning, "is not a number of guns. Write one such as 6, or 4 Napoleons, 2 Parrotts")
        if self[meaning] and not found:
            raise self.fault(meaning, "is not a whole number. Write one in figures, such as 6 or 1800")
        return found
