"""What can be done now that belongs to no one unit, by the game's phase."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import inches
from acw_desk.rules.regimental import combats, officers, routs, scouting, shooting, turn
from acw_desk.rules.regimental.declaration import (
    ARTILLERY_FIRE,
    CHARGES,
    FORMATIONS,
    INFANTRY_FIRE,
    MELEE,
    MORALE,
    MOVEMENT,
    OFFICERS,
    PHASES,
)
from acw_desk.rules.regimental.records import Scouting, record_of
from acw_desk.tactics.clock import OVER, SETUP, clock_powers

_ENDINGS = {
    OFFICERS: "The officers have ridden",
    ARTILLERY_FIRE: "End the artillery fire",
    INFANTRY_FIRE: "End the infantry fire",
    FORMATIONS: "End the formation changes",
    CHARGES: "End the charges",
    MORALE: "Go on to movement",
}


def game_actions(now: Situation) -> list[Action]:
    powers = list(clock_powers(now, turn.begin_turn, turn.finish))
    if now.state.phase in PHASES and combats.combats(now):
        powers.insert(0, Action("settle-charge", "Strike out a charge", combats.settle, "H", "umpire"))
    return [*_phase_actions(now), *_rides(now), *powers]


def _phase_actions(now: Situation) -> Iterator[Action]:
    phase = now.state.phase
    if not phase:
        yield Action("muster", "Muster the armies", turn.muster, role="next")
    elif phase == SETUP:
        yield from _setting_up(now)
    elif phase in PHASES:
        yield from _due(now) or [Action("next", _ending(now), turn.go_on, role="next")]
        if phase in (ARTILLERY_FIRE, INFANTRY_FIRE) and now.on_map and shooting.able_to_fire(now):
            yield Action("fire-all", "All the rest fire at their nearest targets", shooting.fire_all)


def _setting_up(now: Situation) -> Iterator[Action]:
    if Scouting.of(now.state).first:
        label = "Accept the rest as they stand, and begin" if scouting.side_to_place(now) else "Begin the first turn"
        yield Action("begin", label, turn.begin_game, role="next")
        return
    side = scouting.side_to_scout(now)
    yield Action(
        "scout", f"Pick the {side.title()} scouts" if side else "Roll for who places first", turn.scout, role="next"
    )
    yield Action("begin", "No scouting: begin as the scenario is set out", turn.begin_game)


def _due(now: Situation) -> list[Action]:
    """The next test, or else every melee."""
    for unit in turn.tests_outstanding(now)[:1]:
        if record_of(unit).causes:
            return [Action(f"test/{unit.id}", f"Test {unit.name}", partial(routs.take_tests, unit), role="next")]
        return [Action(f"rally/{unit.id}", f"Try to rally {unit.name}", partial(routs.rally, unit), role="next")]
    return [
        Action(f"fight/{each[0][0]}", combats.title_of(now, each), partial(combats.resolve, each), role="next")
        for each in (combats.combats(now) if now.state.phase == MELEE else ())
    ]


def _ending(now: Situation) -> str:
    state = now.state
    if state.phase == MOVEMENT:
        return "Make all the moves" if now.on_map else "All have moved"
    return _ENDINGS.get(state.phase, "End the turn" if state.turn < state.last_turn else "End the last turn")


def _rides(now: Situation) -> Iterator[Action]:
    phase = now.state.phase
    for officer in now.state.leaders.values():
        if now.on_map and officer.present and officer.at and phase not in ("", OVER):
            yield Action(
                f"ride/{officer.command}",
                f"{officer.name} rides",
                partial(officers.ride, officer),
                objection=officers.against_riding(now, officer),
                note="officer"
                if phase == SETUP
                else f"officer, {inches(officers.still_to_ride(now, officer))} to ride",
                leader=officer.command,
            )
