"""What is said of the computer's actions. An action is told once it is done, when it is known if it was secret."""

from dataclasses import dataclass

from acw_desk.engine.outcomes.base import Logged
from acw_desk.gui.play.solo.seat import SoloSeat
from acw_desk.opponent.computer import Input


@dataclass(frozen=True)
class Deed:
    words: str
    unit: str | None = None
    secret: bool = False


_SECRET = Deed("The computer acts out of your sight.", secret=True)


class Teller:
    def __init__(self, seat: SoloSeat) -> None:
        self._seat = seat
        self._untold: list[Input] = []
        self._secret = False
        self._entries = 0

    def forget(self) -> None:
        self._untold, self._secret = [], False

    def note(self, given: Input) -> None:
        """Just before it is given."""
        game = self._seat.real
        self._entries = len(game.history.journal)
        self._secret |= bool(game.question and game.question.secret)
        if given.what:
            self._untold.append(given)

    def due(self, interrupted: bool = False) -> list[Deed]:
        """An action is also told when it stops for the person to answer."""
        seat, game = self._seat, self._seat.real
        if game.unfinished and not interrupted:
            return []
        done = game.history.journal[self._entries :]
        events = [*game.events_so_far, *(event for entry in done for event in entry.events)]
        secret = self._secret or any(isinstance(each, Logged) and each.secret_to for each in events)
        # One that it thought better of, and cancelled, did not happen.
        untold = self._untold if done or game.unfinished else []
        self.forget()
        if untold and seat.readers and (secret or seat.gives_away(untold[0].what)):
            return [_SECRET]
        return [self._deed(each) for each in untold if not seat.gives_away(each.what)]

    def _deed(self, given: Input) -> Deed:
        seat = self._seat
        if given.unit and given.unit not in seat.now.state.units:
            return _SECRET
        reason = "" if seat.gives_away(given.reason) else given.reason
        return Deed(" — ".join(filter(None, (given.what, reason))), given.unit)
