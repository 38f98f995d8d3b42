"""What one layout of names worked out, for the next to use again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Recall:
    """It holds only what its own layout asked for, so it does not grow with the edits."""

    def __init__(self, earlier: "Recall | None" = None) -> None:
        self._earlier: dict[Hashable, Any] = earlier._kept if earlier else {}
        self._kept: dict[Hashable, Any] = {}

    def of(self, key: Hashable, make: Callable[[], T]) -> T:
        """The key must cover all that the answer depends on."""
        found: T = self._earlier[key] if key in self._earlier else make()
        self._kept[key] = found
        return found
