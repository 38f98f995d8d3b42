"""Which units may act now, and what each can do."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import GameState, Piece
from acw_desk.engine.state.situation import GameContext, Situation
from acw_desk.model.base import enemy_of
from acw_desk.rules.square import combat, command, firing, movement, retreats
from acw_desk.rules.square.attacks import range_of
from acw_desk.rules.square.board import Board, board_of
from acw_desk.rules.square.declaration import BOMBARDMENT, COMBAT, RETREATS
from acw_desk.rules.square.forces import cells_word, is_disordered, is_gun
from acw_desk.rules.square.going import BAD, OPEN, ROAD
from acw_desk.rules.square.records import record_of, side_moving
from acw_desk.tactics.clock import OVER, SETUP
from acw_desk.tactics.setting_up import deploy, zone_of

_latest: list[tuple[GameContext, GameState, list[Piece]]] = []


def acting(now: Situation) -> list[Piece]:
    """Every player and screen asks this of the same moment, so the last answer is kept."""
    for context, state, units in _latest:
        if state is now.state and context is now.context:
            return list(units)
    units = _acting(now)
    _latest[:] = [(now.context, now.state, units)]
    return list(units)


def _acting(now: Situation) -> list[Piece]:
    phase, board = now.state.phase, board_of(now)
    if phase == SETUP:
        return sorted(now.present(), key=lambda unit: unit.side != now.forces.sets_up_first) if board else []
    if phase == RETREATS:
        return retreats.retreating(now)
    if side := side_moving(now):
        return [unit for unit in now.present(side) if _has_a_move(now, board, unit)]
    units = now.present()
    if phase not in (BOMBARDMENT, COMBAT) or len({unit.side for unit in units}) < 2:
        return []
    return [
        unit
        for unit in units
        if not (combat.against_fighting(now, board, unit) and firing.against_firing(now, board, unit))
    ]


def _has_a_move(now: Situation, board: Board | None, unit: Piece) -> bool:
    return not (
        movement.against_rallying(now, unit) if is_disordered(unit) else movement.against_moving(now, board, unit)
    )


def unit_actions(now: Situation, unit: Piece) -> list[Action]:
    phase, board = now.state.phase, board_of(now)
    if not unit.present or phase in ("", OVER):
        return []
    if phase != SETUP:
        return [*_retreating(now, board, unit), *_attacking(now, board, unit), *_moving(now, board, unit)]
    actions = [_mounting(unit, None)] if unit.arm == "cavalry" else []
    if board:
        zone = partial(zone_of, now, unit)
        actions.insert(0, Action("deploy", "Set up", partial(deploy, unit), "M", overlay=zone, dragged=True))
    return actions


def _mounting(unit: Piece, objection: str | None) -> Action:
    label = "Dismount" if unit.mounted else "Mount"
    return Action("formation", label, partial(movement.mount, unit), "O", objection=objection)


def _retreating(now: Situation, board: Board | None, unit: Piece) -> Iterator[Action]:
    due = retreats.must_retreat(unit)
    if due or is_disordered(unit):
        objection = None if due else retreats.against_falling_back(now, board, unit)
        yield Action(
            "retreat",
            "Retreat",
            partial(retreats.retreat, unit),
            "T",
            "due" if due else "optional",
            objection,
            "a full move",
            (lambda: retreats.ways_back(board, unit).shades()) if board else None,
            dragged=bool(board and not objection),
        )
    if is_disordered(unit):
        objection = movement.against_rallying(now, unit)
        yield Action("rally", "Rally", partial(movement.rally, unit), "R", objection=objection, note="it stays still")


def _attacking(now: Situation, board: Board | None, unit: Piece) -> Iterator[Action]:
    if not now.present(enemy_of(unit.side)):
        return
    yield Action(
        "fire",
        "Bombard" if is_gun(unit) else "Skirmish",
        partial(firing.fire, unit),
        "F",
        objection=firing.against_firing(now, board, unit),
        note=f"up to {cells_word(now, range_of(now, unit.arm))}",
        overlay=partial(firing.field_of_fire, board, unit) if board else None,
    )
    objection = combat.against_fighting(now, board, unit)
    # At the table the app cannot tell who is next to an enemy.
    due = board and not objection
    yield Action("fight", "Fight", partial(combat.fight, unit), "C", "due" if due else "optional", objection)


def _moving(now: Situation, board: Board | None, unit: Piece) -> Iterator[Action]:
    objection, limits = movement.against_moving(now, board, unit), movement.limits_of(now, unit)
    words = [cells_word(now, limits[OPEN]), f"{limits[BAD]:g} in bad going"]
    words += [f"{limits[ROAD]:g} by road"] if ROAD in limits else []
    why = command.must_roll(board, unit) if board and not objection else None
    yield Action(
        "move",
        "Move",
        partial(movement.move, unit),
        "M",
        objection=objection,
        note=f"rolls first, as {why}" if why else ", ".join(words),
        overlay=partial(movement.shades, board, unit) if board else None,
        dragged=bool(board),
    )
    if board:
        cost = "free" if record_of(unit).moved else "counts as moving"
        stirring = movement.against_stirring(now, board, unit)
        yield Action("face", "Face", partial(movement.face, unit), "E", objection=stirring, note=cost)
    elif when := command.when_to_roll(now, unit):
        roll = partial(command.roll_at_the_table, unit, when)
        yield Action("command", "Roll to move", roll, "D", objection=objection, note=f"if {when}")
    if unit.arm == "cavalry":
        yield _mounting(unit, movement.against_mounting(now, board, unit))
