"""A charge's way across the map to contact, and the ground that it fights on (R15, R19, R25)."""

import math
from itertools import pairwise

import shapely

from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import cover_against, nearest_point
from acw_desk.ground.shapes import bearing, offset, points_of, turn_between
from acw_desk.ground.sight import look
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement
from acw_desk.rules.richmond.courses import Course
from acw_desk.rules.richmond.records import Aspect
from acw_desk.rules.richmond.survey import aspect_of, centre, front_rank
from acw_desk.tactics.placing import Crowd

_SLIDE = 0.5


def _face(now: Situation, target: Piece, aspect: Aspect, attacker: Point) -> tuple[shapely.LineString, float]:
    """The side of the box round a unit that a charge strikes, and the facing of one who is square to it."""
    assert target.placement is not None
    origin, facing = target.placement.at, target.placement.facing
    local = [
        (math.dist(origin, at) * math.cos(turn), math.dist(origin, at) * math.sin(turn))
        for at in [attacker, *points_of(now.outline(target))]
        for turn in [math.radians(turn_between(facing, bearing(origin, at)))]
    ]
    (ahead, right), (aheads, rights) = local[0], zip(*local[1:], strict=True)
    front, rear, left, far_right = max(aheads), min(aheads), min(rights), max(rights)
    # A refused flank is a front to the rules, but still a side of the box.
    if aspect == "front" and ahead >= 0:
        ends, turn = [(front, left), (front, far_right)], 180
    elif aspect == "rear" or (left < right < far_right and ahead < rear):
        ends, turn = [(rear, left), (rear, far_right)], 0
    else:
        side = far_right if right > 0 else left
        ends, turn = [(front, side), (rear, side)], -90 if right > 0 else 90
    return shapely.LineString([offset(origin, facing, *end) for end in ends]), (facing + turn) % 360


def approach(now: Situation, attacker: Piece, target: Piece) -> Course:
    """Straight to the nearest point of the side that it is on."""
    assert attacker.placement is not None
    start, middle = attacker.placement.at, centre(now, attacker)
    face, facing = _face(now, target, aspect_of(now, target, middle), middle)
    end = nearest_point(face, start)
    return Course(now, attacker, (start, end) if math.dist(start, end) > 1e-6 else (start,), facing)


def lined_up(now: Situation, course: Course, target: Piece) -> Placement:
    """Its place in contact, slid sideways where that makes room beside another attacker."""
    crowd, end, struck = Crowd(now, [course.unit.id]), course.end, now.outline(target)
    width = sum(stand.width for unit in (course.unit, target) for stand in front_rank(now, unit))
    for step in range(math.ceil(width / _SLIDE)):
        for side in (1, -1):
            place = end.but(at=offset(end.at, end.facing, 0, side * step * _SLIDE))
            shape = now.outline(course.unit.but(placement=place))
            if crowd.has_room(shape) and shape.dwithin(struck, _SLIDE):
                return place
    return end


def ground_fought_on(now: Situation, attacker: Piece, target: Piece) -> Facts:
    """Judged from where the charge starts. The defender is uphill if a crest is climbed on the way to him."""
    start = centre(now, attacker)
    goal = min((stand.centre for stand in now.stands(target)), key=lambda at: math.dist(at, start))
    levels = [stretch.level for stretch in look(now.ground, start, goal).profile]
    return Facts(
        aspect=aspect_of(now, target, start),
        uphill=any(second > first for first, second in pairwise(levels)),
        downhill=any(second < first for first, second in pairwise(levels)),
        cover=cover_against(now.ground, [stand.front for stand in front_rank(now, attacker)], now.stands(target)),
    )
