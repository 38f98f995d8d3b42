"""Which units may act now, and what each can do."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import enemy_of
from acw_desk.rules.one_hour import commanders, movement
from acw_desk.rules.one_hour.aiming import Gunner
from acw_desk.rules.one_hour.crossings import cross, crossings_for
from acw_desk.rules.one_hour.declaration import DISORDER, MOVE, RALLY, SHOOT, STEPS
from acw_desk.rules.one_hour.going import against_standing
from acw_desk.rules.one_hour.measures import spelt
from acw_desk.rules.one_hour.orders import against_setting_up, out_of_turn, unable
from acw_desk.rules.one_hour.rally import against_rallying, rally, safety
from acw_desk.rules.one_hour.records import Record, hits_on, is_disordered, side_acting
from acw_desk.rules.one_hour.retreats import least_retreat, retire, retreat_shades
from acw_desk.rules.one_hour.shooting import against_shooting, fire
from acw_desk.rules.one_hour.throws import reach_of
from acw_desk.rules.one_hour.turn import able_in
from acw_desk.tactics.clock import SETUP
from acw_desk.tactics.setting_up import deploy, zone_of


def acting(now: Situation) -> list[Piece]:
    if now.state.phase in STEPS:
        return able_in(now, now.state.phase)
    return now.present(side_acting(now)) if now.state.phase == SETUP and now.on_map else []


def unit_actions(now: Situation, unit: Piece) -> list[Action]:
    if not unit.present or (now.on_map and not unit.placement):
        return []
    if now.state.phase in STEPS:
        return [*_mending(now, unit), *_moving(now, unit), *_shooting(now, unit), *_promoting(now, unit)]
    if now.state.phase != SETUP or not now.on_map:
        return []
    objection = against_setting_up(now, unit.side)
    place, zone = partial(deploy, unit, against=against_standing), partial(zone_of, now, unit)
    return [Action("deploy", "Set up", place, "M", objection=objection, overlay=zone, dragged=True)]


def _mending(now: Situation, unit: Piece) -> Iterator[Action]:
    if hits_on(unit):
        objection = out_of_turn(now, unit, RALLY) or against_rallying(now, unit)
        note = "" if now.on_map else f"if {safety(now)}"
        yield Action("rally", "Rally", partial(rally, unit), "R", objection=objection, note=note)
    if is_disordered(unit):
        again = f"{unit.name} has already retired this turn (H7)." if Record.of(unit).retired else None
        objection = out_of_turn(now, unit, DISORDER) or again
        yield Action(
            "retire",
            "Retire",
            partial(retire, unit),
            "T",
            "optional" if objection else "due",
            objection,
            f"{spelt(now, least_retreat(now))} or more",
            partial(retreat_shades, now, unit) if now.on_map else None,
            dragged=now.on_map and not objection,
        )


def _moving(now: Situation, unit: Piece) -> Iterator[Action]:
    objection = out_of_turn(now, unit, MOVE) or unable(now, unit, MOVE)
    yield Action(
        "move",
        "Move",
        partial(movement.move, unit),
        "M",
        objection=objection,
        note=movement.move_words(now, unit),
        overlay=partial(movement.reach_shades, now, unit) if now.on_map and not objection else None,
        dragged=now.on_map,
    )
    crossing = partial(cross, unit)
    if not now.on_map:
        yield Action("cross", "Cross water", crossing, "C", objection=objection, note="a whole move, with no roll")
        return
    yield Action("face", "Pivot", partial(movement.pivot, unit), "E", objection=objection, note="counts as its move")
    if found := crossings_for(now, unit):
        blocked = found[0].objection if all(each.objection for each in found) else None
        yield Action("cross", "Cross water", crossing, "C", objection=objection or blocked, note="a whole move")


def _shooting(now: Situation, unit: Piece) -> Iterator[Action]:
    if now.present(enemy_of(unit.side)):
        objection = out_of_turn(now, unit, SHOOT) or against_shooting(now, unit)
        arc = (lambda: Gunner(now, unit).shades()) if now.on_map else None
        note = f"up to {spelt(now, reach_of(now, unit.arm))}"
        yield Action("fire", "Shoot", partial(fire, unit), "F", objection=objection, note=note, overlay=arc)


def _promoting(now: Situation, unit: Piece) -> Iterator[Action]:
    if unit.arm == "infantry" and not now.attached_to(unit) and commanders.candidates(now, unit.side):
        objection = commanders.against_joining(now, unit) or commanders.against_promoting(now, unit.side)
        note = f"{commanders.promotions_left(now, unit.side)} left"
        yield Action(
            "promote", "Promote a commander", partial(commanders.promote, unit), "P", "optional", objection, note
        )
