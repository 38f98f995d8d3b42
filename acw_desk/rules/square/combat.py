"""Combat between adjacent units: targets, split dice and hits (Q6, Q7)."""

from collections.abc import Sequence
from functools import partial

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.fields import Facts, Field, Number, Toggle
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Form, Option, Overlay, Shade
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput, enemy_of, listed
from acw_desk.rules.square.attacks import AttackDice, combat_attack, dice_words, roll_hits
from acw_desk.rules.square.declaration import COMBAT, LATE_SKIRMISH
from acw_desk.rules.square.fire import against_picking_out, enemy_option
from acw_desk.rules.square.forces import is_disordered
from acw_desk.rules.square.going import holds_an_obstacle
from acw_desk.rules.square.losses import score_hits
from acw_desk.rules.square.records import note, record_of
from acw_desk.tactics.board import Board, board_of, shelter
from acw_desk.tactics.units import is_artillery

SPLIT = "/split"
_DEFENCES = ("fortified", "cover")


def targets_for(board: Board, unit: Piece) -> list[Piece]:
    """Those across a side, or failing any, those across a corner."""
    here, enemies = board.cell(unit), board.opponents(unit)
    return [each for each in enemies if board.lattice.share_a_side(here, board.cell(each))] or enemies


def against_fighting(now: Situation, board: Board | None, unit: Piece) -> str | None:
    record = record_of(unit)
    if now.state.phase != COMBAT:
        return "Units fight in the combat phase."
    if record.fought:
        return f"{unit.name} has fought this turn."
    if record.fired and now.has_option(LATE_SKIRMISH) and not is_artillery(unit) and not board:
        return f"{unit.name} has skirmished, so no enemy is next to it."
    return f"No enemy is next to {unit.name}." if board and not board.opponents(unit) else None


def yet_to_fight(now: Situation) -> list[Piece]:
    """At the table, only those that are known to be in combat."""
    board, present = board_of(now), {unit.id for unit in now.present()}
    known = (unit for unit in now.present() if board or present.intersection(record_of(unit).opponents))
    return [unit for unit in known if not against_fighting(now, board, unit)]


def _known(unit: Piece) -> Facts:
    return Facts(stationary=not record_of(unit).moved, disordered=is_disordered(unit))


def measure_combat(board: Board, unit: Piece, target: Piece) -> Facts:
    """Works replace cover (C2), but not an obstacle or a hill."""
    attack = board.ground, board.cell(unit), board.cell(target)
    cover = shelter(*attack)
    defended = cover == "cover" or holds_an_obstacle(*attack)
    flanked = not all(board.is_ahead(unit, enemy) for enemy in board.opponents(unit))
    return Facts(_known(unit), flanked=flanked, fortified=cover == "works", cover=defended)


def arrows_from(board: Board, unit: Piece, targets: Sequence[Piece]) -> list[Shade]:
    return [Shade(board.line(board.cell(unit), board.cell(each)), "arrow") for each in targets]


def _options(now: Situation, board: Board | None, unit: Piece) -> list[Option]:
    enemies, record = now.present(enemy_of(unit.side)), record_of(unit)
    if not board:
        # Whoever has attacked it is the likeliest target.
        return [enemy_option(now, each) for each in sorted(enemies, key=lambda each: each.id not in record.opponents)]
    first, near = targets_for(board, unit), board.opponents(unit)

    def option(enemy: Piece) -> Option:
        if enemy in first:
            return enemy_option(
                now, enemy, None, dice_words(combat_attack(now, measure_combat(board, unit, enemy)).dice)
            )
        if enemy in near:
            return enemy_option(now, enemy, f"{first[0].name} shares a side with {unit.name}, and comes first.")
        return enemy_option(now, enemy, against_picking_out(board, enemy) or f"{enemy.name} is not adjacent.")

    return [option(each) for each in sorted(enemies, key=partial(board.distance, unit))]


async def _pick_targets(play: Play, board: Board | None, unit: Piece) -> list[Piece]:
    options = _options(play, board, unit)
    equals = [each for each in options if not each.objection]
    split = [Option(SPLIT, "Split its dice", "between equal targets")] if len(equals) > 1 else []
    key, prompt = f"opponent/{unit.id}", f"Which enemy does {unit.name} fight?"
    chosen = await play.choose_if_needed(key, prompt, [*options, *split], unit)
    if chosen != SPLIT:
        return [play.unit(chosen)]
    if board:
        return [play.unit(each.value) for each in equals]
    picked: list[str] = []
    while others := [each for each in equals if each.value not in picked]:
        done = [Option("", "No other")] if len(picked) > 1 else []
        prompt = f"Which {'other ' * bool(picked)}enemy takes some of its dice?"
        if not (chosen := await play.choose_if_needed(f"{key}/{len(picked)}", prompt, [*done, *others], unit)):
            break
        picked.append(chosen)
    return [play.unit(each) for each in picked]


async def _attacks(play: Play, board: Board | None, unit: Piece, targets: Sequence[Piece]) -> list[AttackDice]:
    """What it would roll against each alone, from one form."""
    known, alone = _known(unit), len(targets) == 1
    tags = ["" if alone else f"/{each.id}" for each in targets]
    fields: list[Field] = [
        Toggle("stationary", "Did not move this turn", known.flag("stationary"), key="S", sticky=False),
        Toggle("disordered", "Disordered", known.flag("disordered"), key="D", sticky=False),
        Toggle("flanked", "Flanked", key="F", note="by an enemy outside its front three"),
    ]
    for tag, target in zip(tags, targets, strict=True):
        fields += [
            Toggle(f"fortified{tag}", f"{target.name} is fortified", key="W" * alone),
            Toggle(f"cover{tag}", f"{target.name} has cover", key="C" * alone, note="or an obstacle, or a steep hill"),
        ]

    def measure() -> Facts:
        facts = Facts()
        for tag, target in zip(tags, targets, strict=True):
            found = measure_combat(Board(play), unit, target)
            facts.update({name + tag * (name in _DEFENCES): fact for name, fact in found.items()})
        return facts

    key = "/".join(["fight", unit.id, *(each.id for each in targets)])
    arrows: Overlay | None = partial(arrows_from, board, unit, targets) if board else None
    title = f"{unit.name} fights {listed(each.name for each in targets)}"
    facts = await play.remembering(Form(key, title, fields, by=unit, overlay=arrows), measure)
    return [combat_attack(play, Facts(facts, **{name: facts[name + tag] for name in _DEFENCES})) for tag in tags]


async def _split(play: Play, unit: Piece, targets: Sequence[Piece], attack: AttackDice) -> list[int]:
    """The last target has the dice that the others leave."""
    *others, last = targets
    even, odd = divmod(attack.dice, len(targets))
    fields = [
        Number(each.id, f"Dice at {each.name}", even + (place < odd), high=attack.dice)
        for place, each in enumerate(others)
    ]

    def shares(facts: Facts) -> list[int]:
        given = [facts.whole(each.id) for each in others]
        if sum(given) > attack.dice:
            raise BadInput(f"{unit.name} has only {dice_words(attack.dice)}.")
        return [*given, attack.dice - sum(given)]

    prompt, working = f"Split the {dice_words(attack.dice)} of {unit.name}", (f"The rest go at {last.name}.",)
    return shares(await Form(f"split/{unit.id}", prompt, fields, shares, by=unit, working=working))


async def fight(unit: Piece, play: Play) -> None:
    board = board_of(play)
    targets = await _pick_targets(play, board, unit)
    attacks = await _attacks(play, board, unit, targets)
    if len(targets) > 1:
        worst = min(attacks, key=lambda each: each.dice)
        attacks = [worst.share(dice) for dice in await _split(play, unit, targets, worst)]
    note(play, unit, fought=True)
    for target, attack in zip(targets, attacks, strict=True):
        for one, other in ((unit, target), (target, unit)):
            note(play, one, opponents=tuple(dict.fromkeys((*record_of(play.unit(one.id)).opponents, other.id))))
        if attack.dice or len(targets) == 1:
            title = f"{unit.name} fights {target.name}"
            hits = await roll_hits(play, f"combat/{unit.id}/{target.id}", title, attack, unit)
            score_hits(play, unit, target, hits)
            in_reply = record_of(target).moved and not record_of(unit).moved
            working = () if attack.dice else attack.working
            play.emit(o.Fought(attacker=unit, target=target, hits=hits, in_reply=in_reply, working=working))
