"""The terrain at an exact scale, over pages that are trimmed and joined."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import product

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from acw_desk.model.base import BadInput, counted
from acw_desk.render.picture import paint_exposed
from acw_desk.render.sheets.flow import PageContent, PageFormat, Strip
from acw_desk.render.sheets.maps.enlarged import INCH, Enlargement
from acw_desk.render.sheets.maps.plan import plan_strip, titled
from acw_desk.render.sheets.page import DOT, PrintJob
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.space import pen, smoothly, table_rect
from acw_desk.render.style import Style
from acw_desk.render.text import Face, shortened, width_of, write, write_centred

_MARGIN = 86
_OVERLAP = INCH / 2
_MARK = (4, 20)
"""A cut mark's two ends, in dots from the map."""
_LABEL_ROOM = 190
_MOST_PAGES = 500
_SMALL, _NAME = Face(14), Face(20, bold=True)


@dataclass(frozen=True)
class Tiling:
    """A map divided among pages, in dots from its north-west corner. Rows and columns count from 1."""

    paper: QSizeF
    whole: QSizeF

    @property
    def step(self) -> QSizeF:
        return self.paper - QSizeF(2 * _MARGIN + _OVERLAP, 2 * _MARGIN + _OVERLAP)

    @property
    def rows(self) -> int:
        return max(1, math.ceil((self.whole.height() - _OVERLAP) / self.step.height()))

    @property
    def columns(self) -> int:
        return max(1, math.ceil((self.whole.width() - _OVERLAP) / self.step.width()))

    @property
    def places(self) -> list[tuple[int, int]]:
        return list(product(range(1, self.rows + 1), range(1, self.columns + 1)))

    def name(self, row: int, column: int) -> str:
        """A page's name, which is unlike any cell's label. Empty beyond the map."""
        return f"R{row} C{column}" if 1 <= row <= self.rows and 1 <= column <= self.columns else ""

    def printed(self, row: int, column: int) -> QRectF:
        corner = QPointF((column - 1) * self.step.width(), (row - 1) * self.step.height())
        return QRectF(corner, self.step + QSizeF(_OVERLAP, _OVERLAP)).intersected(QRectF(QPointF(), self.whole))

    def trimmed(self, row: int, column: int) -> QRectF:
        """A page's part of the map, once it is cut down the middle of each overlap."""
        half = _OVERLAP / 2
        west, north, east, south = column > 1, row > 1, column < self.columns, row < self.rows
        return self.printed(row, column).adjusted(half * west, half * north, -half * east, -half * south)


def tiles_sheet(press: PrintJob) -> list[PageContent]:
    large = Enlargement(press)
    whole = QSizeF(large.table.width, large.table.depth) * large.dots
    ways = (Tiling(paper / DOT, whole) for paper in (press.paper, press.paper.transposed()))
    tiling = min(ways, key=lambda way: way.rows * way.columns)
    if (count := tiling.rows * tiling.columns) > _MOST_PAGES:
        raise BadInput(
            f"At {large.words} the map would take {count:,} pages; the most is {_MOST_PAGES}. Choose a smaller scale."
        )
    form = PageFormat(tiling.paper, QRectF(QPointF(), tiling.paper).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN))
    leaves = _index(press, large, tiling)
    for row, column in tiling.places:
        paint = partial(_paint_tile, large=large, tiling=tiling, row=row, column=column)
        strip = Strip(form.body.height(), paint, tiling.name(row, column))
        leaves.append(PageContent(form, [(form.body.topLeft(), strip)], bare=True))
    return leaves


def _index(press: PrintJob, large: Enlargement, tiling: Tiling) -> list[PageContent]:
    style, flow = press.style, titled(press, f"The map at {large.words}", "")
    setter = Typesetter(style, flow.form.body.width(), 17)
    words = (
        f"{counted(len(tiling.places), 'page')}, in {counted(tiling.rows, 'row')} of {tiling.columns}, each named by "
        "its row and column. Print at actual size, never “fit to page”, and check the bar below with a ruler. "
        "Neighbours overlap by half an inch. Cut each page's north and west edges between the marks, and lay them "
        "on the marks of the pages already down, starting from the north-west corner."
    )

    def bar(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 10, 2 * INCH, 6), style.ink)
        write(painter, QPointF(2 * INCH + 12, 18), "2 inches (50.8 mm)", _SMALL, style.ink)

    flow.add([*setter.paragraph(words), Strip(34, bar)])
    flow.add(
        [plan_strip(large.table, setter.width, flow.room, partial(_draw_index, large=large, tiling=tiling), style)]
    )
    return flow.leaves


def _draw_index(painter: QPainter, scale: float, large: Enlargement, tiling: Tiling) -> None:
    style, shrink = large.style, scale / large.dots
    paint_exposed(painter, large.picture, scale, table_rect(large.table), style, None)
    painter.translate(0, -large.table.depth)
    painter.scale(1 / scale, 1 / scale)
    face = Face(max(4, min(13, int(tiling.step.width() * shrink / 4.4))), bold=True)
    for row, column in tiling.places:
        part, name = tiling.trimmed(row, column), tiling.name(row, column)
        box = QRectF(part.topLeft() * shrink, part.size() * shrink)
        painter.setPen(pen(style.pick("#a3221a", "#000000"), 0.9))
        painter.drawRect(box)
        slip = QRectF(0, 0, width_of(name, face) + 4, face.pixels + 2)
        slip.moveCenter(box.center())
        if box.contains(slip):
            painter.fillRect(slip, Qt.GlobalColor.white)
            write_centred(painter, box.center(), name, face, style.ink)


def _paint_tile(painter: QPainter, large: Enlargement, tiling: Tiling, row: int, column: int) -> None:
    part, style = tiling.printed(row, column), large.style
    name = tiling.name(row, column)
    write(painter, QPointF(0, -26), name, _NAME, style.ink)
    title = shortened(large.picture.ground.scenario.title, _SMALL, tiling.step.width() - 160)
    write(painter, QPointF(width_of(name, _NAME) + 14, -26), f"{title} · {large.words}", _SMALL, style.faint)
    painter.translate(-part.topLeft())
    with smoothly(painter):
        painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
        painter.scale(large.dots, large.dots)
        painter.translate(0, large.table.depth)
        exposed = QRectF(part.topLeft() / large.dots, part.size() / large.dots).translated(0, -large.table.depth)
        large.paint(painter, exposed)
    _paint_cut_marks(painter, part, tiling.trimmed(row, column), style)
    # Along a thin strip of map there is no room between the marks.
    x = part.center().x() if part.width() > _LABEL_ROOM else part.right() + _LABEL_ROOM / 3
    y = part.center().y() if part.height() > _LABEL_ROOM else part.bottom() + _LABEL_ROOM / 3
    middle, out = QPointF(x, y), 12
    for side, neighbour, at, turn in (
        ("North", tiling.name(row - 1, column), QPointF(middle.x(), part.top() - out), 0),
        ("South", tiling.name(row + 1, column), QPointF(middle.x(), part.bottom() + out), 0),
        ("West", tiling.name(row, column - 1), QPointF(part.left() - out, middle.y()), -90),
        ("East", tiling.name(row, column + 1), QPointF(part.right() + out, middle.y()), 90),
    ):
        if neighbour:
            with smoothly(painter):
                painter.translate(at)
                painter.rotate(turn)
                write_centred(painter, QPointF(), f"{side}: {neighbour}", _SMALL, style.faint)


def _paint_cut_marks(painter: QPainter, part: QRectF, cut: QRectF, style: Style) -> None:
    near, far = _MARK
    painter.setPen(pen(style.ink, 1, Qt.PenCapStyle.FlatCap))
    for x in (cut.left(), cut.right()):
        painter.drawLine(QLineF(x, part.top() - near, x, part.top() - far))
        painter.drawLine(QLineF(x, part.bottom() + near, x, part.bottom() + far))
    for y in (cut.top(), cut.bottom()):
        painter.drawLine(QLineF(part.left() - near, y, part.left() - far, y))
        painter.drawLine(QLineF(part.right() + near, y, part.right() + far, y))
