"""A computer player. It begins the actions and answers the questions that a person would, and never forces a rule."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from acw_desk.engine.fog.views import view_at_the_desk
from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.procedures.questions import Choice, Objection, Question, Roll, YesNo
from acw_desk.engine.state.game_state import Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.model.base import Side
from acw_desk.opponent.doctrines import doctrine_for
from acw_desk.opponent.orders import GiveUpError, Order, Reply
from acw_desk.opponent.staff import Staff


@dataclass(frozen=True)
class Input:
    """One thing to do to a game. Deciding on it changes nothing, so that can be done on another thread."""

    give: Callable[[], None]
    what: str = ""
    """'Law: Fire'. Empty for dice and other routine."""
    reason: str = ""
    unit: str | None = None


class Computer:
    def __init__(self, game: Game, side: Side, commands: Iterable[str] = (), seed: str = "") -> None:
        """With no commands, it has the whole side."""
        self.game, self.side, self.commands = game, side, tuple(commands)
        self._doctrine = doctrine_for(game.rules.declared)
        self._staff = Staff(game.now, side, self.holds, self._doctrine.scale(game.now), f"{seed}/{side}")
        self._order: Order | None = None
        self._step: object = None
        self._seen = (0, 0)
        self._tried: set[tuple[str | None, str, str]] = set()
        self._finished: set[str] = set()
        self._known: object = None

    def holds(self, party: Party) -> bool:
        if party.side != self.side or not self.commands:
            return party.side == self.side
        forces = self.game.context.scenario.forces
        lent = forces.card(party.card).commands[:1] if isinstance(party, Piece) and party.card else ()
        return any(command and forces.is_under(command, self.commands) for command in lent or (party.command,))

    def _briefed(self) -> Staff:
        game, history = self.game, self.game.history
        now = game.now
        if self._known is now.state:
            return self._staff
        last = history.journal[-1] if history.journal else None
        step = self._step
        # A unit's action never ends a step, and guidance is dear.
        if self._seen[0] != len(history.journal) - 1 or not (last and last.command and last.command.unit):
            stood = Situation(game.context, history.state)
            step = (stood.state.turn, stood.state.phase, stood.state.deck.up, game.rules.guidance(stood).side)
        fresh = step != self._step or len(history.done) < self._seen[1]
        if fresh:
            self._tried.clear()
            self._finished.clear()
        self._step, self._seen = step, (len(history.journal), len(history.done))
        self._staff.update(view_at_the_desk(now, (self.side,)), fresh)
        self._known = now.state
        return self._staff

    def next_order(self, only: Piece | None = None) -> Input | None:
        """Nothing once it has no more to do in this step. It may be asked about `only` one unit."""
        staff, doctrine = self._briefed(), self._doctrine
        if only:
            return self._first_open(doctrine.orders(staff, staff.now.unit(only.id)))
        if found := self._first_open(doctrine.before(staff)):
            return found
        acting = [staff.now.unit(each.id) for each in self.game.rules.acting(self.game.now) if self.holds(each)]
        waiting = [each for each in acting if each.id not in self._finished and each.placement]
        for unit in doctrine.in_order(staff, waiting) if waiting else ():
            if found := self._first_open(doctrine.orders(staff, unit)):
                return found
            self._finished.add(unit.id)
        return self._first_open(doctrine.after(staff))

    def duty(self) -> Input | None:
        """Something that one of its units must still do before the game can go on."""
        for unit in filter(self.holds, self.game.rules.acting(self.game.now)):
            for action in self.game.actions(unit.id):
                if action.role == "due" and not action.objection:
                    return self._begin(Order(action.name, "as the rules require", unit.id), action.label)
        return None

    def _first_open(self, orders: Iterable[Order]) -> Input | None:
        offered: dict[str | None, dict[str, str]] = {}
        for order in orders:
            if (order.unit, order.action, order.tag) in self._tried:
                continue
            if order.unit not in offered:
                legal = (each for each in self.game.actions(order.unit) if not each.objection and each.role != "umpire")
                offered[order.unit] = {each.name: each.label for each in legal}
            if label := offered[order.unit].get(order.action):
                return self._begin(order, label)
        return None

    def _begin(self, order: Order, label: str) -> Input:
        def give() -> None:
            self._order = order
            self._tried.add((order.unit, order.action, order.tag))
            self.game.begin(ActionCall(name=order.action, unit=order.unit))

        what = f"{self.game.now.unit(order.unit).name}: {label}" if order.unit else label
        return Input(give, what, order.reason, order.unit)

    @property
    def began(self) -> bool:
        """Whether the action under way is its own."""
        unfinished, order = self.game.unfinished, self._order
        return bool(
            unfinished and order and (order.action, order.unit) == (unfinished.command.name, unfinished.command.unit)
        )

    def answer(self, question: Question[Any]) -> Input:
        game = self.game
        if isinstance(question, Roll):
            return Input(game.roll)
        if isinstance(question, Objection):
            return Input(game.cancel, reason=question.prompt)
        staff, order = self._briefed(), self._order if self.began else None
        try:
            reply = order.answering(staff, question) if order and order.answering else None
            reply = reply or self._doctrine.answer(staff, question) or usual_reply(question)
        except GiveUpError:
            return Input(game.cancel)
        return Input(partial(game.answer, reply.value), question.prompt if reply.reason else "", reply.reason)


def usual_reply(question: Question[Any]) -> Reply:
    """The first choice, which is legal if any is; no; or what the map has filled in or suggests."""
    if isinstance(question, Choice):
        return Reply(question.options[0].value)
    return Reply(False if isinstance(question, YesNo) else {})
