"""Moving, facing, mounting and rallying (Q3, Q4, Q9, Q10)."""

from dataclasses import replace
from functools import partial

from acw_desk.engine.procedures.fields import Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Form, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.model.base import listed
from acw_desk.rules.square import command
from acw_desk.rules.square.board import Board, has_abatis
from acw_desk.rules.square.declaration import DISORDER
from acw_desk.rules.square.forces import cells_word, is_demoralised, is_disordered, is_gun, mark, moves_as
from acw_desk.rules.square.going import ROAD, allowances, routes
from acw_desk.rules.square.plotting import March, Reach, clear_commanders
from acw_desk.rules.square.records import note, out_of_turn, record_of
from acw_desk.rules.square.restrictions import held_back


def limits_of(now: Situation, unit: Piece) -> dict[str, float]:
    """The squares that it has left at each rate."""
    record, limits = record_of(unit), allowances(now, moves_as(unit))
    if record.fired and now.charts["movement"].find(unit.arm, "skirmished"):
        most = max(1, now.distance("movement", unit.arm, "skirmished").value)
        limits = {rate: min(limit, most) for rate, limit in limits.items()}
    return {rate: max(0, limit - record.spent) for rate, limit in limits.items() if rate != ROAD or not record.off_road}


def against_stirring(now: Situation, board: Board | None, unit: Piece) -> str | None:
    """What forbids any move, however small."""
    record = record_of(unit)
    if reason := out_of_turn(now, unit.side):
        return reason
    if is_disordered(unit):
        return f"{unit.name} is disordered, and moves only to retreat from an adjacent enemy (Q9)."
    if record.rallied:
        return f"{unit.name} has rallied, and so stays still (Q9)."
    if record.fired and is_gun(unit):
        return f"{unit.name} has bombarded, and cannot move this turn (Q3)."
    return command.without_orders(unit) or held_back(now, board, unit)


def against_moving(now: Situation, board: Board | None, unit: Piece) -> str | None:
    record = record_of(unit)
    spent = record.left is not None or (record.spent and max(limits_of(now, unit).values()) < 1)
    return against_stirring(now, board, unit) or (f"{unit.name} has had its move (Q3)." if spent else None)


def reach_of(board: Board, unit: Piece) -> Reach:
    start, shy = board.cell(unit), is_demoralised(board.now, unit)
    found = routes(board, start, unit.side, moves_as(unit), limits_of(board.now, unit), shy)
    return Reach(board, start, found, [cell for cell in found if board.has_seat(unit, cell)])


def shades(board: Board, unit: Piece) -> list[Shade]:
    return [*command.radius_shades(board, unit), *reach_of(board, unit).shades()]


def _against_ending(reach: Reach, unit: Piece, end: Cell) -> str | None:
    board = reach.board
    if end in reach.ends:
        return None
    if not board.has_seat(unit, end):
        return f"{board.companions(unit, end)[0].name} is in {board.cells.name(end)}."
    if board.adjacent(end, unit.side) and is_demoralised(board.now, unit):
        return f"The division of {unit.name} is demoralised, so it may not move next to an enemy (Q10)."
    return f"{unit.name} cannot reach {board.cells.name(end)} this turn (Q3, Q4)."


def _judge(reach: Reach, unit: Piece, sketch: Sketch) -> March:
    """Unless told otherwise it faces the enemy that halts it, or else the way that it came."""
    assert unit.placement is not None
    board, end, facing = reach.board, reach.goal(sketch), unit.placement.facing
    enemies = board.adjacent(end, unit.side) if end != reach.start else []
    last = reach.routes[end].cells[-2] if end in reach.routes and end != reach.start else reach.start
    if end != reach.start:
        facing = board.heading(end, board.cell(enemies[0])) if enemies else board.heading(last, end)
    march = reach.march(
        end, _against_ending(reach, unit, end), unit, facing if sketch.facing is None else sketch.facing
    )
    disorders = bool(enemies) and has_abatis(board.ground, last, end)
    met = [f"Halts next to {listed(each.name for each in enemies)}"] if enemies else []
    met += ["The abatis disorders it (Q4)"] if disorders else []
    stops = ((board.lattice.centre(end), ". ".join(met)),) if met else ()
    return replace(march, stops=stops, disorders=disorders)


async def _plot(play: Play, unit: Piece, reach: Reach, prompt: str, squares: float) -> March:
    assert unit.placement is not None
    march = await Plot(
        f"move/{unit.id}",
        prompt,
        unit.placement,
        partial(_judge, reach, unit),
        unit.id,
        reach=squares * reach.board.lattice.grid.size,
        by=unit,
        overlay=lambda: [*command.radius_shades(reach.board, unit), *reach.shades()] if squares else [],
    )
    if march.objection:
        await play.object(march.objection)
    return march


def _turn(play: Play, unit: Piece, march: March) -> None:
    """A unit that ends as it stood has not moved, and keeps its extra die."""
    assert unit.placement is not None
    if march.end.facing != unit.placement.facing:
        play.change(unit, placement=march.end)
        play.report("move", f"{unit.name} turns on the spot.", note(play, unit, moved=True))
    else:
        play.report("move", f"{unit.name} stands as it is.", unit)


def _blunder_in(play: Play, unit: Piece) -> None:
    play.report("morale", f"{unit.name} is disordered by the obstacle (Q4).", mark(play, unit, DISORDER, 1))


def _carry_out(play: Play, unit: Piece, march: March) -> None:
    if len(march.cells) == 1:
        _turn(play, unit, march)
        return
    play.change(unit, placement=march.end)
    note(play, unit, moved=True, left=march.left)
    play.report("move", f"{unit.name} moves to {march.summary}.", unit)
    if march.disorders:
        _blunder_in(play, unit)
    clear_commanders(play)


async def move(unit: Piece, play: Play) -> None:
    if not play.on_map:
        await _note_a_move(play, unit)
    elif await command.has_orders(play, unit):
        reach, most = reach_of(Board(play), unit), max(1, *limits_of(play, unit).values())
        march = await _plot(play, unit, reach, f"Where does {unit.name} move?", most)
        _carry_out(play, unit, march)


async def _note_a_move(play: Play, unit: Piece) -> None:
    when = command.when_to_roll(play, unit)
    fields = [
        *([Toggle("detached", "Out of command", key="C", note=when)] if when else []),
        Toggle("obstacle", "Enters an obstacle next to an enemy", key="O", sticky=False),
    ]
    facts = await play.remembering(Form(f"moves/{unit.id}", f"{unit.name} moves", fields, by=unit), dict)
    if when and facts.flag("detached") and not await command.roll_to_move(play, unit, when):
        return
    # The app cannot see how far it went, so it leaves it a square in which to dismount.
    note(play, unit, moved=True, left=max(0, max(limits_of(play, unit).values()) - 1))
    play.report("move", f"{unit.name} moves.", unit)
    if facts.flag("obstacle"):
        _blunder_in(play, unit)


async def face(unit: Piece, play: Play) -> None:
    if record_of(unit).moved or await command.has_orders(play, unit):
        board = Board(play)
        here = board.cell(unit)
        reach = Reach(board, here, routes(board, here, unit.side, moves_as(unit), {ROAD: 0}), [here])
        march = await _plot(play, unit, reach, f"Which way does {unit.name} face?", 0)
        _carry_out(play, unit, march)


def _mounting_cost(now: Situation) -> float:
    return now.charts["mounting"].at("squares spent").value


def against_mounting(now: Situation, board: Board | None, unit: Piece) -> str | None:
    left = record_of(unit).left
    short = (max(limits_of(now, unit).values()) if left is None else left) < _mounting_cost(now)
    reason = f"That takes {cells_word(now, _mounting_cost(now))} of a move, which {unit.name} does not have left (Q3)."
    return against_stirring(now, board, unit) or (reason if short else None)


async def mount(unit: Piece, play: Play) -> None:
    """Or dismount. It is free while setting up."""
    record, cost = record_of(unit), _mounting_cost(play)
    if play.state.turn:
        if not (record.moved or await command.has_orders(play, unit)):
            return
        left = None if record.left is None else max(0, record.left - cost)
        note(play, unit, moved=True, spent=record.spent + cost, left=left)
    play.change(unit, mounted=not unit.mounted)
    play.report("move", f"{unit.name} {'dismounts' if unit.mounted else 'mounts'}.", unit)


def against_rallying(now: Situation, unit: Piece) -> str | None:
    moved = f"{unit.name} has moved, and so cannot rally this turn (Q9)." if record_of(unit).moved else None
    return out_of_turn(now, unit.side) or moved


async def rally(unit: Piece, play: Play) -> None:
    mark(play, unit, DISORDER, 0)
    play.report("morale", f"{unit.name} rallies.", note(play, unit, rallied=True))
