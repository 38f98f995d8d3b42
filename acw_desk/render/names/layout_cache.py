"""What one layout of names worked out about its counters, for the next to use again."""

from collections.abc import Callable
from typing import Any, TypeVar

S = TypeVar("S")
T = TypeVar("T")


class LayoutCache:
    """Answers kept from one layout to the next. It holds only those asked for, so edits do not make it grow."""

    def __init__(self, earlier: "LayoutCache | None" = None) -> None:
        self._earlier: dict[int, tuple[object, Any]] = earlier._kept if earlier else {}
        self._kept: dict[int, tuple[object, Any]] = {}

    def of(self, subject: S, make: Callable[[S], T]) -> T:
        """The same answer for the very same object, which is kept alive so that no other can take its identity."""
        kept = self._kept[id(subject)] = self._earlier.get(id(subject)) or (subject, make(subject))
        found: T = kept[1]
        return found
