"""Who may know a part of a scenario. The umpire knows everything."""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SerializerFunctionWrapHandler, WrapSerializer

from acw_desk.model.base import Side, Value

Audience = Annotated[Literal["both", "union", "confederate", "umpire"], Field(description="Who may know it.")]
TroopAudience = Annotated[Literal["own-side", "both"], Field(description="Who may know it.")]
"""For an entry of the schedule that belongs to one side's troops."""


def may_know(readers: Collection[Side], audience: Audience | TroopAudience, owner: Side | None = None) -> bool:
    """Whether every one of these sides may know it."""
    return audience == "both" or all(side == (owner if audience == "own-side" else audience) for side in readers)


class Passage(Value):
    """A text of the scenario, and who may read it."""

    text: str
    known_to: Audience = "both"


def _read_passage(given: Any) -> Any:
    return {"text": given} if isinstance(given, str) else given


def _write_passage(passage: Passage, write: SerializerFunctionWrapHandler) -> Any:
    return write(passage) if passage.known_to != "both" or passage.model_extra else passage.text


Passages = tuple[
    Annotated[
        Passage, BeforeValidator(_read_passage, json_schema_input_type=str | Passage), WrapSerializer(_write_passage)
    ],
    ...,
]
"""In a file, a passage that both sides may read is a plain string."""


def texts_of(passages: Passages) -> list[str]:
    return [passage.text for passage in passages]
