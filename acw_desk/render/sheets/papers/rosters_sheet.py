"""A roster for each player to mark during the game, two to a page where they fit."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from acw_desk.model.base import Side
from acw_desk.render.sheets.flow import Flow, PageContent, PageFormat, Strip, height_of
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.papers.sides import boxes_title, more_room, name_cell, shade_of, sides_shown, size_of
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.sheets.subject import RosterLine
from acw_desk.render.sheets.tables import TableRow, Tabulator, Ticks
from acw_desk.render.text import Face, shortened

_SETTINGS = ((21, 14), (21, 10), (20, 7), (19, 5), (18, 3))
"""Text sizes and row paddings, from the roomiest down."""
_CUT = 56
_RULING = 44


def rosters_sheet(press: PrintJob) -> list[PageContent]:
    form = press.form()
    half = (form.body.height() - _CUT) / 2
    leaves: list[PageContent] = []
    half_full: PageContent | None = None
    for (side, player), rows in _hands(press).items():
        roster = _fitted(press, side, player, rows, half)
        if height_of(roster) > half:
            flow = Flow(form)
            flow.add(_fitted(press, side, player, rows, form.body.height()))
            leaves += flow.leaves
        elif half_full is None:
            half_full = PageContent(form, _placed(form, [*roster, _cut_line(press, half - height_of(roster))], 0))
            leaves.append(half_full)
        else:
            half_full.strips.extend(_placed(form, roster, half + _CUT))
            half_full = None
    return leaves


def _hands(press: PrintJob) -> dict[tuple[Side, str], list[RosterLine]]:
    hands: dict[tuple[Side, str], list[RosterLine]] = {}
    for side in sides_shown(press):
        for row in press.subject.rows:
            if row.side == side:
                hands.setdefault((side, row.player), []).append(row)
    return {hand: rows for hand, rows in hands.items() if any(row.boxes for row in rows)}


def _placed(form: PageFormat, strips: list[Strip], down: float) -> list[tuple[QPointF, Strip]]:
    corner = form.body.topLeft()
    return [(corner + QPointF(0, down + height_of(strips[:index])), strip) for index, strip in enumerate(strips)]


def _fitted(press: PrintJob, side: Side, player: str, rows: list[RosterLine], room: float) -> list[Strip]:
    """A roster as roomy as fits, with lines for notes in what is left."""
    for size, padding in _SETTINGS:
        roster = _roster(press, side, player, rows, size, padding)
        # Large type would wrap a long row of boxes.
        if height_of(roster) <= room and (size <= 19 or not more_room(rows)):
            break

    def rule(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, _RULING - 0.8, press.form().body.width(), 0.8), press.style.rule)

    return roster + [Strip(_RULING, rule)] * int((room - height_of(roster)) / _RULING)


def _roster(press: PrintJob, side: Side, player: str, rows: list[RosterLine], size: int, padding: float) -> list[Strip]:
    subject, setter = press.subject, Typesetter(press.style, press.form().body.width(), size)
    units, top = [row for row in rows if not row.is_command], min(row.depth for row in rows)
    more = more_room(rows)
    # The lower half of a page loses the running head when it is cut off.
    about, face = f"{side.title()}  ·  {size_of(press, units)}  ·  {subject.scenario.title}", Face(18, italic=True)
    columns = [
        ("Command or unit", 24),
        ("Commander, or quality", 23 - more / 2),
        (boxes_title(press, rows), 23 + more),
        ("Markers", 11),
        ("Notes", 19 - more / 2),
    ]
    lines = [
        TableRow(
            [
                name_cell(press, row, top),
                row.detail,
                Ticks(row.boxes, row.ticked, row.is_command, row.slash),
                "",
                _note(row),
            ],
            shade_of(press, row),
            keep=row.is_command and row is not rows[-1],
        )
        for row in rows
    ]
    return [
        *setter.title(player or side.title(), press.style.side(side)),
        setter.line(shortened(about, face, setter.width), face, press.style.faint, keep=True),
        Strip(8, keep=True),
        *Tabulator(setter, columns, padding, ruled=True).strips(lines),
    ]


def _note(row: RosterLine) -> str:
    """A row's note without the player's name, which is already the roster's title."""
    return "" if row.note == row.player else row.note.removeprefix(f"{row.player}, ")


def _cut_line(press: PrintJob, gap: float) -> Strip:
    return Strip(gap + _CUT, partial(_paint_cut, press=press, down=gap + _CUT / 2))


def _paint_cut(painter: QPainter, press: PrintJob, down: float) -> None:
    dashes = QPen(press.style.faint, 1.2)
    dashes.setDashPattern([10, 7])
    painter.setPen(dashes)
    painter.drawLine(QPointF(0, down), QPointF(press.form().body.width(), down))
