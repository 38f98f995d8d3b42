"""The stances that a designer gives commands, for the computer to follow."""

from acw_desk.model.base import BadInput
from acw_desk.model.forces import Forces, Stance


class CommandStance(Stance):
    """A command's stance, as an item of the editor's list."""

    command: str


CommandStances = tuple[CommandStance, ...]


def stances_of(forces: Forces) -> CommandStances:
    return tuple(CommandStance(command=each.id, **dict(each.stance)) for each in forces.commands if each.stance)


def with_stances(forces: Forces, stances: CommandStances) -> Forces:
    """The forces with these commands' stances, and no others."""
    given = {each.command: Stance(**each.model_dump(exclude={"command"})) for each in stances}
    if len(given) < len(stances):
        raise BadInput("That command already has a stance.")
    return forces.but(commands=tuple(each.but(stance=given.get(each.id)) for each in forces.commands))


def with_another_stance(forces: Forces) -> Forces:
    """The forces with a stance for the first command that has none."""
    command = next((each for each in forces.commands if not each.stance), None)
    if command is None:
        raise BadInput("Every command has a stance." if forces.commands else "Add a command in Forces first.")
    return with_stances(forces, (*stances_of(forces), CommandStance(command=command.id)))
