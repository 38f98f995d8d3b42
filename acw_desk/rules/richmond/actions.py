"""What can be done now, by the game's phase and by each unit."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.play import Play
from acw_desk.engine.questions import Option
from acw_desk.engine.ruleset import Action
from acw_desk.engine.situation import Situation
from acw_desk.engine.state import Piece
from acw_desk.model.base import enemy_of, listed
from acw_desk.rules.richmond import cards, combats, commanders, labour, movement, rally, turn
from acw_desk.rules.richmond.charges import against_charging, declare_charge
from acw_desk.rules.richmond.forces import is_disordered, is_guns
from acw_desk.rules.richmond.operations import against, against_clearing, has_the_move, must_clear
from acw_desk.rules.richmond.records import (
    CARDS,
    LAST_MARKERS,
    MELEE,
    OVER,
    SETUP,
    SHUFFLE,
    TURN_END,
    charges_in,
    record_of,
)
from acw_desk.rules.richmond.shooting import against_firing, fire


def acting(now: Situation) -> list[Piece]:
    units = now.present()
    if now.state.phase == LAST_MARKERS:
        return [unit for unit in units if must_clear(now, unit)]
    if now.state.phase == TURN_END:
        return [unit for unit in units if any(not action.objection for action in _labour_actions(now, unit))]
    return [unit for unit in units if has_the_move(now, unit)]


def unit_actions(now: Situation, unit: Piece) -> list[Action]:
    phase = now.state.phase
    if not unit.present or phase in ("", OVER):
        return []
    actions = [*_morale_actions(now, unit)]
    if phase == TURN_END:
        actions += _labour_actions(now, unit)
    if phase not in (SETUP, LAST_MARKERS):
        actions += _card_actions(now, unit)
    if now.leaders_of(unit):
        actions.append(Action("attach", "Attach a commander", partial(commanders.attach, unit), "A"))
    return actions


def _morale_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    if is_disordered(unit):
        objection = against_clearing(now, unit)
        yield Action("test", "Test", partial(rally.take_test, unit), "T", "optional" if objection else "due", objection)
        if commanders.pass_options(now, unit):
            reason = rally.against_passing(now, unit)
            yield Action("pass", "Pass", partial(rally.use_pass, unit), "P", "optional" if objection else "due", reason)


def _card_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    if now.present(enemy_of(unit.side)):
        yield Action("fire", "Fire", partial(fire, unit), "F", objection=against_firing(now, unit))
        if not is_guns(unit):
            yield Action("charge", "Charge", partial(declare_charge, unit), "C", objection=against_charging(now, unit))
    yield Action("move", "Move", partial(movement.move, unit), "M", objection=against(now, unit, "half"))
    changes = list(movement.changes_of_formation(now, unit).values())
    label = changes[0].title() if is_guns(unit) else "Change formation"
    yield Action(
        "formation",
        label,
        partial(movement.change_formation, unit),
        "O",
        objection=movement.against_changing(now, unit),
    )
    yield Action(
        "doubletime",
        "Doubletime",
        partial(movement.doubletime, unit),
        "D",
        objection=movement.against_doubletime(now, unit),
    )
    yield Action(
        "special", "Special move", partial(movement.special_move, unit), "S", objection=against(now, unit, "special")
    )


def _labour_actions(now: Situation, unit: Piece) -> Iterator[Action]:
    if unit.losses:
        yield Action(
            "rebuild", "Rebuild", partial(labour.rebuild, unit), "R", objection=labour.against_rebuilding(now, unit)
        )
    if now.has_option("O1"):
        yield Action("dig", "Dig works", partial(labour.dig, unit), "W", objection=labour.against_digging(now, unit))


def game_actions(now: Situation) -> list[Action]:
    return [*_phase_actions(now), *_umpire_actions(now)]


def _markers_outstanding(now: Situation) -> str | None:
    names = [unit.name for unit in now.present() if must_clear(now, unit)]
    return f"{listed(names)} must first be tested or passed (R28)." if names else None


def _phase_actions(now: Situation) -> Iterator[Action]:
    state = now.state
    if not state.phase:
        yield Action("muster", "Muster the armies", turn.muster, role="next")
    elif state.phase == SETUP:
        yield Action("begin", "Begin the first turn", turn.begin_turn, role="next")
    elif state.phase == SHUFFLE:
        for command in cards.riders(now):
            card = now.card_of_command(command.id)
            label = f"Move {cards.rider_name(now, command)} off the {card.name if card else ''} card"
            yield Action(f"rides/{command.id}", label, partial(cards.change_card, command))
        yield Action("shuffle", "Shuffle, and turn the first card", cards.shuffle, role="next")
    elif state.phase == CARDS:
        for leader in state.leaders.values():
            if superior := commanders.spur_for(now, leader):
                label = f"{superior.name} spends a pass to get {leader.name} moving"
                yield Action(f"spur/{leader.command}", label, partial(commanders.cancel_failure, superior, leader))
        ending = "End the card" if state.deck.pile else "End the last card"
        label = ending if state.deck.up else "Turn the next card" if state.deck.pile else "Go on to the melees"
        yield Action("next-card", label, cards.next_card, role="next", objection=_markers_outstanding(now))
    elif state.phase == MELEE:
        waiting = combats.combats_of(charges_in(now))
        for combat in waiting:
            run = partial(combats.resolve_combat, combat)
            yield Action(f"fight/{combat[0].attacker}", combats.title_of(now, combat), run, role="next")
        if not waiting:
            unused = any(record_of(unit).bonus_move and not record_of(unit).steps for unit in now.present())
            yield Action(
                "end-melees", "Take no more bonus moves" if unused else "End the melees", turn.end_melees, role="next"
            )
    elif state.phase == TURN_END:
        yield Action(
            "end-turn",
            "End the turn" if state.turn < state.last_turn else "End the last turn",
            turn.end_turn,
            role="next",
        )
    elif state.phase == LAST_MARKERS:
        yield Action("score", "Count the victory points", turn.score, role="next", objection=_markers_outstanding(now))


def _umpire_actions(now: Situation) -> Iterator[Action]:
    state = now.state
    deck, fighting = state.deck, state.phase in (SHUFFLE, CARDS, MELEE, TURN_END)
    if fighting and (deck.up or deck.played):
        yield Action("put-back", "Put a card back", cards.put_back_card, "B", "umpire")
    if fighting and (deck.up or deck.pile):
        yield Action("skip-card", "Skip a card", cards.skip_card, "I", "umpire")
    if any(unit.status == "waiting" for unit in state.units.values()):
        yield Action("early", "Bring on an arrival early", cards.bring_on_early, "Y", "umpire")
    if charges_in(now):
        yield Action("settle-charge", "Settle or call off a charge", _settle_charge, "H", "umpire")
    if fighting:
        yield Action("end-now", "End the game and score it now", turn.end_now, "E", "umpire")
    if state.phase == OVER:
        yield Action("rescore", "Count the victory points again", turn.score, "E", "umpire")
    if state.phase:
        yield Action("extend", "Extend the game by a turn", turn.extend, "X", "umpire")


async def _settle_charge(play: Play) -> None:
    waiting = {combat[0].attacker: combat for combat in combats.combats_of(charges_in(play))}
    options = [Option(key, combats.title_of(play, combat)) for key, combat in waiting.items()]
    combat = waiting[await play.choose_if_needed("combat", "Which charge?", options)]
    ways = [Option("paper", "It was fought on paper"), Option("off", "It is called off")]
    if await play.choose("how", combats.title_of(play, combat), ways) == "paper":
        await combats.settle_on_paper(combat, play)
    else:
        play.report("umpire", f"The umpire calls off the charge: {combats.title_of(play, combat)}.")
        combats.strike_out(play, combat)
