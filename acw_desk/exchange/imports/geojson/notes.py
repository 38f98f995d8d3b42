"""Words for the features that were skipped or guessed at."""

from collections import Counter

from acw_desk.model.base import listed

_EXAMPLES = 3


def brief(text: object, most: int = 40) -> str:
    words = " ".join(str(text).split())
    return words if len(words) <= most else f"{words[: most - 1]}…"


def how_many(count: int, noun: str = "feature") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def counted_examples(names: Counter[str]) -> str:
    """The end of a note: ': 12 features (Mill Road, Oak Hill, no. 7 and others)'."""
    some = [*map(brief, list(names)[:_EXAMPLES]), *["others"] * (len(names) > _EXAMPLES)]
    return f": {how_many(names.total())} ({listed(some)})"
