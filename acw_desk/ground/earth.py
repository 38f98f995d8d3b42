"""Between table inches, and longitude and latitude on WGS 84. A battlefield is small enough to be taken as flat."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from acw_desk.model.earth import Anchor

METRES_A_YARD = 0.9144
_RADIUS = 6_378_137
_ECCENTRICITY_SQUARED = 0.00669437999014


def metres_a_degree(latitude: float) -> tuple[float, float]:
    """The metres in a degree of longitude, and of latitude."""
    angle = math.radians(latitude)
    squeeze = 1 - _ECCENTRICITY_SQUARED * math.sin(angle) ** 2
    across = math.radians(_RADIUS) / math.sqrt(squeeze)
    return across * math.cos(angle), across * (1 - _ECCENTRICITY_SQUARED) / squeeze


class EarthFrame:
    """Converts between table inches and degrees: a point, or an array whose last axis is the two coordinates."""

    def __init__(self, anchor: Anchor, yards_per_inch: float) -> None:
        sin, cos = math.sin(math.radians(anchor.angle)), math.cos(math.radians(anchor.angle))
        inches = np.array(metres_a_degree(anchor.latitude)) / (yards_per_inch * METRES_A_YARD)
        self._matrix = np.diag(inches) @ np.array([[cos, sin], [-sin, cos]])
        self._origin, self._at = np.array([anchor.longitude, anchor.latitude]), np.array(anchor.at)

    def to_table(self, degrees: ArrayLike) -> NDArray[np.float64]:
        apart = np.asarray(degrees, float) - self._origin
        # The short way round, across the 180th meridian.
        apart[..., 0] -= 360 * np.round(apart[..., 0] / 360)
        return np.asarray(apart @ self._matrix + self._at)

    def to_earth(self, inches: ArrayLike) -> NDArray[np.float64]:
        return np.asarray((np.asarray(inches, float) - self._at) @ np.linalg.inv(self._matrix) + self._origin)
