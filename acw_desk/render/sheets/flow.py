"""Strips of content, poured into columns and pages."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import Any, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from acw_desk.render.space import smoothly

GUTTER = 40
Keepable = TypeVar("Keepable", bound=Any)
"""A dataclass with a field `keep`."""


@dataclass(frozen=True)
class Strip:
    """A line of text, a row of a table or a picture: something that is never split."""

    height: float
    paint: Callable[[QPainter], None] | None = None
    """From the strip's top left corner. Without it the strip is a gap, dropped at the head of a column."""
    text: str = ""
    keep: bool = False
    """Whether it stays with the next."""
    heading: "Strip | None" = None
    """Repeated above it when it comes first in a column."""


@dataclass(frozen=True)
class PageLayout:
    """A page's size, and the part of it that lies between its head and its foot."""

    size: QSizeF
    body: QRectF

    @classmethod
    def with_margins(cls, size: QSizeF, margin: float, foot: float = 0) -> "PageLayout":
        """A page with the same margin all round, and `foot` more at the bottom."""
        return cls(size, QRectF(QPointF(), size).adjusted(margin, margin, -margin, -margin - foot))

    def column_width(self, columns: int) -> float:
        return (self.body.width() - GUTTER * (columns - 1)) / columns


@dataclass(frozen=True)
class PageContent:
    """A page's content, before it is headed and numbered."""

    layout: PageLayout
    strips: list[tuple[QPointF, Strip]] = field(default_factory=list)
    bare: bool = False
    """With no running head or foot, as a page that is cut up has."""


class Flow:
    """Pours strips into columns, and on to new pages as they fill."""

    def __init__(self, layout: PageLayout) -> None:
        self.layout = layout
        self.pages = [PageContent(layout)]
        self._top = layout.body.top()

    @property
    def room(self) -> float:
        """The height left on the last page."""
        return self.layout.body.bottom() - self._top

    def add(self, strips: Sequence[Strip], columns: int = 1) -> None:
        """Go on below what is there, starting new pages as they are needed. The last columns are balanced."""
        while strips:
            fresh = not self.pages[-1].strips
            if not fresh and not strips[0].paint:
                self._top += strips[0].height
            filled, rest = _columns(strips, self.room, columns, fresh)
            if not rest and columns > 1:
                filled = _balanced(strips, self.room, columns) or filled
            for index, column in enumerate(filled):
                left = self.layout.body.left() + index * (self.layout.column_width(columns) + GUTTER)
                self.pages[-1].strips.extend(stacked(QPointF(left, self._top), column))
            self._top += max(map(height_of, filled))
            if strips := rest:
                self.pages.append(PageContent(self.layout))
                self._top = self.layout.body.top()


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def kept_together(parts: Sequence[Keepable]) -> list[Keepable]:
    """Strips, or rows of a table, that no column break may part."""
    return [*(replace(part, keep=True) for part in parts[:-1]), *parts[-1:]]


def stacked(corner: QPointF, strips: Sequence[Strip]) -> list[tuple[QPointF, Strip]]:
    """Strips one under another from a corner, each with its place."""
    tops = accumulate((strip.height for strip in strips), initial=corner.y())
    return [(QPointF(corner.x(), top), strip) for top, strip in zip(tops, strips, strict=False)]


def paint_strips(painter: QPainter, placed: Iterable[tuple[QPointF, Strip]]) -> None:
    for at, strip in placed:
        if strip.paint:
            with smoothly(painter):
                painter.translate(at)
                strip.paint(painter)


def side_by_side(columns: Sequence[Sequence[Strip]], pitch: float) -> Strip:
    """Columns as one strip, with their left edges `pitch` apart."""
    placed = [each for index, strips in enumerate(columns) for each in stacked(QPointF(index * pitch, 0), strips)]
    text = " ".join(strip.text for _, strip in placed)
    return Strip(max(map(height_of, columns)), partial(paint_strips, placed=placed), text)


def _balanced(strips: Sequence[Strip], room: float, columns: int) -> list[list[Strip]] | None:
    for height in range(int(height_of(strips) / columns * 0.9), int(room), 6):
        filled, rest = _columns(strips, height, columns, force=False)
        if not rest:
            return filled
    return None


def _columns(
    strips: Sequence[Strip], height: float, columns: int, force: bool
) -> tuple[list[list[Strip]], Sequence[Strip]]:
    filled = []
    for _ in range(columns):
        column, strips = _column(strips, height, force)
        filled.append(column)
    return filled, strips


def _column(strips: Sequence[Strip], height: float, force: bool) -> tuple[list[Strip], Sequence[Strip]]:
    """What fits a column, and the rest. With `force` it takes something, even if that parts what should be kept."""
    strips = strips[next((index for index, strip in enumerate(strips) if strip.paint), len(strips)) :]
    if not strips:
        return [], []
    repeated = [strips[0].heading] if strips[0].heading else []
    used, fitting, count = height_of(repeated), 0, 0
    for strip in strips:
        used += strip.height
        if used > height and strip.paint:
            break
        fitting += 1
        if not strip.keep or fitting == len(strips):
            count = fitting
    if force and not count:
        count = max(1, fitting)
    return [*repeated, *strips[:count]] if count else [], strips[count:]
