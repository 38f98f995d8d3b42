"""What can be done now that belongs to no one unit."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.situation import Situation
from acw_desk.rules.one_hour import commanders, turn
from acw_desk.rules.one_hour.declaration import DISORDER, MOVE, SHOOT, STEPS
from acw_desk.rules.one_hour.records import TurnNotes, side_acting
from acw_desk.rules.one_hour.retreats import yet_to_retire
from acw_desk.tactics.clock import OVER, SETUP, clock_powers
from acw_desk.tactics.setting_up import out_of_bounds

_ONWARD = {MOVE: "Go on to moving", SHOOT: "Go on to shooting", DISORDER: "Go on to the retreats"}


def game_actions(now: Situation) -> list[Action]:
    return [*_onward(now), *_rides(now), *clock_powers(now, turn.begin_turn)]


def _onward(now: Situation) -> Iterator[Action]:
    phase = now.state.phase
    if not phase:
        yield Action("muster", "Muster the armies", turn.muster, role="next")
    elif phase == SETUP:
        yield from _leaving_setup(now)
    elif phase in STEPS:
        yield Action("next-phase", _onward_words(now), turn.end_phase, role="next")


def _onward_words(now: Situation) -> str:
    if following := turn.phase_after(now, now.state.phase):
        return _ONWARD[following]
    ending = "the game" if turn.is_last_half(now) else f"the {side_acting(now).title()} turn"
    return f"Retire, and end {ending}" if now.state.phase == DISORDER and yet_to_retire(now) else f"End {ending}"


def _leaving_setup(now: Situation) -> Iterator[Action]:
    side = side_acting(now)
    strays = (out_of_bounds(now, unit) for unit in now.present(side) if now.on_map and unit.placement)
    stray = next(filter(None, strays), None)
    if not now.on_map or TurnNotes.of(now.state).second_side:
        yield Action("begin", "Begin the first turn", turn.begin_turn, role="next", objection=stray)
        return
    yield Action("side-set", f"The {side.title()} side is set up", turn.side_is_set, role="next", objection=stray)
    yield Action("begin", "Accept both sides' positions, and begin", turn.begin_turn, objection=stray)


def _rides(now: Situation) -> Iterator[Action]:
    for leader in now.state.leaders.values() if now.state.phase not in ("", OVER) else ():
        if leader.present and now.present(leader.side):
            promotion = now.state.phase != SETUP and not leader.attached
            yield Action(
                f"ride/{leader.command}",
                f"Promote {leader.name}" if promotion else f"{leader.name} joins a unit",
                partial(commanders.ride, leader),
                objection=commanders.against_riding(now, leader),
                note=f"commander, with {now.unit(leader.attached).name}" if leader.attached else "commander in reserve",
                leader=leader.command,
            )
