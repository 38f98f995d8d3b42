"""The words that tell the table where the game stands."""

import shapely

from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.procedures.ruleset import Guidance
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.tracks import length_of
from acw_desk.model.base import listed
from acw_desk.rules.richmond.approach import approach
from acw_desk.rules.richmond.commanders import is_replaced, successor_turn
from acw_desk.rules.richmond.deploying import side_deploying
from acw_desk.rules.richmond.operations import DONE, is_pinned, must_clear
from acw_desk.rules.richmond.records import (
    CARDS,
    LAST_MARKERS,
    MELEE,
    SHUFFLE,
    TURN_END,
    charges_in,
    record_of,
    service_of,
)
from acw_desk.tactics.arrivals import arrival_of


def guidance(now: Situation) -> Guidance:
    state = now.state
    if state.outcome:
        return Guidance(state.outcome.verdict, "The game is over.", state.outcome.working)
    if state.phase == SHUFFLE:
        return Guidance("Turn record", "A new turn begins.", tuple(now.scenario.schedule.record(state.turn)))
    if state.phase == CARDS:
        return _on_a_card(now)
    if state.phase == MELEE:
        fight = "Fight the charges, in any order." if charges_in(now) else "Every charge has been fought."
        bonus = listed(unit.name for unit in now.present() if record_of(unit).bonus_move and not record_of(unit).steps)
        return Guidance("Melees", fight, (f"A bonus move is open to {bonus}.",) if bonus else ())
    if state.phase == TURN_END:
        digging = " One that neither moved nor fired may dig instead." if now.has_option("O1") else ""
        return Guidance(
            "End of the turn", f"A unit that stood still, out of the enemy's range or sight, may rebuild.{digging}"
        )
    if state.phase == LAST_MARKERS:
        return Guidance(
            "The last markers",
            "Test or pass each marked unit once, and make any retreats. Advance and revenge are ignored.",
        )
    if now.on_map and state.phase:
        side = side_deploying(now).title()
        return Guidance(f"{side} set-up", "Drag units to move them within their cells, or accept them as they stand.")
    first = now.forces.sets_up_first.title()
    return Guidance("Setting up", f"Lay out the table from the setup sheet. The {first} side sets up first.")


def _on_a_card(now: Situation) -> Guidance:
    up = now.state.deck.up
    if up is None:
        return Guidance("Between cards", "No card is up.")
    units = [unit for unit in now.on_card(up) if unit.present]
    reminders = tuple(dict.fromkeys(each.text for unit in units for each in now.restrictions_on(unit)))
    if any(must_clear(now, unit) for unit in units):
        return Guidance(now.forces.card(up).name, "Clear the markers first: test, or spend a pass.", reminders)
    if units and all(any(each.may_move == "no" for each in now.restrictions_on(unit)) for unit in units):
        return Guidance(now.forces.card(up).name, "Pick a unit if it may fire, or end the card.", reminders)
    how = (
        "Drag a unit to move it, or pick it to fire or charge."
        if now.on_map
        else "Move on the table. Pick a unit when it needs dice."
    )
    return Guidance(now.forces.card(up).name, how, reminders)


def arrows(now: Situation) -> list[Shade]:
    pairs = ((now.unit(each.attacker), now.unit(each.target)) for each in charges_in(now) if now.on_map)
    tracks = (approach(now, *pair).track for pair in pairs if all(unit.placement for unit in pair))
    return [Shade(shapely.LineString(track), "arrow") for track in tracks if length_of(track) > 1]


def unit_status(now: Situation, unit: Piece) -> str:
    if unit.status == "waiting" and (arrival := arrival_of(now, unit.command)):
        return f"{'diced from' if arrival.on_roll else 'due at'} {now.scenario.schedule.clock(arrival.turn)}"
    if not unit.present:
        return "enters on its card" if unit.status == "due" else unit.status
    record = record_of(unit)
    charging = [f"charging {now.unit(each.target).name}" for each in charges_in(now) if each.attacker == unit.id]
    words = [
        record.result if record.result != "no-effect" else None,
        *(DONE[step] for step in record.steps if not (step == "charge" and charging)),
        *charging,
        "pinned" if is_pinned(now, unit) else None,
        "bonus move" if record.bonus_move and not record.steps else None,
        "in works" if record.in_works else record.laboured,
    ]
    return ", ".join(filter(None, words))


def leader_status(now: Situation, leader: Leader) -> str:
    if leader.status == "fallen":
        when = now.scenario.schedule.clock(successor_turn(now, leader))
        return f"fallen; successor at {when}" if is_replaced(now, leader) else "fallen"
    if leader.status == "waiting":
        return "yet to arrive"
    words = [
        f"with {now.unit(leader.attached).name}" if leader.attached else None,
        "failed initiative" if service_of(leader).initiative == "failed" else None,
    ]
    return ", ".join(filter(None, words))
