"""Painting a result card in the largest type at which all of it fits, for the window and the players' screen alike."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTextCharFormat, QTextLayout, QTextOption

from acw_desk.engine.history.log import LogLine
from acw_desk.gui.common.theme import colours
from acw_desk.gui.common.widgets import LEFT
from acw_desk.model.base import Side
from acw_desk.render.fonts import font
from acw_desk.render.space import pen
from acw_desk.render.style import COLOUR
from acw_desk.session.result_card import Instruction, ResultCard

_SIZES = (34, 30, 27, 24, 22, 20, 18, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6)
_LEADING, _BAR, _GUTTER = 1.17, 9, 12
_HEADLINE = 28
_NARROWEST = 13
"""A column's least width, in ems."""
_AFTER_A_NUMBER = re.compile(r"(?<=[\d†‡]) ")
"""A line never breaks there."""
_MOST_ROLLS, _MOST_DICE = 2, 12


@dataclass(frozen=True)
class _Line:
    """A paragraph of the card: a player's tag, some names in bold, and words."""

    words: str
    scale: float = 1
    side: Side | None = None
    lead_in: str = ""
    tag: str = ""
    names: str = ""
    faded: bool = False


@dataclass(frozen=True)
class CardLayout:
    size: int
    """Of the instructions' type, in pixels."""
    columns: int
    places: tuple[tuple[int, float], ...]
    """The column and the top of each line under the headline."""
    height: float


def _instruction_lines(instructions: Sequence[Instruction], earlier: bool) -> Iterator[_Line]:
    for place, each in enumerate(instructions):
        tag = each.doer * (not place or instructions[place - 1].doer != each.doer)
        lead_in, names = "Earlier:  " * (earlier and not place), f"{', '.join(each.names)}: "
        yield _Line(each.words, 0.8 if earlier else 1, each.side, lead_in, tag, names, faded=earlier)


def _lines(card: ResultCard) -> list[_Line]:
    notes = (_Line(each, 0.8) for each in card.notes)
    return [*_instruction_lines(card.instructions, False), *notes, *_instruction_lines(card.earlier, True)]


def _headline(card: ResultCard, size: int) -> _Line:
    """It stays large while the rest shrinks."""
    return _Line("", max(1.2, min(1.4, _HEADLINE / size)), names=card.headline)


def _typeset(line: _Line, size: int, width: float) -> tuple[QTextLayout, float]:
    """A line wrapped to a width, and its height."""
    pixels, tag = size * line.scale, f"\xa0{line.tag}\xa0" if line.tag else ""
    bold, tagged = QTextCharFormat(), QTextCharFormat()
    for each in (bold, tagged):
        each.setFont(font(pixels, bold=True))
    if line.side:
        tagged.setBackground(colours().side(line.side))
        tagged.setForeground(QColor(colours().base))
    text, ranges = line.lead_in, []
    for words, letters in ((tag, tagged), (" " * bool(tag) + line.names, bold)):
        ranges.append(styled := QTextLayout.FormatRange())
        styled.start, styled.length, styled.format = _units(text), _units(words), letters
        text += words
    layout, option, height = (
        QTextLayout(text + _AFTER_A_NUMBER.sub("\xa0", line.words), font(pixels)),
        QTextOption(),
        0.0,
    )
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setFormats(ranges)
    layout.beginLayout()
    while (row := layout.createLine()).isValid():
        row.setLineWidth(width)
        row.setPosition(QPointF(0, height + (pixels * _LEADING - row.height()) / 2))
        height += pixels * _LEADING
    layout.endLayout()
    return layout, height + pixels * 0.2


def _units(text: str) -> int:
    """A text's length as Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _column_width(width: float, columns: int) -> float:
    return (width - _GUTTER * (columns - 1)) / columns


def _in_columns(blocks: Sequence[Sequence[float]], columns: int) -> tuple[list[tuple[int, float]], float]:
    """The column and top of each line, and the depth of the deepest column. No block of lines is split."""
    depth = sum(map(sum, blocks)) / columns
    while True:
        places, column, down, deepest = [], 0, 0.0, 0.0
        for block in blocks:
            if down and down + sum(block) > depth + 0.5:
                column, down = column + 1, 0
            for height in block:
                places.append((column, down))
                down += height
            deepest = max(deepest, down)
        if column < columns:
            return places, deepest
        depth *= 1.04


def _laid_out(card: ResultCard, size: int, columns: int, width: float) -> CardLayout:
    """The card in even columns. Each player's lines stay in one, if that costs no more than a line."""
    top = _typeset(_headline(card, size), size, width)[1]
    by_player: list[list[float]] = []
    for line in _lines(card):
        by_player += [[]] if line.tag or not line.side else []
        by_player[-1].append(_typeset(line, size, _column_width(width, columns) - _BAR)[1])
    whole, split = _in_columns(by_player, columns), _in_columns([[e] for each in by_player for e in each], columns)
    places, depth = whole if whole[1] <= split[1] + size * _LEADING else split
    return CardLayout(size, columns, tuple((column, top + down) for column, down in places), top + depth)


@lru_cache(maxsize=16)
def layout_of(card: ResultCard, width: float, height: float, largest: int, smallest: int = _SIZES[-1]) -> CardLayout:
    """The layout with the largest type that fits, or else the shortest one in the smallest type, which is too tall."""
    shortest = None
    for size in (each for each in _SIZES if smallest <= each <= largest):
        most = max(1, min(len(_lines(card)), math.floor(width / (_NARROWEST * size))))
        for columns in range(1, most + 1):
            if (layout := _laid_out(card, size, columns, width)).height <= height:
                return layout
            shortest = layout if shortest is None or layout.height < shortest.height else shortest
    assert shortest is not None
    return shortest


def paint_result(painter: QPainter, rect: QRectF, card: ResultCard, layout: CardLayout) -> None:
    scheme, width = colours(), _column_width(rect.width(), layout.columns)
    painter.setPen(scheme.side(card.side) if card.side else QColor(scheme.text))
    _typeset(_headline(card, layout.size), layout.size, rect.width())[0].draw(painter, rect.topLeft())
    for line, (column, top) in zip(_lines(card), layout.places, strict=True):
        corner = rect.topLeft() + QPointF(column * (width + _GUTTER), top)
        text, height = _typeset(line, layout.size, width - _BAR)
        bar = scheme.side(line.side) if line.side else QColor(scheme.line)
        painter.fillRect(QRectF(corner.x(), corner.y(), 4, height - 2), bar)
        painter.setPen(QColor(scheme.muted if line.faded else scheme.text))
        text.draw(painter, corner + QPointF(_BAR, 0))


def paint_rolls(painter: QPainter, rect: QRectF, rolls: Sequence[LogLine]) -> None:
    """Paint the last rolls side by side, each as its dice and what it was for. The log has them in full."""
    rolls, side = rolls[-_MOST_ROLLS:], rect.height()
    for place, roll in enumerate(rolls):
        room = QRectF(rect.left() + place * rect.width() / len(rolls), rect.top(), rect.width() / len(rolls) - 6, side)
        drawn = len(roll.faces) <= min(_MOST_DICE, room.width() / side / 1.1)
        for face in roll.faces if drawn else ():
            die = QRectF(room.left(), room.top(), side, side)
            painter.setPen(pen(COLOUR.ink, side / 22))
            painter.setBrush(COLOUR.paper)
            painter.drawRoundedRect(die, side / 6, side / 6)
            painter.setFont(font(side * 0.72, bold=True))
            painter.drawText(die, Qt.AlignmentFlag.AlignCenter, str(face))
            room.setLeft(room.left() + side * 1.1)
        words = roll.text if drawn else f"{' '.join(map(str, roll.faces))} · {roll.text}"
        room.setLeft(room.left() + 4)
        painter.setFont(face_font := font(min(20, side * 0.68)))
        painter.setPen(QColor(colours().muted))
        painter.drawText(
            room, LEFT, QFontMetricsF(face_font).elidedText(words, Qt.TextElideMode.ElideRight, room.width())
        )
