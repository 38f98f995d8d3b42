"""The sheets that can be printed, bound into numbered pages and written as a PDF."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from acw_desk.model.base import BadInput, listed
from acw_desk.render.sheets import cutouts, maps, papers
from acw_desk.render.sheets.page import Page, PrintJob, PrintOptions, Sheet
from acw_desk.render.sheets.subject import PrintSubject
from acw_desk.render.style import Style
from acw_desk.render.text import plain

__all__ = ["PAPERS", "SHEETS", "Page", "PrintOptions", "Sheet", "lay_out_pages", "page_layout", "pdf_bytes"]


SHEETS: dict[str, Sheet] = maps.SHEETS | papers.SHEETS | cutouts.SHEETS
PAPERS: dict[str, QSizeF] = {"a4": QSizeF(595, 842), "letter": QSizeF(612, 792)}
"""Upright, in points."""


def lay_out_pages(
    subject: PrintSubject, sheets: Sequence[str], paper: str, style: Style, wishes: PrintOptions | None = None
) -> list[Page]:
    for what, names, known in (("sheet", sheets, SHEETS), ("paper", [paper], PAPERS)):
        for name in names:
            if name not in known:
                raise BadInput(f"There is no {what} called '{name}'; use {listed(known, 'or')}.")
    press = PrintJob(subject, PAPERS[paper], style, wishes or PrintOptions())
    leaves = [(leaf, SHEETS[name].title) for name in sheets for leaf in SHEETS[name].build(press)]
    return [Page(press, leaf, title, number, len(leaves)) for number, (leaf, title) in enumerate(leaves, 1)]


def _policy(page: Page) -> QPageSize.SizeMatchPolicy:
    """How to match a page to a paper. A printer wants one that it knows, but a poster must not be rounded to one."""
    known = any(page.size in (paper, paper.transposed()) for paper in PAPERS.values())
    return QPageSize.SizeMatchPolicy.FuzzyMatch if known else QPageSize.SizeMatchPolicy.ExactMatch


def page_layout(page: Page) -> QPageLayout:
    """A page's paper and which way up it lies, with no margins, for a printer or a PDF."""
    wide = page.size.width() > page.size.height()
    paper = QPageSize(page.size.transposed() if wide else page.size, QPageSize.Unit.Point, "", _policy(page))
    way = QPageLayout.Orientation.Landscape if wide else QPageLayout.Orientation.Portrait
    return QPageLayout(paper, way, QMarginsF())


def pdf_bytes(pages: Sequence[Page], title: str, progress: Callable[[int], object] = lambda _: None) -> bytes:
    """The pages as a PDF. `progress` is told how many are done, and may raise to stop the job."""
    if not pages:
        raise BadInput("There is nothing to print: choose a sheet that this scenario has something for.")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(plain(title))
    writer.setCreator("ACW Desk")
    writer.setResolution(72)
    writer.setPageLayout(page_layout(pages[0]))
    with QPainter(writer) as painter:
        for index, page in enumerate(pages):
            if index:
                writer.setPageLayout(page_layout(page))
                writer.newPage()
            page.paint(painter)
            progress(index + 1)
    return bytes(buffer.data().data())
