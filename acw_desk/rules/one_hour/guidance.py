"""The words that tell the table where the game stands."""

from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.procedures.ruleset import Guidance
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.rules.one_hour.commanders import promotions_left
from acw_desk.rules.one_hour.declaration import DISORDER, MOVE, RALLY, SHOOT, STEPS
from acw_desk.rules.one_hour.measures import spelt
from acw_desk.rules.one_hour.rally import safety
from acw_desk.rules.one_hour.records import Record, is_disordered, side_acting
from acw_desk.rules.one_hour.retreats import least_retreat, retreat_shades, yet_to_retire
from acw_desk.rules.one_hour.turn import able_in
from acw_desk.tactics.arrivals import arrival_of


def guidance(now: Situation) -> Guidance:
    state, side = now.state, side_acting(now)
    if state.outcome:
        return Guidance(state.outcome.verdict, "The game is over.", state.outcome.working)
    if state.phase in STEPS:
        held = (each.text for unit in now.present(side) for each in now.restrictions_on(unit))
        notes = (each.text for each in now.scenario.schedule.notes if each.turn == state.turn)
        heading = f"{side.title()} {state.phase} phase"
        return Guidance(heading, _what_next(now), tuple(dict.fromkeys((*notes, *held))), side)
    joining = "Pick a commander to put him with other infantry."
    if now.on_map and state.phase:
        return Guidance(f"{side.title()} set-up", f"Drag units, or accept them as they stand. {joining}", side=side)
    first = f"The {now.forces.sets_up_first.title()} side sets up and moves first."
    return Guidance("Setting up", f"Lay out the table from the setup sheet. {first} {joining}")


def _what_next(now: Situation) -> str:
    phase = now.state.phase
    if not able_in(now, phase):
        return "No unit has anything left to do in this phase."
    if phase == RALLY:
        return f"Pick a unit to rally, if it is {safety(now)}. It can then neither move nor shoot."
    if phase == MOVE:
        how = "Pick a unit and roll for its move" + ("." if now.on_map else ", or roll and move on the table.")
        return f"{how} Leave those that are to shoot."
    if phase == SHOOT:
        return f"Pick a unit to shoot{'' if now.on_map else ', if it has not moved'}."
    return f"Each disordered unit retires at least {spelt(now, least_retreat(now))}, straight away from its attackers."


def arrows(now: Situation) -> list[Shade]:
    due = yet_to_retire(now) if now.on_map and now.state.phase == DISORDER else []
    return [shade for unit in due if unit.placement for shade in retreat_shades(now, unit)]


def unit_status(now: Situation, unit: Piece) -> str:
    if not unit.present:
        arrival = arrival_of(now, unit.command) if unit.status == "waiting" else None
        if arrival:
            return f"{'diced from' if arrival.on_roll else 'due in'} turn {arrival.turn}"
        return {"due": "enters in its side's next turn", "lost": "eliminated"}.get(unit.status, unit.status)
    record = Record.of(unit)
    owed = now.state.phase == DISORDER and unit in yet_to_retire(now)
    words = [
        "disordered" if is_disordered(unit) else None,
        "tried to rally" if record.did == "rallied" and is_disordered(unit) else record.did,
        "must retire" if owed else "retired" if record.retired else None,
        *(f"led by {each.name}" for each in now.attached_to(unit)),
    ]
    return ", ".join(filter(None, words))


def leader_status(now: Situation, leader: Leader) -> str:
    if leader.attached:
        return f"with {now.unit(leader.attached).name}"
    if leader.present:
        return "in reserve" if promotions_left(now, leader.side) else "with no unit"
    return "lost" if leader.status == "fallen" else "yet to arrive"
