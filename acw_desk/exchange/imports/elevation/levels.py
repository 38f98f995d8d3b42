"""Good heights for the levels to begin at."""

import math

import numpy as np

from acw_desk.exchange.imports.elevation.raster import Floats

MAX_LEVELS = 100
USUAL_LEVELS = 4
_ROUND = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
_FLAT = 0.05
"""Feet."""


def suggested(feet: Floats, count: int = USUAL_LEVELS) -> tuple[float, ...]:
    """Round, even steps that leave about half of the table at level 0, and some ground on the top level."""
    known = np.isfinite(feet).mean()
    low, middle, high = np.nanpercentile(feet, (0.5, max(100 - 55 / known, 0), 99.6))
    if high - low < _FLAT:
        low, high = np.nanmin(feet), np.nanmax(feet)
    if high - low < _FLAT:
        return ()
    first = min(max(middle, low + (high - low) / (2 * count + 2)), (low + high) / 2)
    rough = (high - first) / max(count - 0.7, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    step = power * max((each for each in _ROUND if each * power <= rough), default=1)
    grain = power / 2 if step < 2 * power else power
    start = max(round(first / grain), math.floor(low / grain) + 1) * grain
    return tuple(sorted({round(start + step * level, 2) for level in range(count)}))
