"""Timing the two sides of a ratio by turns, so that a busy spell falls on both."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

USUAL = "gettysburg-day2"
SIZE = (1366, 768)
clock = time.perf_counter


class Figure(NamedTuple):
    ours: float
    other: float
    unit: str = "ms"
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.ours / self.other


class UnfairError(Exception):
    """A side did not do the work that it is timed for, so there is no figure."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise UnfairError(fault)


def milliseconds(work: Callable[..., object], *args: object) -> float:
    began = clock()
    work(*args)
    return (clock() - began) * 1000


def by_turns(ours: Callable[[int], float], other: Callable[[int], float], rounds: int) -> Figure:
    """The median of each side. Each is given the round's number, and they take turns to go first."""
    taken: dict[object, list[float]] = {ours: [], other: []}
    for number in range(rounds):
        for side in (other, ours) if number % 2 else (ours, other):
            taken[side].append(side(number))
    return Figure(statistics.median(taken[ours]), statistics.median(taken[other]))


def worst(cases: dict[str, Figure]) -> Figure:
    """Where a ratio is measured in several ways, the highest stands."""
    note = ", ".join(f"{name} {figure.ratio:.2f}" for name, figure in cases.items())
    return max(cases.values(), key=lambda figure: figure.ratio)._replace(note=f"the worst of: {note}")
