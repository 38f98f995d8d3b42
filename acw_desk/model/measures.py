"""Lengths as they are shown. Files always hold inches (G1)."""

from dataclasses import dataclass

from acw_desk.model.base import counted


@dataclass(frozen=True)
class Measure:
    """A unit of length to show inches in."""

    per_inch: float
    singular: str
    plural: str
    short: str

    def words(self, inches: float) -> str:
        return counted(round(inches * self.per_inch, 1), self.singular, self.plural)

    def figure(self, inches: float) -> str:
        return f"{inches * self.per_inch:.1f}"


INCHES = Measure(1, "inch", "inches", "″")
CENTIMETRES = Measure(2.54, "cm", "cm", " cm")
