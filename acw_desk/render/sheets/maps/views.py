"""The picture with some things left out."""

from acw_desk.ground.terrain import Ground
from acw_desk.model.base import Side
from acw_desk.model.schedule import Entry
from acw_desk.render.picture import Picture
from acw_desk.render.sheets.subject import Subject


def terrain_only(subject: Subject) -> Picture:
    return Picture(_with_entries(subject.picture.ground, ()), (), ())


def known_to(subject: Subject, side: Side | None) -> Picture:
    """The enemy's arrivals are always secret, and his pieces until the game begins."""
    picture, begun = subject.picture, subject.now.state.turn > 0
    if side is None:
        return picture
    entries = tuple(entry for entry in subject.scenario.schedule.entries if entry.side == side)
    return Picture(
        _with_entries(picture.ground, entries),
        [counter for counter in picture.counters if begun or counter.side == side],
        [flag for flag in picture.flags if begun or flag.side == side],
    )


def _with_entries(ground: Ground, entries: tuple[Entry, ...]) -> Ground:
    schedule = ground.scenario.schedule
    if entries == schedule.entries:
        return ground
    kept = {entry.id for entry in entries}
    arrivals = tuple(arrival for arrival in schedule.arrivals if arrival.entry in kept)
    return Ground(ground.scenario.but(schedule=schedule.but(entries=entries, arrivals=arrivals)), ground.features)
