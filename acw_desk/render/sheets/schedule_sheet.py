"""The umpire's page: the turn record, how the game is won, its special rules, and where it all comes from."""

from collections.abc import Iterable, Iterator

from acw_desk.model.base import counted, listed
from acw_desk.model.victory import LossScoring, Verdict
from acw_desk.render.sheets.flow import Flow, Leaf, Strip
from acw_desk.render.sheets.page import Press
from acw_desk.render.sheets.prose import Setter
from acw_desk.render.sheets.subject import Subject
from acw_desk.render.sheets.tables import Row, Tabulator, Text, Ticks

_SIZES = (19, 18, 17, 16, 15)


def schedule_sheet(press: Press) -> list[Leaf]:
    """In the largest type that takes the fewest pages."""
    return min((_set_at(press, size) for size in _SIZES), key=len)


def _set_at(press: Press, size: int) -> list[Leaf]:
    subject, notes = press.subject, press.subject.scenario.notes
    flow = Flow(press.form())
    wide, narrow = (Setter(press.style, flow.form.column_width(columns), size) for columns in (1, 2))
    flow.add(
        [*wide.title("Schedule and victory"), *_list(wide, subject.moment or "The game so far", subject.state_lines)]
    )
    flow.add(_turn_record(wide, subject))
    reconstructed = [*notes.reconstructed, subject.declared.caveat]
    flow.add(
        [
            *_victory(narrow, subject),
            *_list(narrow, "Special rules", notes.special_rules),
            *_options(narrow, subject),
            *_list(narrow, "What is reconstructed", reconstructed),
            *_list(narrow, "Credits", [subject.declared.credit, *notes.credits]),
        ],
        columns=2,
    )
    return flow.leaves


def _list(setter: Setter, title: str, items: Iterable[str]) -> list[Strip]:
    lines = [strip for item in dict.fromkeys(items) if item for strip in setter.paragraph(item, bullet=True)]
    return [*setter.heading(title), *lines] if lines else []


def _turn_record(setter: Setter, subject: Subject) -> list[Strip]:
    schedule = subject.scenario.schedule
    rows = [
        Row([Ticks(1), Text(str(turn), bold=True), schedule.clock(turn), " ".join(schedule.record(turn))])
        for turn in range(1, schedule.turns + 1)
    ]
    table = Tabulator(setter, [("", 3.2), ("Turn", 5.6), ("Time", 9), ("What happens", 82)], padding=2)
    return [*setter.heading("Turn record"), *table.strips(rows)]


def _victory(setter: Setter, subject: Subject) -> Iterator[Strip]:
    victory = subject.scenario.victory
    yield from setter.heading("Victory")
    yield from setter.paragraph("Points for the Confederates are positive, and for the Union negative.")
    if victory.objectives:
        rows = [Row([Ticks(1), Text(_signed(each.points), bold=True), each.text]) for each in victory.objectives]
        yield from Tabulator(setter, [("", 7), ("Points", 14), ("At the end", 79)], padding=2).strips(rows)
        yield Strip(setter.size * 0.5)
    if victory.losses.steps:
        yield from setter.paragraph(_losses(victory.losses, subject.declared.strength_word), lead="Losses.")
    above = [None, *(each.at_least for each in victory.verdicts)]
    rows = [
        Row([Text(_scores(verdict, ceiling), bold=True), verdict.name], keep=verdict is not victory.verdicts[-1])
        for verdict, ceiling in zip(victory.verdicts, above, strict=False)
    ]
    yield from Tabulator(setter, [("Total", 28), ("Verdict", 72)], padding=2).strips(rows)


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def _scores(verdict: Verdict, ceiling: int | None) -> str:
    """The totals that give a verdict, when the next better one starts at the ceiling."""
    if verdict.at_least is None:
        return "Any" if ceiling is None else f"{_signed(ceiling - 1)} or less"
    low = _signed(verdict.at_least)
    if ceiling is None:
        return f"{low} or more"
    return low if ceiling - 1 <= verdict.at_least else f"{low} to {_signed(ceiling - 1)}"


def _losses(losses: LossScoring, word: str) -> str:
    special = {f"an artillery {word}": losses.artillery_stand, f"a brigade's last {word}": losses.flag_stand}
    weights = [f"{name} {weight}" for name, weight in special.items() if weight != losses.stand]
    weights += [f"a general {losses.general}"] if losses.general else []
    steps = [
        counted(step.points, "point") + ("" if step.ratio == 1 else f" at {step.ratio:g} times the other's loss")
        for step in losses.steps
    ]
    counts = listed([f"A {word} counts {losses.stand}", *weights])
    return f"{counts}. The side that lost more concedes {listed(steps, 'or')}."


def _options(setter: Setter, subject: Subject) -> Iterator[Strip]:
    chosen = [option for option in subject.declared.options if option.name in subject.options]
    if chosen:
        yield from setter.heading("Optional rules in force")
    for option in chosen:
        yield from setter.paragraph(option.text, lead=f"{option.name} {option.title}.", bullet=True)
