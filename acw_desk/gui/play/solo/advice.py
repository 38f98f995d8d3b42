"""What the computer would do in a person's place, found by rehearsing it on a copy of the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import shapely

from acw_desk.engine.fog.views import view_of
from acw_desk.engine.history.journal import ActionCall
from acw_desk.engine.outcomes.base import Outcome
from acw_desk.engine.procedures.plots import Plot
from acw_desk.engine.procedures.questions import Choice, Question, Roll, Shade, YesNo
from acw_desk.engine.state.counters import Counter
from acw_desk.engine.state.game_state import Party, Piece
from acw_desk.engine.state.situation import Situation
from acw_desk.gui.play.solo.relay import Copy, Position
from acw_desk.model.base import Side
from acw_desk.opponent.computer import Computer, Input


@dataclass
class Advice:
    words: str
    deed: Input | None = None
    computer: Computer | None = None
    """The one that will see the action through."""
    details: list[str] = field(default_factory=list)
    shades: list[Shade] = field(default_factory=list)
    ghosts: list[Counter] = field(default_factory=list)

    def __str__(self) -> str:
        what = self.words + (f" ({'; '.join(dict.fromkeys(self.details))})" if self.details else "")
        return " — ".join(filter(None, (what, self.deed.reason if self.deed else ""))).rstrip(".") + "."


def advise(copy: Copy, position: Position, units: Sequence[Piece], picked: bool) -> Advice:
    """`units` are the one that is picked, or else all of the person's that may act."""
    copy.follow(position)
    seed = copy.context.seed
    if question := copy.question:
        if isinstance(question, Roll) or not question.by:
            return Advice("There is nothing to decide here. Answer the question, then ask again")
        computer = Computer(copy, question.by.side, seed=seed)
        purpose = _purpose(copy, position, computer, question.by)
        if isinstance(question, Plot) and not purpose and copy.unfinished and copy.unfinished.command.unit:
            return Advice(f"Cancel '{copy.doing}'", Input(copy.cancel, reason="the computer would not make this move"))
        answer = computer.answer(copy.question or question)
        advice = Advice(question.prompt, replace(answer, reason=answer.reason or purpose), computer)
        if not _rehearsed(copy, position, advice):
            advice.words = f"Cancel '{copy.doing}'"
        return advice
    for side in dict.fromkeys(unit.side for unit in units):
        computer = Computer(copy, side, seed=seed)
        for order in _orders(computer, side, units, picked or side in position.state.settings.computer):
            if _rehearsed(copy, position, advice := Advice(order.what, order, computer)):
                return advice
    if picked:
        return Advice(f"The computer would do nothing with {units[0].name} just now")
    onward = next((each for each in copy.actions() if each.role == "next"), None)
    if onward is None:
        return Advice("There is nothing left to do")
    if onward.objection:
        return Advice(onward.objection)
    begin = partial(copy.begin, ActionCall(name=onward.name))
    return Advice(onward.label, Input(begin, reason="there is nothing more worth doing first"))


def _purpose(copy: Copy, position: Position, computer: Computer, party: Party) -> str:
    """Why the computer would have begun the action that the person has. It then answers as though it had."""
    command, before = position.unfinished and position.unfinished.command, replace(position, unfinished=None)
    if not (command and isinstance(party, Piece) and party.id == command.unit):
        return ""
    copy.rehearsing = True
    try:
        copy.follow(before)
        while order := computer.next_order(party):
            order.give()
            if copy.unfinished and copy.unfinished.command == command:
                return order.reason
            # Taking back a finished action would make it forget what it has tried.
            if not copy.unfinished:
                break
            copy.follow(before)
        return ""
    finally:
        copy.rehearsing = False
        copy.follow(position)


def _orders(computer: Computer, side: Side, units: Sequence[Piece], one_by_one: bool) -> Iterator[Input]:
    for only in [unit for unit in units if unit.side == side] if one_by_one else [None]:
        while order := computer.next_order(only):
            yield order


def _rehearsed(copy: Copy, position: Position, advice: Advice) -> bool:
    """With dice that are not the game's. False if the computer would think better of it."""
    assert advice.computer is not None
    given, before, rolled = advice.deed, view_of(copy.now, advice.computer.side), False
    copy.rehearsing = True
    try:
        while given:
            question, copy.answered = copy.question, None
            given.give()
            if question and copy.answered is not None and not isinstance(question, Roll):
                _describe(advice, before, question, copy, rolled)
            rolled |= isinstance(question, Roll)
            following = copy.question
            own = following and (not following.by or advice.computer.holds(following.by))
            given = advice.computer.answer(following) if following and own and not advice.shades else None
        done = copy.history.journal[len(position.journal) :]
        for event in (*copy.events_so_far, *(event for entry in done for event in entry.events)):
            if isinstance(event, Outcome) and len(event.unit_ids) > 1 and not advice.shades:
                _point(advice, before, *event.unit_ids[:2])
        return bool(done or copy.unfinished)
    finally:
        copy.rehearsing = False
        copy.follow(position)


def _describe(advice: Advice, now: Situation, question: Question[Any], copy: Copy, rolled: bool) -> None:
    if isinstance(question, Plot):
        plan = question.read(copy.answered)
        advice.details.append("as far as the dice allow" if rolled else plan.summary.rstrip("."))
        advice.shades += [Shade(shapely.LineString(track), "way") for track in plan.tracks if len(set(track)) > 1]
        advice.ghosts += filter(None, map(now.counter, plan.ghosts))
    elif isinstance(question, Choice) and not rolled:
        option = question.read(copy.answered)
        advice.details.append(option.label)
        if option.unit and isinstance(question.by, Piece):
            _point(advice, now, question.by.id, option.unit)
    elif isinstance(question, YesNo) and question.prompt == advice.words:
        advice.details.append("yes" if copy.answered else "no")


def _point(advice: Advice, now: Situation, actor: str, target: str) -> None:
    pair = [unit for key in (actor, target) if (unit := now.state.units.get(key)) and unit.placement]
    if len({unit.side for unit in pair}) == 2:
        advice.shades.append(Shade(shapely.LineString([now.centre(unit) for unit in pair]), "arrow"))
        advice.details.append(pair[1].name)
