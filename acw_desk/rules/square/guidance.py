"""The words that tell the table where the game stands."""

from collections.abc import Callable, Iterator

from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.procedures.ruleset import Guidance
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side, listed
from acw_desk.rules.square import combat, command, retreats
from acw_desk.rules.square.board import Board, board_of
from acw_desk.rules.square.declaration import BOMBARDMENT, COMBAT, DEMORALISED, INITIATIVE, LATE_SKIRMISH, RETREATS
from acw_desk.rules.square.forces import is_disordered, is_gun
from acw_desk.rules.square.records import Service, TurnNotes, record_of, side_moving
from acw_desk.tactics.arrivals import arrival_of
from acw_desk.tactics.setting_up import out_of_bounds


def guidance(now: Situation) -> Guidance:
    state, late = now.state, now.has_option(LATE_SKIRMISH)
    if state.outcome:
        return Guidance(state.outcome.verdict, "The game is over.", state.outcome.working)
    if state.phase == INITIATIVE:
        record = tuple(now.scenario.schedule.record(state.turn))
        return Guidance("Initiative", "Each side rolls a die, and the higher chooses who moves first.", record)
    if state.phase == BOMBARDMENT:
        held = (each.text for unit in now.present() for each in now.restrictions_on(unit) if not each.may_fire)
        cost = "Guns that fire cannot move" + ("." if late else ", and skirmishers are slowed.")
        heading = "Bombardment" if late else "Bombardment and skirmishing"
        return Guidance(heading, f"Pick each unit that fires, on either side. {cost}", tuple(dict.fromkeys(held)))
    if side := side_moving(now):
        how = (
            "Drag a unit or a commander to move it."
            if now.on_map
            else "Move on the table. Pick a unit if it must roll."
        )
        return Guidance(f"{side.title()} move", how, tuple(_reminders(now, side)), side)
    if state.phase == COMBAT:
        how = "Every unit next to an enemy fights" if now.on_map else "Pick each unit that is next to an enemy"
        return Guidance("Combat", f"{how}{'; others may skirmish' * late}. The hits land together afterwards.")
    if state.phase == RETREATS:
        heading = "Cavalry retreats" if TurnNotes.of(state).cavalry_called else "Retreats"
        going = "Each goes a full move, in disorder." + " Pick one to choose its way." * now.on_map
        return Guidance(heading, going if retreats.retreating(now) else "These retreats have been made.")
    how = "Drag units to move them, or accept them as they stand." if now.on_map else "Lay out the table."
    strays = listed(unit.name for unit in now.present() if now.on_map and unit.placement and out_of_bounds(now, unit))
    reminders = (f"Outside the cells laid down for them: {strays}.",) if strays else ()
    return Guidance("Setting up", f"{how} The {now.forces.sets_up_first.title()} side sets up first.", reminders)


def _reminders(now: Situation, side: Side) -> Iterator[str]:
    units = now.present(side)
    yield from dict.fromkeys(each.text for unit in units for each in now.restrictions_on(unit))
    sorts: dict[str, Callable[[Piece], object]] = {
        "Will rally unless it retreats": lambda unit: is_disordered(unit) and not record_of(unit).moved,
        "Demoralised, and may not close": lambda unit: unit.markers.get(DEMORALISED),
    }
    if not now.on_map:
        sorts["Bombarded, and cannot move"] = lambda unit: is_gun(unit) and record_of(unit).fired
        sorts["Slowed by skirmishing"] = lambda unit: not is_gun(unit) and record_of(unit).fired
    for words, applies in sorts.items():
        if names := [unit.name for unit in units if applies(unit)]:
            yield f"{words}: {listed(names)}."


def arrows(now: Situation) -> list[Shade]:
    """The combats yet to be fought, or the most direct retreats."""
    if not now.on_map or now.state.phase not in (COMBAT, RETREATS):
        return []
    board = Board(now)
    if now.state.phase == COMBAT:
        waiting = [unit for unit in now.present() if not record_of(unit).fought]
        return [each for unit in waiting for each in combat.arrows_from(board, unit, combat.targets_for(board, unit))]
    return [Shade(board.line(*cells), "way") for cells in retreats.direct_ways(now)]


def _orders(now: Situation, mover: Piece | Leader, moved: bool) -> str | None:
    if command.without_orders(mover):
        return "failed to move"
    board = board_of(now)
    placed = board and (isinstance(mover, Leader) or mover.placement)
    judged = side_moving(now) != mover.side or not moved
    return "out of command" if board and placed and judged and command.must_roll(board, mover) else None


def unit_status(now: Situation, unit: Piece) -> str:
    if not unit.present:
        arrival = arrival_of(now, unit.command) if unit.status == "waiting" else None
        if arrival is None:
            return "enters in its side's move" if unit.status == "due" else unit.status
        return f"{'diced from' if arrival.on_roll else 'due at'} {now.scenario.schedule.clock(arrival.turn)}"
    record = record_of(unit)
    retreat = {"due": "must retreat", "made": "retreated", "trapped": "trapped", None: None}[record.retreat]
    words = [
        retreat,
        ("bombarded" if is_gun(unit) else "skirmished") if record.fired else None,
        "rallied" if record.rallied else None,
        "moved" if record.moved and record.retreat != "made" else None,
        _orders(now, unit, record.moved),
        "fought" if record.fought else None,
        f"took {record.taken} and gave {record.inflicted}" if record.taken or record.inflicted else None,
    ]
    return ", ".join(filter(None, words))


def leader_status(now: Situation, leader: Leader) -> str:
    if not leader.present:
        return "yet to arrive" if leader.status == "waiting" else "fallen"
    moved = Service.of(leader).moved
    return ", ".join(filter(None, ["moved" if moved else None, _orders(now, leader, moved)]))
