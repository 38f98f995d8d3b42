"""Samples with words beside them, set in rows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from acw_desk.render.sheets.flow import Strip
from acw_desk.render.sheets.prose import Typesetter, clipped
from acw_desk.render.space import smoothly
from acw_desk.render.style import Style
from acw_desk.render.text import Face, write

PIXEL = 1.32
"""Dots to one of a map's pixels, which makes its names about 7 points."""
_SWATCH = QRectF(0, 2, 30.4, 19.2)
_INDENT = 47
_HEIGHT = 31
_LINE = 16
_PLAIN, _BOLD = Face(13), Face(14, bold=True)
_MOST_LINES = 12


class LegendItem(NamedTuple):
    """A sample, and the words beside it."""

    title: str
    paint: Callable[[QPainter, QRectF], None]
    """In the map's pixels."""
    note: str = ""


def legend(title: str, items: Sequence[LegendItem], width: float, narrowest: float, style: Style) -> list[Strip]:
    """A heading, and under it as many items abreast as fit."""
    if not items:
        return []
    columns = max(1, int(width // narrowest))
    cells = [_cell(item, width / columns - _INDENT - 6, style) for item in items]
    return [*Typesetter(style, width, 12).heading(title), *abreast(cells, columns, width / columns)]


def abreast(cells: Sequence[Strip], columns: int, pitch: float) -> list[Strip]:
    def paint(painter: QPainter, row: Sequence[Strip]) -> None:
        for index, cell in enumerate(row):
            if cell.paint:
                with smoothly(painter):
                    painter.translate(index * pitch, 0)
                    cell.paint(painter)

    return [
        Strip(max(cell.height for cell in row), partial(paint, row=row), " ".join(cell.text for cell in row))
        for row in (cells[start : start + columns] for start in range(0, len(cells), columns))
    ]


def _cell(item: LegendItem, width: float, style: Style) -> Strip:
    face = _BOLD if item.note else _PLAIN
    lines = [(line, face) for line in clipped(item.title, face, width, 3)]
    if item.note:
        lines += [(line, _PLAIN) for line in clipped(item.note, _PLAIN, width, _MOST_LINES)]
    top = max(0, _HEIGHT - len(lines) * _LINE) / 2

    def paint(painter: QPainter) -> None:
        for index, (line, face) in enumerate(lines):
            write(painter, QPointF(_INDENT, top + (index + 0.5) * _LINE + face.drop), line, face, style.ink)
        painter.scale(PIXEL, PIXEL)
        item.paint(painter, _SWATCH)

    return Strip(max(_HEIGHT, len(lines) * _LINE + 5), paint, f"{item.title} {item.note}")
