"""What a report holds, whether it becomes a PDF or a web page. All its words are plain text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter

from acw_desk.model.base import Side

FULL_WIDTH = 1050
"""Of a figure that spans the page."""


@dataclass(frozen=True, eq=False)
class Illustration:
    """A map or a chart, painted only when it is wanted."""

    size: QSize
    paint: Callable[[QPainter], None]
    caption: str

    def image(self, zoom: float) -> QImage:
        image = QImage(self.size * zoom, QImage.Format.Format_RGB32)
        image.fill(QColor("white"))
        with QPainter(image) as painter:
            painter.scale(zoom, zoom)
            self.paint(painter)
        return image


@dataclass(frozen=True)
class Aside:
    """A note, a photograph, or a photograph with the note as its caption."""

    when: str
    text: str
    photo: bytes = b""


@dataclass(frozen=True)
class ListingRow:
    """A row of a side's table."""

    cells: Sequence[str]
    strong: bool = False


@dataclass(frozen=True)
class Listing:
    """A side's table. Each column has a title and a share of the width."""

    side: Side
    columns: Sequence[tuple[str, float]]
    lines: Sequence[ListingRow]


@dataclass(frozen=True)
class Section:
    """A headed part of a report."""

    title: str
    paragraphs: Sequence[str] = ()
    lead: str = ""
    """A line in large type, before the rest."""
    map: Illustration | None = None
    chart: Illustration | None = None
    bullets: Sequence[str] = ()
    listings: Sequence[Listing] = ()
    asides: Sequence[Aside] = ()
    small: bool = False
    key: str = ""
    """What an edit of its paragraphs is kept under. With none, they cannot be edited."""


@dataclass(frozen=True)
class Report:
    """A battle report, before it is set as a PDF or a web page."""

    title: str
    subtitle: str
    standfirst: str
    """The whole battle in a sentence or two."""
    sections: Sequence[Section]
