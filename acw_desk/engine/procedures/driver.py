"""Steps a procedure from question to question. There is no event loop."""

from collections.abc import Coroutine
from typing import Any, Generic, TypeVar

from pydantic import JsonValue

from acw_desk.engine.procedures.questions import Question

T = TypeVar("T")


class ProcedureRun(Generic[T]):
    result: T
    """Set once there is no question left."""

    def __init__(self, procedure: Coroutine[Any, Any, T]) -> None:
        self._procedure = procedure
        self.question: Question[Any] | None = None
        self._step(None)

    def answer(self, given: JsonValue) -> object:
        """Give an answer, and return what it meant. One that the question refuses leaves the run as it was."""
        assert self.question is not None
        self._step(meaning := self.question.read(given))
        return meaning

    def _step(self, meaning: object) -> None:
        try:
            self.question = self._procedure.send(meaning)
        except StopIteration as done:
            self.question, self.result = None, done.value
