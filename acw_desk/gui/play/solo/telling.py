"""What is said of the computer's actions. An action is told once it is done, when it is known if it was secret."""

from dataclasses import dataclass

from acw_desk.engine.fog.views import hides
from acw_desk.opponent.computer import Decision
from acw_desk.session.desk import DeskSeat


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

    @property
    def _in_fog(self) -> bool:
        return bool(self._desk.seat.readers) and hides(self._desk.now)

    def note(self, decision: Decision) -> None:
        """Take note of a decision that is about to be given."""
        self._done = self._desk.session.commands_done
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
        self.forget()
        seen = all(each.label for each in under_way) if under_way else desk.session.knowledge(desk.seat).saw_the_last
        if untold and desk.seat.readers and (secret or not seen):
            return [_SECRET]
        return list(map(self._deed, untold))

    def _deed(self, decision: Decision) -> Deed:
        if decision.unit and decision.unit not in self._desk.view.state.units:
            return _SECRET
        # Its reasons come from what it knows, and so may tell of its unseen units.
        return Deed(" — ".join(filter(None, (decision.what, "" if self._in_fog else decision.reason))), decision.unit)
