"""Commanders move as cavalry, and a division's may have to roll first (Q5)."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plot, Sketch, shaded
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Leader
from acw_desk.engine.state.situation import Situation
from acw_desk.model.forces import Placement
from acw_desk.rules.square import command
from acw_desk.rules.square.board import Board, board_of
from acw_desk.rules.square.going import BAD, OPEN, allowances, routes
from acw_desk.rules.square.plotting import March, Reach
from acw_desk.rules.square.records import Service, out_of_turn
from acw_desk.tactics.clock import OVER, SETUP


def ride_of(board: Board, leader: Leader) -> Reach:
    """He leads his horse over ground that only foot can cross."""
    assert leader.at is not None
    start, limits = board.cell_at(leader.at), allowances(board.now, "cavalry")
    found = routes(board, start, leader.side, "infantry", {BAD: limits[BAD]})
    found |= routes(board, start, leader.side, "cavalry", limits)
    return Reach(board, start, found, list(found))


def _judge(reach: Reach, leader: Leader, sketch: Sketch) -> March:
    board = reach.board
    setting_up = board.now.state.phase == SETUP
    end = reach.goal(sketch.but(beyond=True) if setting_up else sketch)
    name = board.cells.name(end)
    if setting_up:
        held = f"The enemy is in {name}." if end in board.enemy_cells(leader.side) else None
        return March(Placement(at=board.lattice.centre(end)), name, objection=held, cells=(reach.start, end))
    return reach.march(end, None if end in reach.ends else f"{leader.name} cannot reach {name} this turn (Q3).")


def _shades(board: Board, leader: Leader) -> list[Shade]:
    """His reach, his superior's radius, and those of his units that are out of command."""
    now, reach = board.now, ride_of(board, leader)
    own = [unit for unit in now.present(leader.side) if command.superior_of(now, unit) == leader]
    strays = [board.cell(unit) for unit in own if command.detached(board, unit)]
    return [
        *command.radius_shades(board, leader),
        *(reach.shades() if now.state.turn else ()),
        *shaded(now, strays, "fire"),
    ]


async def _ride(leader: Leader, play: Play) -> None:
    setting_up = play.state.phase == SETUP
    if not (setting_up or await command.has_orders(play, leader)):
        return
    board = Board(play)
    reach = ride_of(board, leader)
    march = await Plot(
        f"ride/{leader.command}",
        f"Where does {leader.name} {'start' if setting_up else 'ride'}?",
        Placement(at=board.lattice.centre(reach.start)),
        partial(_judge, reach, leader),
        reach=allowances(play, "cavalry")[OPEN] * board.lattice.grid.size,
        travels=not setting_up,
        by=leader,
        overlay=partial(_shades, board, leader),
    )
    if march.objection:
        await play.object(march.objection)
    if march.cells[-1] == reach.start:
        play.report("move", f"{leader.name} stays where he is.")
        return
    Service.note_leader(play, play.change_leader(leader, at=march.end.at), moved=not setting_up)
    play.report("move", f"{leader.name} rides to {march.summary}.")


def rides(now: Situation) -> Iterator[Action]:
    """At the table a commander needs the app only for his roll."""
    board, phase = board_of(now), now.state.phase
    for leader in now.state.leaders.values():
        if not leader.present or phase in ("", OVER):
            continue
        name, objection = f"ride/{leader.command}", None
        if phase != SETUP:
            moved = f"{leader.name} has had his move (Q3)." if Service.of(leader).moved else None
            objection = out_of_turn(now, leader.side) or command.without_orders(leader) or moved
        if board and leader.at:
            roll = None if objection or phase == SETUP else command.must_roll(board, leader)
            words = f"commander; rolls first, as {roll}" if roll else "commander"
            ride = partial(_ride, leader)
            yield Action(name, f"{leader.name} rides", ride, objection=objection, note=words, leader=leader.command)
        elif not board and phase != SETUP and (when := command.when_to_roll(now, leader)):
            label, words = f"{leader.name} rolls to move", f"commander; rolls if {when}"
            yield Action(
                name,
                label,
                partial(command.roll_at_the_table, leader, when),
                objection=objection,
                note=words,
                leader=leader.command,
            )
