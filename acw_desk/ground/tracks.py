"""Tracks: the lines that moves follow, measured by plain length."""

import math
from collections.abc import Iterable
from itertools import pairwise

from acw_desk.ground.shapes import toward
from acw_desk.model.base import Point

Track = tuple[Point, ...]

HAIR = 1e-5
"""Lengths below this are noise: road junctions are rounded to six places."""


def length_of(track: Track) -> float:
    return math.fsum(map(math.dist, track, track[1:]))


def point_along(track: Track, distance: float) -> Point:
    """The point so far along a track, or the nearer end if that is beyond it."""
    if distance <= 0:
        return track[0]
    for start, end in pairwise(track):
        length = math.dist(start, end)
        if distance < length:
            return toward(start, end, distance / length)
        distance -= length
    return track[-1]


def beginning(track: Track, length: float) -> Track:
    """So much of a track, or all of it."""
    kept = [track[0]]
    for start, end in pairwise(track):
        if (leg := math.dist(start, end)) >= length - 1e-9:
            return (*kept, toward(start, end, length / leg)) if length > 1e-9 else tuple(kept)
        kept, length = [*kept, end], length - leg
    return tuple(kept)


def _lies_between(start: Point, middle: Point, end: Point) -> bool:
    share = math.dist(start, middle) / (math.dist(start, middle) + math.dist(middle, end) or 1)
    return math.dist(middle, toward(start, end, share)) < HAIR


def tidied(points: Iterable[Point]) -> Track:
    """The same line with only its ends and its turns."""
    kept: list[Point] = []
    for point in points:
        while len(kept) > 1 and _lies_between(kept[-2], kept[-1], point):
            kept.pop()
        if not kept or point != kept[-1]:
            kept.append(point)
    return tuple(kept)
