"""Who may do what, and when (H2, H7)."""

from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import arcs
from acw_desk.model.base import Side, enemy_of, inches
from acw_desk.rules.one_hour.declaration import MOVE, RALLY, SHOOT
from acw_desk.rules.one_hour.records import Record, is_disordered, side_acting


def against_setting_up(now: Situation, side: Side) -> str | None:
    """At the table both sides set up before the app is told anything."""
    waits = now.on_map and side != side_acting(now)
    return f"The {side_acting(now).title()} side is setting up now." if waits else None


def out_of_turn(now: Situation, unit: Piece, phase: str) -> str | None:
    if unit.side != (side := side_acting(now)):
        return f"It is the {side.title()} turn (H2)."
    return None if now.state.phase == phase else f"This is the {now.state.phase} phase, not the {phase} phase (H2)."


def unable(now: Situation, unit: Piece, phase: str) -> str | None:
    """Why it cannot rally, move or shoot, even when the time for that comes."""
    if did := Record.of(unit).did:
        return f"{unit.name} has already {did} this turn (H2)."
    if phase == RALLY:
        return None
    if is_disordered(unit):
        return f"{unit.name} is disordered, and cannot {phase} (H7)."
    for restriction in now.restrictions_on(unit):
        if not restriction.may_fire if phase == SHOOT else restriction.may_move == "no":
            return f"The schedule forbids it: {restriction.text}"
        # At the table, the reminder is all that the app can give.
        if phase == MOVE and restriction.may_move == "if-threatened" and now.on_map and unit.placement:
            reach = restriction.threat_range * now.scenario.basing.distance_multiplier
            ahead = arcs(now.stands(unit), now.charts["arc"].at("degrees either side").value, reach)
            if not any(ahead.intersects(now.outline(each)) for each in now.present(enemy_of(unit.side))):
                return f"{unit.name} has no enemy within {inches(reach)} ahead. {restriction.text}"
    return None
