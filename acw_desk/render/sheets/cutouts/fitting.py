"""Text made to fit a box of any size."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from acw_desk.render.sheets.prose import clipped, wrapped
from acw_desk.render.space import smoothly
from acw_desk.render.text import Face, plain, width_of, write

_LEADING = 1.12
_SMALLEST = 8
"""Four points: less cannot be read."""
_SNUG, _TIGHTEST = 0.88, 0.7
"""How far letters are narrowed before they shrink, and before a name is cut short."""


def write_in(painter: QPainter, box: QRectF, text: str, face: Face, colour: QColor, centred: bool = False) -> None:
    """Write in a box: in this face if it fits; or narrower, on more lines, smaller, and at last with an ellipsis."""
    if not (text := plain(text)) or box.isEmpty():
        return
    face, lines = _fitted(text, face, box)
    for index, line in enumerate(lines):
        width = width_of(line, face)
        narrowing = min(1, box.width() / max(width, 1))
        left = box.center().x() - width * narrowing / 2 if centred else box.left()
        with smoothly(painter):
            painter.translate(left, box.center().y() + (index - (len(lines) - 1) / 2) * face.pixels * _LEADING)
            painter.scale(narrowing, 1)
            write(painter, QPointF(0, face.drop * 0.9), line, face, colour)


def _fitted(text: str, face: Face, box: QRectF) -> tuple[Face, list[str]]:
    largest = max(1, min(face.pixels, int(box.height() / _LEADING)))
    for pixels in range(largest, min(largest, _SMALLEST) - 1, -1):
        face = face._replace(pixels=pixels)
        if all(width_of(word, face) <= box.width() / _SNUG for word in text.split()):
            lines = wrapped(text, face, box.width() / _SNUG)
            if len(lines) * pixels * _LEADING <= box.height():
                return face, lines
    return face, clipped(text, face, box.width() / _TIGHTEST, max(1, int(box.height() / (face.pixels * _LEADING))))
