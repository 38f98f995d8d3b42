"""Plotting a move, for one unit or a brigade. Nothing moves until both sides have plotted (N4 to N8)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.shapes import bearing, offset, turn_between
from acw_desk.model.base import Point, inches
from acw_desk.rules.regimental.collisions import Mover, meeting
from acw_desk.rules.regimental.courses import SLACK, Course, course_of
from acw_desk.rules.regimental.forces import in_column, is_behind, is_deployed
from acw_desk.rules.regimental.going import ROAD_WIDTH, country_of
from acw_desk.rules.regimental.pacing import Paced, footing_at, move_of, paced, rate_on
from acw_desk.tactics.placing import Crowd


@dataclass(frozen=True)
class March(Plan):
    courses: tuple[Course, ...] = ()


def _by_road(now: Situation, start: Point, via: Sequence[Point]) -> Iterator[Point]:
    """A column keeps to the road between two points on it, where that is quicker."""
    roads, gain = country_of(now.ground).roads, now.charts["rates"].at("road").value
    for end in via:
        on_road = all(roads.dwithin(shapely.Point(at), ROAD_WIDTH) for at in (start, end))
        route = now.ground.roads.route(start, end) if on_road else None
        yield from (route.path[1:] if route and 0 < route.length <= gain * math.dist(start, end) else (end,))
        start = end


def _middle(course: Course, end: bool = False) -> Point:
    place = course.end if end else course.start
    return offset(place.at, place.facing, -course.depth / 2)


class Plotter:
    def __init__(self, now: Situation, unit: Piece) -> None:
        self._now, self._unit, self._still = now, unit, Course(now, unit)
        self._crowd = Crowd(now, [unit.id])

    def question(self, partners: Sequence[str], group: tuple[str, ...] = ()) -> Plot[March]:
        now, unit, start = self._now, self._unit, self._still.start
        on_road = tuple(each for each in footing_at(self._still, start) if each == "road")
        return Plot(
            f"plot/{unit.id}",
            f"How does {unit.name} pivot?" if is_deployed(unit) else f"Where is {unit.name} to move?",
            start,
            self.judge,
            unit.id,
            Sketch(group=group) if group else None,
            move_of(now, unit).value * rate_on(now, on_road),
            partners,
            by=unit,
            secret=True,
            overlay=self.shades,
        )

    def shades(self) -> list[Shade]:
        """Roughly where the middle of its front can get to."""
        now, unit, start = self._now, self._unit, self._still.start
        allowance = move_of(now, unit).value
        if not allowance:
            return []
        fans = []
        for half in (0, 180):
            origin = start.at if not half else self._still.spine(start)[-1]
            goals = (offset(origin, start.facing + half + turn, 3 * allowance) for turn in range(-80, 81, 10))
            ends = [paced(course_of(now, unit, [goal], None), allowance).course.end.at for goal in goals]
            fans.append(shapely.make_valid(shapely.Polygon([origin, *ends]), method="structure", keep_collapsed=False))
        return [Shade(fan, "reach") for fan in fans if fan.area]

    def _pivot(self, sketch: Sketch) -> March:
        """Deployed guns turn on their centre, to a facing or towards a point (N8)."""
        course, most = Course(self._now, self._unit), self._now.charts["angles"].at("pivot of guns").value
        facing = bearing(_middle(course), sketch.via[-1]) if sketch.via else course.start.facing
        course.face(facing if sketch.facing is None else sketch.facing, on_the_spot=True)
        turn = sum(abs(leg.angle) for leg in course.legs)
        if turn > most and not sketch.beyond:
            course, turn = course.cut(course.length * most / turn), most
        objection = f"Deployed guns pivot {most:g}° at most (N8)." if turn > most + SLACK else None
        summary = "faces about · " * course.faces_about + f"{turn:.0f}° of {most:g}°"
        return March(course.end, summary, (course.ghost,), objection=objection, courses=(course,))

    def _in_station(self, unit: Piece, lead: Course) -> Course:
        """A column behind a column follows it. Anything else keeps its place in the group."""
        now, own = self._now, Course(self._now, unit)
        head = lead.end if lead.faces_about else lead.start
        astern = is_behind(lead.unit, own.start.at) and not lead.faces_about
        if (
            own.column
            and lead.column
            and astern
            and abs(turn_between(own.start.facing, bearing(own.start.at, head.at))) < 45
        ):
            way = [*_by_road(now, own.start.at, [lead.spine(lead.start)[-1]]), *lead.spine(lead.start)[-2::-1]]
            return course_of(now, unit, [*way, *lead.track[1:]], None).cut_after_marching(lead.marched)
        turn = turn_between(lead.start.facing + 180 * lead.faces_about, lead.end.facing) * (not lead.column)
        pivot, facing = _middle(lead), own.start.facing + 180 * lead.faces_about + turn
        middle = offset(_middle(lead, end=True), bearing(pivot, _middle(own)) + turn, math.dist(pivot, _middle(own)))
        return course_of(now, unit, [offset(middle, facing, own.depth / 2)], facing)

    def judge(self, sketch: Sketch) -> March:
        now, unit, table = self._now, self._unit, self._now.scenario.table
        if is_deployed(unit) and not move_of(now, unit).value:
            return self._pivot(sketch)
        via = [(min(max(x, 0), table.width), min(max(y, 0), table.depth)) for x, y in sketch.via]
        if in_column(unit) and not sketch.straight:
            via = list(_by_road(now, self._still.start.at, via))

        def pace(course: Course) -> Paced:
            return paced(course, move_of(now, course.unit).value, sketch.beyond)

        moves = [pace(course_of(now, unit, via, sketch.facing))]
        wanted = [self._in_station(now.unit(each), moves[0].course) for each in sketch.group]
        moves += map(pace, wanted)
        # The group goes at the pace of its slowest, but does not wait for one that is barred.
        shares = [
            each.course.length / all_.length
            for each, all_ in zip(moves[1:], wanted, strict=True)
            if all_.length and not each.bar
        ]
        if (share := min(shares, default=1)) < 1 - 1e-6:
            moves = [pace(each.cut(each.length * share)) for each in (moves[0].course, *wanted)]
        lead = moves[0]
        words = [
            f"{lead.cost:.1f} of {inches(move_of(now, unit).value)}",
            *(["faces about"] if lead.course.faces_about else []),
            *(f"{row} × {now.charts['rates'].at(row)}" for row in lead.rates),
            *(["at the pace of the slowest"] if share < 1 - SLACK else []),
        ]
        return March(
            lead.course.end,
            " · ".join(words),
            tuple(each.course.ghost for each in moves),
            tuple(each.course.track for each in moves),
            stops=tuple(stop for each in moves for stop in self._stops(each, sketch)),
            objection=next((reason for each in moves if (reason := self._objection(each, sketch))), None),
            courses=tuple(each.course for each in moves),
        )

    def _stops(self, move: Paced, sketch: Sketch) -> Iterator[tuple[Point, str]]:
        course, now = move.course, self._now
        who = f"{course.unit.name}: " if sketch.group else ""
        if move.bar:
            yield course.end.at, f"{who}{'crosses' if sketch.beyond else 'stops at'} {move.bar}"
        if len(course.track) > 1:
            way = shapely.LineString(course.track)
            for feature, shape in now.ground.near(way):
                if feature.kind == "stream":
                    yield (
                        nearest_point(shape.intersection(way), course.start.at),
                        f"{who}{feature.title}: umpire's call",
                    )
        for other, shape in self._crowd.near(Mover(course.unit, now.outline(course.unit), course).sweep()):
            apart = not shape.dwithin(now.outline(course.unit), SLACK)
            if other.id not in sketch.group and apart and meeting(course, other) is not None:
                yield nearest_point(shape, course.start.at), f"{who}meets {other.name}, if that stays"

    def _objection(self, move: Paced, sketch: Sketch) -> str | None:
        unit = move.course.unit
        allowance = move_of(self._now, unit).value
        if move.cost > allowance + SLACK:
            return f"{unit.name} may move {inches(allowance)}, and this is {move.cost:.1f} (N4, N5)."
        return f"{unit.name} meets {move.bar}." if move.bar and sketch.beyond else None
