"""Bombardment and skirmishing (Q3)."""

from acw_desk.engine.procedures.fields import Facts, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.plots import shaded
from acw_desk.engine.procedures.questions import Form, Option, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import enemy_of
from acw_desk.rules.square.attacks import against_the_range, dice_words, fire_attack, range_of, roll_hits
from acw_desk.rules.square.board import Board, board_of, hidden_by, shelter
from acw_desk.rules.square.declaration import BOMBARDMENT, COMBAT, LATE_SKIRMISH
from acw_desk.rules.square.forces import cells_word, is_gun, is_mounted
from acw_desk.rules.square.losses import hits_words, pending_on, score_hits
from acw_desk.rules.square.records import note, record_of
from acw_desk.rules.square.restrictions import holds_fire


def phase_for(now: Situation, unit: Piece) -> str:
    return COMBAT if now.has_option(LATE_SKIRMISH) and not is_gun(unit) else BOMBARDMENT


def measure_fire(board: Board, firer: Piece, target: Piece) -> Facts:
    return Facts(cover=shelter(board.ground, board.cell(firer), board.cell(target)) != "none")


def _against_target(board: Board, firer: Piece, target: Piece) -> str | None:
    if reason := against_the_range(board.now, firer.arm, board.distance(firer, target)):
        return reason
    if blocker := hidden_by(board.ground, board.cell(firer), board.cell(target)):
        return f"{target.name} is hidden by {blocker} (Q3)."
    if not fire_attack(board.now, firer.arm, measure_fire(board, firer, target)).dice:
        return f"{target.name} is in cover, which leaves no dice (Q3)."
    return board.against_picking_out(target)


def against_firing(now: Situation, board: Board | None, unit: Piece) -> str | None:
    record, phase = record_of(unit), phase_for(now, unit)
    if now.state.phase != phase:
        return f"{unit.name} fires in the {'combat' if phase == COMBAT else 'fire'} phase (Q2)."
    if record.fired or record.fought:
        return f"{unit.name} has {'fired' if record.fired else 'fought'} this turn (Q3)."
    if is_mounted(unit):
        return "Cavalry must dismount to skirmish (Q3)."
    if reason := holds_fire(now, unit):
        return reason
    if board and (enemies := board.opponents(unit)):
        return f"{unit.name} is next to {enemies[0].name}, and so cannot fire (Q3)."
    if board:
        here, reach = board.cell(unit), range_of(now, unit.arm)
        near = (cell for cell in board.enemy_cells(unit.side) if board.gap(here, cell) <= reach)
        seen = (cell for cell in near if not hidden_by(board.ground, here, cell))
        if all(_against_target(board, unit, board.held[cell][0]) for cell in seen):
            return f"{unit.name} has no target that it can see, reach and hurt (Q3)."
    return None


def field_of_fire(board: Board, unit: Piece) -> list[Shade]:
    here = board.cell(unit)
    cells = set(board.in_view(here, range_of(board.now, unit.arm))) - {here, *board.cells.neighbours(here)}
    return shaded(board.now, cells, "fire")


def target_option(target: Piece, objection: str | None = None, *words: str) -> Option:
    state = f"{target.strength} left" + (f", {pending_on(target)} to land" if pending_on(target) else "")
    return Option(target.id, target.name, ", ".join([*words, state]), objection, target.id)


def _targets(now: Situation, board: Board | None, firer: Piece) -> list[Option]:
    enemies = now.present(enemy_of(firer.side))
    if not board:
        return [target_option(each) for each in enemies]
    options = []
    for gap, enemy in sorted(((board.distance(firer, each), each) for each in enemies), key=lambda pair: pair[0]):
        objection = _against_target(board, firer, enemy)
        dice = [] if objection else [dice_words(fire_attack(now, firer.arm, measure_fire(board, firer, enemy)).dice)]
        options.append(target_option(enemy, objection, cells_word(now, gap), *dice))
    return options


async def fire(firer: Piece, play: Play) -> None:
    board, verb = board_of(play), "bombards" if is_gun(firer) else "skirmishes with"
    options, prompt = _targets(play, board, firer), f"What does {firer.name} fire at?"
    field = (lambda: field_of_fire(board, firer)) if board else None
    target = play.unit(await play.choose(f"target/{firer.id}", prompt, options, firer, field))
    title, reach = f"{firer.name} {verb} {target.name}", cells_word(play, range_of(play, firer.arm))
    form = Form(
        f"fire/{firer.id}/{target.id}",
        title,
        (Toggle("cover", "Target in cover or works", key="C"),),
        by=firer,
        working=() if board else (f"It needs a target in sight within {reach}, and no enemy next to it.",),
        overlay=(lambda: [Shade(board.line(board.cell(firer), board.cell(target)), "arrow")]) if board else None,
    )
    facts = await play.remembering(form, lambda: measure_fire(Board(play), firer, target))
    attack = fire_attack(play, firer.arm, facts)
    hits = await roll_hits(play, f"fire/{firer.id}", title, attack, firer)
    if attack.dice:
        note(play, firer, fired=True)
        score_hits(play, firer, target, hits, bombardment=is_gun(firer))
        play.report("fire", f"{title}: {hits_words(hits)}.", firer, target)
