"""What the readers share: gathering cells into a worksheet, within its limits."""

import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from typing import NamedTuple

from defusedxml import DefusedXmlException

from acw_desk.exchange.imports.job import CancelledError, Progress
from acw_desk.exchange.imports.rosters.worksheet import HEADER_WITHIN, Spot, Worksheet, tidy
from acw_desk.model.base import BadInput

MAX_ROWS = 20_000
MAX_COLUMNS = 256
MAX_CELLS = 500_000
MAX_UNPACKED = 60_000_000
"""Bytes, of the parts of a workbook that are loaded."""
MAX_PASSED_OVER = 500_000_000
"""Bytes, of a whole workbook with the sheets that are not read."""
_MAX_STRAYS = 100
_MAX_LETTERS = 20_000_000
LOCKED = "it is protected by a password. Save a copy without one"
UNCALCULATED = "#UNCALCULATED!"
_ADVICE = "Copy the order of battle to a file of its own"


class SheetTab(NamedTuple):
    """A sheet that has not yet been read in full."""

    top: Worksheet
    """Enough rows to find its header in."""
    read: Callable[[Progress], Worksheet]


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turns a library's errors into bad input, and hushes its warnings. A damaged workbook may raise anything."""
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            yield
    except (BadInput, CancelledError):
        raise
    except Exception as error:
        if isinstance(error.__cause__ or error, DefusedXmlException):
            raise BadInput("it declares XML entities, which no spreadsheet does") from error
        raise BadInput("it is damaged, or is not an XLSX, XLS or ODS workbook") from error


def require_unpackable(parts: Iterable[zipfile.ZipInfo], limit: int) -> None:
    if sum(each.file_size for each in parts) > limit:
        raise BadInput(f"it would unpack to more than the limit of {limit // 1_000_000} MB. {_ADVICE}")


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else tidy(str(value))


class CellCollector:
    """The cells of one sheet, as a reader finds them. Only those with something in them take any room."""

    def __init__(self, name: str = "", hidden: bool = False, top_only: bool = False) -> None:
        self.name, self._hidden, self._top_only = name, hidden, top_only
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self._rows: dict[int, dict[int, str]] = defaultdict(dict)
        self._strays: list[Spot] = []
        self._cells = self._letters = 0

    @property
    def done(self) -> bool:
        """Whether the reader may stop, as only the top is wanted. A sheet that is over a limit still has a top."""
        return self._top_only and (len(self._rows) > HEADER_WITHIN or self._too_large)

    @property
    def _too_large(self) -> bool:
        return len(self._strays) > _MAX_STRAYS or self._cells > MAX_CELLS or self._letters > _MAX_LETTERS

    def put(self, row: int, column: int, value: object) -> None:
        if self.done or not (text := _text(value)):
            return
        self._cells, self._letters = self._cells + 1, self._letters + len(text)
        if row < MAX_ROWS and column < MAX_COLUMNS:
            self._rows[row][column] = text
        elif not self._top_only or row >= MAX_ROWS:
            self._strays.append((row, column))
        if self._too_large and not self._top_only:
            raise BadInput(
                f"it reaches row {row + 1:,} and column {column + 1:,}; the limits are {MAX_ROWS:,} rows, "
                f"{MAX_COLUMNS} columns and {MAX_CELLS:,} cells. {_ADVICE}"
            )

    def merge(self, top: int, bottom: int, column: int) -> None:
        """Repeat a merged cell's name in every row that it spans. A number is not, or it would be counted again."""
        text = self._rows.get(top, {}).get(column, "")
        for row in range(top + 1, min(bottom + 1, MAX_ROWS)) if any(map(str.isalpha, text)) else ():
            self.put(row, column, text)

    def worksheet(self) -> Worksheet:
        rows = [self._rows.get(row, {}) for row in range(max(self._rows, default=-1) + 1)]
        return Worksheet(
            self.name,
            tuple(tuple(cells.get(column, "") for column in range(max(cells, default=-1) + 1)) for cells in rows),
            hidden=self._hidden,
            hidden_rows=frozenset(self.hidden_rows & self._rows.keys()),
            hidden_columns=frozenset(self.hidden_columns),
            strays=tuple(self._strays),
        )
