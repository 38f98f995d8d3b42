"""The seat of whoever has the window, with the one action that he has in hand."""

from dataclasses import replace

from pydantic import JsonValue

from acw_desk.engine.fog.views import without_plans
from acw_desk.engine.history.events import CountersDragged
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from acw_desk.session.seats import UMPIRE, GameSeat, SeatInput
from acw_desk.session.session import Session
from acw_desk.session.view import ActionOffer, ActionUnderWay, SeatView


class DeskSeat:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.waiting = False
        """It is for the computer to act, so he has nothing in hand and nothing to begin."""
        self.stands_in = False
        """The computer has failed, and he may act for it."""
        self.last_call: ActionCall | None = None
        """The action that he has in hand, or had last."""

    @property
    def seat(self) -> GameSeat:
        now = self.session.situation(UMPIRE)
        seat = GameSeat.at_the_desk(now, self.session.game.rules.side_in_secret(now))
        return replace(seat, beside_computer=False) if self.stands_in else seat

    @property
    def view(self) -> SeatView:
        return self.session.view(self.seat)

    @property
    def now(self) -> Situation:
        return self.session.situation(self.seat)

    @property
    def without_secrets(self) -> Situation:
        """The whole game, less what his opponent has ordered or picked in secret."""
        seat = self.seat
        return self.now if seat.in_secret else without_plans(self.session.game.now, seat.readers)

    @property
    def acting(self) -> tuple[str, ...]:
        return () if self.waiting else self.view.acting

    @property
    def in_hand(self) -> ActionUnderWay | None:
        """The action whose question he is shown. When it ends, he has the oldest other that he may answer."""
        answerable = [] if self.waiting else [each for each in self.view.under_way if each.question]
        action = min(answerable, key=lambda each: each.call != self.last_call, default=None)
        self.last_call = action.call if action else self.last_call
        return action

    @property
    def call(self) -> ActionCall:
        """That of the action in hand, for the session's queries about it."""
        if not (action := self.in_hand):
            raise BadInput("Nothing is being asked.")
        return action.call

    def actions(self, unit: str | None = None) -> tuple[ActionOffer, ...]:
        """What he may begin under the rules: a unit's actions, or the game's own."""
        offers = () if self.waiting else self.session.actions(self.seat, unit) if unit else self.view.actions
        return tuple(each for each in offers if each.role != "umpire")

    def give(self, given: SeatInput) -> None:
        if given.kind == "begin":
            self.last_call = given.call
        self.session.give(self.seat, given)

    def begin(self, call: ActionCall) -> None:
        self.give(SeatInput("begin", call))

    def answer(self, value: JsonValue) -> None:
        self.give(SeatInput("answer", self.call, value))

    def roll(self) -> None:
        self.give(SeatInput("roll", self.call))

    def cancel(self) -> None:
        self.give(SeatInput("cancel", self.call))

    def go_back(self) -> None:
        self.give(SeatInput("back", self.call))

    def drag(self, dragged: CountersDragged) -> None:
        self.give(SeatInput("drag", value=dragged.model_dump(mode="json")))

    def undo(self) -> None:
        self.give(SeatInput("undo", action.call if (action := self.in_hand) else None))

    def redo(self) -> None:
        self.give(SeatInput("redo"))
