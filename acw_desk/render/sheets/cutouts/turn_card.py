"""The schedule, on as few cards as it will go on."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from acw_desk.render.sheets.cutouts.card_face import FRAME, HEIGHT, INSIDE, WIDTH, paint_frame
from acw_desk.render.sheets.cutouts.cutting import Cutout
from acw_desk.render.sheets.cutouts.fitting import write_in
from acw_desk.render.sheets.flow import Flow, PageContent, PageFormat, Strip
from acw_desk.render.sheets.page import PrintJob
from acw_desk.render.sheets.prose import Typesetter
from acw_desk.render.space import smoothly
from acw_desk.render.text import Face

_BAND = 52
_SIZES = (18, 16, 15, 14)


def turn_cards(press: PrintJob) -> list[Cutout]:
    faces = min((_set_at(press, size) for size in _SIZES), key=len)
    titles = [f"Turn record, {n} of {len(faces)}" if faces[1:] else "Turn record" for n in range(1, len(faces) + 1)]
    return [
        Cutout(WIDTH, HEIGHT, partial(_paint, face=face, title=title, press=press))
        for face, title in zip(faces, titles, strict=True)
    ]


def _set_at(press: PrintJob, size: int) -> list[PageContent]:
    schedule = press.subject.scenario.schedule
    setter = Typesetter(press.style, INSIDE.width(), size)
    strips: list[Strip] = []
    for turn in range(1, press.subject.now.state.last_turn + 1):
        *lines, gap = setter.paragraph(" ".join(schedule.record(turn)), lead=f"Turn {turn}, {schedule.clock(turn)}.")
        strips += [*(replace(line, keep=line is not lines[-1]) for line in lines), gap]
    flow = Flow(PageFormat(QSizeF(WIDTH, HEIGHT), INSIDE.adjusted(0, _BAND + 9, 0, 0)))
    flow.add(strips[:-1])
    return flow.leaves


def _paint(painter: QPainter, face: PageContent, title: str, press: PrintJob) -> None:
    style = press.style
    paint_frame(painter, press, _BAND, style.pick("#efe2bd", "#e4e4e4"), style.pick("#7a4a1c", "#000000"))
    head = QRectF(INSIDE.left(), FRAME.top(), INSIDE.width(), _BAND)
    write_in(painter, head, title, Face(30, bold=True), style.ink, centred=True)
    for at, strip in face.strips:
        if strip.paint:
            with smoothly(painter):
                painter.translate(at)
                strip.paint(painter)
