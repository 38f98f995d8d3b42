"""Where a table lies on the earth."""

from pydantic import Field

from acw_desk.model.base import Point, Value


class Anchor(Value):
    """With the table's ground scale, it ties every point of the table to the earth."""

    latitude: float = Field(ge=-85, le=85)
    longitude: float = Field(ge=-180, le=180)
    at: Point = Field(default=(0, 0), description="The point of the table that lies there.")
    angle: float = Field(default=0, description="The true bearing of the table's north, in degrees.")
