"""The outline of the ground that a move can reach (M3).

The last leg of a cheapest track fans out from a site, or leaves a lane at the ramp angle. So the reach is the union of
fans and of bands beside lanes, each cut short where its rays meet a wall.
"""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from acw_desk.ground.obstacles import Floats, cross, norm
from acw_desk.ground.route_search import Ride, RouteSearch
from acw_desk.ground.shapes import parts
from acw_desk.ground.tracks import HAIR

_SAG = 0.02
"""How far a chord may fall inside the arc that it stands for."""
_EITHER_SIDE = np.array([[-1e-6], [1e-6]])
"""A ray goes just to each side of the end of a wall, to find the edge of its shadow."""
_OVERLAP = 0.002
"""Neighbouring pieces overlap by this, in inches or radians, so that no crack shows between them."""


def area_within(search: RouteSearch, allowance: float) -> BaseGeometry:
    """The ground that a search can reach for an allowance."""
    search.spread(allowance)
    obstacles = search.network.obstacles
    # No point in reach is further off than if the whole way were road.
    furthest = allowance * search.network.lanes.gain + _SAG
    walls = _within(obstacles.walls, search.sites[0] + np.array([[-furthest], [furthest]]))
    outlines = [
        _fan(search, site, min(allowance - search.costs[site], obstacles.span), walls)
        for site in np.flatnonzero(search.costs < allowance).tolist()
    ]
    rides = [ride for lane in search.rides.values() for ride in lane if not _doubles_back(search, ride)]
    outlines += [_band(search, ride, side, allowance, walls) for ride in rides for side in (-1, 1)]
    pieces = [shapely.Polygon(outline) for outline in outlines if outline is not None]
    valid = [each if each.is_valid else each.buffer(0) for each in pieces]
    area = shapely.union_all(valid).buffer(_OVERLAP, join_style="bevel").simplify(_OVERLAP / 2)
    return shapely.MultiPolygon([part for part in parts(area & obstacles.free) if isinstance(part, shapely.Polygon)])


def _doubles_back(search: RouteSearch, ride: Ride) -> bool:
    """Whether a ride begins at a place already passed, as cheaply, the other way. If so, it reaches nothing new."""
    lanes = search.network.lanes
    at, cost = lanes.lengths[ride.lane] - ride.at, ride.base + ride.at / lanes.gain
    others = search.rides.get(ride.lane ^ 1, ())
    return any(other.at < at - _OVERLAP and other.base + at / lanes.gain < cost + HAIR for other in others)


def _within(walls: Floats, outline: Floats) -> Floats:
    """The walls that come into the box round an outline."""
    for axis in (0, 1):
        one, other, extent = walls[:, 0, axis], walls[:, 1, axis], outline[:, axis]
        walls = walls[(np.maximum(one, other) >= extent.min()) & (np.minimum(one, other) <= extent.max())]
    return walls


def _meetings(origins: Floats, rays: Floats, walls: Floats) -> Floats:
    """For each ray and wall, the share of the ray that comes before the wall; 1 if they do not meet."""
    spans, gaps = walls[:, 1] - walls[:, 0], walls[:, 0] - origins[:, None]
    turns = cross(rays[:, None], spans)
    with np.errstate(divide="ignore", invalid="ignore"):
        on_ray, on_wall = cross(gaps, spans) / turns, cross(gaps, rays[:, None]) / turns
    return np.where((on_ray >= 0) & (on_ray < 1) & (on_wall >= 0) & (on_wall <= 1), on_ray, 1)


def _cast(origins: Floats, rays: Floats, walls: Floats) -> Floats:
    """Where each ray stops."""
    stops: Floats = origins + rays * _meetings(origins, rays, walls).min(axis=1, initial=1)[:, None]
    return stops


def _marks(front: Floats, walls: Floats) -> Floats:
    """The points to aim rays at: the ends of walls, and where walls cross the unhindered front."""
    spans = np.diff(front, axis=0)
    shares = _meetings(front[:-1], spans, walls)
    piece, wall = np.nonzero(shares < 1)
    crossings = front[piece] + spans[piece] * shares[piece, wall, None]
    return np.concatenate([walls.reshape(-1, 2), crossings])


def _directions(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _arc(search: RouteSearch, site: int) -> tuple[float, float] | None:
    """The angle at which a site's fan begins, and its width; nothing if other pieces cover it."""
    step, sides = search.steps.get(site), search.network.sides[site]
    if step is None:
        return 0, math.tau
    lanes = search.network.lanes
    came = search.sites[site] - (lanes.place(step.ride.lane, step.leaves) if step.ride else search.sites[step.site])
    if norm(came) < _OVERLAP:
        if sides.any() or step.ride is None:
            return 0, math.tau
        # A sharper turn than the ramp angle would have been made sooner.
        east, north = lanes.headings[step.ride.lane]
        half = math.acos(1 / lanes.gain) + _OVERLAP
        return math.atan2(north, east) - half, 2 * half
    if not sides.any():
        return None
    # Beyond a corner, only its shadow is new: from straight on round to the side that faces away.
    turns = np.arctan2(cross(came, sides), sides @ came)
    turn = float(turns[np.abs(turns).argmin()])
    return math.atan2(came[1], came[0]) + min(turn, 0) - _OVERLAP, abs(turn) + 2 * _OVERLAP


def _fan(search: RouteSearch, site: int, radius: float, walls: Floats) -> Floats | None:
    """The outline of the ground reached straight from a site."""
    arc = _arc(search, site)
    if arc is None:
        return None
    (first, width), centre = arc, search.sites[site : site + 1]
    angles = np.linspace(0, width, 2 + int(width / min(math.sqrt(8 * _SAG / radius), 0.25)))
    front = centre + radius * _directions(first + angles)
    walls = _within(walls, np.concatenate([centre, front]))
    walls = walls[cross(walls[:, 1] - walls[:, 0], centre - walls[:, 0]) > 0]
    if len(walls):
        marks = _marks(front, walls) - centre
        marks = marks[norm(marks) < radius + _SAG]
        aims = (np.arctan2(marks[:, 1], marks[:, 0]) - first + _EITHER_SIDE) % math.tau
        angles = np.union1d(angles, aims[aims < width])
        front = _cast(centre, radius * _directions(first + angles), walls)
    return front[:-1] if width == math.tau else np.concatenate([centre, front])


def _band(search: RouteSearch, ride: Ride, side: int, allowance: float, walls: Floats) -> Floats | None:
    """The outline of the ground reached by leaving a ride on one side of its lane."""
    lanes = search.network.lanes
    spent_at = (allowance - ride.base) * lanes.gain
    last = min(spent_at, float(lanes.lengths[ride.lane]))
    spent_at = min(spent_at, last + search.network.obstacles.span * lanes.gain)
    if last <= ride.at:
        return None
    heading = lanes.headings[ride.lane]
    ray = (heading + side * math.sqrt(lanes.gain**2 - 1) * lanes.lefts[ride.lane]) / lanes.gain

    def rays_at(places: Floats) -> Floats:
        return np.asarray(ray * ((spent_at - places) / lanes.gain)[:, None])

    places = np.array([ride.at, last])
    road = lanes.place(ride.lane, places)
    front = road + rays_at(places)
    walls = _within(walls, np.concatenate([road, front]))
    walls = walls[cross(ray, walls[:, 1] - walls[:, 0]) > 0]
    if len(walls):
        aims = cross(_marks(front, walls) - lanes.starts[ride.lane], ray) / cross(heading, ray) + _EITHER_SIDE
        places = np.union1d(places, aims[(aims > ride.at) & (aims < last)])
        front = _cast(lanes.place(ride.lane, places), rays_at(places), walls)
    return np.concatenate([road[::-1], front])
