"""The sides set up in the scenario's order."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side, enemy_of
from acw_desk.rules.richmond.records import note_turn, turn_notes
from acw_desk.tactics.setting_up import out_of_bounds


def side_deploying(now: Situation) -> Side:
    first = now.forces.sets_up_first
    return enemy_of(first) if turn_notes(now).first_side_is_set else first


def against_deploying(now: Situation, side: Side) -> str | None:
    return None if side == side_deploying(now) else f"The {side_deploying(now).title()} side is setting up now."


def against_finishing(now: Situation) -> str | None:
    return next(filter(None, (out_of_bounds(now, unit) for unit in now.present(side_deploying(now)))), None)


async def first_side_is_set(play: Play) -> None:
    play.report("note", f"The {side_deploying(play).title()} side has set up.")
    note_turn(play, first_side_is_set=True)
