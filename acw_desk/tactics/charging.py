"""A charge's way across open ground to contact: the side that it strikes, and the ground that it fights on."""

import math
from itertools import pairwise

import shapely

from acw_desk.engine.outcomes.types import Aspect
from acw_desk.engine.procedures.fields import Facts
from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import cover_against, nearest_point
from acw_desk.ground.shapes import bearing, offset, points_of, turn_between
from acw_desk.ground.sight import look
from acw_desk.model.base import Point
from acw_desk.model.forces import Placement
from acw_desk.tactics.courses import Course, Mobility
from acw_desk.tactics.placing import Crowd
from acw_desk.tactics.retreats import way_to_the_enemy
from acw_desk.tactics.units import front_rank, is_behind, is_marching, is_within

_SLIDE = 0.5


def aspect_of(now: Situation, unit: Piece, enemy_centre: Point, by_stands: bool = False) -> Aspect:
    """Which side of a unit an enemy is on. A bent line may be judged `by_stands`, by the one that is nearest."""
    front, facing = unit.place.at, unit.place.facing
    if by_stands:
        stand = min(front_rank(now, unit), key=lambda each: math.dist(each.centre, enemy_centre))
        before_the_line = unit.place.refused and not is_behind(unit, enemy_centre)
        if is_within(90, stand.facing, stand.front, enemy_centre) or not before_the_line:
            front, facing = stand.front, stand.facing
    if is_within(90, facing, front, enemy_centre):
        return "front"
    return "rear" if is_within(45, facing + 180, now.centre(unit), enemy_centre) else "flank"


def _face(now: Situation, target: Piece, aspect: Aspect, attacker: Point) -> tuple[shapely.LineString, float]:
    """The side of the box round a unit that a charge strikes, and the facing of one who is square to it."""
    origin, facing = target.place.at, target.place.facing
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


def course_to_contact(mobility: Mobility, attacker: Piece, target: Piece, aspect: Aspect) -> Course:
    """Straight to the nearest point of that side of the target."""
    now = mobility.now
    start, middle = attacker.place.at, now.centre(attacker)
    face, facing = _face(now, target, aspect, middle)
    end = nearest_point(face, start)
    return Course(mobility, attacker, (start, end) if math.dist(start, end) > 1e-6 else (start,), facing)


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
    """Slopes and cover, from where the charge starts. The defender is uphill if a crest is climbed to reach him."""
    start = now.centre(attacker)
    goal = min((stand.centre for stand in now.stands(target)), key=lambda at: math.dist(at, start))
    levels = [stretch.level for stretch in look(now.ground, start, goal).profile]
    return Facts(
        uphill=any(second > first for first, second in pairwise(levels)),
        downhill=any(second < first for first, second in pairwise(levels)),
        cover=cover_against(now.ground, [stand.front for stand in front_rank(now, attacker)], now.stands(target)),
    )


def toward_the_enemy(now: Situation, unit: Piece, distance: float) -> Sketch:
    """An advance on the nearest enemy that is no charge, and so halts an inch short."""
    enemies, way = now.enemies_by_distance(unit), way_to_the_enemy(now, unit)
    room = max(0, enemies[0][0] - 1) if enemies else distance
    return Sketch(
        via=(offset(unit.place.at, way, min(distance, room)),), facing=None if is_marching(now, unit) else way
    )


def stands_in_contact(now: Situation, unit: Piece, enemy: Piece) -> int:
    """How many have the enemy nearer their centres than their own corners are; at least one."""
    gaps = [(now.outline(enemy).distance(shapely.Point(each.centre)), each) for each in now.stands(unit)]
    return max(1, sum(gap < math.hypot(each.width, each.depth) / 2 - 0.005 for gap, each in gaps))
