"""What can be done now that belongs to no one unit, by the game's phase."""

from collections.abc import Iterator
from functools import partial

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Army
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import inches, listed
from acw_desk.rules.richmond import (
    cards,
    combats,
    commanders,
    deploying,
    riding,
    turn,
)
from acw_desk.rules.richmond.operations import (
    must_clear,
)
from acw_desk.rules.richmond.records import (
    CARDS,
    LAST_MARKERS,
    MELEE,
    SHUFFLE,
    TURN_END,
    charges_in,
    record_of,
    turn_notes,
)
from acw_desk.tactics.clock import OVER, SETUP, clock_powers, score


def game_actions(now: Situation) -> list[Action]:
    return [*_phase_actions(now), *_rides(now), *_umpire_actions(now)]


def _markers_outstanding(now: Situation) -> str | None:
    names = [unit.name for unit in now.present() if must_clear(now, unit)]
    return f"{listed(names)} must first be tested or passed (R28)." if names else None


def _phase_actions(now: Situation) -> Iterator[Action]:
    state = now.state
    if not state.phase:
        yield Action("muster", "Muster the armies", turn.muster, role="next")
    elif state.phase == SETUP:
        yield from _setup_actions(now)
    elif state.phase == SHUFFLE:
        for command in cards.riders(now):
            card = now.card_of_command(command.id)
            label = f"Move {cards.rider_name(now, command)} off the {card.name if card else ''} card"
            yield Action(
                f"rides/{command.id}", label, partial(cards.change_card, command), by=Army(command.side, command.id)
            )
        yield Action("shuffle", "Shuffle, and turn the first card", cards.shuffle, role="next")
    elif state.phase == CARDS:
        for leader in state.leaders.values():
            if superior := commanders.spur_for(now, leader):
                label = f"{superior.name} spends a pass to get {leader.name} moving"
                yield Action(
                    f"spur/{leader.command}", label, partial(commanders.cancel_failure, superior, leader), by=superior
                )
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
        yield Action("score", "Count the victory points", score, role="next", objection=_markers_outstanding(now))


def _setup_actions(now: Situation) -> Iterator[Action]:
    objection = deploying.against_finishing(now) if now.on_map else None
    if now.on_map and not turn_notes(now).first_side_is_set:
        side = deploying.side_deploying(now).title()
        yield Action(
            "side-set", f"The {side} side is set up", deploying.first_side_is_set, role="next", objection=objection
        )
        yield Action("begin", "Accept both sides' positions, and begin", turn.begin_turn, objection=objection)
    else:
        yield Action("begin", "Begin the first turn", turn.begin_turn, role="next", objection=objection)


def _rides(now: Situation) -> Iterator[Action]:
    for leader in now.state.leaders.values():
        if now.on_map and leader.present and leader.at and now.state.phase not in ("", OVER):
            setting_up = now.state.phase == SETUP
            yield Action(
                f"ride/{leader.command}",
                f"{leader.name} rides",
                partial(riding.ride, leader),
                objection=deploying.against_deploying(now, leader.side)
                if setting_up
                else riding.against_riding(now, leader),
                note="commander" if setting_up else f"commander, {inches(riding.ride_left(now, leader))} to ride",
                leader=leader.command,
            )


def _umpire_actions(now: Situation) -> Iterator[Action]:
    state = now.state
    deck, fighting = state.deck, state.phase in (SHUFFLE, CARDS, MELEE, TURN_END)
    if fighting and (deck.up or deck.played):
        yield Action("put-back", "Put a card back", cards.put_back_card, "B", "umpire")
    if fighting and (deck.up or deck.pile):
        yield Action("skip-card", "Skip a card", cards.skip_card, "I", "umpire")
    if charges_in(now):
        yield Action("settle-charge", "Settle or call off a charge", _settle_charge, "H", "umpire")
    yield from clock_powers(now, turn.begin_turn, turn.end_the_fighting, cards.bring_on_early, (LAST_MARKERS, OVER))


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
