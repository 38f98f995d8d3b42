"""Names for the things of a scenario that can be picked, or that a problem can point to."""

from typing import Literal, NamedTuple


class Ref(NamedTuple):
    """A thing of a scenario, by its kind and id."""

    kind: Literal["feature", "unit", "command", "entry", "arrival", "objective"]
    """On the map, a command is its commander's flag."""
    id: str
