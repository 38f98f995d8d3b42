"""The playsheet: the charts and rules in force, on the two sides of one sheet of paper."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from acw_desk.engine.rule_data.declaration import ChartUse, ReferenceTopic, Reminder
from acw_desk.engine.rule_data.house_rules import name_of
from acw_desk.engine.state.situation import Situation
from acw_desk.render.sheets.flow import Flow, PageContent, PageFormat, Strip, height_of
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.papers.reference_charts import ChartTable, chart_uses, filled_in
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.text import Face, shortened

_SETTINGS = ((18, 3), (18, 1.5), (17, 2), (17, 1), (16, 1.5), (16, 0.5), (15, 1), (14, 1), (13, 0.5))
"""Text sizes and row paddings, from the roomiest down."""
_COLUMNS = 3
_PAGES = 2
_FULL = 0.94
"""Charts are never split, so columns end a little short."""


class _Section(NamedTuple):
    """A topic of the reference sheet, as strips."""

    columns: list[Strip]
    across: list[Strip]
    """Charts too wide for a column."""


def reference_sheet(press: PrintJob) -> list[PageContent]:
    leaves = _set_at(press, *_SETTINGS[0])
    if len(leaves) == _PAGES and len(single := _set_at(press, *_SETTINGS[1])) == 1:
        # Closer rows are better than a second side with a few lines on it.
        return single
    for setting in _SETTINGS[1:]:
        if len(leaves) <= _PAGES:
            break
        leaves = _set_at(press, *setting)
    return leaves


def _topics(now: Situation) -> Iterator[ReferenceTopic]:
    """The topics, with only the entries that are in force."""
    others = tuple(ChartUse(name) for name in now.charts if name not in chart_uses(now))
    for topic in (*now.declared.reference, ReferenceTopic("Charts", others)):
        if entries := tuple(each for each in topic.entries if _in_force(now, each)):
            yield ReferenceTopic(topic.title, entries)


def _in_force(now: Situation, entry: Reminder | ChartUse) -> bool:
    if entry.option and not now.has_option(entry.option):
        return False
    return entry.name in now.charts if isinstance(entry, ChartUse) else not now.has_option(entry.unless)


def _set_at(press: PrintJob, size: int, padding: float) -> list[PageContent]:
    """The sheet at one size. The page turns between topics, so that no procedure needs both sides of the paper."""
    now, form = press.subject.now, press.form()
    wide, narrow = (Typesetter(press.style, form.column_width(columns), size) for columns in (1, _COLUMNS))
    title = [*wide.title(f"{now.declared.title}: quick reference"), _scale_line(now, wide)]
    if name := name_of(now.charts):
        face = Face(size, bold=True)
        title.insert(-1, wide.line(shortened(f"House rules: {name}", face, wide.width), face, wide.accent))
    sections = [_section(now, topic, wide, narrow, padding) for topic in _topics(now)]
    depths = accumulate(height_of(each.columns) / _COLUMNS + height_of(each.across) for each in sections)
    front = max(1, sum(depth <= (form.body.height() - height_of(title)) * _FULL for depth in depths))
    return _poured(form, title, sections[:front]) + (_poured(form, [], sections[front:]) if sections[front:] else [])


def _section(now: Situation, topic: ReferenceTopic, wide: Typesetter, narrow: Typesetter, padding: float) -> _Section:
    section = _Section(narrow.heading(topic.title), [])
    for entry in topic.entries:
        if isinstance(entry, Reminder):
            tag = f" ({entry.option})" if entry.option else ""
            *lines, _ = narrow.paragraph(filled_in(now, entry.text) + tag, entry.lead)
            section.columns.extend([*lines, Strip(narrow.size * 0.2)])
        elif (table := ChartTable(now, entry, narrow.size)).fits(narrow.width):
            section.columns.extend(table.strips(narrow, padding))
        else:
            section.across.extend([Strip(wide.size), *table.strips(wide, padding)])
    return section


def _poured(form: PageFormat, title: list[Strip], sections: list[_Section]) -> list[PageContent]:
    flow = Flow(form)
    flow.add(title)
    flow.add([strip for each in sections for strip in each.columns], _COLUMNS)
    flow.add([strip for each in sections for strip in each.across])
    return flow.leaves


def _scale_line(now: Situation, setter: Typesetter) -> Strip:
    multiplier, options = now.scenario.basing.distance_multiplier, now.state.settings.options
    parts = [
        f"Options in force: {', '.join(options)}" if options else "No options are in force",
        "" if multiplier == 1 else f"Distances are already multiplied by {multiplier:g}",
    ]
    face = Face(setter.size, italic=True)
    return setter.line(shortened("  ·  ".join(filter(None, parts)), face, setter.width), face, setter.style.faint)
