"""How good each place that a unit can reach would be for it, reckoned in hits."""

from functools import cached_property

import numpy as np
import shapely

from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.obstacles import Flags, Floats, norm
from acw_desk.opponent.doctrines.one_hour.exchanges import exchanges_at, stations
from acw_desk.opponent.doctrines.one_hour.eye import eye_for
from acw_desk.opponent.doctrines.one_hour.figures import figures_of, hits_left
from acw_desk.opponent.doctrines.one_hour.steps import steps_for
from acw_desk.opponent.doctrines.one_hour.tasks import paths_of, task_of
from acw_desk.opponent.staff import Staff
from acw_desk.rules.one_hour.records import is_disordered, side_acting
from acw_desk.tactics.measures import in_inches

_FIRE = 1.0
_RISK = (0.7, 1.4)
"""What a hit taken costs at the end of a game, and at its start, when there is time to wait for a better chance."""
_BREAKING = 1.5
"""The further cost of a place where the next volley would disorder it."""
_PULL = 0.8
"""What a turn's march toward its goal is worth while there is time in hand."""
_HOLDING = 1.0
_LAST_STAND = 4.0
"""For each point of an objective that it alone would hold at the end."""
_COVER = 0.4
_HILL = 0.8
_CLOSING = 0.7
"""What a turn's march is worth toward an enemy who must be shot off the objective."""
_STRAYING = 0.15
"""The cost of each musket shot between infantry and its nearest friend, after the first."""
_EXPOSED = 0.35
"""The cost of each enemy, beyond its own friends, who is near enough to set on it next turn."""
_EFFORT = 0.02
"""Of an inch's march, so that it does not fidget."""


class MoveProspects:
    def __init__(self, staff: Staff, unit: Piece) -> None:
        self.staff, self.unit, self.task = staff, unit, task_of(staff, unit)
        self.figures, self.enemies = figures_of(staff, unit), staff.enemies
        self._friends = [each for each in staff.friends if each.id != unit.id and not is_disordered(each)]
        paths = paths_of(staff, unit)
        self.steps = steps_for(staff, unit, paths, paths.toward(self.task.goal))
        self.spots = self.steps.spots
        self.fire = exchanges_at(staff, unit, self.spots)
        self.on_goal: Flags = shapely.intersects_xy(self.task.goal, self.spots)
        self.facings = self._facings()
        self.values = self._fighting() + self._marching() + self._ground() - _EXPOSED * self._outnumbered()
        self.values[1:][~self._has_room()[1:]] = -np.inf

    @cached_property
    def danger(self) -> Floats:
        """An enemy who has others to shoot at is less to be feared."""
        if not (self.enemies and self._friends):
            return np.asarray(self.fire.taken.sum(1))
        staff = self.staff
        gaps = norm(stations(staff, self._friends)[:, None, :2] - stations(staff, self.enemies)[:, :2])
        reaches = np.array([in_inches(staff.now, figures_of(staff, each).reach) for each in self.enemies])
        engaged = (gaps <= reaches + staff.scale.musket / 2).sum(0)
        return np.asarray((self.fire.taken / (1 + 0.5 * np.minimum(engaged, 2))).sum(1))

    def _fighting(self) -> Floats:
        staff, last = self.staff, self.staff.turns_left <= 1
        unanswered = last and side_acting(staff.now) != staff.now.forces.sets_up_first
        risk = np.interp(staff.turns_left, (1, staff.now.state.last_turn + 1), _RISK)
        breaks = self.fire.taken.sum(1) >= hits_left(self.unit)
        given = self.fire.given.max(1, initial=0) * np.where(breaks, 0.5, 1)
        return np.asarray(_FIRE * given * (not last) - (risk * self.danger + _BREAKING * breaks) * (not unanswered))

    def _outnumbered(self) -> Floats:
        """Guns keep their distance from muskets, whatever friends they have."""
        staff, near = self.staff, 2 * self.staff.scale.musket

        def about(units: list[Piece]) -> Floats:
            foot = stations(staff, [each for each in units if each.arm != "artillery" and not is_disordered(each)])
            return np.asarray(np.clip(2.5 - 2 * norm(self.spots[:, None] - foot[:, :2]) / near, 0, 1).sum(1))

        if self.unit.arm == "artillery":
            return about(self.enemies)
        return np.maximum(0, about(self.enemies) - about(self._friends) - 1)

    def _marching(self) -> Floats:
        staff, task, pace = self.staff, self.task, self.figures.pace
        effort = _EFFORT * norm(self.spots - self.spots[0])
        if task.supports:
            # A battery that can see nothing goes closer.
            range_ = in_inches(staff.now, self.figures.short) * (1 if self.fire.given.any() else 0.8)
            return np.asarray(-_PULL * np.maximum(0, self.steps.to_go - range_) / pace - effort)
        turns = np.where(self.on_goal, 0, self.steps.to_go / pace)
        if not task.aim:
            return np.asarray(-_PULL * turns - effort)
        held = shapely.intersects_xy(task.goal, stations(staff, self._friends)[:, :2]).any()
        in_hand = max(0.0, staff.turns_left - 1 - 1.5 * turns[0])
        urgency = 0 if held else task.aim.worth / (1 + in_hand) ** 2
        value = self.on_goal * (_HOLDING * (0.3 if held else 1) + _LAST_STAND * urgency)
        return np.asarray(value - (_PULL + urgency) * turns + self._closing() - effort)

    def _closing(self) -> Floats | float:
        rivals = shapely.intersects_xy(self.task.goal, stations(self.staff, self.enemies)[:, :2])
        if not rivals.any():
            return 0
        beyond = np.maximum(0, self.fire.gaps[:, rivals].min(1) - self.figures.reach)
        return np.asarray(-_CLOSING * beyond * in_inches(self.staff.now, 1) / self.figures.pace)

    def _ground(self) -> Floats:
        staff, eye = self.staff, eye_for(self.staff.now.ground)
        if self.unit.arm == "artillery":
            return np.asarray(_HILL * (eye.level(self.spots) > 0))
        value = _COVER * eye.in_cover(self.spots)
        if self.unit.arm == "infantry" and self._friends:
            apart = norm(self.spots[:, None] - stations(staff, self._friends)[:, :2]).min(1) / staff.scale.musket
            value = value - _STRAYING * np.clip(apart - 1, 0, 2)
        return np.asarray(value)

    def _facings(self) -> Floats:
        """Toward its best target, or else the nearest enemy in good order, or else its goal."""
        if self.enemies:
            beaten = np.array([is_disordered(each) for each in self.enemies])
            best = (self.fire.given - 1e-3 * self.fire.gaps * (1 + 2 * beaten)).argmax(1)
            ways = stations(self.staff, self.enemies)[best, :2] - self.spots
        else:
            ways = np.array(self.staff.threat_to(self.staff.now.centre(self.unit))) - self.spots
        return np.asarray(np.round(np.degrees(np.arctan2(ways[:, 0], ways[:, 1]))) % 360)

    def _has_room(self) -> Flags:
        now, stand = self.staff.now, self.staff.now.stands(self.unit)[0]
        if now.by_cells:
            return np.ones(len(self.spots), dtype=bool)
        sin, cos = np.sin(np.radians(self.facings)), np.cos(np.radians(self.facings))
        ahead, right = np.stack([sin, cos], -1) * stand.depth / 2, np.stack([cos, -sin], -1) * stand.width / 2
        corners = self.spots[:, None] + np.stack([ahead + right, ahead - right, -ahead - right, right - ahead], 1)
        room = ((corners >= 0) & (corners <= (now.scenario.table.width, now.scenario.table.depth))).all((1, 2))
        others = [now.outline(each) for each in (*self.staff.friends, *self.enemies) if each.id != self.unit.id]
        room[shapely.STRtree(others).query(shapely.polygons(corners), "intersects")[0]] = False
        return np.asarray(room)

    def ranked(self, limit: float) -> list[int]:
        """The steps within a move, best first."""
        within = np.flatnonzero((self.steps.lengths <= limit + 1e-6) & np.isfinite(self.values))
        return [int(each) for each in within[np.argsort(-self.values[within].round(6), kind="stable")]]

    def gain(self) -> float:
        """What rolling for a move would bring, on average, over standing still."""
        return float(np.mean([self.values[self.ranked(each)[0]] for each in self.figures.moves]) - self.values[0])

    def reason(self, step: int) -> str:
        fire = self.fire
        if fire.given[step].max(initial=0) > fire.given[0].max(initial=0) and self.staff.turns_left > 1:
            target = int(fire.given[step].argmax())
            name = self.enemies[target].name
            if fire.flanking[step, target] and self.unit.arm != "artillery" and not is_disordered(self.enemies[target]):
                return f"to get round the flank of {name}"
            return f"to engage {name} from cover" if fire.covered[step, target] else f"to get a shot at {name}"
        if self.steps.to_go[step] < self.steps.to_go[0] or self.on_goal[step] > self.on_goal[0]:
            return self.task.purpose
        if self.danger[step] < self.danger[0]:
            return f"to escape the fire of {self.enemies[int((fire.taken[0] - fire.taken[step]).argmax())].name}"
        return (
            f"to find better ground {'at' if self.on_goal[step] else 'near'} {self.task.aim.name}"
            if self.task.aim
            else "to find better ground"
        )
