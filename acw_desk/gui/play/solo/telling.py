"""What is said of the computer's actions. An action is told once it is done, when it is known if it was secret."""

from dataclasses import dataclass

from acw_desk.engine.fog.views import hides
from acw_desk.engine.outcomes.base import Outcome
from acw_desk.engine.outcomes.wording import sentence_for
from acw_desk.opponent.computer import Decision
from acw_desk.session.desk import DeskSeat
from acw_desk.session.seats import UMPIRE


@dataclass(frozen=True)
class Deed:
    """A line in the list of the computer's actions."""

    words: str
    unit: str | None = None
    secret: bool = False


_SECRET = Deed("The computer acts out of your sight.", secret=True)


class Teller:
    def __init__(self, desk: DeskSeat) -> None:
        self._desk = desk
        self._done = 0
        self.forget()

    def forget(self) -> None:
        self._untold: list[Decision] = []
        self._secret = False
        self._log_from: int | None = None
        """How long his log was when the computer first took part in the action under way."""
        self._results_told = 0

    @property
    def _in_fog(self) -> bool:
        return bool(self._desk.seat.readers) and hides(self._desk.now)

    def note(self, decision: Decision) -> None:
        """Take note of a decision that is about to be given."""
        self._done = self._desk.session.commands_done
        if self._log_from is None:
            self._log_from = len(self._desk.view.log)
        self._secret |= any(each.secret for each in self._desk.view.under_way)
        if decision.what and (decision.input.kind == "begin" or not self._in_fog):
            self._untold.append(decision)

    def due(self, interrupted: bool = False) -> list[Deed]:
        """What can now be told. An action is also told when it is `interrupted` for the person to answer."""
        desk, under_way = self._desk, self._desk.view.under_way
        if under_way and not interrupted:
            return []
        # One that it thought better of, and cancelled, did not happen.
        untold, secret = self._untold if under_way or desk.session.commands_done > self._done else [], self._secret
        results = self._new_results()
        self._untold, self._secret = [], False
        if not under_way:
            self.forget()
        seen = all(each.label for each in under_way) if under_way else desk.session.knowledge(desk.seat).saw_the_last
        if untold and desk.seat.readers and (secret or not seen):
            return [_SECRET, *[Deed(results)] * bool(results)]
        if untold and untold[0].input.kind == "begin":
            return [self._deed(untold[0], results), *map(self._deed, untold[1:])]
        return [*map(self._deed, untold), *[Deed(results)] * bool(results)]

    def _new_results(self) -> str:
        """What has come of the action since it was last told of, from those outcomes that he may read."""
        if self._log_from is None:
            return ""
        view = self._desk.view
        events = [event for entry in view.log[self._log_from :] for event in entry.events]
        events += [event for action in view.under_way for event in action.events]
        outcomes = [each for each in events if isinstance(each, Outcome) and each.filed_under not in ("turn", "card")]
        fresh, self._results_told = outcomes[self._results_told :], len(outcomes)
        return " ".join(map(sentence_for, fresh))

    def _deed(self, decision: Decision, results: str = "") -> Deed:
        """A decision as what came of it, or else as what was meant, and then its reason."""
        if decision.unit and decision.unit not in self._desk.view.state.units:
            return _SECRET
        if decision.seat == UMPIRE:
            step = decision.what[0].lower() + decision.what[1:]
            return Deed(f"The computer moves the game on: {step}. {results}".strip())
        # Its reasons come from what it knows, and so may tell of its unseen units.
        what, why = results or decision.what, "" if self._in_fog else decision.reason
        return Deed(f"{what.removesuffix('.')} — {why}" if why else what, decision.unit)
