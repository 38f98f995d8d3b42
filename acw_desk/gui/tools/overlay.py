"""The lines, handles and tags that tools draw over the map."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from acw_desk.model.base import Point
from acw_desk.render.fonts import font
from acw_desk.render.space import pen, smoothly, to_map

GOOD = QColor("#16793c")
DOUBTFUL = QColor("#b56a00")
BAD = QColor("#c4221a")
NEUTRAL = QColor("#6a2fb0")
WHITE = QColor("white")


def paint_line(painter: QPainter, scale: float, points: Sequence[Point], colour: QColor, dashed: bool = False) -> None:
    """Cased in white, to show over any terrain."""
    line = [to_map(point) for point in points]
    with smoothly(painter):
        painter.setPen(pen(QColor(255, 255, 255, 200), 5.5 / scale))
        painter.drawPolyline(line)
        stroke = pen(colour, 2.5 / scale)
        if dashed:
            stroke.setDashPattern([1.5, 2.5])
        painter.setPen(stroke)
        painter.drawPolyline(line)


def paint_handle(painter: QPainter, scale: float, point: Point, colour: QColor, radius: float = 5) -> None:
    with smoothly(painter):
        painter.setPen(pen(WHITE, 1.5 / scale))
        painter.setBrush(colour)
        painter.drawEllipse(to_map(point), radius / scale, radius / scale)


def paint_tag(painter: QPainter, scale: float, point: Point, text: str, colour: QColor) -> None:
    """A few words just above a point."""
    face = font(13, bold=True)
    width = QFontMetricsF(face).horizontalAdvance(text) + 12
    rect = QRectF(QPointF(-width / 2, -30), QPointF(width / 2, -11))
    with smoothly(painter):
        painter.translate(to_map(point))
        painter.scale(1 / scale, 1 / scale)
        painter.setBrush(colour)
        painter.drawRoundedRect(rect, 4, 4)
        painter.setPen(WHITE)
        painter.setFont(face)
        painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, text)
