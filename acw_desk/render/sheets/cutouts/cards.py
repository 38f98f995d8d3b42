"""The activation deck: who acts when each card is drawn."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from acw_desk.editing.full_names import card_title, full_name
from acw_desk.engine.state.counters import FLAG_RADIUS, Flag, describe
from acw_desk.engine.state.game_state import Leader, Piece
from acw_desk.model.base import counted
from acw_desk.model.forces import Card
from acw_desk.render.counters import paint_flag
from acw_desk.render.sheets.cutouts.card_face import FRAME, HEIGHT, INSIDE, WIDTH, paint_frame
from acw_desk.render.sheets.cutouts.cutting import INCH, Cutout, cut_sheets
from acw_desk.render.sheets.cutouts.fitting import write_in
from acw_desk.render.sheets.cutouts.members import is_marked, is_senior, printed_members, rating_of
from acw_desk.render.sheets.cutouts.turn_card import turn_cards
from acw_desk.render.sheets.flow import PageContent
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.space import pen, smoothly
from acw_desk.render.text import Face, width_of

TITLE = "Activation cards"
_BAND = 104
_HEADING = 24
_TALLEST, _LOWEST = 28, 15
"""A row's height."""
_MOST_LEADERS = 8
_MOST_PIPS = 6

_Row = Callable[[QPainter, QRectF], None]


def card_sheets(press: PrintJob) -> list[PageContent]:
    """The pages of the deck. A scenario without cards has no deck to put a turn record in."""
    now = press.subject.now
    cards = [card for side in now.own_sides for card in now.forces.cards if card.side == side]
    deck = [*(_card(press, card) for card in cards), *turn_cards(press)] if cards else []
    return cut_sheets(press, TITLE, "card", deck)


def _card(press: PrintJob, card: Card) -> Cutout:
    now, members = press.subject.now, list(printed_members(press))
    leaders = [each for each in members if isinstance(each, Leader) and now.card_of_command(each.command) == card]
    units = [each for each in members if isinstance(each, Piece) and now.card_of(each) == card]
    paint = partial(_paint_card, press=press, card=card, leaders=leaders, units=units)
    return Cutout(WIDTH, HEIGHT, paint, marked=any(is_marked(press, leader) for leader in leaders))


def _paint_card(painter: QPainter, press: PrintJob, card: Card, leaders: list[Leader], units: list[Piece]) -> None:
    _paint_head(painter, press, card)
    top = FRAME.top() + _BAND + 2
    room = INSIDE.bottom() - top - _HEADING * (bool(leaders) + bool(units))
    over = _at_most(
        [partial(_paint_leader, press=press, leader=each, name=_listed_name(press, each, leaders)) for each in leaders],
        _MOST_LEADERS,
        press,
    )
    under = _at_most(
        [partial(_paint_unit, press=press, unit=each, name=_listed_name(press, each, units)) for each in units],
        int(room / _LOWEST) - len(over),
        press,
    )
    height = min(_TALLEST, room / max(1, len(over) + len(under)))
    strength = f"{press.subject.declared.strength_word}s"
    for words, rows in ((("Commanders", "passes"), over), (("Units", strength), under)):
        if rows:
            _paint_heading(painter, press, card, top, *words)
            for index, row in enumerate(rows):
                row(painter, QRectF(INSIDE.left(), top + _HEADING + index * height, INSIDE.width(), height))
            top += _HEADING + len(rows) * height


def _listed_name(press: PrintJob, member: Leader | Piece, listed: Sequence[Leader | Piece]) -> str:
    """A member's name, with its command's where another command on the card has one so called."""
    if not any(each.name == member.name and each.command != member.command for each in listed):
        return member.name
    forces = press.subject.now.forces
    command = forces.command(member.command)
    return full_name(forces, command) if member.name == command.name else f"{member.name}, {full_name(forces, command)}"


def _at_most(rows: Sequence[_Row], most: int, press: PrintJob) -> list[_Row]:
    """The rows that fit, leaving the rest to the roster: a second card would be drawn as a second activation."""

    def rest(painter: QPainter, row: QRectF) -> None:
        words = f"and {len(rows) - most + 1} more: see the roster"
        write_in(painter, row, words, Face(15, italic=True), press.style.ink)

    return [*rows[: most - 1], rest] if len(rows) > most else list(rows)


def _paint_head(painter: QPainter, press: PrintJob, card: Card) -> None:
    livery = press.style.liveries[card.side]
    paint_frame(painter, press, _BAND, livery.body, livery.edge)
    for x in (INSIDE.left() + 13, INSIDE.right() - 13):
        _paint_badge(painter, press, Flag(card.id, card.name, card.side, True, (0, 0)), QPointF(x, 39), 14)
    side = QRectF(INSIDE.left() + 34, 25, INSIDE.width() - 68, 28)
    write_in(painter, side, card.side.upper(), Face(20, bold=True), livery.figure, centred=True)
    name = QRectF(INSIDE.left(), 55, INSIDE.width(), FRAME.top() + _BAND - 60)
    write_in(
        painter, name, card_title(press.subject.now.forces, card), Face(48, bold=True), livery.figure, centred=True
    )


def _paint_badge(painter: QPainter, press: PrintJob, flag: Flag, at: QPointF, radius: float) -> None:
    """Paint a flag large and then reduce it, so that its lines stay fine."""
    with smoothly(painter):
        painter.translate(at)
        painter.scale(radius / FLAG_RADIUS, radius / FLAG_RADIUS)
        paint_flag(painter, flag, INCH / 2, press.style)


def _paint_heading(painter: QPainter, press: PrintJob, card: Card, top: float, title: str, column: str) -> None:
    colour, row = press.style.side(card.side), QRectF(INSIDE.left(), top + 5, INSIDE.width(), _HEADING - 7)
    write_in(painter, row, title.upper(), Face(13, bold=True), colour)
    face = Face(13)
    write_in(painter, row.adjusted(row.width() - width_of(column, face), 0, 0, 0), column, face, press.style.faint)
    painter.fillRect(QRectF(row.left(), row.bottom(), row.width(), 0.9), colour)


def _part(row: QRectF, start: float, end: float) -> QRectF:
    return QRectF(row.left() + row.width() * start, row.top(), row.width() * (end - start), row.height())


def _paint_leader(painter: QPainter, row: QRectF, press: PrintJob, leader: Leader, name: str) -> None:
    ink = press.style.ink
    flag = Flag(leader.command, leader.name, leader.side, is_senior(press, leader), (0, 0))
    _paint_badge(painter, press, flag, QPointF(row.left() + 7, row.center().y()), 6.5)
    write_in(painter, _part(row, 0.06, 0.46), name, Face(19, bold=True), ink)
    write_in(painter, _part(row, 0.49, 0.74), rating_of(press, leader), Face(15), ink)
    pips = _part(row, 0.76, 1)
    if leader.passes > _MOST_PIPS:
        write_in(painter, pips, counted(leader.passes, "pass", "passes"), Face(15), ink)
        return
    step = pips.width() / _MOST_PIPS
    with smoothly(painter):
        painter.setPen(pen(ink, 1.1))
        for index in range(leader.passes):
            painter.drawEllipse(QPointF(pips.right() - (index + 0.45) * step, pips.center().y()), 4.8, 4.8)


def _paint_unit(painter: QPainter, row: QRectF, press: PrintJob, unit: Piece, name: str) -> None:
    ink, arm = press.style.ink, "" if unit.arm == "infantry" else unit.arm
    detail = ", ".join(filter(None, [arm, describe(unit, press.subject.declared)]))
    write_in(painter, _part(row, 0, 0.46), name, Face(18), ink)
    write_in(painter, _part(row, 0.49, 0.86), detail, Face(15), ink)
    write_in(painter, _part(row, 0.87, 1), str(unit.strength), Face(17, bold=True), ink, centred=True)
