"""A report as a web page with no scripts, and the pictures that go in a folder beside it."""

import hashlib
from collections.abc import Callable, Iterator
from html import escape
from urllib.parse import quote

from PySide6.QtGui import QImage

from acw_desk.render.report.content import Aside, Illustration, Listing, Report, Section
from acw_desk.render.report.edits import paragraphs_in
from acw_desk.render.scan import encoded
from acw_desk.render.text import plain

_ZOOM = 1.6
_STYLE = """
body { margin: 0; background: #fff; color: #2f281f; font: 18px/1.5 'Source Sans 3', 'Segoe UI', sans-serif }
article { max-width: 880px; margin: 0 auto; padding: 2em 1em; overflow-wrap: anywhere }
h1 { font-size: 2.5em; line-height: 1.1; margin: 0 }
h2 { color: #7a4a1c; border-bottom: 1px solid; margin-top: 1.6em }
.kicker { color: #7a4a1c; font-weight: bold; letter-spacing: .08em; margin: 0 }
.standfirst { font-size: 1.25em } .lead { font-size: 1.6em; font-weight: bold; margin: 0 } .small { font-size: .8em }
figure { margin: 1em 0 } img { max-width: 100%; height: auto } .drawn img { width: 100% }
figcaption, .subtitle { color: #6f6452; font-style: italic } figcaption { font-size: .85em }
blockquote { border-left: 3px solid #7a4a1c; margin: 1em 0; padding-left: 1em; font-style: italic }
blockquote b { color: #6f6452; font-size: .8em; font-style: normal }
.sides { display: flex; flex-wrap: wrap; gap: 1em 2em; align-items: flex-start }
table { flex: 1 1 340px; border-collapse: collapse; font-size: .85em }
caption { font-weight: bold; font-size: 1.2em } caption, th { text-align: left }
td, th { border-bottom: 1px solid #c4b89d; padding: .15em .4em; vertical-align: top; overflow-wrap: normal }
.strong { font-weight: bold; background: #f7f1df }
.union caption { color: #1b3f86 } .confederate caption { color: #a3221a }
.small { color: #6f6452 } .small p { margin: .4em 0 }
@media (max-width: 600px) {
  body { font-size: 16px } article { padding: 1em .8em } h1 { font-size: 1.8em } p { margin: .7em 0 }
}
"""


def _words(text: str) -> str:
    """Text for the page, which keeps its no-break spaces."""
    return "&nbsp;".join(escape(plain(part)) for part in text.split("\u00a0"))


def _tag(name: str, text: str, kind: str = "") -> str:
    opening = f'{name} class="{kind}"' if kind else name
    return f"<{opening}>{_words(text)}</{name}>"


def _table(listing: Listing) -> Iterator[str]:
    yield f'<table class="{listing.side}">{_tag("caption", listing.side.title())}'
    yield f"<tr>{''.join(_tag('th', title) for title, _ in listing.columns)}</tr>"
    for line in listing.lines:
        yield f"<tr>{''.join(_tag('td', cell, 'strong' * line.strong) for cell in line.cells)}</tr>"
    yield "</table>"


class WebPage:
    """A report's HTML, and the pictures that it names."""

    def __init__(self, report: Report, folder: str, progress: Callable[[float], None]) -> None:
        self.images: dict[str, bytes] = {}
        """By their names in the folder. A name follows from the picture, so it never replaces a different one."""
        self._folder = folder
        lines = [
            '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            _tag("title", f"{report.title}: battle report"),
            f"<style>{_STYLE}</style>\n</head>\n<body>\n<article>",
            _tag("p", "BATTLE REPORT", "kicker"),
            _tag("h1", report.title),
            _tag("p", report.subtitle, "subtitle"),
            *(_tag("p", text, "standfirst") for text in paragraphs_in(report.standfirst)),
        ]
        for done, section in enumerate(report.sections, 1):
            lines += self._section(section)
            progress(done / len(report.sections))
        self.html = "\n".join([*lines, "</article>\n</body>\n</html>\n"])

    def _section(self, section: Section) -> Iterator[str]:
        yield '<section class="small">' if section.small else "<section>"
        yield _tag("h2", section.title)
        if section.lead:
            yield _tag("p", section.lead, "lead")
        for figure, kind in ((section.map, "jpeg"), (section.chart, "png")):
            if figure:
                yield self._figure(figure, kind)
        yield from (_tag("p", text) for text in section.paragraphs)
        if section.bullets:
            yield from ("<ul>", *(_tag("li", text) for text in section.bullets), "</ul>")
        if section.listings:
            yield from ('<div class="sides">', *(line for each in section.listings for line in _table(each)), "</div>")
        for aside in section.asides:
            yield from self._aside(aside)
        yield "</section>"

    def _image(self, data: bytes, kind: str, width: int, height: int, description: str) -> str:
        name = f"report-{hashlib.sha256(data).hexdigest()[:16]}.{'png' if kind == 'png' else 'jpg'}"
        self.images[name] = data
        source = quote(f"{self._folder}/{name}", errors="surrogateescape")
        # On a phone, a map can be read only at its full size.
        image = f'<img src="{source}" width="{width}" height="{height}" alt="{_words(description)}">'
        return f'<a href="{source}">{image}</a>'

    def _figure(self, figure: Illustration, kind: str) -> str:
        data = encoded(figure.image(_ZOOM), kind, 88 if kind == "jpeg" else -1)
        image = self._image(data, kind, figure.size.width(), figure.size.height(), figure.caption)
        return f'<figure class="drawn">{image}{_tag("figcaption", figure.caption)}</figure>'

    def _aside(self, aside: Aside) -> Iterator[str]:
        if not (photo := QImage.fromData(aside.photo)).isNull():
            image = self._image(aside.photo, "jpeg", photo.width(), photo.height(), f"Photograph: {aside.when}")
            yield f"<figure>{image}</figure>"
        yield f"<blockquote>{'<br>'.join([_tag('b', aside.when), *map(_words, aside.text.splitlines())])}</blockquote>"
