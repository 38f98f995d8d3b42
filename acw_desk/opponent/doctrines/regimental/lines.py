"""A regiment in line weighs the few moves that a line can make: ground gained, against fire given and taken."""

import math

import shapely

from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.state.game_state import Piece
from acw_desk.ground.shapes import bearing, turn_between
from acw_desk.opponent.doctrines.regimental.bodies import RegimentShape, can_shoot
from acw_desk.opponent.doctrines.regimental.field import RegimentalField
from acw_desk.opponent.doctrines.regimental.steps import ABOUT, Footwork, TrialMove
from acw_desk.opponent.doctrines.regimental.tasks import RegimentTask
from acw_desk.rules.regimental.forces import is_deployed, is_weak, move_of

_GROUND = 0.5
"""What an inch nearer its place is worth, in hits."""
_HOLDING, _LAST_TURNS = 2, 4
"""That counts for more to a regiment with an objective to stand on, and for more again as time runs out."""
_SHARED = 0.7
"""The share of an enemy's fire at a friend that is discounted, since he cannot fire at both."""
_CAUTION = 0.85
"""What a hit taken counts for, beside one given. A regiment below half strength reckons it double."""
_OPEN_FLANK = 1.5
_RESTLESS = 0.25
"""The least gain that is worth a move."""
_OBLIQUE = 22
"""Degrees. A line can make this much to one side without a wheel."""
_DODGE = 35
_LOOK_AHEAD = 2.5
"""In moves. So far off, it begins to edge round a friend that is in its way."""
_CRAMPED = 2.5
"""Inches. Closer than this behind a friend it has no room to wheel, and is in the way of a rout."""
_HEAVY = 0.35
"""Inches, for each sixth of the ground ahead that will slow it."""
_MOST_FOES = 5


class LineManoeuvre:
    def __init__(self, field: RegimentalField, unit: Piece, task: RegimentTask) -> None:
        self._field, self._unit, self._task, staff = field, unit, task, field.staff
        self._body = body = field.body(unit)
        self._move, reach = move_of(staff.now, unit), field.musketry.reach["infantry"]
        self._foes = field.enemies_near(body.centre, reach + self._move + body.width / 2)[:_MOST_FOES]
        self._friends = field.friends_near(unit, max(reach * bool(self._foes), (_LOOK_AHEAD + 1) * self._move))
        self._feet = Footwork(field, body, (*self._friends, *self._foes))
        self._firers = [(each, field.other_work(each, self._friends)) for each in self._foes if can_shoot(each.unit)]
        self._near = [
            each for each in self._friends if math.dist(each.centre, body.centre) < (_LOOK_AHEAD + 1) * self._move
        ]
        goings = field.terrain.goings[unit.arm]
        self._slow = {} if field.terrain.cell(task.at) in goings else goings
        self._guns = [each for each in self._friends if is_deployed(each.unit)]
        self._way = field.terrain.way(unit.arm, body.centre, task.at)
        self._goal = next((at for at in self._way if math.dist(at, body.centre) > self._move), task.at)
        self._caution = _CAUTION * (2 if is_weak(staff.now, unit) else 1)
        self._urgency = _GROUND * (_HOLDING if task.holds else 1)
        if task.holds and staff.turns_left <= 2 + math.dist(task.at, body.centre) / self._move:
            self._urgency *= _LAST_TURNS

    def _turns(self) -> list[float]:
        """Those worth thinking of: none, towards its goal or the enemy, and to get round something."""
        body, feet = self._body, self._feet
        wanted = [bearing(body.centre, self._goal), *(bearing(body.centre, each.centre) for each in self._foes[:1])]
        if math.dist(body.centre, self._task.at) < 2 * self._move:
            wanted.append(self._task.facing)
        turns = [5 * round(turn_between(body.facing, each) / 5) for each in wanted]
        blocked = any(body.sidestep_for(each, self._move + 1) > feet.sidestep for each in feet.close)
        dodges = [-_DODGE, _DODGE] if blocked or len(self._way) > 1 else []
        return [0, *turns, *dodges, *[ABOUT] * (abs(turns[0]) > ABOUT / 2)]

    def _still_to_go(self, end: RegimentShape) -> float:
        """In inches, counting the wheels that it would need."""
        task, far = self._task, math.dist(end.centre, self._goal)
        if self._goal == task.at:
            far = max(0, far - max(task.near_enough, self._move / 2))
        marching = min(1, far / (2 * self._move))
        astray = abs(turn_between(end.facing, bearing(end.centre, self._goal)))
        askew = abs(turn_between(end.facing, task.facing))
        # A wheel is counted a little over its cost, or a line would sidle for ever before making one.
        turn = 1.3 * marching * max(0, astray - _OBLIQUE) + 0.6 * (1 - marching) * askew
        outside = task.holds and not shapely.intersects_xy(task.holds.zone, *end.centre)
        return far + end.width * math.radians(turn) + self._move * bool(outside) + self._detour(end, far)

    def _detour(self, end: RegimentShape, far: float) -> float:
        """For the friends, the bad going and the water that it would find in its path."""
        far, terrain = min(far + 1, _LOOK_AHEAD * self._move), self._field.terrain
        detour = 0.0
        for friend in self._near:
            if aside := end.sidestep_for(friend, far):
                cramped = max(0, _CRAMPED - friend.gap_to(end.front))
                detour = max(detour, aside * (1.5 if is_deployed(friend.unit) else 0.8) + min(1, aside) * 1.5 * cramped)
        if far > self._move:
            arm, rights = self._unit.arm, (-end.width / 2, 0, end.width / 2)
            ahead = [terrain.cell(end.point(forward, right)) for forward in (1, self._move) for right in rights]
            detour += sum(1 if cell in terrain.barred[arm] else _HEAVY * (cell in self._slow) for cell in ahead)
        return detour

    def _exchange(self, end: RegimentShape) -> tuple[float, float, RegimentShape | None]:
        """The hits that it would give and take there, and its best target."""
        hits, crowd = self._field.musketry.hits, [*self._friends, *self._foes]
        given, target = 0.0, None
        for foe in self._foes:
            if hits(end, foe) > given and (clear := hits(end, foe, crowd)) > given:
                given, target = clear, foe
        taken = 0.0
        for foe, other_work in self._firers:
            if harm := hits(foe, end) and hits(foe, end, crowd):
                taken += max(harm - _SHARED * other_work, (1 - _SHARED) * harm)
                taken += _OPEN_FLANK * (end.seen(foe.centre)[0] < 0)
        for gun in self._guns:
            taken += end.masks(gun.front, gun.point(self._field.staff.scale.musket))
        return given * (0.5 if self._unit.mounted else 1), taken, target

    def _worth(self, end: RegimentShape) -> float:
        given, taken, _ = self._exchange(end)
        return given - self._caution * taken - self._urgency * self._still_to_go(end)

    def best(self) -> tuple[Sketch, str] | None:
        """With its reason. Nothing if it does best to stand."""
        chosen, most = TrialMove(self._body), self._worth(self._body) + _RESTLESS
        for step in self._feet.steps(self._turns()):
            if (worth := self._worth(step.end)) > most:
                chosen, most = step, worth
        return (chosen.sketch, self._reason(chosen)) if chosen.sketch else None

    def backing_off(self) -> tuple[Sketch, str] | None:
        """Guns and water will not make way. It steps back aslant, and comes forward again further along."""
        body, feet, left = self._body, self._feet, self._still_to_go(self._body)
        fixed = len(self._way) > 1 or any(is_deployed(each.unit) for each in feet.close)
        far = math.dist(body.centre, self._task.at) - self._task.near_enough
        if not fixed or far < 2 * self._move or any(self._exchange(body)[:2]):
            return None
        if any(self._still_to_go(step.end) < left - _RESTLESS / _GROUND for step in feet.steps(self._turns())):
            return None
        back = (step for step in feet.steps([ABOUT]) if step.sketch and step.sketch.via)
        step = min(back, key=lambda step: self._detour(step.end.faced_about(), far), default=None)
        return (step.sketch, "back a little, to find room to get by") if step and step.sketch else None

    def _reason(self, step: TrialMove) -> str:
        (gave, took, _), (given, taken, target) = self._exchange(self._body), self._exchange(step.end)
        if target and given > gave + 1 and not (self._task.holds or self._unit.mounted):
            if target.seen(step.end.centre)[0] < 0:
                return f"to take {target.unit.name} in the flank"
            return f"to bring {'more of ' * bool(gave)}its fire to bear on {target.unit.name}"
        if taken < took - 1 and self._still_to_go(step.end) >= self._still_to_go(self._body):
            return "to get out of the worst of the fire"
        if step.sketch and not step.sketch.via:
            return f"turning {self._task.purpose}"
        return self._task.purpose
