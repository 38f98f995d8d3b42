"""Which units may act now, and what each can do."""

from collections.abc import Iterator
from functools import lru_cache, partial

from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import GameState, Piece
from acw_desk.engine.state.situation import GameContext, Situation
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.model.base import enemy_of, inches, listed
from acw_desk.rules.richmond import (
    commanders,
    deploying,
    formations,
    labour,
    movement,
    rally,
)
from acw_desk.rules.richmond.aiming import Gunner, reach_of
from acw_desk.rules.richmond.charges import against_charging, charge_reach, declare_charge
from acw_desk.rules.richmond.forces import is_disordered, is_guns
from acw_desk.rules.richmond.operations import (
    DOING,
    MOVES,
    against,
    against_clearing,
    against_facing,
    could_follow,
    has_the_move,
    must_clear,
)
from acw_desk.rules.richmond.records import LAST_MARKERS, TURN_END, Step, record_of
from acw_desk.rules.richmond.shooting import against_firing, fire
from acw_desk.tactics.clock import OVER, SETUP
from acw_desk.tactics.setting_up import deploy, zone_of


def acting(now: Situation) -> list[Piece]:
    units = now.present()
    if now.state.phase == SETUP and now.on_map:
        return now.present(deploying.side_deploying(now))
    if now.state.phase == LAST_MARKERS:
        return [unit for unit in units if must_clear(now, unit)]
    if now.state.phase == TURN_END:
        return [unit for unit in units if any(not action.objection for action in _labour_actions(now, unit))]
    return [unit for unit in units if has_the_move(now, unit)]


def unit_actions(now: Situation, unit: Piece) -> list[Action]:
    return list(_actions(IdentityKey(now.context), IdentityKey(now.state), IdentityKey(unit)))


@lru_cache(maxsize=2)
def _actions(
    context: IdentityKey[GameContext], state: IdentityKey[GameState], piece: IdentityKey[Piece]
) -> list[Action]:
    """Kept, since they are asked for again when one of them is begun."""
    now, unit = Situation(context.it, state.it), piece.it
    phase = now.state.phase
    if not unit.present or phase in ("", OVER):
        return []
    actions = [*_morale_actions(now, unit)]
    if phase == TURN_END:
        actions += _labour_actions(now, unit)
    if phase == SETUP:
        actions += _setup_actions(now, unit)
    elif phase != LAST_MARKERS:
        actions += _card_actions(now, unit)
    if now.leaders_of(unit) and not now.on_map:
        actions.append(Action("attach", "Attach a commander", partial(commanders.attach, unit), "A"))
    return actions


def _morale_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    if is_disordered(unit):
        objection = against_clearing(now, unit)
        yield Action("test", "Test", partial(rally.take_test, unit), "T", "optional" if objection else "due", objection)
        if commanders.pass_options(now, unit):
            reason = rally.against_passing(now, unit)
            yield Action("pass", "Pass", partial(rally.use_pass, unit), "P", "optional" if objection else "due", reason)


def _then(unit: Piece, step: Step) -> str:
    """What its operations leave open after a step."""
    later: tuple[Step, ...] = ("half", "dismount", "unlimber", "limber", "fire")
    if record_of(unit).bonus_move or (step in MOVES and movement.gives_up_fire(unit)):
        later = later[:-1]
    words = [DOING[each] for each in later if could_follow(unit, step, each)]
    return f"then {listed(words, 'or')}" if words else ""


def _formation_action(now: Situation, unit: Piece, objection: str | None) -> Action:
    first = next(formations.each_change(now, unit))[1]
    note = _then(unit, first.step if is_guns(unit) and first.step else "formation") if now.state.turn else ""
    label = first.label if is_guns(unit) else "Change formation"
    return Action("formation", label, partial(formations.change_formation, unit), "O", objection=objection, note=note)


def _setup_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    objection = deploying.against_deploying(now, unit.side) if now.on_map else None
    if now.on_map:
        zone = partial(zone_of, now, unit)
        yield Action("deploy", "Set up", partial(deploy, unit), "M", objection=objection, overlay=zone, dragged=True)
    yield _formation_action(now, unit, objection or formations.against_changing(now, unit))


def _card_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    if now.present(enemy_of(unit.side)):
        arc = (lambda: Gunner(now, unit).shades()) if now.on_map else None
        note = f"up to {inches(reach_of(now, unit))}"
        yield Action(
            "fire", "Fire", partial(fire, unit), "F", objection=against_firing(now, unit), note=note, overlay=arc
        )
        if not is_guns(unit):
            note = f"up to {charge_reach(now, unit)} inches"
            yield Action(
                "charge", "Charge", partial(declare_charge, unit), "C", objection=against_charging(now, unit), note=note
            )
    yield from _moving_actions(now, unit)
    yield _formation_action(now, unit, formations.against_changing(now, unit))


def _moving_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    left, objection = movement.move_left(now, unit), against(now, unit, "half")
    if movement.fires_only_after_half(now, unit) and not movement.gives_up_fire(unit):
        note = f"{left} inches, or {left.times(0.5)} and then {'dismount and ' * unit.mounted}fire"
    else:
        note = ", ".join(filter(None, [f"{left} inches", _then(unit, "half")]))
    reach = partial(movement.reach_shades, now, unit) if now.on_map else None
    yield Action(
        "move",
        "Move",
        partial(movement.move, unit),
        "M",
        objection=objection,
        note=note,
        overlay=reach,
        dragged=now.on_map,
    )
    if now.on_map:
        yield Action(
            "face", "Face", partial(movement.face, unit), "E", objection=against_facing(now, unit), note="free"
        )
    extra, objection = now.distance("distances", "doubletime"), movement.against_doubletime(now, unit)
    yield Action(
        "doubletime",
        "Doubletime",
        partial(movement.doubletime, unit),
        "D",
        objection=objection,
        note=f"{extra} inches more",
    )
    objection = movement.against_special_move(now, unit)
    yield Action(
        "special", "Special move", partial(movement.special_move, unit), "S", objection=objection, note="a D10 more"
    )


def _labour_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    if unit.losses:
        yield Action(
            "rebuild", "Rebuild", partial(labour.rebuild, unit), "R", objection=labour.against_rebuilding(now, unit)
        )
    if now.has_option("O1"):
        yield Action("dig", "Dig works", partial(labour.dig, unit), "W", objection=labour.against_digging(now, unit))
