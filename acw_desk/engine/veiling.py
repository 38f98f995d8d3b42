"""Marking the lines of a command that a side may not read. Each keeps its marks, whatever is seen later."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from acw_desk.engine.events import DiceRolled, Event, Reported
from acw_desk.engine.mentions import mentioned
from acw_desk.engine.sighting import COMBAT, Seen, fighters_in, seen_in
from acw_desk.engine.situation import Situation
from acw_desk.model.base import SIDES, Side, enemy_of


class _Bearer(NamedTuple):
    """Something with a name."""

    id: str
    side: Side
    known: bool


class Veil:
    """Tells from words and ids which sides must not be shown them."""

    def __init__(self, now: Situation, seen: Seen, before: Situation | None = None) -> None:
        self._units = {**(before.state.units if before else {}), **now.state.units}
        self._seen = seen
        self._bearers: dict[str, list[_Bearer]] = defaultdict(list)
        for name, bearer in self._named(now, before or now):
            self._bearers[name].append(bearer)

    def _named(self, now: Situation, before: Situation) -> Iterator[tuple[str, _Bearer]]:
        seen, forces = self._seen, now.forces
        for key, unit in (*before.state.units.items(), *now.state.units.items()):
            yield unit.name, _Bearer(key, unit.side, key in seen.units)
        for key, leader in (*before.state.leaders.items(), *now.state.leaders.items()):
            yield leader.name, _Bearer(key, leader.side, key in seen.leaders)
        met = {self._units[key].command for key in seen.units if key in self._units} | seen.leaders
        for command in forces.commands:
            yield command.name, _Bearer(command.id, command.side, command.id in met)
        for arrival in now.scenario.schedule.arrivals:
            yield arrival.name, _Bearer(arrival.id, forces.command(arrival.command).side, arrival.command in met)

    def over(self, ids: Collection[str], *texts: str) -> set[Side] | None:
        """Nothing when they tell of nobody."""
        units, names = [self._units[key] for key in ids if key in self._units], mentioned(self._bearers, *texts)
        sides = {enemy_of(unit.side) for unit in units if unit.id not in self._seen.units}
        for name in names:
            # Two may share a name, as each army's 1st Brigade does.
            bearers = [each for each in self._bearers[name] if each.id in ids] or self._bearers[name]
            for side in {each.side for each in bearers}:
                if not any(each.known for each in bearers if each.side == side):
                    sides.add(enemy_of(side))
        return sides if units or names else None


def veiled(events: Sequence[Event], before: Situation, now: Situation, actor: str | None) -> list[Event]:
    """A side reads of a fight that it was in, but not of where the enemy went afterwards."""
    seen, earlier = seen_in(now), seen_in(before)
    fought = {unit.id for event in events for unit in fighters_in(event, now.state)}
    after = Veil(now, seen, before)
    during = Veil(now, Seen(seen.units | earlier.units | fought, seen.leaders | earlier.leaders), before)
    # A line that names nobody goes with the one before it.
    last = (during if fought else after).over([actor or ""]) or set()
    # Why a secret order had to be forced would tell what it was.
    shut_out = {enemy_of(each.secret_to) for each in events if isinstance(each, Reported) and each.secret_to}
    marked: list[Event] = []
    for event in events:
        if not isinstance(event, Reported | DiceRolled) or now.state.outcome:
            marked.append(event)
            continue
        if isinstance(event, DiceRolled):
            topic, text, ids = "", event.title, tuple(event.key.split("/"))
        else:
            topic, text, ids = event.topic, event.text, event.units
        veil = during if topic in (*COMBAT, "loss") or (fought and not topic) else after
        found = set() if topic in ("turn", "card") else veil.over(ids, text)
        last = last if found is None else found
        last = last | shut_out if topic == "umpire" else last
        working = veil.over(ids, *event.working) or ()
        marked.append(
            event.but(
                hidden_from=tuple(side for side in SIDES if side in last),
                working_hidden_from=tuple(side for side in SIDES if side in working and side not in last),
            )
        )
    return marked
