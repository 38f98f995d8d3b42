"""Retreats: the beaten, then mounted cavalry, and the disordered who choose to go (Q8, Q9)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.fields import Select
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import Sketch
from acw_desk.engine.procedures.questions import Form
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.grid import Cell
from acw_desk.rules.square.declaration import DISORDER
from acw_desk.rules.square.forces import is_mounted, moves_as
from acw_desk.rules.square.going import OPEN, ROAD, allowances, routes
from acw_desk.rules.square.records import SquareTurn, note, out_of_turn, record_of
from acw_desk.tactics.board import Board, board_of, clear_commanders
from acw_desk.tactics.plotting import accepted
from acw_desk.tactics.retreats import furthest_cells
from acw_desk.tactics.stepping import CellPlan, CellReach
from acw_desk.tactics.units import lose_strength, mark

_GOES, _TRAPPED, _CLEAR = "retreats", "has nowhere to go", "is not next to an enemy"


def must_retreat(unit: Piece) -> bool:
    return record_of(unit).retreat == "due"


def retreating(now: Situation) -> list[Piece]:
    return [unit for unit in now.present() if must_retreat(unit)]


def _call(play: Play, board: Board | None, unit: Piece, taken: int = 0, inflicted: int = 0) -> None:
    """At the table, any that has been in combat may still be next to an enemy, and the players are asked."""
    opponents = tuple(each.id for each in board.opponents(unit)) if board else record_of(unit).opponents
    if opponents:
        note(play, unit, retreat="due", opponents=opponents)
        play.emit(o.RetreatOwed(unit=unit, taken=taken, inflicted=inflicted, if_adjacent=not board))


def call_the_beaten(play: Play) -> None:
    """All are named before any goes, so one's retreat excuses no other."""
    board = board_of(play)
    for unit in play.present():
        record = record_of(unit)
        if record.taken > record.inflicted:
            _call(play, board, unit, record.taken, record.inflicted)


def cavalry_to_call(now: Situation) -> list[Piece]:
    if SquareTurn.of(now.state).cavalry_called:
        return []
    board, horse = board_of(now), [unit for unit in now.present() if is_mounted(unit) and not record_of(unit).retreat]
    return [unit for unit in horse if (board.opponents(unit) if board else record_of(unit).opponents)]


def call_the_cavalry(play: Play) -> None:
    board = board_of(play)
    for unit in cavalry_to_call(play):
        _call(play, board, unit)
    SquareTurn.note_game(play, cavalry_called=True)


def retreat_action(now: Situation, board: Board | None, unit: Piece) -> Action:
    objection = None if must_retreat(unit) else _against_falling_back(now, board, unit)
    action = Action(
        "retreat",
        "Retreat",
        partial(_retreat, unit),
        "T",
        "due" if must_retreat(unit) else "optional",
        objection,
        "a full move",
    )
    return replace(action, overlay=lambda: ways_back(board, unit).shades(), dragged=not objection) if board else action


def _against_falling_back(now: Situation, board: Board | None, unit: Piece) -> str | None:
    """For a disordered unit, in its own move (Q9)."""
    if reason := out_of_turn(now, unit.side):
        return reason
    if record_of(unit).moved:
        return f"{unit.name} has had its move."
    if board and not board.opponents(unit):
        return f"No enemy is next to {unit.name}, so it stays and rallies."
    return f"{unit.name} has nowhere to go." if board and not ways_back(board, unit).ends else None


def ways_back(board: Board, unit: Piece) -> CellReach:
    """A road lets it through bad going, but a retreat is no column, and goes no further than in the open."""
    limits = allowances(board.now, moves_as(unit))
    found = routes(board, board.cell(unit), unit.side, moves_as(unit), limits | {ROAD: limits[OPEN]}, shy=True)
    return furthest_cells(board, unit, found)


def _judge(reach: CellReach, unit: Piece, sketch: Sketch) -> CellPlan:
    end = reach.goal(sketch)
    objection = None if end in reach.ends else f"{unit.name} must go a full move, as far from the enemy as it can."
    return reach.plan(end, objection, unit, unit.place.facing if sketch.facing is None else sketch.facing)


def _go(play: Play, unit: Piece, plan: CellPlan | None = None) -> None:
    play.change(unit, placement=plan.end if plan else unit.placement)
    note(play, mark(play, unit, DISORDER, 1), moved=True, left=0, retreat="made" if must_retreat(unit) else None)
    play.emit(
        o.FellBack(
            unit=unit, cause="melee", to=play.ground.cells.name(plan.route.cells[-1]) if plan else "", marked=True
        )
    )
    if plan:
        clear_commanders(play)


def _trapped(play: Play, unit: Piece) -> None:
    play.emit(o.RetreatNotMade(unit=note(play, mark(play, unit, DISORDER, 1), retreat="trapped"), trapped=True))
    lose_strength(play, unit, int(play.charts["retreat"].at("further hits")))


def _direct(reach: CellReach) -> Sketch:
    return Sketch(via=tuple(map(reach.board.lattice.centre, reach.ends))[:1])


def retreat_directly(play: Play) -> list[Sequence[Cell]]:
    """On the map, each by its most direct way, once those before it have gone. Returns those ways."""
    ways: list[Sequence[Cell]] = []
    for unit in retreating(play):
        if (reach := ways_back(Board(play), unit)).ends:
            _go(play, unit, plan := _judge(reach, unit, _direct(reach)))
            ways.append(plan.route.cells)
        else:
            _trapped(play, unit)
    return ways


def _likeliest(now: Situation, unit: Piece) -> str:
    """Cavalry is called after the beaten have gone, so one whose opponents all went is probably clear."""
    others = [now.state.units.get(each) for each in record_of(unit).opponents]
    late = SquareTurn.of(now.state).cavalry_called
    there = [each for each in others if each and each.present and not (late and record_of(each).retreat == "made")]
    return _GOES if there else _CLEAR


async def _retreat_at_the_table(play: Play, units: list[Piece]) -> None:
    fields = [Select(unit.id, unit.name, (_GOES, _TRAPPED, _CLEAR), _likeliest(play, unit)) for unit in units]
    key = f"retreats/{'cavalry' if SquareTurn.of(play.state).cavalry_called else 'beaten'}"
    facts = await Form(key, "Who retreats?", fields, working=("Each goes a full move, away from the enemy.",))
    for unit in units:
        if facts.word(unit.id) == _GOES:
            _go(play, unit)
        elif facts.word(unit.id) == _TRAPPED:
            _trapped(play, unit)
        else:
            play.emit(o.RetreatNotMade(unit=note(play, unit, retreat=None, opponents=()), trapped=False))


async def _retreat(unit: Piece, play: Play) -> None:
    if not play.on_map:
        return await _retreat_at_the_table(play, [unit]) if must_retreat(unit) else _go(play, unit)
    if not (reach := ways_back(Board(play), unit)).ends and must_retreat(unit):
        return _trapped(play, unit)
    prompt, far = f"Where does {unit.name} retreat?", allowances(play, moves_as(unit))[OPEN]
    plot = reach.question(f"retreat/{unit.id}", prompt, unit, partial(_judge, reach, unit), far)
    return _go(play, unit, await accepted(play, replace(plot, suggestion=_direct(reach)), compelled=True))


async def retreat_all(play: Play) -> None:
    if play.on_map:
        retreat_directly(play)
    elif units := retreating(play):
        await _retreat_at_the_table(play, units)
