"""Rallying (H8, H10)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Arm, counted, enemy_of
from acw_desk.rules.one_hour.declaration import RALLY
from acw_desk.rules.one_hour.disorder import add_hits
from acw_desk.rules.one_hour.measures import distance, gap_between, spelt
from acw_desk.rules.one_hour.orders import unable
from acw_desk.rules.one_hour.records import Record, hits_on, is_disordered
from acw_desk.rules.one_hour.throws import rally_chance


def _safe_from(now: Situation, arm: Arm) -> float:
    return distance(now, "ranges", arm, "stops a rally")


def safety(now: Situation) -> str:
    muskets, guns = _safe_from(now, "infantry"), _safe_from(now, "artillery")
    return f"beyond {spelt(now, muskets)} of enemy muskets and {guns:g} of enemy guns"


def against_rallying(now: Situation, unit: Piece) -> str | None:
    """At the table the players judge the distance."""
    if unit.arm == "artillery":
        return "Artillery never rallies (H8)."
    if not hits_on(unit):
        return f"{unit.name} has no hits to rally off (H8)."
    if not (is_disordered(unit) or now.has_option("H10")):
        return f"{unit.name} is in good order, and only disordered units rally (H8)."
    for enemy in now.present(enemy_of(unit.side)) if now.on_map and unit.placement else ():
        if enemy.placement and gap_between(now, unit, enemy) <= (near := _safe_from(now, enemy.arm)):
            return f"{enemy.name} is within {spelt(now, near)} (H8)."
    return unable(now, unit, RALLY)


async def rally(unit: Piece, play: Play) -> None:
    chance = rally_chance(play, bool(play.attached_to(unit)))
    hits = hits_on(unit)
    off = min(hits, await chance.rolled(play, f"rally/{unit.id}", f"{unit.name} tries to rally", unit))
    Record.note(play, unit, did="rallied")
    result = f"rallies off {counted(off, 'hit')}, and has" if off else "fails to rally, and still has"
    play.report("morale", f"{unit.name} {result} {counted(hits - off, 'hit')}.", unit)
    add_hits(play, unit, -off)
