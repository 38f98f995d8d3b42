"""The seat of whoever has the window, with the one action that he has in hand."""

from dataclasses import replace

from pydantic import JsonValue

from acw_desk.engine.amending import AMEND, amendable
from acw_desk.engine.fog.views import without_plans
from acw_desk.engine.history.events import CountersDragged
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import BadInput
from acw_desk.session.questions import ShownChoice
from acw_desk.session.seats import FINISHED, UMPIRE, GameSeat, SeatInput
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
        self._chosen: dict[ActionCall, list[str]] = {}
        """The choices that he made in beginning an action, and that it has yet to ask for."""
        self._aside: set[ActionCall] = set()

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
        """The action whose question he is shown. When it ends, he has the oldest other that he has not set aside."""
        answerable = [] if self.waiting else [each for each in self.view.under_way if each.question]
        self._aside &= {each.call for each in answerable}
        wanted = (each for each in answerable if each.call not in self._aside)
        action = min(wanted, key=lambda each: each.call != self.last_call, default=None)
        self.last_call = action.call if action else self.last_call
        return action

    @property
    def aside(self) -> list[ActionUnderWay]:
        """The actions that he has set aside, while somebody measures or finds his dice."""
        return [each for each in self.view.under_way if each.call in self._aside]

    @property
    def may_set_aside(self) -> bool:
        """Whether he has a unit's action in hand. Any other needs the whole table."""
        return bool((action := self.in_hand) and action.call.unit)

    def set_aside(self) -> None:
        self._aside.add(self.call)
        self.session.tell_watchers()

    def take_up(self, call: ActionCall) -> None:
        self._aside.discard(call)
        self.last_call = call
        self.session.tell_watchers()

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
        if given.kind not in ("answer", "roll"):
            self._chosen = {}
        if given.kind == "begin":
            self.last_call = given.call
        self.session.give(self.seat, given)

    def begin(self, call: ActionCall, *answers: str) -> None:
        """Begin an action with its first choices made. Each is given when it is asked for, after any dice."""
        self.give(SeatInput("begin", call))
        self._chosen = {call: list(answers)}
        self._give_choices()

    def _give_choices(self) -> None:
        while (action := self.in_hand) and isinstance(action.question, ShownChoice) and self._chosen.get(action.call):
            self.give(SeatInput("answer", action.call, self._chosen[action.call].pop(0)))

    def amend(self, place: int) -> None:
        """Begin to amend the command at a place in the journal."""
        history = self.session.game.history
        if place not in (history.done[count] for count in amendable(history)):
            raise BadInput("Only an action of this turn that still stands can be amended.")
        self.begin(AMEND, str(place))

    def answer(self, value: JsonValue) -> None:
        self.give(SeatInput("answer", self.call, value))
        self._give_choices()

    def roll(self) -> None:
        self.give(SeatInput("roll", self.call))
        self._give_choices()

    def cancel(self) -> None:
        self.give(SeatInput("cancel", self.call))

    def go_back(self) -> None:
        self.give(SeatInput("back", self.call))

    def drag(self, dragged: CountersDragged) -> None:
        self.give(SeatInput("drag", value=dragged.model_dump(mode="json")))

    def undo(self) -> None:
        action = self.in_hand
        self.give(SeatInput("undo", action.call if action else None, FINISHED if self.aside and not action else None))

    @property
    def to_undo(self) -> str | None:
        if self.aside and (action := self.in_hand):
            return f"the last step of {action.label}"
        return self.view.last_step if self.aside else self.view.to_undo

    def redo(self) -> None:
        self.give(SeatInput("redo"))
