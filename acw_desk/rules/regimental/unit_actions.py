"""What one unit can do, legally or by force."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import inches
from acw_desk.rules.regimental import charges, formations, movement, officers, routs, scouting, shooting
from acw_desk.rules.regimental.declaration import CHARGES, MELEE, MOVEMENT, OFFICERS, PHASES
from acw_desk.rules.regimental.forces import is_battery, is_deployed, is_routing
from acw_desk.rules.regimental.morale import in_words
from acw_desk.rules.regimental.pacing import charge_move, move_of
from acw_desk.rules.regimental.records import record_of
from acw_desk.rules.regimental.turn import TESTING
from acw_desk.tactics.clock import SETUP


def unit_actions(now: Situation, unit: Piece) -> list[Action]:
    if unit.present and now.state.phase == SETUP:
        return [*_setting_up(now, unit), *_changes(now, unit)]
    if unit.present and now.state.phase in PHASES:
        return [*_morale(now, unit), *_attacks(now, unit), *_moves(now, unit), *_changes(now, unit)]
    return []


def _setting_up(now: Situation, unit: Piece) -> Iterator[Action]:
    objection = scouting.against_placing(now, unit)
    yield Action("deploy", "Place", partial(scouting.place, unit), "M", objection=objection, dragged=now.on_map)
    if scouting.brigades_for(now, unit):
        yield Action("join", "Join a brigade", partial(scouting.join_brigade, unit), "J")


def _morale(now: Situation, unit: Piece) -> Iterator[Action]:
    early = None if now.state.phase in TESTING else "Tests are made in the morale phase (N4)."
    if causes := record_of(unit).causes:
        test, words = partial(routs.take_tests, unit), in_words(causes)
        yield Action("test", "Test morale", test, "T", "optional" if early else "due", early, words)
    elif is_routing(unit):
        rally = partial(routs.rally, unit)
        if routs.must_rally(now, unit):
            yield Action("rally", "Rally", rally, "R", "due")
        else:
            yield Action(
                "rally", "Rally", rally, "R", objection="A rally is tried once, in a later turn's morale phase (N16)."
            )
    if not is_routing(unit):
        late = None if now.state.phase == MOVEMENT else early
        yield Action("cause", "Name a cause, and test", partial(routs.name_causes, unit), "N", objection=late)
    if now.on_map and now.state.phase == OFFICERS and officers.officers_of(now, unit):
        yield Action("attach", "Send for an officer", partial(officers.send_for, unit), "A")


def _attacks(now: Situation, unit: Piece) -> Iterator[Action]:
    objection, overlay = shooting.against_firing(now, unit), partial(shooting.field_of_fire, now, unit)
    yield Action("fire", "Fire", partial(shooting.fire, unit), "F", objection=objection, overlay=overlay)
    if not record_of(unit).charging:
        far = inches(charge_move(now, unit)) if not is_battery(unit) else ""
        objection = charges.against_charging(now, unit)
        yield Action("charge", "Charge", partial(charges.charge, unit), "C", objection=objection, note=far)
    else:
        objection = None if now.state.phase == CHARGES else "A charge that is declared must be made (N4)."
        yield Action("call-off", "Call off the charge", partial(charges.call_off, unit), "C", objection=objection)


def _moves(now: Situation, unit: Piece) -> Iterator[Action]:
    objection, record, moving = movement.against_moving(now, unit), record_of(unit), now.state.phase == MOVEMENT
    if now.on_map and now.state.phase != MELEE:
        label, far = ("Pivot", "") if is_deployed(unit) else ("Plot a move", inches(move_of(now, unit).value))
        yield Action(
            "move", label, partial(movement.plot_move, unit, False), "M", objection=objection, note=far, dragged=True
        )
        if not objection and movement.brigade_of(now, unit):
            yield Action("brigade", "Plot its brigade's move", partial(movement.plot_move, unit, True), "B")
    if record.order or record.joining:
        yield Action("stand", "Stand after all", partial(movement.stand_fast, unit), "S")
    if moving and movement.friends_touching(now, unit):
        through, against = partial(movement.pass_through, unit), movement.against_passing(now, unit)
        yield Action("pass-through", "Pass through a friend", through, "P", objection=against, note="both test")
    if moving and officers.mates_for(now, unit):
        against = objection or officers.lacks_an_officer(now, unit)
        yield Action("combine", "Combine with another", partial(officers.lead_to_combine, unit), "J", objection=against)


def _changes(now: Situation, unit: Piece) -> Iterator[Action]:
    label = formations.CHANGES[now.declared.formation_of(unit).name][1]
    objection = formations.against_reforming(now, unit)
    yield Action("formation", label, partial(formations.reform, unit), "O", objection=objection)
    if not (objection or is_battery(unit)) and len(formations.alike_in_brigade(now, unit)) > 1:
        yield Action("brigade-formation", f"{label}, the whole brigade", partial(formations.reform_brigade, unit), "B")
    if unit.arm == "cavalry":
        label, objection = "Dismount" if unit.mounted else "Mount", formations.against_changing(now, unit)
        yield Action("mount", label, partial(formations.mount, unit), "D", objection=objection)
