"""A report set on paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from acw_desk.render.report.content import Aside, Illustration, Listing, Report, Section
from acw_desk.render.report.edits import paragraphs_in
from acw_desk.render.sheets.flow import GUTTER, Flow, Strip, height_of, kept_together, side_by_side
from acw_desk.render.sheets.page import Page, PrintJob
from acw_desk.render.sheets.prose import Typesetter, wrapped
from acw_desk.render.sheets.tables import CellText, TableRow, Tabulator
from acw_desk.render.style import tint
from acw_desk.render.text import Face

ImageMaker = Callable[[Illustration, float], QImage]
_ZOOM = 1.7
"""Maps go in as pictures, at 245 dots an inch: as lines, each would be larger than the rest of the file."""
_SIZE = 19
_FIRST_LINES = 110
_UNBROKEN = 700
"""A table no taller than this goes to the next page whole."""


@dataclass(frozen=True)
class SetReport:
    """A report's pages, and where each part that can be edited begins."""

    pages: list[Page]
    places: dict[str, tuple[int, float]]
    """By the part's key: its page, from 0, and how far down that is, as a share."""


def set_report(report: Report, job: PrintJob, image_of: ImageMaker = Illustration.image) -> SetReport:
    """Set a report on paper. A preview gives an `image_of` that remembers the maps."""
    flow = Flow(job.layout())
    wide = job.typesetter(_SIZE)
    flow.add(
        [
            wide.line("BATTLE REPORT", Face(18, bold=True), wide.accent),
            *_lines(wide, report.title, Face(54, bold=True))[:4],
            *_lines(wide, report.subtitle, Face(22, italic=True), faint=True),
            Strip(14),
            *(line for text in paragraphs_in(report.standfirst) for line in (*_lines(wide, text, Face(25)), Strip(6))),
        ]
    )
    marks = {section.key: Strip(0.01, lambda _: None, keep=True) for section in report.sections if section.key}
    for section in report.sections:
        if section.small:
            _set_small_print(flow, replace(wide, size=14), section)
        else:
            _set_section(flow, wide, section, marks.get(section.key), image_of)
    pages = [Page(job, each, "Battle report", number, len(flow.pages)) for number, each in enumerate(flow.pages, 1)]
    places = {
        key: (number, corner.y() / content.layout.size.height())
        for number, content in enumerate(flow.pages)
        for corner, strip in content.strips
        for key, mark in marks.items()
        if strip is mark
    }
    return SetReport(pages, places)


def _lines(typesetter: Typesetter, text: str, face: Face, faint: bool = False) -> list[Strip]:
    colour = typesetter.style.faint if faint else typesetter.style.ink
    return [typesetter.line(line, face, colour) for line in wrapped(text, face, typesetter.width) if line]


def _captioned(typesetter: Typesetter, figure: Illustration, image_of: ImageMaker | None = None) -> list[Strip]:
    def paint(painter: QPainter) -> None:
        painter.translate(max(0, typesetter.width - figure.size.width()) / 2, 0)
        if image_of:
            painter.drawImage(QRectF(QPointF(), QSizeF(figure.size)), image_of(figure, _ZOOM))
        else:
            figure.paint(painter)

    caption = _lines(typesetter, figure.caption, Face(15, italic=True), faint=True)
    return [*kept_together([Strip(figure.size.height() + 2, paint), *caption]), Strip(10)]


def _make_room(flow: Flow, height: float) -> None:
    """Fill up the page if a height will not fit. What spans the columns cannot be kept with them in the usual way."""
    if 1 < flow.room < height <= flow.layout.body.height():
        flow.add([Strip(flow.room - 1, lambda _: None)])


def _set_section(flow: Flow, wide: Typesetter, section: Section, mark: Strip | None, image_of: ImageMaker) -> None:
    """Add a section. `mark` is a blank strip to keep with its heading, by which its place can be found."""
    narrow = replace(wide, width=flow.layout.column_width(2))
    head, paragraphs = [Strip(18), *replace(wide, size=wide.size + 2).heading(section.title)], list(section.paragraphs)
    head[1:1] = [mark] if mark else []
    head += [replace(strip, keep=True) for strip in _lines(wide, section.lead, Face(32, bold=True))]
    tables = [_table(replace(narrow, size=16), listing) for listing in section.listings]
    if section.map and (spare := wide.width - section.map.size.width() - GUTTER * 0.6) > 250 and paragraphs:
        figure = _captioned(replace(wide, width=section.map.size.width()), section.map, image_of)
        margin, beside = replace(wide, width=spare), list[Strip]()
        while paragraphs and height_of(beside + margin.paragraph(paragraphs[0])) <= height_of(figure) + 90:
            beside += margin.paragraph(paragraphs.pop(0))
        flow.add([*head, side_by_side([figure, beside], wide.width - spare)])
    elif section.map:
        strips = [*head, *_captioned(wide, section.map, image_of)]
        _make_room(flow, height_of(strips) + _FIRST_LINES * bool(paragraphs))
        flow.add(strips)
    elif section.chart:
        flow.add([*head, *_captioned(wide, section.chart)])
    else:
        tallest = max(map(height_of, tables), default=0)
        _make_room(flow, height_of(head) + _FIRST_LINES + (tallest if tallest <= _UNBROKEN else 0))
        flow.add(head)
    words = [strip for text in paragraphs for strip in narrow.paragraph(text)]
    words += [strip for text in section.bullets for strip in narrow.paragraph(text, bullet=True)]
    if len(words) <= 4:
        flow.add([strip for text in (*paragraphs, *section.bullets) for strip in wide.paragraph(text)])
    else:
        flow.add(words, columns=2)
    _set_tables(flow, narrow, tables)
    flow.add([strip for aside in section.asides for strip in _aside(narrow, aside)], columns=2)


def _set_small_print(flow: Flow, typesetter: Typesetter, section: Section) -> None:
    """Add a few lines across the page, with their title run in."""
    leads = [f"{section.title}.", *[""] * len(section.paragraphs)]
    lines = [
        line for text, lead in zip(section.paragraphs, leads, strict=False) for line in typesetter.paragraph(text, lead)
    ]
    flow.add([Strip(20), *kept_together(lines)])


def _set_tables(flow: Flow, typesetter: Typesetter, tables: Sequence[list[Strip]]) -> None:
    """Add tables side by side if they fit the page, and otherwise running on from column to column."""
    if tables and max(map(height_of, tables)) <= max(flow.room - 8, _UNBROKEN):
        flow.add([Strip(8), side_by_side(tables, typesetter.width + GUTTER)])
    else:
        flow.add([strip for table in tables for strip in (Strip(14), *table)], columns=2)


def _table(typesetter: Typesetter, listing: Listing) -> list[Strip]:
    colour = typesetter.style.side(listing.side)
    rows = [
        TableRow(
            [CellText(cell, True, colour) for cell in line.cells],
            tint(colour, 0.08),
            keep=line is not listing.lines[-1],
        )
        if line.strong
        else TableRow(line.cells)
        for line in listing.lines
    ]
    title = typesetter.line(listing.side.title(), Face(19, bold=True), colour, keep=True)
    return [title, *Tabulator(typesetter, listing.columns, 2, inset=5).strips(rows)]


def _aside(typesetter: Typesetter, aside: Aside) -> list[Strip]:
    inset, photo = replace(typesetter, width=typesetter.width - 16), QImage.fromData(aside.photo)
    lines = _lines(inset, aside.when, Face(15, bold=True), faint=True)
    for text in aside.text.splitlines():
        lines += _lines(inset, text, Face(typesetter.size, italic=True))
    strips = [
        replace(line, paint=partial(_paint_quoted, typesetter, line), keep=line is lines[0] and len(lines) > 1)
        for line in lines
    ]
    if not photo.isNull():
        size = QSizeF(photo.size()).scaled(typesetter.width, 480, Qt.AspectRatioMode.KeepAspectRatio)
        picture = Strip(size.height() + 8, lambda painter: painter.drawImage(QRectF(QPointF(), size), photo))
        strips = [*kept_together([picture, *strips[:8]]), *strips[8:]]
    return [Strip(12), *(kept_together(strips) if len(strips) < 8 else strips)]


def _paint_quoted(typesetter: Typesetter, line: Strip, painter: QPainter) -> None:
    painter.fillRect(QRectF(0, 0, 3, line.height + 0.5), typesetter.accent)
    painter.translate(14, 0)
    if line.paint:
        line.paint(painter)
