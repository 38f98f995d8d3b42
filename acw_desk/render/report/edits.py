"""The parts of a report that can be rewritten, and the report with its writer's own words in them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from acw_desk.engine.history.journal import ReportEdit
from acw_desk.render.report.content import Report

TITLE, INTRODUCTION = "title", "introduction"


@dataclass(frozen=True)
class EditablePart:
    key: str
    title: str
    text: str
    """As the app tells it, with a blank line between paragraphs."""


def editable_parts(report: Report) -> Iterator[EditablePart]:
    yield EditablePart(TITLE, "Title", report.title)
    yield EditablePart(INTRODUCTION, "Introduction", report.standfirst)
    for section in report.sections:
        if section.key:
            yield EditablePart(section.key, section.title, "\n\n".join(section.paragraphs))


def edited(report: Report, edits: Mapping[str, ReportEdit]) -> Report:
    """The report with these edits, which are by their parts' keys. A title that is left blank stays as it was."""
    texts = {key: edit.text for key, edit in edits.items()}
    return replace(
        report,
        title=texts.get(TITLE, "").strip() or report.title,
        standfirst=texts.get(INTRODUCTION, report.standfirst),
        sections=[
            replace(each, paragraphs=paragraphs_in(texts[each.key])) if each.key and each.key in texts else each
            for each in report.sections
        ],
    )


def paragraphs_in(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]
