"""Names that tell one 1st Division from another."""

import re

from acw_desk.editing.force_names import card_name
from acw_desk.model.forces import Card, Command, Forces

_NUMBERED = re.compile(
    r"(\d+(st|nd|rd|th|d)?|[ivx]+|first|second|third|fourth|fifth|sixth)\.? (division|div|brigade|bde)\.?",
    re.IGNORECASE,
)


def full_name(forces: Forces, command: Command) -> str:
    """A command's name, followed by its superior's if it is only a number or its side has another so called."""
    name = command.name.casefold()
    namesakes = sum(each.side == command.side and each.name.casefold() == name for each in forces.commands)
    if command.parent and (namesakes > 1 or _NUMBERED.fullmatch(name)):
        return f"{command.name}, {full_name(forces, forces.command(command.parent))}"
    return command.name


def card_title(forces: Forces, card: Card) -> str:
    """A card's name, or its command's full name where the card is just called after it, as in '1st Division 2'."""
    if len(card.commands) == 1:
        command = forces.command(card.commands[0])
        full = full_name(forces, command)
        if full != command.name and re.fullmatch(rf"{re.escape(card_name(command))}( \d+)?", card.name):
            return full
    return card.name
