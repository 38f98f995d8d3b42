"""The record of a game. It only grows: undoing and redoing are entries too."""

from typing import Literal

from pydantic import Field, JsonValue

from acw_desk.engine.history.events import AnyEvent
from acw_desk.model.base import Value


class ActionCall(Value):
    """Names an action: one of a unit's, or one of the game's."""

    name: str
    unit: str | None = None


class Answer(Value):
    key: str
    value: JsonValue
    automatic: bool = Field(default=False, description="Given by the app without asking anyone.")


class Unfinished(Value):
    command: ActionCall
    answers: tuple[Answer, ...] = ()


class JournalEntry(Value):
    kind: Literal["command", "undo", "redo"] = "command"
    label: str
    command: ActionCall | None = None
    answers: tuple[Answer, ...] = ()
    events: tuple[AnyEvent, ...] = ()


class AlbumNote(Value):
    """Words, a photograph or both, attached to a moment. It is no entry of the journal, so undoing leaves it."""

    entry: int = Field(default=0, ge=0, description="The command that it follows, counting entries from 1.")
    events: int | None = Field(default=None, ge=0, description="How many of that command's, if not all.")
    text: str = ""
    photo: str | None = Field(default=None, description="Its key in the game's photos.")
