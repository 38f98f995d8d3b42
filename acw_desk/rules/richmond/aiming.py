"""Working out a shot on the map: the stands that bear, and all that modifies it (R19 to R22, S6, O4, O10)."""

from dataclasses import dataclass
from functools import lru_cache

import shapely

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import LineOfFire, aims, arcs, cover_against, passes_through
from acw_desk.ground.footprints import Stand
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.ground.shapes import offset
from acw_desk.ground.sight import look
from acw_desk.ground.terrain import Ground
from acw_desk.model.base import inches
from acw_desk.rules.richmond.fire import gun_range, weapon_range
from acw_desk.rules.richmond.forces import is_guns, rifled_stands, weapon_of
from acw_desk.rules.richmond.survey import ARC, aspect_of, centre, front_rank, lines
from acw_desk.tactics.placing import Crowd

_RESTS = ("fence", "wall", "works")
_HAIR = 1e-6


def reach_of(now: Situation, unit: Piece, higher: bool = False) -> float:
    if is_guns(unit):
        return gun_range(now, "rifled" if rifled_stands(unit) else "smoothbore", higher)
    return weapon_range(now, weapon_of(unit))


def is_higher(now: Situation, unit: Piece, other: Piece) -> bool:
    return now.ground.level_at(centre(now, unit)) > now.ground.level_at(centre(now, other))


def firing_stands(now: Situation, unit: Piece) -> list[Stand]:
    """The front rank, or two ranks in works (R20)."""
    front = front_rank(now, unit)
    return front_rank(now, unit, 2) if len(front) < unit.strength and lines(now, front, ["works"]) else front


@dataclass(frozen=True)
class Laying:
    """A shot as the map has it."""

    facts: Facts
    lines: tuple[LineOfFire, ...] = ()
    objection: str | None = None


@lru_cache(maxsize=2)
def _without_woods(ground: Ground) -> Ground:
    return Ground(ground.scenario, [feature for feature in ground.features if feature.kind != "woods"])


@lru_cache(maxsize=2)
def _layings(field: tuple[IdentityKey[object], ...]) -> dict[IdentityKey[Piece], Laying]:
    return {}


class Gunner:
    def __init__(self, now: Situation, firer: Piece) -> None:
        self._now, self._firer = now, firer
        self._stands = firing_stands(now, firer)
        self._crowd = Crowd(now, [firer.id])
        # Without O10, woods do not hide a target from small arms: the range roll decides.
        self._by_range_roll = not is_guns(firer) and not now.has_option("O10")
        self._ground = _without_woods(now.ground) if self._by_range_roll else now.ground

    def shades(self) -> list[Shade]:
        """Its arc, in range bands."""
        now, firer = self._now, self._firer
        reaches = [reach_of(now, firer)]
        if is_guns(firer):
            guns = "rifled" if rifled_stands(firer) else "smoothbore"
            reaches = [now.distance(guns, band, "to inches").value for band in now.charts[guns].rows]
        # Labelled along one edge, where the figures hide no target.
        end = front_rank(now, firer)[-1]
        edge = [offset(end.front, end.facing + ARC, reach) for reach in reaches]
        return [
            Shade(arcs(self._stands, ARC, reach).intersection(now.ground.bounds), "fire", f"{reach:g}″", at)
            for reach, at in zip(reaches, edge, strict=True)
        ]

    def _sort_of(self, place: int) -> str:
        """Which count of the fire form a stand belongs to. Rifled guns stand on the left."""
        return (
            "stands" if not is_guns(self._firer) else "rifled" if place < rifled_stands(self._firer) else "smoothbore"
        )

    def lay(self, target: Piece) -> Laying:
        """Kept while nothing changes, since a shot is weighed up before it is taken."""
        now = self._now
        field = (now.ground, now.context.charts, now.state.tables, now.state.settings, self._firer, *self._crowd.units)
        known, key = _layings(tuple(map(IdentityKey, field))), IdentityKey(target)
        if key not in known:
            known[key] = self._lay(target)
        return known[key]

    def _lay(self, target: Piece) -> Laying:
        now, firer = self._now, self._firer
        higher = is_guns(firer) and is_higher(now, firer, target)
        gap = now.outline(firer).distance(now.outline(target))
        if gap > reach_of(now, firer, higher) + _HAIR:
            return Laying(
                Facts(range=gap), objection=f"Out of range, at {inches(gap)} ({'R22' if is_guns(firer) else 'R20'})."
            )
        counts = dict.fromkeys(map(self._sort_of, range(len(self._stands))), 0)
        bearing: dict[Stand, tuple[LineOfFire, bool]] = {}
        reasons = []
        for place, stand in enumerate(self._stands):
            sort = self._sort_of(place)
            found = self._bear(
                stand, target, reach_of(now, firer) if sort == "stands" else gun_range(now, sort, higher)
            )
            if isinstance(found[0], LineOfFire):
                bearing[stand] = (found[0], bool(found[1]))
                counts[sort] += 1
            else:
                reasons.append((found[0], str(found[1])))
        shots = [aim for aim, _ in bearing.values()]
        distance = round(min((aim.range for aim in shots), default=gap), 6)
        facts = Facts(
            range=distance,
            cover=cover_against(now.ground, [stand.front for stand in bearing or self._stands], now.stands(target)),
            enfilade=aspect_of(now, target, centre(now, firer)) != "front",
            braced=lines(now, [stand for stand in bearing if not stand.rank], _RESTS),
            higher=higher,
            woods=self._in_woods(target)
            if is_guns(firer)
            else 2 * sum(woods for _, woods in bearing.values()) >= max(1, len(shots)),
        )
        if not shots:
            return Laying(facts, objection=max(reasons)[1])
        point_blank = now.distance("distances", "point blank")
        hidden = is_guns(firer) and now.has_option("O4") and facts.flag("woods") and distance > point_blank.value
        objection = f"In woods, and beyond {point_blank} inches (O4)." if hidden else None
        return Laying(Facts(facts | counts), tuple(shots), objection)

    def _in_woods(self, target: Piece) -> bool:
        stands = self._now.stands(target)
        wooded = (any(each.kind == "woods" for each in self._now.ground.features_at(stand.centre)) for stand in stands)
        return 2 * sum(wooded) >= len(stands)

    def _bear(self, stand: Stand, target: Piece, reach: float) -> tuple[LineOfFire, bool] | tuple[int, str]:
        """Its best line of fire and whether that calls for the woods roll; or how near it came, and why not."""
        in_arc = aims(stand, self._now.stands(target), ARC)
        if not in_arc:
            return 0, "Outside its arc (R19)."
        reason = 1, f"Out of range within its arc, at {inches(in_arc[0].range)} (R19)."
        for aim in (each for each in in_arc if each.range <= reach + _HAIR):
            if mask := self._mask(aim, target):
                reason = max(reason, (2, f"{mask.name} is in the way (R19)."))
                continue
            sight = look(self._ground, aim.start, aim.end)
            if sight.blocker is None:
                return aim, self._through_woods(aim) if self._by_range_roll else sight.verdict == "same-woods"
            reason = max(reason, (3, f"Hidden by {sight.blocker.feature.title} (S3)."))
        return reason

    def _mask(self, aim: LineOfFire, target: Piece) -> Piece | None:
        """Guns fire over a unit that is lower than they are."""
        for other, shape in self._crowd.near(shapely.LineString([aim.start, aim.end])):
            in_the_way = other.id != target.id and passes_through(aim.start, aim.end, shape)
            if in_the_way and not (is_guns(self._firer) and is_higher(self._now, self._firer, other)):
                return other
        return None

    def _through_woods(self, aim: LineOfFire) -> bool:
        """A unit at a wood's edge fires out of it freely."""
        depth = self._now.scenario.sight.screen_depth
        line = shapely.LineString([aim.start, aim.end])
        beyond = line.difference(shapely.Point(aim.start).buffer(min(depth, aim.range / 2)))
        near = self._now.ground.near(line)
        return any(each.feature.kind == "woods" and beyond.intersects(each.shape.buffer(-0.01)) for each in near)
