"""Settings that only some commands have, such as a break point or a stance, as lists for the editor."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from acw_desk.model.base import BadInput, Value
from acw_desk.model.forces import Forces, Stance

T = TypeVar("T")


class CommandEntry(Value, Generic[T]):
    """A command's id, and its value of one setting."""

    command: str
    value: T


@dataclass(frozen=True)
class CommandSetting(Generic[T]):
    """An optional field of a command, with the value that it has when it is first given."""

    field: str
    noun: str
    first_value: T

    def entries(self, forces: Forces) -> tuple[CommandEntry[T], ...]:
        return tuple(
            CommandEntry(command=each.id, value=value)
            for each in forces.commands
            if (value := getattr(each, self.field))
        )

    def with_entries(self, forces: Forces, entries: tuple[CommandEntry[T], ...]) -> Forces:
        """The forces with this setting for these commands, and no others."""
        values = {each.command: each.value for each in entries}
        if len(values) < len(entries):
            raise BadInput(f"That command already has a {self.noun}.")
        return forces.but(commands=tuple(each.but(**{self.field: values.get(each.id)}) for each in forces.commands))

    def with_another(self, forces: Forces) -> Forces:
        """The forces with this setting for the first command that lacks it."""
        command = next((each for each in forces.commands if not getattr(each, self.field)), None)
        if command is None:
            raise BadInput(f"Every command has a {self.noun}." if forces.commands else "Add a command in Forces first.")
        return self.with_entries(
            forces, (*self.entries(forces), CommandEntry(command=command.id, value=self.first_value))
        )


BREAK_POINT = CommandSetting("break_point", "break point", 30)
STANCE = CommandSetting("stance", "stance", Stance())
