"""The orders and replies that a doctrine gives."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pydantic import JsonValue

from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.model.base import BadInput
from acw_desk.opponent.staff import Staff
from acw_desk.tactics.plotting import MovePlan


@dataclass(frozen=True)
class Reply:
    value: JsonValue
    reason: str = ""


class GiveUpError(Exception):
    """The action under way turns out not to be worth finishing, and is cancelled unless its dice have been seen."""


Answering = Callable[[Staff, Question[Any]], Reply | None]
"""Nothing leaves it to the usual answer: the map's facts, the suggested move, or the first legal choice."""


@dataclass(frozen=True)
class Order:
    """An action to begin. It is passed over if it is not legal now, or has been tried in this step."""

    action: str
    reason: str
    """One line for the person watching: 'to hold Little Round Top'."""
    unit: str | None = None
    answering: Answering | None = None
    """Asked first, of the questions that the action puts to this player."""
    tag: str = ""
    """Tells apart two uses of one action in a step."""


def picking(value: str) -> Answering:
    """The answer that chooses this option, or this unit's. The order is dropped if the rules forbid the choice."""

    def answer(staff: Staff, question: Question[Any]) -> Reply | None:
        if not isinstance(question, Choice):
            return None
        try:
            # Reading one option measures only that target.
            named = [question.read(value)]
        except BadInput:
            named = [each for each in question.options if each.unit == value]
        if named and named[0].objection:
            raise GiveUpError
        return Reply(named[0].value) if named else None

    return answer


def sketched(sketch: Sketch, reason: str = "") -> Reply:
    return Reply(sketch.model_dump(mode="json", exclude_defaults=True), reason)


def plotting(sketch: Sketch, judged: bool = False) -> Answering:
    """The answer that plots this move. One that is `judged` is dropped if it would be illegal or disorder anyone."""

    def answer(staff: Staff, question: Question[Any]) -> Reply | None:
        if not isinstance(question, Plot):
            return None
        plan = question.judge(sketch) if judged else None
        if plan and (plan.objection or (isinstance(plan, MovePlan) and plan.disorders)):
            raise GiveUpError
        return sketched(sketch)

    return answer
