"""The phases of a turn, which both sides play together, and keeping the notes in step (N4)."""

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from acw_desk.rules.regimental import scouting
from acw_desk.rules.regimental.charges import able_to_charge
from acw_desk.rules.regimental.combats import combats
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
from acw_desk.rules.regimental.forces import is_routing, move_is_taken
from acw_desk.rules.regimental.morale import can_fail, find_flanked, owing_tests, pass_the_steady
from acw_desk.rules.regimental.movement import make_moves
from acw_desk.rules.regimental.officers import may_combine, officers_of, unit_beside
from acw_desk.rules.regimental.records import Scouting, Service, note, record_of
from acw_desk.rules.regimental.routs import must_rally
from acw_desk.rules.regimental.shooting import able_to_fire, take_off_hits
from acw_desk.tactics.arrivals import call_arrivals, enter
from acw_desk.tactics.clock import OVER, SETUP, open_turn, score

TESTING = (MORALE, MELEE)
"""The phases in which tests are made."""


def acting(now: Situation) -> list[Piece]:
    phase = now.state.phase
    if phase == SETUP:
        side = scouting.side_to_place(now)
        return scouting.to_place(now, side) if side else []
    if phase == OFFICERS:
        needy = (unit for unit in now.present() if now.on_map and (is_routing(unit) or may_combine(now, unit)))
        return [unit for unit in needy if officers_of(now, unit) and not now.attached_to(unit)]
    if phase in (ARTILLERY_FIRE, INFANTRY_FIRE):
        return able_to_fire(now)
    if phase in (FORMATIONS, MOVEMENT):
        free = (unit for unit in now.present() if not move_is_taken(now, unit))
        return [unit for unit in free if not (unit.notes.get("order") or unit.notes.get("joining"))]
    if phase == CHARGES:
        return list(able_to_charge(now))
    if phase not in TESTING:
        return []
    due = [unit for unit in now.present() if unit.notes.get("causes") or must_rally(now, unit)]
    # At the table, any unit that could fail may have a cause that only the players can see.
    watched = now.present() if phase == MORALE and not now.on_map else []
    return [*due, *(unit for unit in watched if can_fail(unit) and not is_routing(unit) and unit not in due)]


def _has_business(now: Situation) -> bool:
    phase = now.state.phase
    if phase == OFFICERS:
        return now.on_map and any(each.present and each.at for each in now.state.leaders.values())
    if phase == CHARGES:
        return any(able_to_charge(now))
    return phase == MOVEMENT or bool(acting(now) or (phase == MELEE and combats(now)))


async def muster(play: Play) -> None:
    play.move_clock(SETUP)


async def scout(play: Play) -> None:
    """The next side picks its scouts; after the last, they are revealed."""
    if side := scouting.side_to_scout(play):
        await scouting.pick_scouts(side, play)
    if not scouting.side_to_scout(play):
        await scouting.reveal(play)


async def begin_game(play: Play) -> None:
    """Scouts that only one side has yet picked stay with their army."""
    play.report("note", "The armies are deployed.")
    await begin_turn(play)


async def begin_turn(play: Play) -> None:
    for unit in play.state.units.values():
        if unit.notes:
            play.change(unit, notes=record_of(unit).for_next_turn().as_notes())
    for officer in play.state.leaders.values():
        play.change_leader(officer, notes={})
    open_turn(play, OFFICERS)
    await call_arrivals(play)
    if not _has_business(play):
        await go_on(play)


async def finish(play: Play) -> None:
    take_off_hits(play)
    await score(play)


async def go_on(play: Play) -> None:
    """End the phase, and pass over any in which nobody can do anything."""
    phases = list(PHASES)
    take_off_hits(play)
    if play.state.phase == MOVEMENT:
        _drop_stale_orders(play)
        make_moves(play)
    for phase in phases[phases.index(play.state.phase) + 1 :]:
        play.move_clock(phase)
        _open(play)
        if _has_business(play):
            return
    await (begin_turn if play.state.turn < play.state.last_turn else finish)(play)


def _open(play: Play) -> None:
    _drop_stale_orders(play)
    phase = play.state.phase
    if phase == MORALE and play.on_map:
        find_flanked(play)
    if phase in TESTING:
        pass_the_steady(play)
    if phase == MOVEMENT and (due := [unit for unit in play.state.units.values() if unit.status == "due"]):
        enter(play, due)
        for unit in due:
            note(play, unit, spent="entered")


def _drop_stale_orders(play: Play) -> None:
    for unit in play.state.units.values():
        notes = unit.notes
        if not notes or not (
            notes.get("order") or notes.get("charging") or notes.get("joining") or notes.get("causes")
        ):
            continue
        record, able = record_of(unit), unit.present and not is_routing(unit)

        def there(key: str | None, able: bool = able) -> str | None:
            return key if able and key in play.state.units and play.unit(key).present else None

        order, formation = record.order, play.declared.formation_of(unit).name
        holds = able and order and (order.start, order.formation) == (unit.placement, formation)
        changes = {
            "charging": there(record.charging),
            "joining": there(record.joining),
            "order": order if holds else None,
            "causes": record.causes * unit.present,
        }
        if any(getattr(record, name) != value for name, value in changes.items()):
            note(play, unit, **changes)


def tidy(play: Play) -> None:
    _drop_stale_orders(play)
    if play.state.phase in TESTING:
        pass_the_steady(play)
    for officer in play.state.leaders.values():
        if play.on_map and officer.present and not officer.attached and (unit := unit_beside(play, officer)):
            play.change_leader(officer, attached=unit.id)


def check_state(now: Situation) -> None:
    if now.state.phase not in ("", SETUP, *PHASES, OVER):
        raise BadInput(f"{now.declared.title} have no phase '{now.state.phase}'")
    Scouting.of(now.state)
    for officer in now.state.leaders.values():
        Service.of(officer)
    for unit in now.state.units.values():
        record = record_of(unit)
        for key, friendly in ((record.charging, False), (record.joining, True)):
            other = now.state.units.get(key or "")
            if key is not None and (other is None or other is unit or (other.side == unit.side) != friendly):
                raise BadInput(f"the orders of {unit.name} name a unit that they cannot")


def tests_outstanding(now: Situation) -> list[Piece]:
    """Those owed for a cause come before rallies."""
    if now.state.phase not in TESTING:
        return []
    return owing_tests(now) or [unit for unit in now.present() if must_rally(now, unit)]
