"""Matching a name to a few typed letters."""

import re
import unicodedata

ANYWHERE = 3
"""The closeness of letters that are only in the middle of a word."""
_MOST_ABBREVIATED = 12
"""Typed characters."""


def _words(text: str) -> list[str]:
    bare = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.findall(r"\w+", bare.casefold())


def _abbreviates(typed: str, words: list[str]) -> bool:
    """Whether each number or run of letters stands for a later word: '4 la' for 4th Louisiana, or '5 ny'."""
    parts = re.findall(r"\d+|[^\W\d]+", " ".join(_words(typed)))
    numbered = any(each.isdigit() for each in parts)
    patterns = (rf"\b{e}(?!\d)" if e.isdigit() else r"\b" + (r"\D*?" * numbered).join(e) for e in parts)
    return len(parts) > 1 and bool(re.search(".*".join(patterns), " ".join(words)))


def closeness(typed: str, name: str) -> int | None:
    """How well typed letters match a name, or None if they do not.

    Lower is closer: the whole name, its start, the start of a later word, anywhere in it, or an abbreviation.
    """
    wanted, words = "".join(_words(typed)), _words(name)
    tails = ["".join(words[start:]) for start in range(len(words))] or [""]
    tests = (
        tails[0] == wanted,
        tails[0].startswith(wanted),
        any(tail.startswith(wanted) for tail in tails),
        wanted in tails[0],
        len(typed) <= _MOST_ABBREVIATED and _abbreviates(typed, words),
    )
    return tests.index(True) if any(tests) else None
