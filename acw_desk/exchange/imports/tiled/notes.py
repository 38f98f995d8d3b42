"""What was skipped or guessed at, a line for each cause."""

from collections import Counter, defaultdict

from acw_desk.model.base import listed

_NAMED = 12


class TiledNotes:
    def __init__(self) -> None:
        self._causes: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, cause: str, name: str, times: int = 1) -> None:
        self._causes[cause][" ".join(name.split())[:100] or "(no name)"] += times

    def lines(self) -> tuple[str, ...]:
        """A line for each cause, naming the commonest first."""
        lines = []
        for cause, counts in self._causes.items():
            names = [name + f" (×{times:,})" * (times > 1) for name, times in counts.most_common(_NAMED)]
            others = [f"{len(counts) - _NAMED:,} more"] * (len(counts) > _NAMED)
            lines.append(f"{cause}: {listed(names + others)}.")
        return tuple(lines)
