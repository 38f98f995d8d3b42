"""The scenario's special rules and options, and where it all comes from."""

from collections.abc import Iterator

from acw_desk.model.audience import texts_of
from acw_desk.render.sheets.flow import Flow, PageContent, Strip
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.sheets.subject import PrintSubject

_SIZES = (21, 20, 19, 18)


def notes_sheet(job: PrintJob) -> list[PageContent]:
    """The notes, in the largest type that takes the fewest pages."""
    return min((_set_at(job, size) for size in _SIZES), key=len)


def _set_at(job: PrintJob, size: int) -> list[PageContent]:
    subject, notes = job.subject, job.subject.scenario.notes
    flow = Flow(job.layout())
    narrow = job.typesetter(size, columns=2)
    flow.add(job.typesetter().title("Special rules and notes"))
    flow.add(
        [
            *narrow.bullets("Special rules", texts_of(notes.special_rules)),
            *_options(narrow, subject),
            *narrow.bullets("What is reconstructed", [*texts_of(notes.reconstructed), subject.declared.caveat]),
            *narrow.bullets("Credits", [subject.declared.credit, *texts_of(notes.credits)]),
        ],
        columns=2,
    )
    return flow.pages


def _options(typesetter: Typesetter, subject: PrintSubject) -> Iterator[Strip]:
    chosen = [option for option in subject.declared.options if option.name in subject.options]
    if chosen:
        yield from typesetter.heading("Optional rules in force")
    for option in chosen:
        yield from typesetter.paragraph(option.text, lead=f"{option.title}.", bullet=True)
