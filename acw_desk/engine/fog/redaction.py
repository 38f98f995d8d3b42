"""Marking the lines of a command that a side may not read. Each keeps its marks, whatever is seen later."""

from collections.abc import Iterable, Sequence

from acw_desk.engine.fog.sighting import Seen, fighters_in, seen_in
from acw_desk.engine.outcomes.base import COMBAT, Event, Logged, Named, Outcome
from acw_desk.engine.outcomes.types import Forced
from acw_desk.engine.state.game_state import Leader, Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, Side, enemy_of


def _kept_from(participants: Iterable[Named], seen: Seen) -> set[Side]:
    """The sides that do not know of them all."""
    unseen = (each for each in participants if each.id not in (seen.leaders if each.is_commander else seen.units))
    return {enemy_of(each.side) for each in unseen}


def redacted(events: Sequence[Event], before: Situation, now: Situation, owner: Party | None) -> list[Event]:
    """The events, each marked with the sides that may not read it.

    A side reads of a fight that it was in, but not of where the enemy went afterwards. A line that names nobody is
    taken to be about the `owner` of the action.
    """
    if now.state.outcome:
        return list(events)
    after, earlier = seen_in(now), seen_in(before)
    fought = {unit.id for event in events for unit in fighters_in(event, now.state)}
    with_them = {key for key, leader in before.state.leaders.items() if leader.attached in fought}
    during = Seen(after.units | earlier.units | fought, after.leaders | earlier.leaders | with_them)

    def marked(event: Logged) -> Logged:
        in_a_fight = event.filed_under in (*COMBAT, "loss") if isinstance(event, Outcome) else bool(fought)
        about: list[Named] = list(event.participants) or ([owner] if isinstance(owner, Piece | Leader) else [])
        # An objection may name anyone, and why a secret order had to be forced would tell what it was.
        hidden = set(SIDES) if isinstance(event, Forced) else _kept_from(about, during if in_a_fight else after)
        # Outside a fight, working may tell of a unit's friends.
        owners = () if in_a_fight else {enemy_of(each.side) for each in about}
        return event.but(
            hidden_from=tuple(side for side in SIDES if side in hidden),
            working_hidden_from=tuple(
                side for side in SIDES if event.working and side in owners and side not in hidden
            ),
        )

    return [marked(event) if isinstance(event, Logged) else event for event in events]
