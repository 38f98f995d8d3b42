"""A page for each side, to hand to its players: the briefing and the order of battle."""

from acw_desk.model.base import Side
from acw_desk.render.sheets.flow import Flow, PageContent, Strip, height_of
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.papers.sides import boxes_title, more_room, name_cell, shade_of, sides_shown, size_of
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.sheets.subject import RosterLine
from acw_desk.render.sheets.tables import TableRow, Tabulator, Ticks
from acw_desk.render.text import Face, shortened

_SETTINGS = ((20, 12), (20, 10), (20, 8), (19, 6), (19, 4), (18, 3), (18, 2), (17, 1.5))
"""Text sizes and row paddings, from the roomiest down."""
_USUAL = (18, 3)


def forces_sheet(press: PrintJob) -> list[PageContent]:
    subject = press.subject
    present = {row.side for row in subject.rows} | {
        side for side, text in subject.scenario.notes.briefings.items() if text
    }
    leaves = [leaf for side in sides_shown(press) if side in present for leaf in _side(press, side)]
    if leaves:
        return leaves
    flow = Flow(press.form())
    setter = Typesetter(press.style, flow.form.body.width())
    whose = "".join(f"{side.title()} " for side in subject.now.context.readers)
    flow.add([*setter.title("The forces"), *setter.paragraph(f"This scenario has no {whose}forces yet.")])
    return flow.leaves


def _side(press: PrintJob, side: Side) -> list[PageContent]:
    subject, colour = press.subject, press.style.side(side)
    flow = Flow(press.form())
    wide = Typesetter(press.style, flow.form.body.width())
    rows = [row for row in subject.rows if row.side == side]
    flow.add([*wide.title(f"The {side.title()} forces", colour), *_totals(press, wide, rows)])
    if briefing := subject.scenario.notes.briefings.get(side):
        flow.add(wide.heading("Briefing", colour))
        flow.add(Typesetter(press.style, flow.form.column_width(2), 19).paragraphs(briefing), columns=2)
    if rows:
        rosters = (_roster(press, side, rows, *setting) for setting in _SETTINGS)
        fitting = next((each for each in rosters if height_of(each) <= flow.room), [])
        flow.add(fitting or _roster(press, side, rows, *_USUAL))
    return flow.leaves


def _totals(press: PrintJob, setter: Typesetter, rows: list[RosterLine]) -> list[Strip]:
    units = [row for row in rows if not row.is_command]
    if not units:
        return []
    lost = sum(row.ticked for row in units)
    face = Face(19, italic=True)
    text = size_of(press, units) + (f", of which {lost} lost" if lost and press.subject.declared.sized else "")
    return [setter.line(shortened(text, face, setter.width), face, press.style.faint)]


def _roster(press: PrintJob, side: Side, rows: list[RosterLine], size: int, padding: float) -> list[Strip]:
    setter, colour = Typesetter(press.style, press.form().body.width(), size), press.style.side(side)
    more = more_room(rows)
    # With no grid there may be no place to name, and the names can use the room.
    placed, where = any(row.where for row in rows), 19 - more / 2
    columns = [
        ("Command or unit", 22 if placed else 22 + where),
        ("Commander, or quality", 25 - more / 2),
        (boxes_title(press, rows), 20 + more),
        *([("Where", where)] if placed else []),
        ("Notes", 16),
    ]
    lines = [
        TableRow(
            [
                name_cell(press, row),
                row.detail,
                Ticks(row.boxes, row.ticked, row.is_command, row.slash),
                *([row.where] if placed else []),
                row.note,
            ],
            shade_of(press, row),
            keep=row.is_command,
        )
        for row in rows
    ]
    return [*setter.heading("Order of battle", colour), *Tabulator(setter, columns, padding).strips(lines)]
