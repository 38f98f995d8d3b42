"""Marking the lines of a command that a side may not read. Each keeps its marks, whatever is seen later."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from acw_desk.engine.fog.mentions import mentioned
from acw_desk.engine.fog.sighting import Seen, fighters_in, seen_in
from acw_desk.engine.outcomes.base import COMBAT, Event, Logged, Outcome, Participant
from acw_desk.engine.outcomes.types import Forced
from acw_desk.engine.state.situation import Situation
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


def _kept_from(participants: Iterable[Participant], seen: Seen) -> set[Side]:
    """The sides that do not know of them all."""
    unseen = (each for each in participants if each.id not in (seen.leaders if each.is_commander else seen.units))
    return {enemy_of(each.side) for each in unseen}


def redacted(events: Sequence[Event], before: Situation, now: Situation) -> list[Event]:
    """The events, each marked with the sides that may not read it.

    A side reads of a fight that it was in, but not of where the enemy went afterwards.
    """
    if now.state.outcome:
        return list(events)
    after, earlier = seen_in(now), seen_in(before)
    fought = {unit.id for event in events for unit in fighters_in(event, now.state)}
    with_them = {key for key, leader in before.state.leaders.items() if leader.attached in fought}
    during = Seen(after.units | earlier.units | fought, after.leaders | earlier.leaders | with_them)

    def marked(event: Logged) -> Logged:
        in_a_fight = event.filed_under in (*COMBAT, "loss") if isinstance(event, Outcome) else bool(fought)
        # An objection may name anyone, and why a secret order had to be forced would tell what it was.
        hidden = (
            set(SIDES) if isinstance(event, Forced) else _kept_from(event.participants, during if in_a_fight else after)
        )
        # Outside a fight, working may tell of a unit's friends.
        owners = () if in_a_fight else {enemy_of(each.side) for each in event.participants}
        return event.but(
            hidden_from=tuple(side for side in SIDES if side in hidden),
            working_hidden_from=tuple(
                side for side in SIDES if event.working and side in owners and side not in hidden
            ),
        )

    return [marked(event) if isinstance(event, Logged) else event for event in events]
