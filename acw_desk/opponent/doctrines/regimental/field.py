"""Both armies as they stand in this phase, with its own units where their plotted moves will leave them."""

import math

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.shapes import bearing
from acw_desk.model.base import Point
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape, body_of, can_shoot
from acw_desk.opponent.doctrines.regimental.musketry import musketry_of
from acw_desk.opponent.staff import Staff
from acw_desk.rules.regimental.forces import is_routing
from acw_desk.rules.regimental.records import record_of
from acw_desk.tactics.table_edges import homeward
from acw_desk.tactics.wheeling import WheeledCourse


class RegimentalField:
    def __init__(self, staff: Staff) -> None:
        self.staff, self.musketry = staff, musketry_of(staff)
        self.terrain = self.musketry.terrain
        self.enemies = [body_of(staff.now, each) for each in staff.enemies]
        self.fighting = [each for each in self.enemies if not is_routing(each.unit)]
        self._own = [(each.id, each.placement.at) for each in staff.friends if each.placement]
        self._friends: dict[str, RegimentShape] = {}
        self._busy: dict[tuple[str, RegimentShape], float] = {}

    def body(self, unit: Piece) -> RegimentShape:
        """Of one of its own."""
        known, now = self._friends.get(unit.id), self.staff.now
        if known is None or known.unit is not unit:
            order = record_of(unit).order
            known = self._friends[unit.id] = body_of(
                now, unit, WheeledCourse(now, unit, order.legs).end if order else None
            )
        return known

    def friends_near(self, unit: Piece, within: float) -> list[RegimentShape]:
        at = self.body(unit).centre
        near = (key for key, place in self._own if math.dist(place, at) < within and key != unit.id)
        return [self.body(each) for key in near if (each := self.staff.now.state.units.get(key)) and each.present]

    def enemies_near(self, point: Point, within: float) -> list[RegimentShape]:
        """Nearest first."""
        gaps = sorted((math.dist(each.centre, point), place) for place, each in enumerate(self.enemies))
        return [self.enemies[place] for gap, place in gaps if gap < within]

    def nearest(self, point: Point) -> tuple[float, RegimentShape | None]:
        """The nearest enemy with any fight in him, and how far off he is."""
        body = min(self.fighting, key=lambda each: math.dist(each.centre, point), default=None)
        return body.gap_to(point) if body else math.inf, body

    def front_at(self, point: Point) -> float:
        """The way to face there: towards the enemy, the nearer counting for more, or else up the table."""
        pulls = [(each.centre, each.unit.strength / (1 + math.dist(each.centre, point)) ** 5) for each in self.fighting]
        if not pulls:
            return (homeward(self.staff.now.scenario, self.staff.side) + 180) % 360
        east, north = (sum((at[axis] - point[axis]) * pull for at, pull in pulls) for axis in (0, 1))
        return bearing((0, 0), (east, north))

    def other_work(self, enemy: RegimentShape, friends: list[RegimentShape]) -> float:
        """The most harm that an enemy can do to any of these."""
        for each in friends:
            if (enemy.unit.id, each) not in self._busy:
                self._busy[enemy.unit.id, each] = self.musketry.hits(enemy, each) if can_shoot(enemy.unit) else 0
        return max((self._busy[enemy.unit.id, each] for each in friends), default=0)


def field_of(staff: Staff) -> RegimentalField:
    return staff.memo("step", "field", lambda: RegimentalField(staff))
