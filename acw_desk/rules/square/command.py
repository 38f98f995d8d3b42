"""Commanders: their radius, the roll to move, and their rides (Q5)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Sketch, shaded
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import SETUP, Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.rules.square.going import BAD, OPEN, allowances, routes
from acw_desk.rules.square.records import CommanderRecord, CommandRoll, UnitRecord, note, out_of_turn, side_moving
from acw_desk.tactics.board import Board, board_of, hidden_by
from acw_desk.tactics.measures import distance_of
from acw_desk.tactics.plotting import accepted
from acw_desk.tactics.stepping import CellPlan, CellReach

Commanded = Piece | Leader


def _row(mover: Commanded) -> str:
    return "unit" if isinstance(mover, Piece) else "division commander"


def radius_for(now: Situation, mover: Commanded) -> float:
    return now.distance("command", _row(mover), "radius").value


def orders_of(mover: Commanded) -> CommandRoll | None:
    return (UnitRecord.of(mover) if isinstance(mover, Piece) else CommanderRecord.of(mover)).orders


def superior_of(now: Situation, mover: Commanded) -> Leader | None:
    """The commander that it must keep near. Nobody, until he has arrived."""
    chain = now.forces.chain(mover.command)
    if isinstance(mover, Leader):
        chain = chain[1:] if chain[0].level == "division" else []
    leaders = now.state.leaders
    superior = next((leaders[each.id] for each in chain if each.level != "brigade" and each.id in leaders), None)
    return superior if superior and superior.status != "waiting" else None


def _cell_of(board: Board, mover: Commanded) -> Cell | None:
    if isinstance(mover, Piece):
        return board.cell(mover)
    return board.cell_at(mover.at) if mover.present and mover.at else None


def detached(board: Board, mover: Commanded) -> str | None:
    """Why it is out of command where it stands."""
    superior = superior_of(board.now, mover)
    if superior and superior.status == "fallen":
        return f"{superior.name} has fallen"
    if not (superior and (start := _cell_of(board, superior)) and (end := _cell_of(board, mover))):
        return None
    if (gap := board.lattice.distance(start, end)) > radius_for(board.now, mover):
        return f"{superior.name} is {distance_of(board.now, gap)} away"
    blocker = hidden_by(board.ground, start, end)
    return f"{superior.name} is hidden by {blocker}" if blocker else None


def must_roll(board: Board, mover: Commanded) -> str | None:
    """Why, if it has yet to."""
    return None if orders_of(mover) else detached(board, mover)


def when_to_roll(now: Situation, mover: Commanded) -> str | None:
    """For the table to judge. Nothing when it has no roll to make."""
    superior = None if orders_of(mover) else superior_of(now, mover)
    return f"beyond {distance_of(now, radius_for(now, mover))} or out of sight of {superior.name}" if superior else None


def without_orders(mover: Commanded) -> str | None:
    return f"{mover.name} failed the roll to move." if orders_of(mover) == "failed" else None


async def roll_to_move(play: Play, mover: Commanded, why: str) -> bool:
    needs = play.charts["command"].at(_row(mover), "needs")
    orders = await play.roll_one(
        f"command/{'leader' if mover.is_commander else 'unit'}/{mover.id}",
        f"Does {mover.name} move?",
        mover,
        f"Out of command: {why}. It takes {needs} or more",
        lambda face: "passed" if face >= needs.value else "failed",
    )
    if isinstance(mover, Piece):
        note(play, mover, orders=orders)
    else:
        CommanderRecord.note_leader(play, mover, orders=orders)
    play.emit(o.CommandRolled(who=mover, passed=orders == "passed"))
    return orders == "passed"


async def roll_at_the_table(mover: Commanded, when: str, play: Play) -> None:
    await roll_to_move(play, mover, when)


async def has_orders(play: Play, mover: Commanded) -> bool:
    """On the map, rolls for one that is out of command."""
    why = must_roll(Board(play), mover) if play.on_map else None
    return not why or await roll_to_move(play, mover, why)


def radius_shades(board: Board, mover: Commanded) -> list[Shade]:
    """The cells in which it would be in command."""
    superior = superior_of(board.now, mover)
    if not (superior and (centre := _cell_of(board, superior))):
        return []
    cells = board.in_view(centre, radius_for(board.now, mover))
    label_at = board.lattice.centre(max(cells, key=lambda cell: (cell.row, -abs(cell.column - centre.column))))
    return [
        Shade(each.shape, "zone", f"Command of {superior.name}", label_at) for each in shaded(board.now, cells, "zone")
    ]


def command_status(now: Situation, mover: Commanded, moved: bool) -> str | None:
    if without_orders(mover):
        return "failed to move"
    judged = (
        now.on_map and (isinstance(mover, Leader) or mover.placement) and (side_moving(now) != mover.side or not moved)
    )
    return "out of command" if judged and must_roll(Board(now), mover) else None


def ride_of(board: Board, leader: Leader) -> CellReach:
    """He moves as cavalry, and leads his horse over ground that only foot can cross."""
    assert leader.at is not None
    start, limits = board.cell_at(leader.at), allowances(board.now, "cavalry")
    found = routes(board, start, leader.side, "infantry", {BAD: limits[BAD]})
    found |= routes(board, start, leader.side, "cavalry", limits)
    return CellReach(board, start, found, list(found))


async def _ride(leader: Leader, play: Play) -> None:
    setting_up, board = play.state.phase == SETUP, Board(play)
    if not (setting_up or await has_orders(play, leader)):
        return
    reach = ride_of(board, leader)

    def judge(sketch: Sketch) -> CellPlan:
        name = board.cells.name(end := reach.goal(sketch.but(beyond=sketch.beyond or setting_up)))
        if setting_up:
            held = f"The enemy is in {name}." if end in board.enemy_cells(leader.side) else None
            return replace(reach.plan(end, held), summary=name, tracks=())
        return reach.plan(end, None if end in reach.ends else f"{leader.name} cannot reach {name} this turn.")

    def shades() -> list[Shade]:
        """His reach, his superior's radius, and those of his units that are out of command."""
        own = (unit for unit in play.present(leader.side) if superior_of(play, unit) == leader)
        strays = shaded(play, [board.cell(unit) for unit in own if detached(board, unit)], "fire")
        return [*radius_shades(board, leader), *(() if setting_up else reach.shades()), *strays]

    prompt = f"Where does {leader.name} {'start' if setting_up else 'ride'}?"
    plot = reach.question(f"ride/{leader.id}", prompt, leader, judge, allowances(play, "cavalry")[OPEN])
    plan = await accepted(play, replace(plot, travels=not setting_up, overlay=shades))
    if (end := plan.route.cells[-1]) == reach.start:
        play.emit(o.Stayed(who=leader))
    else:
        CommanderRecord.note_leader(play, play.change_leader(leader, at=plan.end.at), moved=not setting_up)
        play.emit(o.Rode(commander=leader, to=board.cells.name(end)))


def rides(now: Situation) -> Iterator[Action]:
    """At the table a commander needs the app only for his roll."""
    board, playing = board_of(now), now.state.phase != SETUP
    for leader in (each for each in now.state.leaders.values() if each.present):
        moved = f"{leader.name} has had his move." if CommanderRecord.of(leader).moved else None
        objection = (out_of_turn(now, leader.side) or without_orders(leader) or moved) if playing else None
        action = Action(
            f"ride/{leader.id}",
            f"{leader.name} rides",
            partial(_ride, leader),
            objection=objection,
            leader=leader.id,
            kind="ride",
        )
        if board and leader.at:
            roll = must_roll(board, leader) if playing and not objection else None
            yield replace(action, note=f"commander; rolls first, as {roll}" if roll else "commander")
        elif not board and playing and (when := when_to_roll(now, leader)):
            label, words = f"{leader.name} rolls to move", f"commander; rolls if {when}"
            yield replace(action, label=label, procedure=partial(roll_at_the_table, leader, when), note=words)
