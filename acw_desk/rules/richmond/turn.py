"""The clock: from setting up, through each turn, to the verdict (R3)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.model.base import counted
from acw_desk.rules.richmond.commanders import replace_the_fallen
from acw_desk.rules.richmond.forces import dice_the_forces
from acw_desk.rules.richmond.records import (
    LAST_MARKERS,
    SHUFFLE,
    TURN_END,
    charges_in,
    note,
    note_leader,
    record_of,
    set_charges,
)
from acw_desk.tactics.arrivals import call_arrivals
from acw_desk.tactics.clock import SETUP, open_turn


async def muster(play: Play) -> None:
    await dice_the_forces(play)
    play.move_clock(SETUP)
    play.report("turn", f"{play.scenario.title}, under {play.declared.title}")


def _wipe_the_slate(play: Play) -> None:
    set_charges(play, ())
    for unit in play.state.units.values():
        play.change(unit, notes=record_of(unit).for_next_turn().as_notes())
    for leader in play.state.leaders.values():
        note_leader(play, leader, initiative=None, ridden=0)
    play.change_deck(pile=(), up=None, played=())


async def begin_turn(play: Play) -> None:
    _wipe_the_slate(play)
    open_turn(play, SHUFFLE)
    await replace_the_fallen(play)
    await call_arrivals(play)


async def end_melees(play: Play) -> None:
    if unfought := charges_in(play):
        play.report("umpire", f"{counted(len(unfought), 'charge')} struck out unfought.")
    set_charges(play, ())
    for unit in play.present():
        note(play, unit, bonus_move=False, must_attack=None, second_line=0)
    play.move_clock(TURN_END)


async def end_turn(play: Play) -> None:
    await (begin_turn if play.state.turn < play.state.last_turn else end_the_fighting)(play)


async def end_the_fighting(play: Play) -> None:
    _wipe_the_slate(play)
    play.move_clock(LAST_MARKERS, last_turn=play.state.turn)
    play.report("turn", "The fighting is over")
