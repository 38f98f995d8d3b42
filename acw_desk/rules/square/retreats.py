"""Retreats: the beaten, then mounted cavalry, and the disordered who choose to go (Q8, Q9)."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from acw_desk.engine.procedures.fields import Select
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Form
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.rules.square.board import Board, board_of
from acw_desk.rules.square.declaration import DISORDER
from acw_desk.rules.square.forces import is_mounted, mark, moves_as
from acw_desk.rules.square.going import OPEN, ROAD, allowances, routes
from acw_desk.rules.square.losses import wound
from acw_desk.rules.square.plotting import March, Reach, clear_commanders
from acw_desk.rules.square.records import TurnNotes, note, out_of_turn, record_of

GOES, TRAPPED, CLEAR = "retreats", "has nowhere to go", "is not next to an enemy"


def must_retreat(unit: Piece) -> bool:
    return record_of(unit).retreat == "due"


def retreating(now: Situation) -> list[Piece]:
    return [unit for unit in now.present() if must_retreat(unit)]


def _call(play: Play, board: Board | None, unit: Piece, why: str) -> None:
    """At the table, any that has been in combat may still be next to an enemy, and the players are asked."""
    opponents = tuple(each.id for each in board.opponents(unit)) if board else record_of(unit).opponents
    if opponents:
        note(play, unit, retreat="due", opponents=opponents)
        proviso = "" if board else ", if an enemy is next to it"
        play.report("morale", f"{unit.name} {why}, and must retreat{proviso} (Q8).", unit)


def call_the_beaten(play: Play) -> None:
    """All are named before any goes, so one's retreat excuses no other."""
    board = board_of(play)
    for unit in play.present():
        record = record_of(unit)
        if record.taken > record.inflicted:
            _call(play, board, unit, f"is beaten by {record.taken} to {record.inflicted}")


def cavalry_to_call(now: Situation) -> list[Piece]:
    if TurnNotes.of(now.state).cavalry_called:
        return []
    board, horse = board_of(now), [unit for unit in now.present() if is_mounted(unit) and not record_of(unit).retreat]
    return [unit for unit in horse if (board.opponents(unit) if board else record_of(unit).opponents)]


def call_the_cavalry(play: Play) -> None:
    board = board_of(play)
    for unit in cavalry_to_call(play):
        _call(play, board, unit, "is mounted")
    TurnNotes.note_game(play, cavalry_called=True)


def against_falling_back(now: Situation, board: Board | None, unit: Piece) -> str | None:
    """For a disordered unit, in its own move (Q9)."""
    if reason := out_of_turn(now, unit.side):
        return reason
    if record_of(unit).moved:
        return f"{unit.name} has had its move (Q3)."
    if board and not board.opponents(unit):
        return f"No enemy is next to {unit.name}, so it stays and rallies (Q9)."
    return f"{unit.name} has nowhere to go (Q9)." if board and not ways_back(board, unit).ends else None


def _threats(board: Board, unit: Piece) -> list[Cell]:
    """Where the enemies next to it stand; or if they have gone, the nearest."""
    here, cells = board.cell(unit), board.enemy_cells(unit.side)
    return [board.cell(each) for each in board.opponents(unit)] or sorted(
        cells, key=partial(board.lattice.distance, here)
    )[:1]


def ways_back(board: Board, unit: Piece) -> Reach:
    """Its ends are the free cells furthest from those that it leaves, the most direct first."""
    here, threats, lattice = board.cell(unit), _threats(board, unit), board.lattice
    limits = allowances(board.now, moves_as(unit))
    # A road lets it through bad going, but a retreat is no column, and goes no further than in the open.
    found = routes(board, here, unit.side, moves_as(unit), limits | {ROAD: limits[OPEN]}, shy=True)

    def gap(cell: Cell) -> float:
        return min((lattice.distance(cell, each) for each in threats), default=lattice.distance(cell, here))

    def directness(cell: Cell) -> float:
        """Least for the cell that lies straight away from them."""
        x, y = lattice.centre(here)
        behind = [(x + (x - tx) * 1e3, y + (y - ty) * 1e3) for tx, ty in map(lattice.centre, threats)]
        at = lattice.centre(cell)
        return round(sum(math.dist(at, each) for each in behind) + math.dist(at, (x, y)), 3)

    free = [cell for cell in found if cell != here and board.has_seat(unit, cell)]
    furthest = max(map(gap, free), default=0)
    return Reach(board, here, found, sorted((cell for cell in free if gap(cell) == furthest), key=directness))


def _judge(reach: Reach, unit: Piece, sketch: Sketch) -> March:
    assert unit.placement is not None
    end = reach.goal(sketch)
    objection = None if end in reach.ends else f"{unit.name} must go a full move, as far from the enemy as it can (Q8)."
    return reach.march(end, objection, unit, unit.placement.facing if sketch.facing is None else sketch.facing)


def _gone(play: Play, unit: Piece, where: str) -> None:
    note(play, unit, moved=True, left=0, retreat="made" if must_retreat(unit) else None)
    play.report("morale", f"{unit.name} retreats {where}, in disorder.", mark(play, unit, DISORDER, 1))


def _trapped(play: Play, unit: Piece) -> None:
    note(play, unit, retreat="trapped")
    play.report("morale", f"{unit.name} has nowhere to go.", mark(play, unit, DISORDER, 1))
    if hits := int(play.charts["retreat"].at("further hits")):
        wound(play, unit, hits)


def _direct(reach: Reach) -> Sketch:
    return Sketch(via=tuple(map(reach.board.lattice.centre, reach.ends))[:1])


def direct_ways(now: Situation) -> Iterator[Sequence[Cell]]:
    """As `retreat_all` would go: each finds its way once those before it have gone."""
    play = Play(now.context, now.state)
    for unit in retreating(now):
        reach = ways_back(Board(play), unit)
        if reach.ends:
            march = _judge(reach, unit, _direct(reach))
            _go(play, unit, march)
            yield march.cells
        else:
            _trapped(play, unit)


def _go(play: Play, unit: Piece, march: March) -> None:
    play.change(unit, placement=march.end)
    _gone(play, unit, f"to {play.ground.cells.name(march.cells[-1])}")
    clear_commanders(play)


async def _retreat_on_the_map(play: Play, unit: Piece, asking: bool) -> None:
    assert unit.placement is not None
    reach = ways_back(Board(play), unit)
    if not reach.ends and must_retreat(unit):
        _trapped(play, unit)
        return
    lattice, judge, direct = reach.board.lattice, partial(_judge, reach, unit), _direct(reach)
    march = judge(direct)
    if asking:
        march = await Plot(
            f"retreat/{unit.id}",
            f"Where does {unit.name} retreat?",
            unit.placement,
            judge,
            unit.id,
            direct,
            allowances(play, moves_as(unit))[OPEN] * lattice.grid.size,
            by=unit,
            overlay=reach.shades,
        )
    if march.objection:
        await play.object(march.objection)
    _go(play, unit, march)


def _likeliest(now: Situation, unit: Piece) -> str:
    """Cavalry is called after the beaten have gone, so one whose opponents all went is probably clear."""
    others = [now.state.units.get(each) for each in record_of(unit).opponents]
    late = TurnNotes.of(now.state).cavalry_called
    there = [each for each in others if each and each.present and not (late and record_of(each).retreat == "made")]
    return GOES if there else CLEAR


async def _retreat_at_the_table(play: Play, units: list[Piece]) -> None:
    fields = [Select(unit.id, unit.name, (GOES, TRAPPED, CLEAR), _likeliest(play, unit)) for unit in units]
    key = f"retreats/{'cavalry' if TurnNotes.of(play.state).cavalry_called else 'beaten'}"
    facts = await Form(key, "Who retreats?", fields, working=("Each goes a full move, away from the enemy.",))
    for unit in units:
        if facts.word(unit.id) == GOES:
            _gone(play, unit, "a full move")
        elif facts.word(unit.id) == TRAPPED:
            _trapped(play, unit)
        else:
            play.report("morale", f"{unit.name} {CLEAR}, and stays.", note(play, unit, retreat=None, opponents=()))


async def retreat(unit: Piece, play: Play) -> None:
    if play.on_map:
        await _retreat_on_the_map(play, unit, asking=True)
    elif must_retreat(unit):
        await _retreat_at_the_table(play, [unit])
    else:
        _gone(play, unit, "a full move")


async def retreat_all(play: Play) -> None:
    """On the map, each by its most direct way."""
    if play.on_map:
        for unit in retreating(play):
            await _retreat_on_the_map(play, unit, asking=False)
    elif units := retreating(play):
        await _retreat_at_the_table(play, units)
