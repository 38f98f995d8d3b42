"""Finding the names of units, commanders and commands in words that were written for people."""

import re
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=16)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    # The longest first, so that G. T. Anderson is not taken for Anderson.
    choices = "|".join(re.escape(name) for name in sorted(names, key=len, reverse=True) if name.strip())
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")


def mentioned(names: Iterable[str], *texts: str) -> set[str]:
    return set(_pattern(frozenset(names)).findall("\n".join(texts)))
