"""Command radius, and the roll to move (Q5)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import shaded
from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.rules.square.board import Board, hidden_by
from acw_desk.rules.square.forces import cells_word
from acw_desk.rules.square.records import Orders, Record, Service

Mover = Piece | Leader


def _row(mover: Mover) -> str:
    return "unit" if isinstance(mover, Piece) else "division commander"


def radius_for(now: Situation, mover: Mover) -> float:
    return now.distance("command", _row(mover), "radius").value


def orders_of(mover: Mover) -> Orders | None:
    return (Record.of(mover) if isinstance(mover, Piece) else Service.of(mover)).orders


def superior_of(now: Situation, mover: Mover) -> Leader | None:
    """The commander that it must keep near. Nobody, until he has arrived."""
    chain = now.forces.chain(mover.command)
    if isinstance(mover, Leader):
        chain = chain[1:] if chain[0].level == "division" else []
    leaders = now.state.leaders
    superior = next((leaders[each.id] for each in chain if each.level != "brigade" and each.id in leaders), None)
    return superior if superior and superior.status != "waiting" else None


def _cell_of(board: Board, mover: Mover) -> Cell | None:
    if isinstance(mover, Piece):
        return board.cell(mover)
    return board.cell_at(mover.at) if mover.present and mover.at else None


def detached(board: Board, mover: Mover) -> str | None:
    """Why it is out of command where it stands."""
    superior = superior_of(board.now, mover)
    if superior and superior.status == "fallen":
        return f"{superior.name} has fallen"
    if not (superior and (start := _cell_of(board, superior)) and (end := _cell_of(board, mover))):
        return None
    if (gap := board.lattice.distance(start, end)) > radius_for(board.now, mover):
        return f"{superior.name} is {cells_word(board.now, gap)} away"
    blocker = hidden_by(board.ground, start, end)
    return f"{superior.name} is hidden by {blocker}" if blocker else None


def must_roll(board: Board, mover: Mover) -> str | None:
    """Why, if it has yet to."""
    return None if orders_of(mover) else detached(board, mover)


def when_to_roll(now: Situation, mover: Mover) -> str | None:
    """For the table to judge. Nothing when it has no roll to make."""
    superior = None if orders_of(mover) else superior_of(now, mover)
    return f"beyond {cells_word(now, radius_for(now, mover))} or out of sight of {superior.name}" if superior else None


def without_orders(mover: Mover) -> str | None:
    return f"{mover.name} failed the roll to move (Q5)." if orders_of(mover) == "failed" else None


async def roll_to_move(play: Play, mover: Mover, why: str) -> bool:
    needs = play.charts["command"].at(_row(mover), "needs")
    orders = await play.roll_one(
        f"command/unit/{mover.id}" if isinstance(mover, Piece) else f"command/leader/{mover.command}",
        f"Does {mover.name} move?",
        mover,
        f"Out of command: {why}. It takes {needs} or more (Q5)",
        lambda face: "passed" if face >= needs.value else "failed",
    )
    news = f"{mover.name} is out of command, {'but may move' if orders == 'passed' else 'and stays put'}."
    if isinstance(mover, Piece):
        play.report("move", news, Record.note(play, mover, orders=orders))
    else:
        Service.note_leader(play, mover, orders=orders)
        play.report("move", news)
    return orders == "passed"


async def roll_at_the_table(mover: Mover, when: str, play: Play) -> None:
    await roll_to_move(play, mover, when)


async def has_orders(play: Play, mover: Mover) -> bool:
    """On the map, rolls for one that is out of command."""
    why = must_roll(Board(play), mover) if play.on_map else None
    return not why or await roll_to_move(play, mover, why)


def radius_shades(board: Board, mover: Mover) -> list[Shade]:
    """The cells in which it would be in command."""
    superior = superior_of(board.now, mover)
    if not (superior and (centre := _cell_of(board, superior))):
        return []
    cells = board.in_view(centre, radius_for(board.now, mover))
    label_at = board.lattice.centre(max(cells, key=lambda cell: (cell.row, -abs(cell.column - centre.column))))
    return [
        Shade(each.shape, "zone", f"Command of {superior.name}", label_at) for each in shaded(board.now, cells, "zone")
    ]
