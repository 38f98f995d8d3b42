"""Marks kept from one ground to the next."""

from collections.abc import Callable, Hashable, Iterable

from cachetools import LRUCache, cached

from acw_desk.render.terrain.marks import Mark

_MOST_MARKS = 50_000
"""Several zooms of a large battlefield."""


# An entry with no marks still takes room.
@cached(LRUCache(_MOST_MARKS, getsizeof=lambda marks: len(marks) + 1), key=lambda key, draw: key, info=True)
def cached_marks(key: Hashable, draw: Callable[[], Iterable[Mark]]) -> list[Mark]:
    """What `draw` gives, or gave before. The key must hold all that the drawing depends on."""
    return list(draw())
