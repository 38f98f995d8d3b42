"""Matching a name to a few typed letters."""

import re
import unicodedata


def _words(text: str) -> list[str]:
    bare = "".join(each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return re.findall(r"\w+", bare.casefold())


def closeness(typed: str, name: str) -> int | None:
    """How well typed letters match a name, or None if they do not.

    Lower is closer: the whole name, its start, the start of a later word, or anywhere in it.
    """
    wanted, words = "".join(_words(typed)), _words(name)
    tails = ["".join(words[start:]) for start in range(len(words))] or [""]
    tests = (
        tails[0] == wanted,
        tails[0].startswith(wanted),
        any(tail.startswith(wanted) for tail in tails),
        wanted in tails[0],
    )
    return tests.index(True) if any(tests) else None
