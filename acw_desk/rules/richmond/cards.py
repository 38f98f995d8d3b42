"""The deck: shuffling, turning cards, and the umpire's corrections to it (R3)."""

import random

from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.tracks import length_of
from acw_desk.model.forces import Command
from acw_desk.rules.richmond.commanders import roll_initiative
from acw_desk.rules.richmond.courses import going_for
from acw_desk.rules.richmond.records import CARDS, MELEE, TURN_END, charges_in, note, note_leader, service_of
from acw_desk.tactics import clock
from acw_desk.tactics.arrivals import enter
from acw_desk.tactics.placing import Crowd


def riders(now: Situation) -> list[Command]:
    """The corps that have no card of their own, and more than one to choose from."""
    forces = now.forces
    return [each for each in forces.commands if not forces.own_card(each.id) and len(forces.cards_below(each.id)) > 1]


def rider_name(now: Situation, command: Command) -> str:
    leader = now.state.leaders.get(command.id)
    return leader.name if leader and leader.present else command.name


async def change_card(command: Command, play: Play) -> None:
    now_on, name = play.card_of_command(command.id), rider_name(play, command)
    options = [Option(card.id, card.name) for card in play.forces.cards_below(command.id) if card != now_on]
    card = await play.choose_if_needed(f"rides/{command.id}", f"Whose card does {name} move on?", options)
    play.change_deck(riders=play.state.deck.riders | {command.id: card})
    play.report("note", f"{name} moves on the {play.forces.card(card).name} card.")


def _shuffled(play: Play, cards: list[str], occasion: str) -> tuple[str, ...]:
    seed = f"{play.context.seed}/{play.state.turn}/{occasion}"
    return tuple(sorted(cards, key=lambda card: random.Random(f"{seed}/{card}").random()))


async def shuffle(play: Play) -> None:
    play.change_deck(pile=_shuffled(play, [card.id for card in play.forces.cards], "deck"), up=None, played=())
    play.move_clock(CARDS)
    await next_card(play)


def _card_options(now: Situation, cards: tuple[str, ...]) -> list[Option]:
    """In the scenario's order, which gives nothing away."""
    return [Option(card.id, card.name, card.side.title()) for card in now.forces.cards if card.id in cards]


async def next_card(play: Play) -> None:
    deck = play.state.deck
    if deck.up:
        play.change_deck(up=None, played=(*deck.played, deck.up))
    if not deck.pile:
        play.move_clock(MELEE if charges_in(play) else TURN_END)
        return
    card = deck.pile[0]
    if play.state.settings.real_cards:
        card = await play.choose_if_needed("drawn", "Which card was drawn?", _card_options(play, deck.pile))
    play.change_deck(up=card, pile=tuple(each for each in deck.pile if each != card))
    play.report("card", f"The card is {play.forces.card(card).name}.")
    await _activate(play, card)


async def _activate(play: Play, card: str) -> None:
    waiting = {leader.command for leader in play.state.leaders.values() if leader.status == "waiting"}
    covered = enter(play, [unit for unit in play.on_card(card) if unit.status == "due"])
    # Coming on is part of the move. At the table, the players measure it from the edge.
    for unit_id, track in covered.items() if play.on_map else ():
        unit = play.unit(unit_id)
        note(play, unit, entered=round(going_for(play, unit, Crowd(play, ())).cost(track), 2))
        for leader in (each for each in play.leaders_of(unit) if each.command in waiting):
            note_leader(play, leader, ridden=max(service_of(leader).ridden, length_of(track)))
    if play.has_option("O6"):
        await roll_initiative(play, card)


async def put_back_card(play: Play) -> None:
    deck = play.state.deck
    turned = (*deck.played, *([deck.up] if deck.up else []))
    card = await play.choose("put-back", "Which card goes back into the deck?", _card_options(play, turned))
    play.change_deck(
        pile=_shuffled(play, [*deck.pile, card], f"put-back/{len(deck.played)}"),
        up=None if deck.up == card else deck.up,
        played=tuple(each for each in deck.played if each != card),
    )
    play.move_clock(CARDS)
    play.report("umpire", f"The umpire shuffles the {play.forces.card(card).name} card back into the deck.")


async def skip_card(play: Play) -> None:
    deck = play.state.deck
    to_come = (*([deck.up] if deck.up else []), *deck.pile)
    card = await play.choose("skip", "Which card is skipped this turn?", _card_options(play, to_come))
    play.change_deck(
        pile=tuple(each for each in deck.pile if each != card),
        up=None if deck.up == card else deck.up,
        played=(*deck.played, card),
    )
    play.report("umpire", f"The umpire skips the {play.forces.card(card).name} card.")


async def bring_on_early(play: Play) -> None:
    await clock.bring_on_early(play)
    if play.state.deck.up:
        await _activate(play, play.state.deck.up)
