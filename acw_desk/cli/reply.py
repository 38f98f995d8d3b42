"""What a command has to say."""

from collections.abc import Mapping
from typing import NamedTuple


class CommandReply(NamedTuple):
    """What a command prints: its JSON, or else its text."""

    data: Mapping[str, object]
    """For --json."""
    text: str
