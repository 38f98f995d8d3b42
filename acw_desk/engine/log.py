"""The journal as lines for people to read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from acw_desk.engine.events import DiceRolled, Event, Reported, Topic
from acw_desk.engine.journal import Entry
from acw_desk.model.base import SIDES, Side


@dataclass(frozen=True)
class Line:
    topic: Topic | None
    """Nothing for a roll of the dice."""
    text: str
    working: tuple[str, ...] = ()
    faces: tuple[int, ...] = field(default=(), compare=False)


def lines_for(events: Iterable[Event], readers: Collection[Side]) -> list[Line]:
    """What every one of these sides may know."""
    lines = []
    for event in events:
        if not isinstance(event, Reported | DiceRolled):
            continue
        if any(side in event.hidden_from or event.secret_to not in (None, side) for side in readers):
            continue
        # A turn's record tells of both sides' arrivals.
        withheld = SIDES if isinstance(event, Reported) and event.topic == "turn" else event.working_hidden_from
        working = () if any(side in withheld for side in readers) else event.working
        if isinstance(event, Reported):
            lines.append(Line(event.topic, event.text, working))
        else:
            title = event.title + (" (the app's dice)" if event.by_app else "")
            lines.append(Line(None, title, working, event.faces))
    return lines


def lines_of(events: Iterable[Event], viewer: Side | None = None) -> list[Line]:
    """As one side may know them; the umpire, who has no side, sees all."""
    return lines_for(events, [viewer] if viewer else [])


def lines_of_entry(entry: Entry, viewer: Side | None = None) -> list[Line]:
    if entry.kind == "command":
        return lines_of(entry.events, viewer)
    # A label names a unit and what it did, which may be a secret.
    what = "an action" if viewer else entry.label
    return [Line("umpire", f"{'Undone' if entry.kind == 'undo' else 'Redone'}: {what}")]
