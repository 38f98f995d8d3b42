"""What the computer would do in a person's place, found by rehearsing it on a replica of his session."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import shapely
from pydantic import JsonValue

from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.open_action import OpenAction
from acw_desk.engine.outcomes.base import Outcome
from acw_desk.engine.procedures.plots import Plot
from acw_desk.engine.procedures.questions import Choice, Question, Roll, Shade, YesNo
from acw_desk.engine.state.game_state import Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.opponent.computer import Computer, Decision
from acw_desk.session.questions import ShownShade
from acw_desk.session.seats import UMPIRE, GameSeat, SeatInput
from acw_desk.session.session import GameSnapshot, Session


@dataclass
class Advice:
    """A suggestion in plain data: its words, the input that begins it, and what to draw on the map."""

    words: str
    input: SeatInput | None = None
    reason: str = ""
    details: list[str] = field(default_factory=list)
    shades: list[ShownShade] = field(default_factory=list)
    ghosts: list[Piece] = field(default_factory=list)

    def __str__(self) -> str:
        what = self.words + (f" ({'; '.join(dict.fromkeys(self.details))})" if self.details else "")
        return " — ".join(filter(None, (what, self.reason))).rstrip(".") + "."


class Counsellor:
    """Gives advice, and then the answers that see it through. It keeps to its own replica, so any thread can ask it."""

    def __init__(self, session: Session) -> None:
        self._replica, self._seed = session.replica(), session.computers_seed
        self._snapshot = session.snapshot()
        self._computer: Computer | None = None

    def advise(self, snapshot: GameSnapshot, seat: GameSeat, call: ActionCall | None, picked: str | None) -> Advice:
        """Advice on the action in hand; with none, on the picked unit; with none, on all the seat's that may act."""
        self._replica.follow(snapshot)
        self._snapshot, self._computer, known = snapshot, None, self._replica.knowledge(seat)
        if action := self._open(known.real_call(call)):
            return self._on_question(action, known.question(action).prompt)
        units = [known.now.unit(picked)] if picked else known.acting
        for side in dict.fromkeys(unit.side for unit in units):
            self._computer = computer = Computer(self._replica, side, seed=self._seed)
            for order in _orders(computer, units, bool(picked) or side in snapshot.state.settings.computer):
                if self._rehearsed(computer, order, advice := Advice(order.what, order.input, order.reason)):
                    return advice
        self._computer = None
        if picked:
            return Advice(f"The computer would do nothing with {units[0].name} just now")
        onward = next((each for each in known.actions() if each.role == "next"), None)
        if onward is None or onward.objection:
            return Advice((onward and onward.objection) or "There is nothing left to do")
        begin = SeatInput("begin", ActionCall(name=onward.name))
        return Advice(onward.label, begin, "there is nothing more worth doing first")

    def carry_on(self, snapshot: GameSnapshot, seat: GameSeat, call: ActionCall) -> SeatInput | None:
        """The next answer in an action that it advised; nothing for a question that is the other side's."""
        self._replica.follow(snapshot)
        computer, action = self._computer, self._open(self._replica.knowledge(seat).real_call(call))
        return computer.answer(action).input if computer and action and _is_for(computer, action) else None

    def _open(self, call: ActionCall | None) -> OpenAction | None:
        return next((each for each in self._replica.knowledge(UMPIRE).under_way if each.call == call), None)

    def _on_question(self, action: OpenAction, prompt: str) -> Advice:
        question, call = action.question, action.call
        if question is None or isinstance(question, Roll) or not question.by or action.role == "umpire":
            return Advice("There is nothing to decide here. Answer the question, then ask again")
        self._computer = computer = Computer(self._replica, question.by.side, seed=self._seed)
        own = isinstance(question.by, Piece) and question.by.id == call.unit
        purpose = self._purpose(computer, call) if own else ""
        cancel = Advice(f"Cancel '{action.label}'", SeatInput("cancel", call))
        if isinstance(question, Plot) and not purpose and call.unit and not action.dice_seen:
            return replace(cancel, reason="the computer would not make this move")
        answer = computer.answer(self._open(call))
        advice = Advice(prompt, answer.input, answer.reason or purpose)
        if isinstance(question, YesNo):
            advice.details.append("yes" if answer.input.value else "no")
        return advice if self._rehearsed(computer, answer, advice) else replace(cancel, reason=advice.reason)

    def _purpose(self, computer: Computer, call: ActionCall) -> str:
        """Why the computer would have begun the action that the person has. It then answers as though it had."""
        before = replace(self._snapshot, unfinished=())
        try:
            self._replica.follow(before)
            while order := computer.next_order(before.state.units[call.unit or ""]):
                computer.give(order)
                if order.input.call == call:
                    return order.reason
                # Taking back a finished action would make it forget what it has tried.
                if not self._open(order.input.call):
                    break
                self._replica.follow(before)
            return ""
        finally:
            self._replica.follow(self._snapshot)

    def _rehearsed(self, computer: Computer, first: Decision, advice: Advice) -> bool:
        """Try a decision with dice that are not the game's, and describe it. False if it is given up."""
        replica, call, rolled = self._replica, first.input.call, False
        before = replica.situation(GameSeat.player(computer.side))
        decision: Decision | None = first
        try:
            while decision:
                if decision.input.kind == "answer" and (action := self._open(call)) and action.question:
                    _describe(advice, before, action.question, decision.input.value, rolled)
                rolled |= decision.input.kind == "roll"
                computer.give(decision)
                action = self._open(call)
                decision = (
                    computer.answer(action) if action and _is_for(computer, action) and not advice.shades else None
                )
            done = replica.snapshot().journal[len(self._snapshot.journal) :]
            for event in action.events if action else (event for entry in done for event in entry.events):
                if isinstance(event, Outcome) and len(event.unit_ids) > 1 and not advice.shades:
                    _point(advice, before, *event.unit_ids[:2])
            return bool(done or action)
        finally:
            replica.follow(self._snapshot)


def _is_for(computer: Computer, action: OpenAction) -> bool:
    return not action.asked or computer.holds(action.asked)


def _orders(computer: Computer, units: Sequence[Piece], one_by_one: bool) -> Iterator[Decision]:
    for only in [unit for unit in units if unit.side == computer.side] if one_by_one else [None]:
        while order := computer.next_order(only):
            yield order


def _describe(advice: Advice, now: Situation, question: Question[Any], answer: JsonValue, rolled: bool) -> None:
    if isinstance(question, Plot):
        plan = question.read(answer)
        advice.details.append("as far as the dice allow" if rolled else plan.summary.rstrip("."))
        ways = (Shade(shapely.LineString(track), "way") for track in plan.tracks if len(set(track)) > 1)
        advice.shades += map(ShownShade.of, ways)
        advice.ghosts += plan.ghosts
    elif isinstance(question, Choice) and not rolled:
        option = question.read(answer)
        advice.details += [option.label] if not option.unit or option.unit in now.state.units else []
        if option.unit and isinstance(question.by, Piece):
            _point(advice, now, question.by.id, option.unit)


def _point(advice: Advice, now: Situation, actor: str, target: str) -> None:
    pair = [unit for key in (actor, target) if (unit := now.state.units.get(key)) and unit.placement]
    if len({unit.side for unit in pair}) == 2:
        advice.shades.append(ShownShade.of(Shade(shapely.LineString([now.centre(unit) for unit in pair]), "arrow")))
        advice.details.append(pair[1].name)
