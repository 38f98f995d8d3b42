"""The search for a march of many turns: from every place at once, the cheapest way to a goal."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Gradient:
    """For each place, by its number."""

    to_go: NDArray[np.float64]
    onward: NDArray[np.intp]
    """The next place on the way; itself at the end."""

    def way_from(self, place: int) -> Iterator[int]:
        """The places after this one."""
        while (following := int(self.onward[place])) != place:
            yield (place := following)


@dataclass
class MarchNet:
    """One-way links between numbered places, each with its cost."""

    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    costs: NDArray[np.float64]

    def spread(self, to_go: NDArray[np.float64]) -> Gradient:
        """`to_go` is what it costs to end at each place: 0 on the goal, and infinity where no march may end."""
        to_go, onward, changed = to_go.copy(), np.arange(len(to_go)), np.isfinite(to_go)
        while changed.any():
            links = np.flatnonzero(changed[self.ends])
            starts, offers = self.starts[links], to_go[self.ends[links]] + self.costs[links]
            before = to_go.copy()
            np.minimum.at(to_go, starts, offers)
            changed = to_go < before
            taken = changed[starts] & (offers == to_go[starts])
            onward[starts[taken]] = self.ends[links[taken]]
        return Gradient(to_go, onward)
