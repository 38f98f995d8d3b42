"""The map with its deployment, as large as the page allows."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from acw_desk.render import furniture
from acw_desk.render.picture import facts_of, fitted, paint_framed
from acw_desk.render.sheets.flow import Flow, Leaf, Strip
from acw_desk.render.sheets.key import CELL_WIDTH, Item, key_height, key_items, paint_key
from acw_desk.render.sheets.page import Press
from acw_desk.render.sheets.prose import Setter, clipped
from acw_desk.render.text import Face, shortened

_PIXEL = 1.32
"""Dots to one of the map's pixels, which makes its names about 7 points."""
_GAP = 12


def map_sheet(press: Press) -> list[Leaf]:
    subject, style, scenario = press.subject, press.style, press.subject.scenario
    flow = Flow(press.form(landscape=scenario.table.width > scenario.table.depth * 1.05))
    setter = Setter(style, flow.form.body.width())
    facts = " · ".join(filter(None, [subject.moment, facts_of(scenario), subject.declared.title]))
    italic, small = Face(19, italic=True), Face(17)
    summary = clipped(scenario.notes.summary, small, setter.width, 3) if scenario.notes.summary else []
    flow.add(
        [
            *setter.title(scenario.title),
            setter.line(shortened(facts, italic, setter.width), italic, setter.accent),
            Strip(4),
            *(setter.line(line, small, style.ink) for line in summary),
            Strip(12),
        ]
    )
    items = key_items(subject, style)
    space, key_at, key_width = _shared(press, items, QRectF(0, 0, setter.width / _PIXEL, flow.room / _PIXEL))

    def paint(painter: QPainter) -> None:
        painter.scale(_PIXEL, _PIXEL)
        paint_framed(painter, subject.picture, space, style)
        paint_key(painter, items, key_at, key_width, style)

    flow.add([Strip(flow.room, paint)])
    return flow.leaves


def _shared(press: Press, items: list[Item], whole: QRectF) -> tuple[QRectF, QPointF, float]:
    """The map's rectangle, and the key's corner and width: below the map or beside it, as leaves the map larger."""
    below = whole.adjusted(0, 0, 0, -key_height(items, whole.width()))
    columns = next(count for count in (1, 2, 3, 4) if key_height(items, count * CELL_WIDTH) <= whole.height())
    beside = whole.adjusted(0, 0, -columns * CELL_WIDTH - _GAP, 0)
    under, aside = (fitted(press.subject.scenario.table, furniture.inside(space)) for space in (below, beside))
    if not items or under.width() >= aside.width():
        below.setHeight(below.height() - furniture.inside(below).height() + under.height())
        return below, below.bottomLeft(), whole.width()
    beside.setHeight(beside.height() - furniture.inside(beside).height() + aside.height())
    return beside, beside.topRight() + QPointF(_GAP, 0), columns * CELL_WIDTH
