"""What a command has to say."""

from collections.abc import Mapping
from typing import NamedTuple


class CommandReply(NamedTuple):
    data: Mapping[str, object]
    """For --json."""
    text: str
