"""What can be done now that belongs to no one unit, by the game's phase."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import listed
from acw_desk.rules.square import combat, retreats, turn
from acw_desk.rules.square.board import board_of
from acw_desk.rules.square.declaration import BOMBARDMENT, COMBAT, INITIATIVE, RETREATS
from acw_desk.rules.square.losses import has_hits_to_land
from acw_desk.rules.square.records import record_of, side_moving
from acw_desk.rules.square.riding import rides
from acw_desk.tactics.clock import SETUP, clock_powers


def game_actions(now: Situation) -> list[Action]:
    return [*_onward(now), *rides(now), *clock_powers(now, turn.begin_turn, turn.finish, turn.early_arrival)]


def _onward(now: Situation) -> Iterator[Action]:
    phase = now.state.phase
    if not phase:
        yield Action("muster", "Muster the armies", turn.muster, role="next")
    elif phase == SETUP:
        # A zone may have fewer cells than units, so one that stands outside it does not hold up the game.
        yield Action("begin", "Begin the first turn", turn.begin_turn, role="next")
    elif phase == INITIATIVE:
        yield Action("initiative", "Roll for the initiative", turn.roll_initiative, role="next")
    elif phase == BOMBARDMENT:
        label = "Land the hits" if has_hits_to_land(now) else "Go on to the moves"
        yield Action("end-fire", label, turn.end_fire, role="next")
    elif side := side_moving(now):
        yield Action("end-move", f"End the {side.title()} move", turn.end_move, role="next")
    elif phase == COMBAT:
        yield from _combats(now)
    elif phase == RETREATS:
        if retreats.retreating(now):
            label = "Retreat them all by the most direct ways" if now.on_map else "Make the retreats"
        else:
            label = "Go on to the cavalry" if retreats.cavalry_to_call(now) else "End the turn"
        yield Action("end-retreats", label, turn.end_retreats, role="next")


def _combats(now: Situation) -> Iterator[Action]:
    """Space goes through every unit known to be in combat, each reply straight after the attack on it."""
    board = board_of(now)
    known = (unit for unit in now.present() if board or any(_stands(now, each) for each in record_of(unit).opponents))
    waiting = [unit for unit in known if not combat.against_fighting(now, board, unit)]
    label = "Land the hits" if has_hits_to_land(now) else "End the combat"
    if not waiting:
        yield Action("end-combat", label, turn.end_combat, role="next")
        return
    unit = min(waiting, key=lambda each: not record_of(each).opponents)
    yield Action("next-fight", f"{unit.name} fights", partial(combat.fight, unit), role="next")
    objection = f"Yet to fight: {listed(each.name for each in waiting)} (Q6)."
    yield Action("end-combat", label, turn.end_combat, objection=objection)


def _stands(now: Situation, unit_id: str) -> bool:
    return unit_id in now.state.units and now.unit(unit_id).present
