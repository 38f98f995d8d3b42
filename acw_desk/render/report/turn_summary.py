"""What came of a turn, gathered from its states and its log, for any rule set."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from acw_desk.engine.fog.views import hides
from acw_desk.engine.outcomes.base import Outcome, Topic
from acw_desk.engine.replay.timeline import Moment
from acw_desk.engine.replay.traces import opponents, traces_of
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import SIDES, Side, counted, listed

Kind = TypeVar("Kind", bound=Outcome)
ARMY: dict[Side, str] = {"union": "the Union", "confederate": "the Confederates"}


def first_names(names: Sequence[str], most: int = 3) -> str:
    """A list that is cut short: 'Law, Benning, Robertson and 4 others'."""
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} others"])


class TurnSummary:
    """What came of one turn: its losses, attacks and arrows."""

    def __init__(self, before: Situation, after: Situation, moments: Sequence[Moment], truth: Sequence[Moment]) -> None:
        """`truth` is the same moments with nothing hidden."""
        self.before, self.after, self.moments = before, after, moments
        self.turn, self._truth_before = after.state.turn, truth[0].before
        self.is_latest = False
        """Whether no turn follows it."""
        self.traces = traces_of(after.context, moments)
        self.losses = Counter[str]()
        """By unit, while it was in sight. One that has rallied more than it lost has less than none."""
        self._sides: dict[str, Side] = {}
        for known, real in zip(moments, truth, strict=True):
            for key, unit in known.after.units.items():
                was = real.before.units.get(key)
                # A unit that takes another in takes its losses too, which are not new.
                if was and was is not unit and was.full_strength == unit.full_strength:
                    self.losses[key] += after.lost_by(unit) - after.lost_by(was)
                    self._sides[key] = unit.side

    @cached_property
    def causes(self) -> dict[Topic, Counter[str]]:
        """Losses to fire and in melee, by unit. Each is put down to the last blow that the unit met."""
        causes: dict[Topic, Counter[str]] = {"fire": Counter(), "melee": Counter()}
        last: dict[str, Topic] = {}
        for moment in self.moments:
            for outcome in moment.outcomes:
                if outcome.filed_under == "fire":
                    last |= dict.fromkeys(outcome.unit_ids[1:], "fire")
                elif outcome.filed_under in ("charge", "melee"):
                    last |= dict.fromkeys(outcome.unit_ids, "melee")
            fought = any(outcome.filed_under == "melee" for outcome in moment.outcomes)
            for key in last:
                was, unit = moment.before.units.get(key), moment.after.units.get(key)
                if was and unit and was is not unit:
                    loss = max(0, self.after.lost_by(unit) - self.after.lost_by(was))
                    causes["melee" if fought else last[key]][key] += loss
        return causes

    @property
    def toll(self) -> dict[Side, int]:
        return {side: sum(n for key, n in (+self.losses).items() if self._sides[key] == side) for side in SIDES}

    def amount(self, count: int) -> str:
        return counted(count, self.after.declared.strength_word)

    def became(self, status: str) -> list[Piece]:
        # With no hidden units, the reader sees an enemy come on that he did not know of.
        was = self.before.state.units if hides(self.before) else self._truth_before.units
        return [
            unit
            for key, unit in self.after.state.units.items()
            if unit.status == status and key in was and was[key].status != status
        ]

    def outcomes(self, *kinds: type[Kind]) -> list[Kind]:
        return [each for moment in self.moments for each in moment.outcomes if isinstance(each, kinds)]

    def blows(self, *topics: Topic) -> list[tuple[Piece, Piece, Outcome]]:
        """Each attack, as its attacker, its target and what tells of it."""
        return [
            (*pair, outcome)
            for moment in self.moments
            for outcome in moment.outcomes
            if outcome.filed_under in topics and (pair := opponents(outcome, moment))
        ]

    def units_in(self, outcomes: Iterable[Outcome]) -> list[Piece]:
        """The unit that each outcome is about, once only."""
        units = self.after.state.units
        return [
            units[key] for key in dict.fromkeys(key for each in outcomes for key in each.unit_ids[:1]) if key in units
        ]
