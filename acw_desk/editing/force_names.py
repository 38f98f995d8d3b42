"""Ids and names for new units, commands and cards."""

import re
from collections.abc import Collection
from itertools import count

from acw_desk.model.base import BadInput
from acw_desk.model.forces import Command


def claim_id(name: str, taken: set[str]) -> str:
    """An id that is not in `taken`, to which it is then added."""
    stem = "-".join(re.findall(r"[^\W\d_]+", name.lower())) or "id"
    fresh = next(each for n in count(1) if (each := f"{stem}-{n}" if n > 1 else stem) not in taken)
    taken.add(fresh)
    return fresh


def fresh_name(name: str, taken: Collection[str]) -> str:
    """A name that is not taken: 'Law', or else 'Law 2', 'Law 3' and so on."""
    if name not in taken:
        return name
    stem = re.sub(r" \d+$", "", name)
    return next(each for n in count(2) if (each := f"{stem} {n}") not in taken)


def card_name(command: Command) -> str:
    """A command's name on its card: 'Hood' for Hood's Division."""
    return re.sub(r"(?<=\w)['’]s? (division|corps|brigade)$", "", command.name, flags=re.IGNORECASE)


def required(name: str) -> str:
    if not name.strip():
        raise BadInput("A name cannot be left empty.")
    return name.strip()
