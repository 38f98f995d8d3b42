"""How a projector's picture lies on the table. Each monitor has its own, remembered between runs."""

from pydantic import Field, ValidationError
from PySide6.QtCore import QByteArray

from acw_desk.gui.common import preferences
from acw_desk.model.base import Point, Value

LEAST_SCALE, MOST_SCALE = 2.0, 400.0


class Calibration(Value):
    scale: float = Field(default=20, ge=LEAST_SCALE, le=MOST_SCALE, description="Pixels to an inch of the table.")
    turned: float = Field(default=0, ge=0, le=360, description="Degrees clockwise.")
    shift: Point = Field(default=(0, 0), description="From the table's middle to the picture's, in inches.")


def _key(monitor: str) -> str:
    return f"projector-{monitor.encode().hex()}"


def calibration_of(monitor: str) -> Calibration | None:
    try:
        return Calibration.model_validate_json(bytes(preferences.layout(_key(monitor)).data()))
    except ValidationError:
        return None


def keep_calibration(monitor: str, calibration: Calibration) -> None:
    preferences.keep_layout(_key(monitor), QByteArray(calibration.model_dump_json().encode()))
