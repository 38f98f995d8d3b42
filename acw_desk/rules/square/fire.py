"""Bombardment and skirmishing (Q3)."""

from functools import partial

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.fields import Facts, Toggle
from acw_desk.engine.procedures.memory import shot_key
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import shaded
from acw_desk.engine.procedures.questions import Form, Option, Shade
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.rules.square.attacks import against_the_range, dice_words, fire_attack, range_of, roll_hits
from acw_desk.rules.square.declaration import BOMBARDMENT, COMBAT, LATE_SKIRMISH
from acw_desk.rules.square.forces import is_mounted
from acw_desk.rules.square.losses import pending_on, score_hits
from acw_desk.rules.square.records import note, record_of
from acw_desk.tactics.board import Board, board_of, hidden_by, shelter
from acw_desk.tactics.measures import distance_of
from acw_desk.tactics.restrictions import against_firing_yet
from acw_desk.tactics.targets import at_likely_targets, choose_target, ground_of, target_option
from acw_desk.tactics.units import is_artillery


def phase_for(now: Situation, unit: Piece) -> str:
    return COMBAT if now.has_option(LATE_SKIRMISH) and not is_artillery(unit) else BOMBARDMENT


def measure_fire(board: Board, firer: Piece, target: Piece) -> Facts:
    return Facts(cover=shelter(board.ground, board.cell(firer), board.cell(target)) != "none")


def against_picking_out(board: Board, target: Piece) -> str | None:
    host = board.held[board.cell(target)][0]
    return None if host.id == target.id else f"{target.name} is with {host.name}, which takes the hits first."


def _against_target(board: Board, firer: Piece, target: Piece) -> str | None:
    if reason := against_the_range(board.now, firer.arm, board.distance(firer, target)):
        return reason
    if blocker := hidden_by(board.ground, board.cell(firer), board.cell(target)):
        return f"{target.name} is hidden by {blocker}."
    if not fire_attack(board.now, firer.arm, measure_fire(board, firer, target)).dice:
        return f"{target.name} is in cover, which leaves no dice."
    return against_picking_out(board, target)


def against_firing(now: Situation, board: Board | None, unit: Piece) -> str | None:
    record, phase = record_of(unit), phase_for(now, unit)
    if now.state.phase != phase:
        return f"{unit.name} fires in the {'combat' if phase == COMBAT else 'fire'} phase."
    if record.fired or record.fought:
        return f"{unit.name} has {'fired' if record.fired else 'fought'} this turn."
    if is_mounted(unit):
        return "Cavalry must dismount to skirmish."
    if reason := against_firing_yet(now, unit):
        return reason
    if board and (enemies := board.opponents(unit)):
        return f"{unit.name} is next to {enemies[0].name}, and so cannot fire."
    if board:
        here, reach = board.cell(unit), range_of(now, unit.arm)
        near = (cell for cell in board.enemy_cells(unit.side) if board.gap(here, cell) <= reach)
        seen = (cell for cell in near if not hidden_by(board.ground, here, cell))
        if all(_against_target(board, unit, board.held[cell][0]) for cell in seen):
            return f"{unit.name} has no target that it can see, reach and hurt."
    return None


def _field_of_fire(board: Board, unit: Piece) -> list[Shade]:
    here = board.cell(unit)
    return shaded(
        board.now,
        set(board.in_view(here, range_of(board.now, unit.arm))) - {here, *board.cells.neighbours(here)},
        "fire",
    )


def fire_action(now: Situation, board: Board | None, unit: Piece) -> Action:
    label, how = "Bombard" if is_artillery(unit) else "Skirmish", f"up to {distance_of(now, range_of(now, unit.arm))}"
    objection, field = against_firing(now, board, unit), partial(_field_of_fire, board, unit) if board else None
    action = Action("fire", label, partial(_fire, unit), "F", objection=objection, note=how, overlay=field)
    return at_likely_targets(now, unit, action)


def enemy_option(now: Situation, target: Piece, objection: str | None = None, *words: str) -> Option:
    return target_option(now, target, objection, *words, *[f"{pending_on(target)} to land"] * bool(pending_on(target)))


async def _fire(firer: Piece, play: Play) -> None:
    board, verb = board_of(play), "bombards" if is_artillery(firer) else "skirmishes with"

    def measure(now: Situation, enemy: Piece) -> Option:
        if not board:
            return enemy_option(now, enemy)
        objection = _against_target(board, firer, enemy)
        dice = fire_attack(now, firer.arm, measure_fire(board, firer, enemy)).dice
        return enemy_option(
            now,
            enemy,
            objection,
            str(distance_of(now, board.distance(firer, enemy))),
            *[dice_words(dice)] * (not objection),
        )

    field = partial(_field_of_fire, board, firer) if board else None
    target = await choose_target(play, f"target/{firer.id}", f"What does {firer.name} fire at?", firer, measure, field)
    title, reach = f"{firer.name} {verb} {target.name}", distance_of(play, range_of(play, firer.arm))
    form = Form(
        shot_key(firer.id, target.id),
        title,
        (Toggle("cover", "Target in cover or works", key="C", about=ground_of(target)),),
        by=firer,
        working=() if board else (f"It needs a target in sight within {reach}, and no enemy next to it.",),
        overlay=(lambda: [Shade(board.line(board.cell(firer), board.cell(target)), "arrow")]) if board else None,
    )
    facts = await play.remembering(form, lambda: measure_fire(Board(play), firer, target))
    attack = fire_attack(play, firer.arm, facts)
    hits = await roll_hits(play, f"fire/{firer.id}", title, attack, firer)
    if attack.dice:
        note(play, firer, fired=True)
        score_hits(play, firer, target, hits, bombardment=is_artillery(firer))
        play.emit(o.Fired(attacker=firer, target=target, hits=hits))
    else:
        play.emit(o.Fired(attacker=firer, target=target, failed="hopeless", working=attack.working))
