"""Estimates with their 95% margins of error."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_Z = 1.959964
_STUDENT = (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)
"""By degrees of freedom, from 1. Beyond them a series is as good."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(count: int, games: int) -> Estimate:
    """Wilson's interval, which holds for few games and for shares near 0 and 1."""
    if not games:
        return Estimate(0, 0, 1)
    middle = (count + _Z**2 / 2) / (games + _Z**2)
    half = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Estimate(count / games, middle - half if count else 0, middle + half if count < games else 1)


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval. One value has no margin that can be known."""
    freedom, value = len(values) - 1, math.fsum(values) / len(values) if values else 0
    if freedom < 1:
        return Estimate(value, -math.inf, math.inf)
    t = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else _Z + 2.372 / freedom + 2.823 / freedom**2
    half = t * math.sqrt(math.fsum((each - value) ** 2 for each in values) / freedom / len(values))
    return Estimate(value, value - half, value + half)


def differs(one: Estimate, other: Estimate) -> bool:
    """Whether the gap is beyond its own margin, by Newcombe's method."""
    lower, higher = sorted((one, other))
    return higher.value - lower.value > math.hypot(lower.high - lower.value, higher.value - higher.low) + 1e-9
