"""Moving, facing, mounting and rallying (Q3, Q4, Q9, Q10)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.fields import Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.procedures.questions import Form, Shade
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.model.base import listed
from acw_desk.rules.square.command import (
    has_orders,
    must_roll,
    radius_shades,
    roll_at_the_table,
    roll_to_move,
    when_to_roll,
    without_orders,
)
from acw_desk.rules.square.declaration import DISORDER
from acw_desk.rules.square.forces import is_demoralised, is_disordered, moves_as
from acw_desk.rules.square.going import BAD, OPEN, ROAD, allowances, has_abatis, routes
from acw_desk.rules.square.records import note, out_of_turn, record_of
from acw_desk.tactics.board import Board, board_of, clear_commanders
from acw_desk.tactics.measures import distance_of
from acw_desk.tactics.plotting import accepted
from acw_desk.tactics.restrictions import against_moving_yet
from acw_desk.tactics.stepping import CellPlan, CellReach, CellRoute, in_station, make_cell_move, together
from acw_desk.tactics.units import is_artillery, mark


def limits_of(now: Situation, unit: Piece) -> dict[str, float]:
    """The squares that it has left at each rate."""
    record, limits = record_of(unit), allowances(now, moves_as(unit))
    if record.fired and now.charts["movement"].find(unit.arm, "skirmished"):
        most = max(1, now.distance("movement", unit.arm, "skirmished").value)
        limits = {rate: min(limit, most) for rate, limit in limits.items()}
    return {rate: max(0, limit - record.spent) for rate, limit in limits.items() if rate != ROAD or not record.off_road}


def against_stirring(now: Situation, unit: Piece) -> str | None:
    """What forbids any move, however small."""
    record = record_of(unit)
    if reason := out_of_turn(now, unit.side):
        return reason
    if is_disordered(unit):
        return f"{unit.name} is disordered, and moves only to retreat from an adjacent enemy."
    if record.rallied:
        return f"{unit.name} has rallied, and so stays still."
    if record.fired and is_artillery(unit):
        return f"{unit.name} has bombarded, and cannot move this turn."
    return without_orders(unit) or against_moving_yet(now, unit)


def against_moving(now: Situation, unit: Piece) -> str | None:
    record = record_of(unit)
    spent = record.left is not None or (record.spent and max(limits_of(now, unit).values()) < 1)
    return against_stirring(now, unit) or (f"{unit.name} has had its move." if spent else None)


def reach_of(board: Board, unit: Piece) -> CellReach:
    start, shy = board.cell(unit), is_demoralised(board.now, unit)
    found = routes(board, start, unit.side, moves_as(unit), limits_of(board.now, unit), shy)
    return CellReach(board, start, found, [cell for cell in found if board.has_seat(unit, cell)])


def _shades(reach: CellReach, unit: Piece) -> list[Shade]:
    return [*radius_shades(reach.board, unit), *reach.shades()]


def moving_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    board, objection, limits = board_of(now), against_moving(now, unit), limits_of(now, unit)
    how = f"{distance_of(now, limits[OPEN])}, {limits[BAD]:g} in bad going" + (
        f", {limits[ROAD]:g} by road" if ROAD in limits else ""
    )
    action = Action("move", "Move", partial(_move, unit), "M", objection=objection, note=how)
    if board:
        how = f"rolls first, as {why}" if not objection and (why := must_roll(board, unit)) else how
        yield replace(action, note=how, overlay=lambda: _shades(reach_of(board, unit), unit), dragged=True)
        how = "free" if record_of(unit).moved else "counts as moving"
        yield Action("face", "Face", partial(_face, unit), "E", objection=against_stirring(now, unit), note=how)
    else:
        yield action
        if when := when_to_roll(now, unit):
            yield Action(
                "command",
                "Roll to move",
                partial(roll_at_the_table, unit, when),
                "D",
                objection=objection,
                note=f"if {when}",
            )


def _against_ending(reach: CellReach, unit: Piece, end: Cell) -> str | None:
    board = reach.board
    if end in reach.ends:
        return None
    if not board.has_seat(unit, end):
        return f"{board.companions(unit, end)[0].name} is in {board.cells.name(end)}."
    if board.adjacent(end, unit.side) and is_demoralised(board.now, unit):
        return f"The division of {unit.name} is demoralised, so it may not move next to an enemy."
    return f"{unit.name} cannot reach {board.cells.name(end)} this turn."


def _judge(reach: CellReach, unit: Piece, sketch: Sketch) -> CellPlan:
    if not sketch.group:
        return _plan_to(reach, unit, reach.goal(sketch), sketch)
    now = reach.board.now
    board, group = Board(now, lifted=(unit.id, *sketch.group)), [unit, *map(now.unit, sketch.group)]
    reaches = [reach_of(board, each) for each in group]
    ends = in_station(reaches, sketch)
    return together([_plan_to(*each, sketch) for each in zip(reaches, group, ends, strict=True)])


def _plan_to(reach: CellReach, unit: Piece, end: Cell, sketch: Sketch) -> CellPlan:
    """Unless told otherwise it faces the enemy that halts it, or else the way that it or its group came."""
    board, facing = reach.board, unit.place.facing
    enemies = board.adjacent(end, unit.side) if end != reach.start else []
    last = reach.routes[end].cells[-2] if end in reach.routes and end != reach.start else reach.start
    if end != reach.start:
        came = board.heading(reach.start if sketch.group else last, end)
        facing = board.heading(end, board.cell(enemies[0])) if enemies else came
    plan = reach.plan(end, _against_ending(reach, unit, end), unit, facing if sketch.facing is None else sketch.facing)
    disorders = bool(enemies) and has_abatis(board.ground, last, end)
    met = [f"Halts next to {listed(each.name for each in enemies)}"] if enemies else []
    met += ["The abatis disorders it"] if disorders else []
    stops = ((board.lattice.centre(end), ". ".join(met)),) if met else ()
    return replace(plan, stops=stops, disorders=disorders)


async def _plot(play: Play, unit: Piece, reach: CellReach, prompt: str, squares: float) -> None:
    plot = reach.question(f"move/{unit.id}", prompt, unit, partial(_judge, reach, unit), squares)
    if squares:
        plot = replace(plot, overlay=partial(_shades, reach, unit), partners=_partners(reach.board, unit))
    plan = await accepted(play, plot)
    for own in plan.members or (plan,):
        _follow(play, play.unit(own.ghosts[0].id), own)
    if plan.route.cost:
        clear_commanders(play)


def _partners(board: Board, unit: Piece) -> list[str]:
    """The units that may move with it. One that is out of command must roll first, and so goes alone."""
    others = (each for each in board.now.present(unit.side) if each.id != unit.id and each.placement)
    return [each.id for each in others if not (against_moving(board.now, each) or must_roll(board, each))]


def _follow(play: Play, unit: Piece, plan: CellPlan) -> None:
    """A unit that ends as it stood has not moved, and keeps its extra die."""
    make_cell_move(play, unit, plan)
    if plan.route.cost:
        note(play, unit, moved=True, left=plan.route.left)
        _blunder_in(play, unit, plan.disorders)
    elif plan.end.facing != unit.place.facing:
        note(play, unit, moved=True)


def _blunder_in(play: Play, unit: Piece, enters_an_obstacle: bool) -> None:
    if enters_an_obstacle:
        play.emit(o.Disordered(unit=mark(play, unit, DISORDER, 1), by_obstacle=True))


async def _move(unit: Piece, play: Play) -> None:
    if not play.on_map:
        await _note_a_move(play, unit)
    elif await has_orders(play, unit):
        most = max(1, *limits_of(play, unit).values())
        await _plot(play, unit, reach_of(Board(play), unit), f"Where does {unit.name} move?", most)


async def _note_a_move(play: Play, unit: Piece) -> None:
    when = when_to_roll(play, unit)
    fields = [
        *([Toggle("detached", "Out of command", key="C", note=when)] if when else []),
        Toggle("obstacle", "Enters an obstacle next to an enemy", key="O", sticky=False),
    ]
    facts = await play.remembering(Form(f"moves/{unit.id}", f"{unit.name} moves", fields, by=unit), dict)
    if when and facts.flag("detached") and not await roll_to_move(play, unit, when):
        return
    # The app cannot see how far it went, so it leaves it a square in which to dismount.
    note(play, unit, moved=True, left=max(0, max(limits_of(play, unit).values()) - 1))
    play.emit(o.Moved(unit=unit))
    _blunder_in(play, unit, facts.flag("obstacle"))


async def _face(unit: Piece, play: Play) -> None:
    if record_of(unit).moved or await has_orders(play, unit):
        board = Board(play)
        reach = CellReach(board, here := board.cell(unit), {here: CellRoute((here,), 0, 0)}, [here])
        await _plot(play, unit, reach, f"Which way does {unit.name} face?", 0)


def _mounting_cost(now: Situation) -> float:
    return now.charts["mounting"].at("squares spent").value


def mounting_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    if unit.arm == "cavalry":
        left, cost = record_of(unit).left, _mounting_cost(now)
        short = (max(limits_of(now, unit).values()) if left is None else left) < cost
        reason = (
            f"That takes {distance_of(now, cost)} of a move, which {unit.name} does not have left." if short else None
        )
        objection = (against_stirring(now, unit) or reason) if now.state.turn else None
        yield Action(
            "formation", "Dismount" if unit.mounted else "Mount", partial(_mount, unit), "O", objection=objection
        )


async def _mount(unit: Piece, play: Play) -> None:
    """Or dismount. It is free while setting up."""
    record, cost = record_of(unit), _mounting_cost(play)
    if play.state.turn:
        if not (record.moved or await has_orders(play, unit)):
            return
        left = None if record.left is None else max(0, record.left - cost)
        note(play, unit, moved=True, spent=record.spent + cost, left=left)
    play.change(unit, mounted=not unit.mounted)
    play.emit(o.FormationChanged(unit=unit, to="dismounted" if unit.mounted else "mounted"))


def against_rallying(now: Situation, unit: Piece) -> str | None:
    moved = f"{unit.name} has moved, and so cannot rally this turn." if record_of(unit).moved else None
    return out_of_turn(now, unit.side) or moved


async def rally(unit: Piece, play: Play) -> None:
    play.emit(o.Rallied(unit=note(play, mark(play, unit, DISORDER, 0), rallied=True)))
