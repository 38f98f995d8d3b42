"""What all cards share: poker size, a frame, and a band at the head."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from acw_desk.render.sheets.cutouts.cutting import INCH
from acw_desk.render.sheets.cutouts.fitting import write_in
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.space import pen
from acw_desk.render.text import Face

WIDTH, HEIGHT = 2.5 * INCH, 3.5 * INCH
FRAME = QRectF(14, 14, WIDTH - 28, HEIGHT - 28)
"""The white outside it hides a cut that wanders."""
INSIDE = FRAME.adjusted(13, 0, -13, -30)


def paint_frame(painter: QPainter, press: PrintJob, band: float, fill: QColor, edge: QColor) -> None:
    outline, head = QPainterPath(), QPainterPath()
    outline.addRoundedRect(FRAME, 12, 12)
    head.addRect(QRectF(0, 0, WIDTH, FRAME.top() + band))
    painter.fillPath(outline.intersected(head), fill)
    painter.fillRect(QRectF(FRAME.left(), FRAME.top() + band - 1, FRAME.width(), 2), edge)
    painter.strokePath(outline, pen(edge, 2.4))
    foot = QRectF(INSIDE.left(), INSIDE.bottom() + 6, INSIDE.width(), 19)
    write_in(painter, foot, press.subject.scenario.title, Face(13, italic=True), press.style.faint, centred=True)
