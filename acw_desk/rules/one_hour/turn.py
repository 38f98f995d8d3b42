"""The clock: the sides alternate, each through rally, move, shoot and disorder (H2)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.seating import cell_under, occupants, put_in
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES
from acw_desk.rules.one_hour.commanders import post
from acw_desk.rules.one_hour.declaration import DISORDER, MOVE, RALLY, SHOOT, STEPS
from acw_desk.rules.one_hour.going import against_cell, against_standing
from acw_desk.rules.one_hour.orders import unable
from acw_desk.rules.one_hour.rally import against_rallying
from acw_desk.rules.one_hour.records import Record, TurnNotes, side_acting
from acw_desk.rules.one_hour.retreats import retire, yet_to_retire
from acw_desk.rules.one_hour.shooting import against_shooting
from acw_desk.tactics.arrivals import call_arrivals, enter
from acw_desk.tactics.clock import SETUP, open_turn, score


def able_in(now: Situation, phase: str) -> list[Piece]:
    """The units of the side whose turn it is that could act in a phase."""
    if phase == DISORDER:
        return yet_to_retire(now)
    against = {RALLY: against_rallying, MOVE: lambda now, unit: unable(now, unit, MOVE), SHOOT: against_shooting}
    return [unit for unit in now.present(side_acting(now)) if not against[phase](now, unit)]


def phase_after(now: Situation, phase: str | None) -> str | None:
    """The next in this side's turn in which anyone can act."""
    steps = list(STEPS)
    return next((each for each in steps[steps.index(phase) + 1 if phase else 0 :] if able_in(now, each)), None)


def is_last_half(now: Situation) -> bool:
    """The game ends with its last turn, or as soon as a side has lost every unit."""
    armies = ([unit.status for unit in now.state.units.values() if unit.side == side] for side in SIDES)
    wiped_out = any(set(army) == {"lost"} for army in armies)
    return wiped_out or (TurnNotes.of(now.state).second_side and now.state.turn >= now.state.last_turn)


async def muster(play: Play) -> None:
    play.move_clock(SETUP)
    post(play, [each for each in play.state.leaders.values() if each.present])
    play.report("turn", f"{play.scenario.title}, under the {play.declared.title.lower()}")


async def side_is_set(play: Play) -> None:
    play.report("note", f"The {side_acting(play).title()} side is in position.")
    TurnNotes.note_game(play, second_side=True)


async def begin_turn(play: Play) -> None:
    await _open_half(play, second_side=False)
    await _go_on(play, None)


async def end_phase(play: Play) -> None:
    for unit in yet_to_retire(play) if play.state.phase == DISORDER else ():
        await retire(unit, play, plotted=False)
    await _go_on(play, play.state.phase)


async def _go_on(play: Play, after: str | None) -> None:
    while not (phase := phase_after(play, after)):
        if is_last_half(play):
            await score(play)
            return
        await _open_half(play, second_side=not TurnNotes.of(play.state).second_side)
        after = None
    play.move_clock(phase)


async def _open_half(play: Play, second_side: bool) -> None:
    for unit in play.state.units.values():
        Record.note(play, unit, did=None, retired=False)
    TurnNotes.note_game(play, second_side=second_side)
    if not second_side:
        open_turn(play, RALLY)
        await call_arrivals(play)
    play.report("card", f"The {side_acting(play).title()} turn")
    _bring_on(play)


def _bring_on(play: Play) -> None:
    """Arrivals are put at their entry, facing in, and may then act as any other unit."""
    due = [unit for unit in play.state.units.values() if unit.status == "due" and unit.side == side_acting(play)]
    absent = [key for key, leader in play.state.leaders.items() if leader.status == "waiting"]
    enter(play, due)
    for unit in (play.unit(each.id) for each in due):
        if unit.placement and play.by_cells and against_standing(play, unit):
            _step_aside(play, unit)
    post(play, [leader for key in absent if (leader := play.state.leaders[key]).present])


def _step_aside(play: Play, unit: Piece) -> None:
    assert unit.placement is not None
    cells, held = play.ground.cells, occupants(play)
    near = cells.ways(cell_under(play, unit), len(play.state.units), cells.lattice.distance)
    if free := next((cell for cell in near if not against_cell(play, unit, cell, held)), None):
        play.change(unit, placement=put_in(play, unit, free, unit.placement.facing).placement)
