"""Arrows where late arrivals come on. Their captions are written by `lettering`."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from acw_desk.model.scenario import Scenario
from acw_desk.model.schedule import EntryPoint, Schedule
from acw_desk.render.space import pen, smoothly, to_map
from acw_desk.render.style import Style

ARROW_WIDTH = 0.64
"""As a share of its length."""
_HALF_ARROW = ((0, -1), (ARROW_WIDTH / 2, -0.56), (0.13, -0.6), (0.19, 0), (0, -0.12))


def arrow_length(scale: float) -> float:
    """The inches that an entry's arrow reaches onto the table."""
    return min(1.4 + 14 / scale, 6)


def caption(entry: EntryPoint, schedule: Schedule) -> list[str]:
    """Who comes on at an entry and when; or just its name, if that would take too many lines."""
    lines = [
        line
        for arrival in schedule.arrivals
        if arrival.entry == entry.id
        for line in (arrival.name, f"{'from ' if arrival.on_roll else ''}{schedule.clock(arrival.turn)}")
    ]
    if len(lines) > 4:
        lines = [f"{name}, {when}" for name, when in zip(lines[::2], lines[1::2], strict=True)]
    return lines if 0 < len(lines) <= 4 else [entry.name]


def paint_entries(painter: QPainter, scenario: Scenario, scale: float, style: Style) -> None:
    length = arrow_length(scale)
    outline = [QPointF(x, y) for x, y in _HALF_ARROW] + [QPointF(-x, y) for x, y in reversed(_HALF_ARROW[1:-1])]
    for entry in scenario.schedule.entries:
        livery = style.liveries[entry.side]
        with smoothly(painter):
            painter.translate(to_map(entry.at))
            painter.rotate(entry.facing)
            painter.scale(length, length)
            painter.setBrush(livery.body)
            for colour, pixels in ((style.paper, 3), (livery.edge, 0.9)):
                painter.setPen(pen(colour, pixels / scale / length))
                painter.drawPolygon(outline)
