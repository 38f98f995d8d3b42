"""The umpire's page: the turn record, and the victory tally under it."""

from acw_desk.render.sheets.flow import Flow, PageContent, Strip
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.papers.tally import tally
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.sheets.tables import CellText, TableRow, Tabulator, Ticks

_SETTINGS = ((20, 8), (19, 6), (18, 4), (18, 2.5), (17, 2))
"""Text sizes and row paddings, from the roomiest down."""


def schedule_sheet(press: PrintJob) -> list[PageContent]:
    """The schedule, in the largest type that takes the fewest pages."""
    return min((_set_at(press, *setting) for setting in _SETTINGS), key=len)


def _set_at(press: PrintJob, size: int, padding: float) -> list[PageContent]:
    flow = Flow(press.form())
    setter = Typesetter(press.style, flow.form.body.width(), size)
    flow.add([*setter.title("Schedule and victory"), *_turn_record(press, setter, padding)])
    tally(press, flow, size, padding)
    return flow.leaves


def _turn_record(press: PrintJob, setter: Typesetter, padding: float) -> list[Strip]:
    schedule, state = press.subject.scenario.schedule, press.subject.now.state
    rows = [
        TableRow(
            [
                Ticks(1, turn < state.turn),
                CellText(str(turn), bold=True),
                schedule.clock(turn),
                " ".join(schedule.record(turn)),
            ]
        )
        for turn in range(1, state.last_turn + 1)
    ]
    table = Tabulator(setter, [("", 3.6), ("Turn", 6), ("Time", 9.4), ("What happens", 81)], padding)
    return [*setter.heading("Turn record"), *table.strips(rows)]
