"""The journal as lines for people to read."""

from collections.abc import Iterable
from dataclasses import dataclass

from acw_desk.engine.events import DiceRolled, Event, Reported, Topic
from acw_desk.engine.journal import Entry
from acw_desk.model.base import Side


@dataclass(frozen=True)
class Line:
    topic: Topic | None
    """Nothing for a roll of the dice."""
    text: str
    working: tuple[str, ...] = ()


def lines_of(events: Iterable[Event], viewer: Side | None = None) -> list[Line]:
    """As one side may know them; the umpire, who has no side, sees all."""
    lines = []
    for event in events:
        if isinstance(event, Reported | DiceRolled) and (viewer is None or event.secret_to in (None, viewer)):
            if isinstance(event, Reported):
                lines.append(Line(event.topic, event.text, event.working))
            else:
                lines.append(Line(None, event.title + (" (the app's dice)" if event.by_app else ""), event.working))
    return lines


def lines_of_entry(entry: Entry, viewer: Side | None = None) -> list[Line]:
    if entry.kind == "command":
        return lines_of(entry.events, viewer)
    return [Line("umpire", f"{'Undone' if entry.kind == 'undo' else 'Redone'}: {entry.label}")]
