"""The retreat of a disordered unit (H7)."""

import math
from dataclasses import replace
from functools import partial

import shapely

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.fields import Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Form, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import occupants
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.ground.shapes import bearing, offset
from acw_desk.rules.one_hour.declaration import WHOLE_MOVE
from acw_desk.rules.one_hour.disorder import eliminate
from acw_desk.rules.one_hour.going import OneHourMobility, against_cell, against_halting, met_on_step
from acw_desk.rules.one_hour.records import is_disordered, note, record_of, side_acting
from acw_desk.rules.one_hour.throws import distance
from acw_desk.tactics.board import Board
from acw_desk.tactics.going import name_of
from acw_desk.tactics.measures import distance_of, gap_between, in_inches, middle_of
from acw_desk.tactics.placing import Crowd
from acw_desk.tactics.retreats import Flight, Retreat, away_from, retreat_by_cells
from acw_desk.tactics.units import enemies_of


def least_retreat(now: Situation) -> float:
    return distance(now, "distances", "least retreat")


def yet_to_retire(now: Situation) -> list[Piece]:
    return [unit for unit in now.present(side_acting(now)) if is_disordered(unit) and not record_of(unit).retired]


def _way_back(now: Situation, unit: Piece) -> float:
    """Away from those that last shot at it, or else from the nearest enemy, or else to its rear."""
    enemies = sorted((each for each in enemies_of(now, unit) if each.placement), key=partial(gap_between, now, unit))
    way = away_from(now, unit, [each for each in enemies if each.id in record_of(unit).attackers] or enemies[:1])
    return now.ground.cells.lattice.nearest_facing(way) if now.by_cells else way


def _judge(now: Situation, unit: Piece, sketch: Sketch) -> Retreat:
    """It keeps its facing, passes through friends, and goes on until it can stand. A sketch can only lengthen that."""
    at, way = middle_of(now, unit).at, _way_back(now, unit)
    further = (
        math.dist(at, sketch.via[-1]) * math.cos(math.radians(bearing(at, sketch.via[-1]) - way)) if sketch.via else 0
    )
    if now.by_cells:
        board, held = Board(now), occupants(now)
        least = max(
            least_retreat(now),
            round(further / math.dist(at, board.lattice.centre(board.lattice.toward(board.cell(unit), way)))),
        )

        def bar(here: Cell, there: Cell) -> str:
            return next(
                (
                    name_of(each)
                    for each, going in met_on_step(now.ground, unit.arm, here, there)
                    if going != WHOLE_MOVE
                ),
                "",
            )

        retreat = retreat_by_cells(board, unit, way, least, bar, lambda cell: not against_cell(now, unit, cell, held))
    else:
        crowd, closed = Crowd(now, [unit.id]), OneHourMobility(now).closed_to_retreat(unit, way)
        retreat = Flight(now, unit, unit.place, way, closed).run(
            max(least_retreat(now), further),
            now.ground.bounds.length,
            lambda ghost: not against_halting(now, crowd, ghost),
            lambda ghost: not crowd.on_table(now.outline(ghost)),
        )
    return replace(
        retreat, summary=retreat.summary + ", and is eliminated" * (retreat.leaves or bool(retreat.stopped_by))
    )


def retreat_shades(now: Situation, unit: Piece) -> list[Shade]:
    start = middle_of(now, unit).at
    line = shapely.LineString([start, offset(start, _way_back(now, unit), in_inches(now, least_retreat(now)))])
    return [Shade(line, "way")] if line.length else []


async def retire(unit: Piece, play: Play, plotted: bool = True) -> None:
    """Unless it is plotted, a retreat on the map is the least that the rules allow."""
    retreat = None
    if play.on_map:
        judge = partial(_judge, play, unit)
        prompt = f"How far does {unit.name} retire?"
        reach = in_inches(play, least_retreat(play))
        plot = Plot(f"retreat/{unit.id}", prompt, middle_of(play, unit), judge, unit.id, reach=reach, by=unit)
        retreat = await plot if plotted else judge(Sketch())
    leaves, stopped_by = (retreat.leaves, retreat.stopped_by) if retreat else (False, "")
    if not retreat or leaves or stopped_by:
        fields = (
            Toggle("leaves", "It leaves the table", leaves, key="L"),
            Toggle("stopped", "Impassable ground stops it", bool(stopped_by), key="S", note=stopped_by),
        )
        prompt = (
            f"{unit.name} retires at least {distance_of(play, least_retreat(play))}, straight away from its attackers"
        )
        facts = await Form(f"retire/{unit.id}", prompt, fields, by=unit)
        if facts.flag("leaves"):
            return eliminate(play, o.UnitLost(unit=unit, cause="left-the-table"))
        if facts.flag("stopped"):
            return eliminate(
                play, o.UnitLost(unit=unit, cause="cannot-retreat", terrain=stopped_by or "impassable ground")
            )
    if retreat:
        play.change(unit, placement=retreat.ghosts[0].placement)
    far = distance_of(play, retreat.length if retreat else least_retreat(play))
    return play.emit(
        o.FellBack(unit=note(play, unit, retired=True), cause="disorder", distance=far, at_least=not retreat)
    )
