"""The deck: shuffling, turning cards, and the umpire's corrections to it (R3)."""

import random
from collections.abc import Iterator
from functools import partial

from acw_desk.engine.outcomes import types as o
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.procedures.questions import Option
from acw_desk.engine.procedures.ruleset import Action
from acw_desk.engine.state.game_state import Army
from acw_desk.engine.state.situation import Situation
from acw_desk.ground.tracks import length_of
from acw_desk.model.forces import Command
from acw_desk.rules.richmond.commanders import roll_initiative
from acw_desk.rules.richmond.records import CARDS, MELEE, TURN_END, GeneralRecord, charges_in, note
from acw_desk.rules.richmond.terrain import RichmondMobility
from acw_desk.tactics.arrivals import enter
from acw_desk.tactics.placing import Crowd


def card_changes(now: Situation) -> Iterator[Action]:
    """A corps that has no card of its own chooses among its divisions' before the shuffle."""
    for command in now.forces.commands:
        if not now.forces.own_card(command.id) and len(now.forces.cards_below(command.id)) > 1:
            leader, card = now.state.leaders.get(command.id), now.card_of_command(command.id)
            name, by = leader.name if leader and leader.present else command.name, Army(command.side, command.id)
            label = f"Move {name} off the {card.name if card else ''} card"
            yield Action(f"rides/{command.id}", label, partial(_change_card, command, name), by=by, kind="rides")


async def _change_card(command: Command, name: str, play: Play) -> None:
    now_on = play.card_of_command(command.id)
    options = [Option(card.id, card.name) for card in play.forces.cards_below(command.id) if card != now_on]
    card = await play.choose_if_needed(f"rides/{command.id}", f"Whose card does {name} move on?", options)
    play.change_deck(riders=play.state.deck.riders | {command.id: card})
    play.emit(o.CardChanged(name=name, card=play.forces.card(card).name))


def _shuffled(play: Play, cards: list[str], occasion: str) -> tuple[str, ...]:
    seed = f"{play.context.seed}/{play.state.turn}/{occasion}"
    return tuple(sorted(cards, key=lambda card: random.Random(f"{seed}/{card}").random()))


async def shuffle(play: Play) -> None:
    play.change_deck(pile=_shuffled(play, [card.id for card in play.forces.cards], "deck"), up=None, played=())
    play.move_clock(CARDS)
    await next_card(play)


def _card_options(now: Situation, *cards: str | None) -> list[Option]:
    """In the scenario's order, which gives nothing away."""
    return [Option(card.id, card.name, card.side.title()) for card in now.forces.cards if card.id in cards]


async def next_card(play: Play) -> None:
    deck = play.state.deck
    if deck.up:
        play.change_deck(up=None, played=(*deck.played, deck.up))
    if not deck.pile:
        play.move_clock(MELEE if charges_in(play) else TURN_END)
        return
    drawn = deck.pile[0]
    if play.state.settings.real_cards:
        drawn = await play.choose_if_needed("drawn", "Which card was drawn?", _card_options(play, *deck.pile))
    play.change_deck(up=drawn, pile=tuple(each for each in deck.pile if each != drawn))
    card = play.forces.card(drawn)
    play.emit(o.StepBegan(title=card.name, side=card.side, is_card=True))
    await activate(play, drawn)


async def activate(play: Play, card: str) -> None:
    """Bring on the card's arrivals. On the map, coming on is part of the move."""
    waiting = {leader.id for leader in play.state.leaders.values() if leader.status == "waiting"}
    covered = enter(play, [unit for unit in play.on_card(card) if unit.status == "due"])
    for key, track in covered.items() if play.on_map else ():
        unit = play.unit(key)
        note(play, unit, entered=round(RichmondMobility(play).route_finder(unit, Crowd(play, ())).cost(track), 2))
        for leader in (each for each in play.leaders_of(unit) if each.id in waiting):
            GeneralRecord.note_leader(play, leader, ridden=max(GeneralRecord.of(leader).ridden, length_of(track)))
    if play.has_option("O6"):
        await roll_initiative(play, card)


async def put_back_card(play: Play) -> None:
    deck = play.state.deck
    turned = _card_options(play, *deck.played, deck.up)
    card = await play.choose("put-back", "Which card goes back into the deck?", turned)
    pile = _shuffled(play, [*deck.pile, card], f"put-back/{len(deck.played)}")
    played = tuple(each for each in deck.played if each != card)
    play.change_deck(pile=pile, up=None if deck.up == card else deck.up, played=played)
    play.move_clock(CARDS)
    play.note_ruling(f"The umpire shuffles the {play.forces.card(card).name} card back into the deck.")


async def skip_card(play: Play) -> None:
    deck = play.state.deck
    card = await play.choose("skip", "Which card is skipped this turn?", _card_options(play, deck.up, *deck.pile))
    pile = tuple(each for each in deck.pile if each != card)
    play.change_deck(pile=pile, up=None if deck.up == card else deck.up, played=(*deck.played, card))
    play.note_ruling(f"The umpire skips the {play.forces.card(card).name} card.")
