"""The journal as lines for people to read."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from acw_desk.engine.history.events import DiceRolled
from acw_desk.engine.history.journal import JournalEntry
from acw_desk.engine.outcomes.base import Event, Logged, Outcome, Topic
from acw_desk.engine.outcomes.wording import sentence_for
from acw_desk.model.base import SIDES, Side


@dataclass(frozen=True)
class LogLine:
    topic: Topic | None
    """Nothing for a roll of the dice."""
    text: str
    working: tuple[str, ...] = ()
    faces: tuple[int, ...] = field(default=(), compare=False)


def readable(events: Iterable[Event], readers: Collection[Side]) -> Iterator[Logged]:
    """The rolls and outcomes that every one of these sides may know, less any working that they may not."""
    for event in events:
        if isinstance(event, Logged) and not any(
            side in event.hidden_from or event.secret_to not in (None, side) for side in readers
        ):
            # A turn's record tells of both sides' arrivals.
            withheld = (
                SIDES if isinstance(event, Outcome) and event.filed_under == "turn" else event.working_hidden_from
            )
            yield event.but(working=()) if any(side in withheld for side in readers) else event


def line_of(event: Logged) -> LogLine:
    if isinstance(event, Outcome):
        return LogLine(event.filed_under, sentence_for(event), event.working)
    assert isinstance(event, DiceRolled)
    return LogLine(None, event.title + (" (the app's dice)" if event.by_app else ""), event.working, event.faces)


def lines_of(events: Iterable[Event], viewer: Side | None = None) -> list[LogLine]:
    """The lines that one side may read; the umpire, who has no side, sees all."""
    return [line_of(event) for event in readable(events, [viewer] if viewer else [])]


def line_of_undoing(kind: str, label: str) -> LogLine:
    if kind == "unroll":
        return LogLine("umpire", f"The umpire takes back the dice of {label or 'an action'}")
    if kind == "amend":
        return LogLine("umpire", label or "The umpire amends an action")
    return LogLine("umpire", f"{'Undone' if kind == 'undo' else 'Redone'}: {label or 'an action'}")


def lines_of_entry(entry: JournalEntry, viewer: Side | None = None) -> list[LogLine]:
    if entry.kind == "command":
        return lines_of(entry.events, viewer)
    # A label names a unit and what it did, which may be a secret.
    return [line_of_undoing(entry.kind, "" if viewer else entry.label)]
