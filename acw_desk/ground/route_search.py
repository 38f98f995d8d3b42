"""The search for the cheapest way over roads and open ground (M3).

A cheapest track turns only at *sites* (barrier corners and the ends of pieces of road) and at the feet of ramps from
sites. A leg from the middle of one road to the middle of another can slide, at no more cost, until it meets a site.
So the search is exact, with no sampling.
"""

import math
from typing import NamedTuple

import numpy as np

from acw_desk.ground.lanes import Lanes
from acw_desk.ground.obstacles import Flags, Floats, Indices, Obstacles, cross, norm
from acw_desk.ground.tracks import HAIR, Track, tidied
from acw_desk.model.base import Point

_SAVING = 1e-7
"""A way must be cheaper by this to replace one found before, so that ties go to the simpler."""
_BATCH = 24


class Ramp(NamedTuple):
    """A leg over open ground, between a site and a place on a lane."""

    site: int
    lane: int
    at: float
    length: float


class Ride(NamedTuple):
    """A lane joined from a site. Distance `d` along it, from `at` onward, is reached for `base + d / gain`."""

    site: int
    lane: int
    at: float
    base: float


class SearchStep(NamedTuple):
    """How a point is reached from a site: straight, or by a ride that is left so far along its lane."""

    site: int
    ride: Ride | None = None
    leaves: float = 0


class RouteNetwork:
    """The sites and ramps among some obstacles, shared by searches from every start."""

    def __init__(self, obstacles: Obstacles, roads: Floats, gain: float) -> None:
        self.obstacles = obstacles
        roads = obstacles.clipped(roads)
        self.lanes = Lanes(roads, gain)
        corners, sides = obstacles.corners()
        junctions = np.unique(roads.reshape(-1, 2), axis=0)
        # Site 0 stands for the start of a search. Only corners have sides.
        self.sites = np.concatenate([np.zeros((1, 2)), junctions, corners])
        self.sides = np.concatenate([np.zeros((1 + len(junctions), 2, 2)), sides])
        self.ramps_on: list[list[Ramp]] = [[] for _ in self.sites]
        self.ramps_off: list[list[Ramp]] = [[] for _ in self.lanes.lengths]
        lengths = self.lanes.lengths.tolist()
        for ramp in self.ramps_from(self.sites[1:], first_site=1):
            self.ramps_on[ramp.site].append(ramp)
            self.ramps_off[ramp.lane ^ 1].append(
                Ramp(ramp.site, ramp.lane ^ 1, lengths[ramp.lane] - ramp.at, ramp.length)
            )

    def taut(self, sites: int | slice | Indices, legs: Floats) -> Flags:
        """Which legs brush past their corners. One that points into a corner is on no cheapest track."""
        sides = self.sides[sites]
        one, other = cross(sides[..., 0, :], legs), cross(sides[..., 1, :], legs)
        return (np.minimum(one, other) > -HAIR) | (np.maximum(one, other) < HAIR)

    def ramps_from(self, points: Floats, first_site: int = 0) -> list[Ramp]:
        """The legal ramps from some consecutive sites, or from one point that is no corner."""
        point, lane, at, length, foot = self.lanes.ramps(points)
        site = point + first_site
        kept = np.flatnonzero(self.taut(site, foot - points[point]))
        kept = kept[self.obstacles.clear(points[point[kept]], foot[kept])]
        return list(map(Ramp, site[kept].tolist(), lane[kept].tolist(), at[kept].tolist(), length[kept].tolist()))


class RouteSearch:
    """The cheapest ways from one start. It goes only as far as each question needs, and resumes for the next."""

    def __init__(self, network: RouteNetwork, start: Point) -> None:
        self.network = network
        self.sites = np.concatenate([[start], network.sites[1:]])
        self.costs = np.full(len(self.sites), math.inf)
        self.costs[0] = 0
        self.steps: dict[int, SearchStep] = {}
        self.rides: dict[int, list[Ride]] = {}
        self._waiting = self.costs.copy()
        self._settled = np.zeros(len(self.sites), dtype=bool)

    def spread(self, allowance: float) -> None:
        """Find every site and ride that costs less than an allowance."""
        while self._waiting.min() < allowance:
            self._settle(int(self._waiting.argmin()))

    def track_to(self, end: Point) -> Track | None:
        if self.network.obstacles.holds(end):
            return None
        legs = end - self.sites
        distances = norm(legs)
        at_least = distances / self.network.lanes.gain
        untried = self.network.taut(slice(None), legs)
        ramps = self.network.ramps_from(np.array([end]))
        best, last = math.inf, None
        while True:
            totals = self.costs + distances
            sites = np.flatnonzero(untried & self._settled & (totals < best - _SAVING))
            untried[sites] = False
            sites = sites[self.network.obstacles.clear(self.sites[sites], np.array(end))]
            arrivals = [(float(totals[site]), SearchStep(site)) for site in sites.tolist()] + self._arrivals(ramps)
            for cost, step in arrivals:
                if cost < best - _SAVING:
                    best, last = cost, step
            if not self._advance(at_least, best - _SAVING):
                return None if last is None else self._traced(last, end)

    def _advance(self, at_least: Floats, bound: float) -> bool:
        """Settle a few of the most promising sites, if any could beat a bound."""
        for done in range(_BATCH):
            hopes = self._waiting + at_least
            site = int(hopes.argmin())
            if hopes[site] >= bound:
                return done > 0
            self._settle(site)
        return True

    def _arrivals(self, ramps: list[Ramp]) -> list[tuple[float, SearchStep]]:
        """The ways to a point by running its ramps backwards."""
        lanes = self.network.lanes
        found = []
        for ramp in ramps:
            leaves = float(lanes.lengths[ramp.lane]) - ramp.at
            for ride in self.rides.get(ramp.lane ^ 1, ()):
                if ride.at < leaves:
                    found.append((ride.base + leaves / lanes.gain + ramp.length, SearchStep(ride.site, ride, leaves)))
        return found

    def _settle(self, site: int) -> None:
        network, here, cost = self.network, self.sites[site], float(self.costs[site])
        self._settled[site] = True
        self._waiting[site] = math.inf
        for ramp in network.ramps_on[site] if site else network.ramps_from(self.sites[:1]):
            self._ride(Ride(site, ramp.lane, ramp.at, cost + ramp.length - ramp.at / network.lanes.gain))
        legs = self.sites - here
        totals = cost + norm(legs)
        others = np.flatnonzero((totals < self.costs - _SAVING) & network.taut(site, legs))
        others = others[network.taut(others, legs[others])]
        if len(others):
            step = SearchStep(site)
            for other in others[network.obstacles.clear(here, self.sites[others])].tolist():
                self._offer(other, totals[other], step)

    def _ride(self, ride: Ride) -> None:
        rivals = self.rides.get(ride.lane, [])
        if any(rival.at <= ride.at and rival.base <= ride.base + _SAVING for rival in rivals):
            return
        self.rides[ride.lane] = [*(rival for rival in rivals if rival.at < ride.at or rival.base < ride.base), ride]
        gain = self.network.lanes.gain
        for ramp in self.network.ramps_off[ride.lane]:
            cost = ride.base + ramp.at / gain + ramp.length
            if ramp.at > ride.at and cost < self.costs[ramp.site] - _SAVING:
                self._offer(ramp.site, cost, SearchStep(ride.site, ride, ramp.at))

    def _offer(self, site: int, cost: float, step: SearchStep) -> None:
        if not self._settled[site]:
            self.costs[site] = self._waiting[site] = cost
            self.steps[site] = step

    def _traced(self, last: SearchStep, end: Point) -> Track:
        places = [np.array(end, dtype=float)]
        step: SearchStep | None = last
        while step is not None:
            if step.ride:
                places += [self.network.lanes.place(step.ride.lane, at) for at in (step.leaves, step.ride.at)]
            places.append(self.sites[step.site])
            step = self.steps.get(step.site)
        return tidied((x, y) for x, y in np.array(places[::-1]).tolist())
