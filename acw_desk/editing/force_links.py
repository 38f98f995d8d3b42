"""Mending what names a command, once commands have gone or changed sides."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from acw_desk.model.base import Side
from acw_desk.model.forces import Card, Command, Forces, Seat
from acw_desk.model.scenario import Scenario
from acw_desk.model.schedule import Arrival, Restriction

Group = TypeVar("Group", Card, Seat, Restriction)


def with_forces(scenario: Scenario, **changes: object) -> Scenario:
    return scenario.but(forces=scenario.forces.but(**changes))


def family(forces: Forces, commands: Iterable[str]) -> set[str]:
    """These commands and all under them."""
    tops = tuple(commands)
    return {each.id for each in forces.commands if forces.is_under(each.id, tops)}


def with_surviving_commands(groups: Iterable[Group], sides: Mapping[str, Side]) -> Iterator[Group]:
    """The groups with only the commands still on their side. One follows if all cross, and goes with its last.

    An emptied restriction must not stay, as it would hold the whole side.
    """
    for group in groups:
        left = tuple(each for each in group.commands if each in sides)
        loyal = tuple(each for each in left if sides[each] == group.side)
        if loyal or not group.commands:
            yield group.but(commands=loyal)
        elif left:
            yield group.but(commands=left, side=sides[left[0]])


def _arrivals(scenario: Scenario, sides: Mapping[str, Side]) -> Iterator[Arrival]:
    schedule = scenario.schedule
    for arrival in schedule.arrivals:
        side = sides.get(arrival.command)
        arrival = arrival.but(
            with_commanders=tuple(each for each in arrival.with_commanders if sides.get(each) == side)
        )
        if side == scenario.forces.command(arrival.command).side:
            yield arrival
        elif entry := next((each for each in schedule.entries if each.side == side), None):
            yield arrival.but(entry=entry.id)


def _without_lost_card(command: Command, before: Forces, after: Forces) -> Command:
    """A command without the card that it rides with, if that is no longer one that it could."""

    def leads(forces: Forces) -> bool:
        known = any(each.id == command.id for each in forces.commands)
        return known and any(card.id == command.rides_with for card in forces.cards_below(command.id))

    if command.rides_with is None:
        return command
    friendly = any(card.id == command.rides_with and card.side == command.side for card in after.cards)
    return command if friendly and (leads(after) or not leads(before)) else command.but(rides_with=None)


def reorganised(scenario: Scenario, **changes: object) -> Scenario:
    """The scenario with its forces changed, and nothing left naming what has gone or crossed over."""
    forces, schedule = scenario.forces.but(**changes), scenario.schedule
    sides = {command.id: command.side for command in forces.commands}
    forces = forces.but(
        cards=tuple(with_surviving_commands(forces.cards, sides)),
        seats=tuple(with_surviving_commands(forces.seats, sides)),
    )
    return scenario.but(
        forces=forces.but(
            commands=tuple(_without_lost_card(each, scenario.forces, forces) for each in forces.commands)
        ),
        schedule=schedule.but(
            restrictions=tuple(with_surviving_commands(schedule.restrictions, sides)),
            arrivals=tuple(_arrivals(scenario, sides)),
        ),
    )
