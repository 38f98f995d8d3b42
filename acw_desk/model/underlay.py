"""A scanned map laid under the table, to trace from."""

from pydantic import Field

from acw_desk.model.base import Point, Value


class Underlay(Value):
    image: str = Field(description="Its key in the scenario's images.")
    centre: Point
    width: float = Field(gt=0, le=100_000, description="The table inches that the picture spans.")
    angle: float = Field(default=0, description="Degrees clockwise.")
    opacity: float = Field(default=0.6, ge=0, le=1)
