"""The words that tell the table where the game stands, and the arrows that show what is to come."""

import shapely

from acw_desk.engine.procedures.questions import Shade
from acw_desk.engine.procedures.ruleset import Guidance
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.arcs import nearest_point
from acw_desk.ground.shapes import offset
from acw_desk.ground.tracks import length_of
from acw_desk.model.base import counted, inches
from acw_desk.rules.regimental import scouting
from acw_desk.rules.regimental.combats import combats, title_of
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
from acw_desk.rules.regimental.forces import is_battery, is_routing, parts_of
from acw_desk.rules.regimental.morale import in_words
from acw_desk.rules.regimental.movement import course_ordered
from acw_desk.rules.regimental.records import Scouting, record_of
from acw_desk.rules.regimental.turn import tests_outstanding
from acw_desk.tactics.arrivals import arrival_of
from acw_desk.tactics.clock import SETUP

_FIRING = "Both sides fire. Hits come off together as the phase ends."
_WORDS = {
    OFFICERS: "Both sides' officers ride. Drag one, or pick a unit and send for one.",
    ARTILLERY_FIRE: f"{_FIRING} Each gun may take its own target.",
    INFANTRY_FIRE: _FIRING,
    FORMATIONS: "Pick any unit that changes formation, limbers or mounts. That takes its move.",
    CHARGES: "Pick any unit that charges. It goes in with the other moves.",
    MORALE: "Every test has been made.",
    MOVEMENT: "Both sides plot: drag a unit, or pick it and press B for its brigade. Then all move at once.",
    MELEE: "Every melee has been fought.",
}
_AT_THE_TABLE = {
    OFFICERS: "Move the officers on the table.",
    MORALE: "Pick any unit with an enemy on its flank or a routing friend near, and name the cause.",
    MOVEMENT: "Plot, then move everything at once, charges too. Pick a unit only to pass through a friend or combine.",
}


def guidance(now: Situation) -> Guidance:
    state = now.state
    if state.outcome:
        return Guidance(state.outcome.verdict, "The game is over.", state.outcome.working)
    if state.phase not in PHASES:
        return _setting_up(now)
    heading, reminders = (
        PHASES[state.phase],
        [each.text for each in now.scenario.schedule.restrictions if state.turn in each.turns],
    )
    if state.phase in (OFFICERS, ARTILLERY_FIRE):
        reminders = now.scenario.schedule.record(state.turn)
    unfired = state.phase in (ARTILLERY_FIRE, INFANTRY_FIRE) and not any(
        each.notes.get("fired") for each in now.present()
    )
    if unfired and state.leaders and not now.on_map:
        far = inches(now.distance("distances", "officer's ride").value)
        reminders.insert(0, f"Before any fire, officers ride up to {far}.")
    for unit in tests_outstanding(now)[:1]:
        causes = record_of(unit).causes
        words = (
            f"{unit.name} tests for: {in_words(causes)}." if causes else f"{unit.name} is routing, and tries to rally."
        )
        return Guidance(heading, words)
    if state.phase == MELEE and combats(now):
        return Guidance(heading, "Fight the melees, in any order.")
    if state.phase in (CHARGES, MOVEMENT):
        reminders += [f"Charge: {title_of(now, each)}." for each in combats(now)]
    words = _WORDS[state.phase] if now.on_map else _AT_THE_TABLE.get(state.phase, _WORDS[state.phase])
    return Guidance(heading, words, tuple(reminders), everyone=state.phase == OFFICERS)


def _setting_up(now: Situation) -> Guidance:
    if not Scouting.of(now.state).first:
        side = scouting.side_to_scout(now)
        words = f"The {side.title()} side picks its scouts in secret." if side else "Dice say who places first."
        return Guidance("Scouting", f"{words} Or begin as the scenario is set out.", side=side)
    gap = inches(now.distance("distances", "from the centre line").value)
    reminders = (f"Nobody deploys within {gap} of the centre line.",)
    if (side := scouting.side_to_place(now)) is None:
        return Guidance("Setting up", "Every unit is placed.")
    found = scouting.owed(now, side)
    what = f"{counted(found, 'discovered unit')}" if found > 0 else "one unit; the sides take turns"
    how = "Drag it into place." if now.on_map else "Tick it off here if you wish."
    return Guidance(f"{side.title()} set-up", f"The {side.title()} side places {what}. {how}", reminders, side)


def arrows(now: Situation) -> list[Shade]:
    shades = []
    for unit in now.present() if now.on_map and now.state.phase in PHASES else ():
        record = record_of(unit)
        aimed = [record.charging] if record.charging and now.state.phase != MELEE else []
        if now.state.phase == (ARTILLERY_FIRE if is_battery(unit) else INFANTRY_FIRE):
            aimed += record.targets
        for target in (now.state.units.get(key) for key in aimed):
            if unit.placement and target and target.present and target.placement:
                ends = (unit.placement.at, nearest_point(now.outline(target), unit.placement.at))
                shades += [Shade(shapely.LineString(ends), "arrow")] if length_of(ends) > 0.5 else []
        if unit.placement and (record.order or record.joining) and (course := course_ordered(now, unit)):
            # A turn on the spot is shown as a pointer to its new front.
            pointer = (course.end.at, offset(course.end.at, course.end.facing, 1))
            shades.append(Shade(shapely.LineString(course.track if length_of(course.track) > 1 else pointer), "way"))
    return shades


def unit_status(now: Situation, unit: Piece) -> str:
    if not unit.present:
        arrival = arrival_of(now, unit.command) if unit.status == "waiting" else None
        later = (
            arrival and f"{'diced from' if arrival.on_roll else 'due at'} {now.scenario.schedule.clock(arrival.turn)}"
        )
        return later or ("enters with the moves" if unit.status == "due" else unit.status)
    record = record_of(unit)
    if now.state.phase == SETUP:
        return "placed" if record.placed else ""
    fired = len(record.fired)
    words = [
        "routing" if is_routing(unit) else None,
        f"{counted(fired, 'gun')} fired" if 0 < fired < parts_of(unit) else "fired" * bool(fired),
        record.spent,
        "plotted" if record.order else None,
        record.charging and f"charging {now.unit(record.charging).name}"
        if record.charging in now.state.units
        else None,
        record.joining and f"joining {now.unit(record.joining).name}" if record.joining in now.state.units else None,
        f"{len(record.causes)} to test" if record.causes else None,
        "combined" if record.combined else None,
    ]
    return ", ".join(filter(None, words))


def leader_status(now: Situation, leader: Leader) -> str:
    if not leader.present:
        return "fallen" if leader.status == "fallen" else "yet to arrive"
    unit = now.state.units.get(leader.attached or "")
    return f"with {unit.name}" if unit else ""
