"""A move being sketched, by the mouse or the keys, before it is given as an answer."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from acw_desk.engine.procedures.plots import Plan, Sketch
from acw_desk.engine.state.counters import Counter
from acw_desk.ground.grid import Lattice
from acw_desk.ground.shapes import bearing, offset
from acw_desk.model.base import Point
from acw_desk.session.desk import DeskSeat
from acw_desk.session.questions import ShownPlot

_DEGREES = 15
_PAUSE_MS = 50
_STILL_HOLDS = 1
"""Inches. What was found against a move stays on show this near its end, so that it does not flicker."""


class MoveDraft(QObject):
    changed = Signal()
    carried = Signal()
    """It has followed the pointer, and will be judged when that pauses."""

    def __init__(self, desk: DeskSeat, plot: ShownPlot, sketch: Sketch | None = None) -> None:
        super().__init__()
        self._desk, self._now, self.plot = desk, desk.now, plot
        self._judge = partial(desk.session.judge, desk.seat, desk.call)
        self._open_ended = False
        """The last waypoint has been fixed, so the next place given is a new one."""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.settle)
        self._set(sketch or plot.suggestion or Sketch())

    def _set(self, sketch: Sketch) -> None:
        self._pause.stop()
        self._judged = self._judge(sketch)
        self._take(sketch, self._judged)
        self.changed.emit()

    def _take(self, sketch: Sketch, plan: Plan) -> None:
        self.sketch, self.plan = sketch, plan
        self.ghosts: list[Counter] = [counter for unit in plan.ghosts if (counter := self._now.counter(unit))]

    def carry_to(self, point: Point) -> None:
        """As `send_to`, for a step of a drag. Only the way and its cost keep up with the pointer."""
        sketch, judged = self._sent_to(point), self._judged
        if not self.plot.glances:
            self._set(sketch)
            return
        plan = self._judge(sketch, glance=True)
        if math.dist(plan.end.at, judged.end.at) < _STILL_HOLDS:
            plan = replace(plan, stops=judged.stops, objection=judged.objection)
        self._take(sketch, plan)
        self._pause.start()
        self.carried.emit()

    def settle(self) -> None:
        """Judge it where it has been carried to."""
        action = self._desk.in_hand
        if self.plan is not self._judged and action and action.question == self.plot:
            self._set(self.sketch)

    @property
    def lattice(self) -> Lattice | None:
        """The grid, in a game that moves by cells."""
        return self._now.ground.lattice if self._now.by_cells else None

    @property
    def notch(self) -> float:
        """The degrees that one key turns it."""
        return 360 / len(self.lattice.facings) if self.lattice else _DEGREES

    def step(self, bearing_: float) -> None:
        """Move its end to the next cell that way. On hexes the two that lie equally near are taken by turns."""
        assert self.lattice is not None
        here = self.lattice.cell_at(self.plan.end.at)
        lean = 1 if (here.row if bearing_ % 180 == 0 else here.column) % 2 else -1
        self.send_to(self.lattice.centre(self.lattice.toward(here, bearing_ + lean * (1 if bearing_ < 180 else -1))))

    def send_to(self, point: Point, facing: float | None = None) -> None:
        sketch = self._sent_to(point)
        self._set(sketch if facing is None else sketch.but(facing=facing))

    def _sent_to(self, point: Point) -> Sketch:
        if self.lattice:
            table = self.lattice.table
            inside = min(max(point[0], 0), table.width), min(max(point[1], 0), table.depth)
            point = self.lattice.centre(self.lattice.cell_at(inside))
        kept = self.sketch.via if self._open_ended else self.sketch.via[:-1]
        self._open_ended = False
        return self.sketch.but(via=(*kept, point))

    def fix_waypoint(self) -> None:
        self._open_ended = bool(self.sketch.via) and self.plot.travels

    def step_back(self) -> None:
        self._open_ended = False
        via = self.sketch.via[:-1]
        self._set(self.sketch.but(via=via, facing=self.sketch.facing if via else None))

    def advance(self, inches: float) -> None:
        self.send_to(offset(self.plan.end.at, self.plan.end.facing, inches))

    def march_ahead(self, share: float) -> None:
        """Send it straight ahead from where it began, for a share of its move."""
        end = offset(self.plot.start.at, self.plan.end.facing, self.plot.reach * share)
        self._open_ended = False
        self._set(self.sketch.but(via=(end,)))

    def face(self, facing: float) -> None:
        self._set(
            self.sketch.but(facing=self.lattice.nearest_facing(facing) if self.lattice else round(facing, 6) % 360)
        )

    def turn(self, degrees: float) -> None:
        self.face(self.plan.end.facing + degrees)

    def wheel(self, degrees: float) -> None:
        """Wheel about the front corner on the inside of the turn; a group's, when there is one."""
        end = self.plan.end
        corners = [at for ghost in self.ghosts for stand in ghost.stands if not stand.rank for at in stand.corners[:2]]
        inside = offset((0, 0), end.facing, 0, math.copysign(1, degrees))
        pivot = max(corners, key=lambda at: at[0] * inside[0] + at[1] * inside[1])
        place = offset(pivot, bearing(pivot, end.at) + degrees, math.dist(pivot, end.at))
        self.send_to(place, round(end.facing + degrees, 6) % 360)

    def toggle_member(self, unit: str) -> bool:
        """Add a unit to the group or take it out. Returns whether it is one that can keep station."""
        group = self.sketch.group
        if unit in self.plot.partners:
            self._set(
                self.sketch.but(
                    group=tuple(each for each in group if each != unit) if unit in group else (*group, unit)
                )
            )
        return unit in self.plot.partners

    def toggle_command(self) -> None:
        """Group all of its own command that can move, or else none."""
        command = self._now.unit(self.plot.unit or "").command
        own = tuple(each for each in self.plot.partners if self._now.unit(each).command == command)
        self._set(self.sketch.but(group=() if self.sketch.group else own))

    def toggle(self, switch: str) -> None:
        self._set(self.sketch.but(**{switch: not getattr(self.sketch, switch)}))
