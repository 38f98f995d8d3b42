"""Copying whole commands, within a scenario or from another."""

from collections.abc import Collection

from acw_desk.editing.cards import carded
from acw_desk.editing.force_links import family, narrowed, with_forces
from acw_desk.editing.force_names import claim_id, fresh_name
from acw_desk.engine.declaration import Declaration, StandsTrait
from acw_desk.model.forces import Command, Forces, Unit
from acw_desk.model.scenario import Scenario


def _copied(scenario: Scenario, source: Forces, chosen: Collection[str], at_home: bool) -> tuple[Scenario, list[str]]:
    """Copies have fresh ids and are off the map. Only at home do they keep their superior and where they set up."""
    forces = scenario.forces
    commands, units, cards = list(forces.commands), list(forces.units), list(forces.cards)
    taken = {each.id for each in commands}
    ids = {each.id: claim_id(each.id, taken) for each in source.commands if each.id in chosen}

    taken, card_ids = {each.id for each in cards}, {}
    for card in narrowed(source.cards, {each: source.command(each).side for each in ids}):
        if card.commands:
            card_ids[card.id] = claim_id(card.id, taken)
            name = fresh_name(card.name, [each.name for each in cards])
            cards.append(card.but(id=card_ids[card.id], name=name, commands=tuple(ids[each] for each in card.commands)))

    for command in map(source.command, ids):
        copy = command.but(
            id=ids[command.id],
            name=fresh_name(command.name, [each.name for each in commands if each.side == command.side]),
            parent=ids.get(command.parent or "", command.parent if at_home else None),
            commander=command.commander and command.commander.but(at=None),
            rides_with=card_ids.get(command.rides_with or ""),
        )
        commands.append(copy if at_home else copy.but(setup=(), zone=None))

    taken = {each.id for each in units}
    for unit in source.units:
        if unit.command in ids:
            name = fresh_name(unit.name, [each.name for each in units if each.side == unit.side])
            twin = unit.but(id=claim_id(unit.id, taken), name=name, command=ids[unit.command], placement=None)
            units.append(twin if at_home else twin.but(setup=()))

    tops = [each for each in ids if source.command(each).parent not in ids]
    joined = with_forces(scenario, commands=tuple(commands), units=tuple(units), cards=tuple(cards))
    return carded(joined, (ids[each] for each in tops if source.own_card(each))), [ids[each] for each in tops]


def duplicated_commands(scenario: Scenario, ids: Collection[str]) -> tuple[Scenario, list[str]]:
    """With all that is under them. Also gives the ids of the topmost copies."""
    return _copied(scenario, scenario.forces, family(scenario.forces, ids), at_home=True)


def _translated_unit(unit: Unit, declared: Declaration) -> Unit:
    known = {
        trait.name: value
        for trait in declared.traits_for(unit.arm)
        if (value := unit.traits.get(trait.name)) is not None
        and (isinstance(value, int) if isinstance(trait, StandsTrait) else value in trait.choices)
    }
    return unit.but(
        grade=unit.grade if unit.grade in declared.grades else None,
        formation=unit.formation if declared.formation_of(unit).name == unit.formation else None,
        traits=known,
    )


def _translated_command(command: Command, declared: Declaration) -> Command:
    if command.commander and command.commander.rating not in declared.ratings:
        return command.but(commander=command.commander.but(rating=None))
    return command


def with_army(scenario: Scenario, source: Forces, commands: Collection[str], declared: Declaration) -> Scenario:
    """Just these commands of another scenario, with their units and cards. Another rule set's words are left out."""
    source = source.but(
        units=tuple(_translated_unit(each, declared) for each in source.units),
        commands=tuple(_translated_command(each, declared) for each in source.commands),
    )
    return _copied(scenario, source, commands, at_home=False)[0]
