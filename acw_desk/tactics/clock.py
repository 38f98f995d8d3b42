"""The start and the end of a game, which every rule set has, and the umpire's powers over its length."""

from collections.abc import Collection, Iterator
from functools import partial

from acw_desk.engine.history.events import ResultChanged
from acw_desk.engine.outcomes.types import GameEndedEarly, TurnAdded, TurnBegan
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.procedures.ruleset import Action, Procedure
from acw_desk.engine.scoring import tally_victory
from acw_desk.engine.state.situation import Situation
from acw_desk.tactics.arrivals import release, waiting_for

SETUP = "setup"
OVER = "over"


def open_turn(play: Play, phase: str) -> None:
    """Move the clock on to the next turn, and read out its record."""
    play.move_clock(phase, turn=play.state.turn + 1)
    schedule, turn = play.scenario.schedule, play.state.turn
    play.emit(TurnBegan(turn=turn, time=schedule.clock(turn), working=tuple(schedule.record(turn))))


async def score(play: Play) -> None:
    await tally_victory(play)
    play.move_clock(OVER, last_turn=play.state.turn)


async def bring_on_early(play: Play) -> None:
    schedule = play.scenario.schedule
    waiting = {each.id: each for each in schedule.arrivals if waiting_for(play, each)}
    options = [Option(each.id, each.name, f"from {schedule.clock(each.turn)}") for each in waiting.values()]
    arrival = waiting[await play.choose("early", "Who comes early?", options)]
    play.report("umpire", f"The umpire brings on {arrival.name}.", *waiting_for(play, arrival))
    await release(play, arrival)


async def _end_now(finish: Procedure, play: Play) -> None:
    play.emit(GameEndedEarly(turn=play.state.turn))
    await finish(play)


async def _extend(begin_turn: Procedure | None, play: Play) -> None:
    last = play.state.last_turn + 1
    play.move_clock(play.state.phase, last_turn=last)
    play.emit(TurnAdded(time=play.scenario.schedule.clock(last)))
    if begin_turn:
        play.emit(ResultChanged())
        await begin_turn(play)


def clock_powers(
    now: Situation,
    begin_turn: Procedure,
    finish: Procedure = score,
    early: Procedure = bring_on_early,
    ended: Collection[str] = (OVER,),
) -> Iterator[Action]:
    """`finish` stops the fighting, and `ended` are the phases after it."""
    state = now.state
    if any(unit.status == "waiting" for unit in state.units.values()):
        yield Action("early", "Bring on an arrival early", early, "Y", "umpire")
    if state.turn and state.phase not in ended:
        yield Action("end-now", "End the game and score it now", partial(_end_now, finish), "E", "umpire")
    if state.phase == OVER:
        yield Action("rescore", "Count the victory points again", score, "E", "umpire")
    if state.phase:
        extend = partial(_extend, begin_turn if state.phase in ended else None)
        yield Action("extend", "Extend the game by a turn", extend, "X", "umpire")
