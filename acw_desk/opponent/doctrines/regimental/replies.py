"""Answers that are settled when an order is given."""

from typing import Any

from acw_desk.engine.procedures.plots import Plot, Sketch
from acw_desk.engine.procedures.questions import Choice, Question
from acw_desk.opponent.orders import Answering, GiveUpError, Reply
from acw_desk.opponent.staff import Staff


def picking(value: str) -> Answering:
    """The order is dropped if the rules do not allow that choice."""

    def answer(staff: Staff, question: Question[Any]) -> Reply | None:
        if not isinstance(question, Choice):
            return None
        if not any(each.value == value and not each.objection for each in question.options):
            raise GiveUpError
        return Reply(value)

    return answer


def plotting(sketch: Sketch) -> Answering:
    return lambda staff, question: Reply(sketch.model_dump(mode="json")) if isinstance(question, Plot) else None
