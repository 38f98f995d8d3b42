"""The record of a game. It only grows: undoing and redoing are entries too."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, JsonValue

from acw_desk.engine.history.events import AnyEvent, CountersDragged
from acw_desk.model.base import Side, Value


class ActionCall(Value):
    """Names an action: one of a unit's, or one of the game's."""

    name: str
    unit: str | None = None


class Answer(Value):
    key: str
    value: JsonValue
    automatic: bool = Field(default=False, description="Given by the app without asking anyone.")


class Unfinished(Value):
    """An action under way, as its answers so far. It is resumed by running it again."""

    command: ActionCall
    answers: tuple[Answer, ...] = ()


UnfinishedActions = Annotated[
    tuple[Unfinished, ...], BeforeValidator(lambda given: [given] if isinstance(given, dict) else given or ())
]
"""The actions under way. Version 1's files and recovery records hold only one, which is not in a list."""


class Interruption(Value):
    """The message for an action under way that another, by finishing first, has set back or ended."""

    command: ActionCall
    side: Side | None = None
    text: str


EntryKind = Literal["command", "undo", "redo", "unroll", "amend"]
"""`unroll` only notes that the umpire took back the dice of an action under way.

`amend` takes back some commands, and the entries that follow restate them. It is undone as one step.
"""


class JournalEntry(Value):
    kind: EntryKind = "command"
    label: str
    command: ActionCall | None = None
    action_kind: str = Field(default="", description="Its action's kind, where that is not simply its name.")
    answers: tuple[Answer, ...] = ()
    events: tuple[AnyEvent, ...] = ()
    takes_back: int = Field(default=0, ge=0, description="How many commands an amendment replaces.")
    restates: int = Field(default=0, ge=0, description="How many of the entries that follow belong to it.")

    @property
    def is_drag(self) -> bool:
        return any(isinstance(event, CountersDragged) for event in self.events[:1])


class AlbumNote(Value):
    """Words, a photograph or both, attached to a moment. It is no entry of the journal, so undoing leaves it."""

    entry: int = Field(default=0, ge=0, description="The command that it follows, counting entries from 1.")
    events: int | None = Field(default=None, ge=0, description="How many of that command's, if not all.")
    text: str = ""
    photo: str | None = Field(default=None, description="Its key in the game's photos.")


class ReportEdit(Value):
    """The writer's own words for a part of the battle report. Like a note, it is no entry of the journal."""

    part: str
    reader: Side | None = Field(default=None, description="The side whose report it is; the umpire's if left out.")
    text: str = ""
    replaces: str = Field(default="", description="The app's words at the time, to tell when play has outdated it.")
