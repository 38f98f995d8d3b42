"""The two looks of a map: an atlas's colours, and black and white to save ink."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtGui import QColor

from acw_desk.model.base import Side


@dataclass(frozen=True)
class Livery:
    """A side's colours. One is light on dark and the other dark on light, so that they differ without colour."""

    main: QColor
    body: QColor
    edge: QColor
    figure: QColor


@dataclass(frozen=True, eq=False)
class Style:
    """The colours that a map and its sheets are painted in."""

    monochrome: bool
    paper: QColor
    ink: QColor
    faint: QColor
    """For text of the second rank."""
    rule: QColor
    liveries: Mapping[Side, Livery]

    def side(self, side: Side) -> QColor:
        """A side's colour, dark enough for text on the paper."""
        return self.liveries[side].main

    def pick(self, colour: str, grey: str) -> QColor:
        return QColor(grey if self.monochrome else colour)


def _livery(main: str, body: str, edge: str, figure: str) -> Livery:
    return Livery(QColor(main), QColor(body), QColor(edge), QColor(figure))


COLOUR = Style(
    monochrome=False,
    paper=QColor("#f7f1df"),
    ink=QColor("#2f281f"),
    faint=QColor("#6f6452"),
    rule=QColor("#c4b89d"),
    liveries={
        "union": _livery("#1b3f86", "#2c56a6", "#0e2048", "#eef3fc"),
        "confederate": _livery("#a3221a", "#ee8672", "#7c1510", "#54100b"),
    },
)
INK = Style(
    monochrome=True,
    paper=QColor("#ffffff"),
    ink=QColor("#000000"),
    faint=QColor("#555555"),
    rule=QColor("#b0b0b0"),
    liveries={
        "union": _livery("#000000", "#505050", "#000000", "#ffffff"),
        "confederate": _livery("#000000", "#ffffff", "#000000", "#000000"),
    },
)


def tint(colour: QColor, strength: float) -> QColor:
    """A colour thinned with white, to so much of its strength."""
    return QColor(*(round(255 - (255 - part) * strength) for part in (colour.red(), colour.green(), colour.blue())))
