"""A rule set's charts as small tables, at the scenario's scale and with their marks."""

import re

from acw_desk.engine.rule_data.declaration import ChartUse
from acw_desk.engine.state.situation import Situation
from acw_desk.render.sheets.flow import Strip
from acw_desk.render.sheets.papers.sides import tint
from acw_desk.render.sheets.prose import Typesetter, wrapped
from acw_desk.render.sheets.tables import CellText, TableRow, Tabulator
from acw_desk.render.text import Face, width_of

_INSET = 3


def chart_uses(now: Situation) -> dict[str, ChartUse]:
    return {each.name: each for topic in now.declared.reference for each in topic.entries if isinstance(each, ChartUse)}


def filled_in(now: Situation, text: str) -> str:
    """A reminder's text with its figures."""

    def figure(match: re.Match[str]) -> str:
        if match[1] == "first side":
            return now.forces.sets_up_first.title()
        name, *place = match[1].split("/")
        if not place:
            return f"{round(float(name) * now.scenario.basing.distance_multiplier, 2):g}″"
        return _figure(now, chart_uses(now).get(name, ChartUse(name)), *place)

    return re.sub(r"\{(.+?)\}", figure, text)


def _figure(now: Situation, use: ChartUse, row: str, column: str = "value") -> str:
    figure = now.charts[use.name].find(row, column)
    if figure is None:
        return "–"
    if column in use.distances:
        return str(now.distance(use.name, row, column)).removesuffix(figure.mark) + use.unit + figure.mark
    return f"+{figure}" if column in use.signed and figure.value > 0 else str(figure)


def _label(name: str) -> str:
    return (name[:1].upper() + name[1:]).replace("-", " ")


class ChartTable:
    """A chart's rows and columns that are in force, measured for a size of type."""

    def __init__(self, now: Situation, use: ChartUse, size: int) -> None:
        chart = now.charts[use.name]
        off = {name for name, option in use.optional.items() if not now.has_option(option)}
        columns = [column for column in chart.columns if column not in off and column in (use.columns or chart.columns)]
        self._title = use.title or chart.title
        self._heads = ["" if column == "value" else _label(column) for column in columns]
        self._rows = {
            _label(row): [_figure(now, use, row, column) for column in columns]
            for row in chart.rows
            if row not in off and any(chart.find(row, column) for column in columns)
        }
        head, body = Face(size - 2, bold=True), Face(size, bold=True)
        self._widths = [
            max(
                [
                    *(width_of(word, head) for word in title.split()),
                    *(width_of(row[index], body) for row in self._rows.values()),
                ],
                default=0,
            )
            + 2 * _INSET
            + 2
            for index, title in enumerate(self._heads)
        ]
        self._labels = max((width_of(label, Face(size)) for label in self._rows), default=0) + 2 * _INSET + 2
        words = (word for label in self._rows for word in label.split())
        self._narrowest = max((width_of(word, Face(size)) for word in words), default=0) + 2 * _INSET + 2

    def fits(self, width: float) -> bool:
        """Whether it fits a width, with its labels wrapped between their words."""
        return self._narrowest + sum(self._widths) <= width

    def strips(self, setter: Typesetter, padding: float) -> list[Strip]:
        """The table, kept in one piece, with alternate rows shaded."""
        spare = max(0, setter.width - self._labels - sum(self._widths))
        widths = [
            width + min(spare / (len(self._widths) + 1), 70 if len(self._widths) > 1 else 16) for width in self._widths
        ]
        columns: list[tuple[str | CellText, float]] = [("", max(setter.width - sum(widths), self._narrowest))]
        columns += [(CellText(head, centred=True), width) for head, width in zip(self._heads, widths, strict=True)]
        rows = [
            TableRow(
                [label, *(CellText(figure, bold=True, centred=True) for figure in figures)],
                tint(setter.accent, 0.07) if index % 2 else None,
                keep=index < len(self._rows),
            )
            for index, (label, figures) in enumerate(self._rows.items(), 1)
        ]
        face = Face(setter.size, bold=True)
        title = [setter.line(line, face, setter.accent, keep=True) for line in wrapped(self._title, face, setter.width)]
        table = Tabulator(setter, columns, padding, inset=_INSET).strips(rows)
        return [Strip(setter.size * 0.2, keep=True), *title, *table, Strip(setter.size * 0.5)]
