"""A table of cells as text, whatever it was read from, and the faults that point at one of them."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from acw_desk.exchange.rosters import unguarded
from acw_desk.model.base import BadInput

HEADER_WITHIN = 50
"""Rows with anything in them."""
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u2060\ufeff]")

Spot = tuple[int, int]
"""A row and a column, from 0."""


@dataclass(frozen=True)
class Worksheet:
    """A table of cells as text."""

    name: str
    rows: tuple[tuple[str, ...], ...]
    """Each as far as its last cell with anything in it."""
    hidden: bool = False
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    strays: tuple[Spot, ...] = ()
    """Cells that were left out for lying beyond the most rows or columns."""
    lengths: tuple[int, ...] = ()
    """How many cells each row of a text file has, with the blank ones."""

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def filled_columns(self, first_row: int = 0) -> set[int]:
        return {column for cells in self.rows[first_row:] for column, text in enumerate(cells) if text}

    def at(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def corrected(self, spot: Spot, text: str) -> Self:
        row, column = spot
        cells = [*self.rows[row], *[""] * (column + 1 - len(self.rows[row]))]
        cells[column] = tidy(text)
        return replace(self, rows=(*self.rows[:row], tuple(cells), *self.rows[row + 1 :]))


class CellFault(BadInput):
    """Bad input that points at one cell."""

    def __init__(self, spot: Spot, heading: str, words: str) -> None:
        named = f" ({shortened(heading)})" if heading else ""
        super().__init__(f"row {spot[0] + 1}, column {letters(spot[1])}{named}: {words}")
        self.spot = spot


def first_examples(names: Iterable[str]) -> str:
    """The end of a note: the first few names, or the first many numbers of rows, each once."""
    every = list(dict.fromkeys(shortened(name) for name in names if name))
    shown = 40 if all(map(str.isdigit, every)) else 6
    more = f" and {len(every) - shown} more" if len(every) > shown else ""
    return f": {', '.join(every[:shown])}{more}" if every else ""


def tidy(text: str) -> str:
    """The text with each accent joined to its letter, and without stray spaces or a formula's guarding apostrophe."""
    return " ".join(unguarded(_UNSEEN.sub("", unicodedata.normalize("NFC", text)).strip()).split()) if text else ""


def shortened(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:39]}…"


def letters(column: int) -> str:
    """A column's name in a spreadsheet: A, B, … AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
