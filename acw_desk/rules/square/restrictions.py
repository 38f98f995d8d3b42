"""What the scenario's schedule forbids."""

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import enemy_of, inches
from acw_desk.rules.square.board import Board


def holds_fire(now: Situation, unit: Piece) -> str | None:
    """It never stops a unit fighting an adjacent enemy."""
    return next(
        (f"The schedule forbids it: {each.text}" for each in now.restrictions_on(unit) if not each.may_fire), None
    )


def held_back(now: Situation, board: Board | None, unit: Piece) -> str | None:
    for each in now.restrictions_on(unit):
        if each.may_move == "no":
            return f"The schedule forbids it: {each.text}"
        # At the table, the reminder is all that the app can give.
        if each.may_move == "if-threatened" and board:
            reach = each.threat_range * now.scenario.basing.distance_multiplier
            cells = reach / board.lattice.grid.size
            enemies = now.present(enemy_of(unit.side))
            if not any(
                board.distance(unit, enemy) <= max(1, cells) and board.is_ahead(unit, enemy) for enemy in enemies
            ):
                return f"No enemy is within {inches(reach)} ahead of {unit.name}. {each.text}"
    return None
