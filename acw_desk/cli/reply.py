"""What a command has to say."""

from collections.abc import Mapping
from typing import NamedTuple


class Reply(NamedTuple):
    data: Mapping[str, object]
    """For --json."""
    text: str
