"""Headings and paragraphs, as strips."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTextLayout, QTextOption

from acw_desk.render.sheets.flow import Strip
from acw_desk.render.style import Style
from acw_desk.render.text import Face, font_of, plain, shortened, width_of, write

LEADING = 1.28


def wrapped(text: str, face: Face, width: float, indent: float = 0) -> list[str]:
    """Plain text in lines, the first of them shorter by an indent. A word is split only if no line can hold it."""
    words, option, lines = plain(text), QTextOption(), list[str]()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(words, font_of(face))
    layout.setTextOption(option)
    layout.beginLayout()
    units = words.encode("utf-16-le")  # Qt counts in these
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width if lines else width - indent)
        start = 2 * line.textStart()
        lines.append(units[start : start + 2 * line.textLength()].decode("utf-16-le").strip())
    layout.endLayout()
    return lines or [""]


def clipped(text: str, face: Face, width: float, most: int) -> list[str]:
    """As `wrapped`, but ending in an ellipsis if it needs more lines than there is room for."""
    lines = wrapped(text, face, width)
    return [*lines[: most - 1], shortened(" ".join(lines[most - 1 :]), face, width + 1)] if len(lines) > most else lines


def baseline(face: Face) -> float:
    """How far the baseline is below the top of a line."""
    return face.pixels * LEADING / 2 + face.drop


@dataclass(frozen=True)
class Typesetter:
    """Sets text at one size, in a column of one width."""

    style: Style
    width: float
    size: int = 18

    @property
    def accent(self) -> QColor:
        return self.style.pick("#7a4a1c", "#000000")

    def line(self, text: str, face: Face, colour: QColor, keep: bool = False) -> Strip:
        paint = partial(write, at=QPointF(0, baseline(face)), text=text, face=face, colour=colour)
        return Strip(face.pixels * LEADING, paint, text, keep)

    def short_line(self, text: str, face: Face, colour: QColor, keep: bool = False) -> Strip:
        """A line that ends in an ellipsis if it would not fit."""
        return self.line(shortened(text, face, self.width), face, colour, keep)

    def title(self, text: str, colour: QColor | None = None) -> list[Strip]:
        """A page's title, which shrinks and then takes a second line to fit."""
        sizes = (Face(size, bold=True) for size in (42, 36))
        face = next((each for each in sizes if width_of(plain(text), each) <= self.width), Face(30, bold=True))
        lines = clipped(text, face, self.width, 2)
        return [self.line(line, face, colour or self.style.ink, keep=True) for line in lines]

    def heading(self, text: str, colour: QColor | None = None) -> list[Strip]:
        face = Face(self.size + 5, bold=True)
        words = self.short_line(text, face, colour or self.accent, keep=True)

        def underline(painter: QPainter) -> None:
            painter.fillRect(QRectF(0, 0, self.width, 1.2), colour or self.accent)

        return [Strip(self.size * 0.8), words, Strip(self.size * 0.45, underline, keep=True)]

    def paragraph(self, text: str, lead: str = "", bullet: bool = False) -> list[Strip]:
        """A paragraph, with any lead as its opening words in bold. No line is left alone at a break."""
        face, bold, ink = Face(self.size), Face(self.size, bold=True), self.style.ink
        margin = self.size * 0.85 if bullet else 0
        lead = shortened(lead, bold, self.width - margin)
        indent = width_of(f"{lead} ", bold) if lead else 0
        lines = wrapped(text, face, self.width - margin, indent)

        def first(painter: QPainter) -> None:
            if bullet:
                painter.fillRect(QRectF(1, self.size * 0.58, 4.5, 4.5), self.accent)
            write(painter, QPointF(margin, baseline(face)), lead and f"{lead} ", bold, ink)
            write(painter, QPointF(margin + indent, baseline(face)), lines[0], face, ink)

        strips = [Strip(self.size * LEADING, first, f"{lead} {lines[0]}".strip(), keep=len(lines) > 1)]
        for number, line in enumerate(lines[1:], 2):
            paint = partial(write, at=QPointF(margin, baseline(face)), text=line, face=face, colour=ink)
            strips.append(Strip(self.size * LEADING, paint, line, keep=number == len(lines) - 1))
        return [*strips, Strip(self.size * (0.22 if bullet else 0.45))]

    def bullets(self, title: str, items: Iterable[str]) -> list[Strip]:
        """A list under a heading, each item said once. With no items there is no heading either."""
        lines = [strip for item in dict.fromkeys(items) if item for strip in self.paragraph(item, bullet=True)]
        return [*self.heading(title), *lines] if lines else []

    def paragraphs(self, text: str) -> list[Strip]:
        return [strip for each in text.splitlines() if each.strip() for strip in self.paragraph(each)]
