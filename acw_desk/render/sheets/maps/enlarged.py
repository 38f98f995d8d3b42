"""The terrain at an exact scale, and as one large page for a print shop."""

import math
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from acw_desk.model.base import BadInput
from acw_desk.render.lettering import Names, lay_out_names
from acw_desk.render.picture import paint_exposed
from acw_desk.render.sheets.flow import PageContent, PageFormat, Strip
from acw_desk.render.sheets.maps import plan
from acw_desk.render.sheets.maps.legend import PIXEL
from acw_desk.render.sheets.maps.views import terrain_only
from acw_desk.render.sheets.page import DOT, PrintJob
from acw_desk.render.space import table_rect
from acw_desk.render.text import Face, shortened, write

INCH = 72 / DOT
"""Dots."""
_FINEST = 48
"""Pixels to an inch of table. Beyond it the pixels grow, so that names can be read across a table."""
_GREATEST_RATIO = 100
_LARGEST_PAGE = 200
_MARGIN = INCH / 2
_TITLE = Face(14, bold=True)
_NARROWEST = 340


class Enlargement:
    """The terrain at the exact scale that the user has asked for."""

    def __init__(self, press: PrintJob) -> None:
        self.picture, self.style = terrain_only(press.subject), press.style
        self.table, self.ratio = self.picture.ground.table, press.wishes.map_scale
        if not 0 < self.ratio <= _GREATEST_RATIO:
            raise BadInput(f"The map's scale must be above 0 and at most {_GREATEST_RATIO}, where 1 is life size.")
        if self.ratio * max(self.table.width, self.table.depth) < 1:
            raise BadInput(f"A scale of {self.ratio:g} cannot be printed: the map must be at least an inch long.")
        self.dots = self.ratio * INCH
        """To an inch of table."""
        self.scale = min(self.dots / PIXEL, _FINEST)

    @property
    def words(self) -> str:
        return f"1:{1 / self.ratio:.4g}" if self.ratio <= 1 else f"{self.ratio:.4g}:1"

    @cached_property
    def _names(self) -> Names:
        return lay_out_names(self.picture.ground, (), (), self.scale, self.style)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        """Paint a part of the terrain, in map space."""
        paint_exposed(painter, self.picture, self.scale, exposed, self.style, self._names)


def poster_sheet(press: PrintJob) -> list[PageContent]:
    large = Enlargement(press)
    table, pixel = large.table, large.dots / large.scale
    width = max(_NARROWEST, table.width * large.scale + plan.LEFT + plan.RIGHT)
    space = QRectF(0, 1.5 * _TITLE.pixels, width, table.depth * large.scale + plan.TOP + plan.BOTTOM)
    across, down = ((length * pixel + 2 * _MARGIN) / INCH for length in (width, space.bottom()))
    if max(across, down) > _LARGEST_PAGE:
        raise BadInput(
            f"At {large.words} the poster would be {across:,.0f} × {down:,.0f} inches, and a PDF page cannot pass "
            f"{_LARGEST_PAGE}. Choose a smaller scale, or print the map in tiles."
        )
    title = shortened(f"{shortened(press.subject.scenario.title, _TITLE, width - 120)} · {large.words}", _TITLE, width)

    def paint(painter: QPainter) -> None:
        painter.scale(pixel, pixel)
        write(painter, QPointF(plan.LEFT, _TITLE.pixels), title, _TITLE, press.style.ink)
        plan.paint_plan(
            painter, table, space, large.scale, lambda on, _: large.paint(on, table_rect(table)), press.style
        )

    size = QSizeF(math.ceil(across * 72), math.ceil(down * 72)) / DOT
    body = QRectF(QPointF(), size).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    return [PageContent(PageFormat(size, body), [(body.topLeft(), Strip(body.height(), paint, title))], bare=True)]
