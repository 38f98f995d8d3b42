"""The retreat of a disordered unit (H7)."""

import math
from dataclasses import dataclass
from itertools import count

import shapely

from acw_desk.engine.procedures.fields import Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plan, Plot, Sketch
from acw_desk.engine.procedures.questions import Form, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_under, occupants, put_in
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.shapes import bearing, offset, points_of
from acw_desk.model.base import Point, enemy_of
from acw_desk.model.forces import Placement
from acw_desk.rules.one_hour.declaration import CROSSINGS_ONLY, NO_STOPPING, WHOLE_MOVE
from acw_desk.rules.one_hour.disorder import eliminate
from acw_desk.rules.one_hour.going import against_cell, gates_over, hindrances, name_of
from acw_desk.rules.one_hour.measures import HAIR, centred, distance, gap_between, in_inches, spelt, station_of
from acw_desk.rules.one_hour.plotting import against_halting
from acw_desk.rules.one_hour.records import Record, is_disordered, side_acting
from acw_desk.rules.one_hour.stepping import met_on_step
from acw_desk.tactics.placing import Crowd

_STEP = 0.25


@dataclass(frozen=True)
class Retreat(Plan):
    """One that is fatal ends at the last place that the unit could reach."""

    length: float = 0
    leaves: bool = False
    stopped_by: str = ""


def least_retreat(now: Situation) -> float:
    return distance(now, "distances", "least retreat")


def yet_to_retire(now: Situation) -> list[Piece]:
    return [unit for unit in now.present(side_acting(now)) if is_disordered(unit) and not Record.of(unit).retired]


def way_back(now: Situation, unit: Piece) -> float:
    """Away from those that last shot at it, or else from the nearest enemy, or else to its rear."""
    start, attackers = station_of(now, unit), Record.of(unit).attackers
    enemies = [each for each in now.present(enemy_of(unit.side)) if each.placement]
    enemies.sort(key=lambda each: gap_between(now, unit, each))
    threats = [each for each in enemies if each.id in attackers] or enemies[:1]
    pushes = [offset((0, 0), bearing(station_of(now, each).at, start.at), 1) for each in threats]
    push = sum(x for x, _ in pushes), sum(y for _, y in pushes)
    return bearing((0, 0), push) if math.hypot(*push) > HAIR else (start.facing + 180) % 360


class Flight:
    """It keeps its facing, passes through any units, and goes on until it has somewhere to stand."""

    def __init__(self, now: Situation, unit: Piece) -> None:
        self._now, self._unit, self.start = now, unit, station_of(now, unit)
        way = way_back(now, unit)
        self._way = now.ground.cells.lattice.nearest_facing(way) if now.by_cells else way

    def judge(self, sketch: Sketch) -> Retreat:
        """A sketch can only lengthen it."""
        now, at = self._now, self.start.at
        goal = sketch.via[-1] if sketch.via else at
        further = math.dist(at, goal) * math.cos(math.radians(bearing(at, goal) - self._way))
        if not now.by_cells:
            return self._over_ground(max(least_retreat(now), further))
        lattice = now.ground.cells.lattice
        stride = math.dist(at, lattice.centre(lattice.toward(lattice.cell_at(at), self._way)))
        return self._by_cells(max(least_retreat(now), round(further / stride)))

    def _retreat(self, at: Point, length: float, leaves: bool = False, stopped_by: str = "") -> Retreat:
        now, unit, facing = self._now, self._unit, self.start.facing
        cell = now.ground.cells.lattice.cell_at(at) if now.by_cells else None
        ghost = put_in(now, unit, cell, facing) if cell else centred(now, unit, at, facing)
        fate = "It leaves the table" if leaves else f"It is stopped by {stopped_by}" if stopped_by else ""
        summary = f"{fate}, and is eliminated" if fate else f"Back {spelt(now, length)}"
        end, track = Placement(at=at, facing=facing), (self.start.at, at)
        return Retreat(end, summary, (ghost,), (track,), length=length, leaves=leaves, stopped_by=stopped_by)

    def _by_cells(self, least: float) -> Retreat:
        now, unit, cells = self._now, self._unit, self._now.ground.cells
        here, held, steps = cell_under(now, unit), occupants(now), 0
        while steps < least or (steps and against_cell(now, unit, here, held)):
            there = cells.lattice.toward(here, self._way)
            if not cells.holds(there):
                return self._retreat(cells.lattice.centre(here), steps, leaves=True)
            for feature, going in met_on_step(now, unit, here, there):
                if going != WHOLE_MOVE:
                    return self._retreat(cells.lattice.centre(here), steps, stopped_by=name_of(feature))
            here, steps = there, steps + 1
        return self._retreat(cells.lattice.centre(here), steps)

    def _first_bar(self) -> tuple[float, str]:
        """How far back lies ground that it cannot cross. It gets over a bridge or ford that any of its front covers."""
        now, start = self._now, shapely.Point(self.start.at)
        line = shapely.LineString([self.start.at, offset(self.start.at, self._way, now.ground.bounds.length)])
        half_front, met = now.stands(self._unit)[0].width / 2, [(math.inf, "")]
        for each in hindrances(now.ground, self._unit.arm):
            if each.going in (NO_STOPPING, WHOLE_MOVE) or each.shape.intersects(start):
                continue
            gates = gates_over(now.ground, each) if each.going == CROSSINGS_ONLY else []
            for at in points_of(line & each.shape):
                if all(math.dist(at, gate) > half_front for gate, _ in gates):
                    met.append((math.dist(self.start.at, at), name_of(each.feature)))
        return min(met)

    def _over_ground(self, least: float) -> Retreat:
        now, unit, crowd = self._now, self._unit, Crowd(self._now, [self._unit.id])
        bar, name = self._first_bar()

        def ghost(length: float) -> Piece:
            return centred(now, unit, offset(self.start.at, self._way, length), self.start.facing)

        length = 0.0
        for step in count(1):
            further = step * _STEP if length >= least else min(step * _STEP, least)
            leaves = not crowd.on_table(now.outline(ghost(further)))
            if leaves or further >= bar:
                return self._retreat(now.centre(ghost(length)), length, leaves, "" if leaves else name)
            length = further
            if length >= least and not against_halting(now, crowd, ghost(length)):
                break
        return self._retreat(now.centre(ghost(length)), length)


def retreat_shades(now: Situation, unit: Piece) -> list[Shade]:
    start = station_of(now, unit).at
    way = now.ground.cells.lattice.nearest_facing(way_back(now, unit)) if now.by_cells else way_back(now, unit)
    line = shapely.LineString([start, offset(start, way, in_inches(now, least_retreat(now)))])
    return [Shade(line, "way")] if line.length else []


async def retire(unit: Piece, play: Play, plotted: bool = True) -> None:
    """Unless it is plotted, a retreat on the map is the least that the rules allow."""
    retreat = None
    if play.on_map:
        flight, prompt = Flight(play, unit), f"How far does {unit.name} retire?"
        reach = in_inches(play, least_retreat(play))
        plot = Plot(f"retreat/{unit.id}", prompt, flight.start, flight.judge, unit.id, reach=reach, by=unit)
        retreat = await plot if plotted else flight.judge(Sketch())
    leaves, stopped_by = (retreat.leaves, retreat.stopped_by) if retreat else (False, "")
    if not retreat or leaves or stopped_by:
        fields = (
            Toggle("leaves", "It leaves the table", leaves, key="L"),
            Toggle("stopped", "Impassable ground stops it", bool(stopped_by), key="S", note=stopped_by),
        )
        prompt = f"{unit.name} retires at least {spelt(play, least_retreat(play))}, straight away from its attackers"
        facts = await Form(f"retire/{unit.id}", prompt, fields, by=unit)
        if facts.flag("leaves") or facts.flag("stopped"):
            why = "it leaves the table" if facts.flag("leaves") else f"{stopped_by or 'impassable ground'} stops it"
            eliminate(play, unit, f"{why} (H7)")
            return
    if retreat:
        play.change(unit, placement=retreat.ghosts[0].placement)
    Record.note(play, unit, retired=True)
    play.report("morale", f"{unit.name} retires{f' {spelt(play, retreat.length)}' if retreat else ''}.", unit)
