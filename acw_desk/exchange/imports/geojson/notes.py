"""What was skipped or guessed at, grouped by its cause."""

from acw_desk.model.base import listed

_EXAMPLES = 3


def brief(text: object, most: int = 40) -> str:
    words = " ".join(str(text).split())
    return words if len(words) <= most else f"{words[: most - 1]}…"


def how_many(count: int, noun: str = "feature") -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


class FeatureNotes:
    def __init__(self) -> None:
        self._causes: dict[str, list[str]] = {}

    def add(self, cause: str, feature: str) -> None:
        self._causes.setdefault(cause, []).append(feature)

    def lines(self) -> list[str]:
        """A line for each cause: 'Skipped, off the table: 12 features (Mill Road, Oak Hill, no. 7 and others).'"""
        lines = []
        for cause, features in self._causes.items():
            names = list(dict.fromkeys(features))
            some = [*map(brief, names[:_EXAMPLES]), *["others"] * (len(names) > _EXAMPLES)]
            lines.append(f"{cause}: {how_many(len(features))} ({listed(some)}).")
        return lines
