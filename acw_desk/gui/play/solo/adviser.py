"""Suggesting a move: a notice over the map, the move drawn on it, and the offer to make it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from acw_desk.engine.procedures.questions import Roll
from acw_desk.gui.canvas.view import MapView
from acw_desk.gui.common.background import BackgroundWorker
from acw_desk.gui.common.banners import Banners
from acw_desk.gui.play.ghosts import Shading
from acw_desk.gui.play.solo.advice import Advice, advise
from acw_desk.gui.play.solo.faults import logged
from acw_desk.gui.play.solo.relay import Copy, Position
from acw_desk.gui.play.solo.seat import SoloSeat
from acw_desk.opponent.computer import Computer, Input
from acw_desk.render.counters import paint_counter


class Adviser(QObject):
    def __init__(self, seat: SoloSeat, view: MapView) -> None:
        super().__init__(view)
        self._seat, self._game, self._view = seat, seat.real, view
        self._notices, self._thinking = Banners(view), BackgroundWorker(self)
        self._copy: Copy | None = None
        self.advice: Advice | None = None
        self._doing: tuple[Computer, int] | None = None
        """Who is seeing a suggestion through, and how many answers the action has had."""
        self._notices.hide()
        view.under_tool = self._paint

    @property
    def busy(self) -> bool:
        return self._thinking.busy

    def _say(self, words: str, deed: Callable[[], object] | None = None) -> None:
        choices = {**({"&Do it": deed} if deed else {}), "&Close": self._dismiss}
        self._notices.post("advice", words, choices, closable=False)
        self._view.viewport().update()

    def _dismiss(self) -> None:
        if self.busy:
            # The thread keeps the copy that it is working on.
            self._thinking.cancel()
            self._copy = self._doing = None
        self.advice = None
        self._say("")

    def _think(self, work: Callable[[], object], then: Callable[[Any], object]) -> None:
        def guarded(_: object) -> object:
            try:
                return work()
            except Exception as fault:  # the game must outlive any fault of the computer's
                return fault

        self._thinking.run(guarded, lambda found: self._fail(found) if isinstance(found, Exception) else then(found))

    def _fail(self, fault: Exception) -> None:
        self.advice = self._doing = None
        self._say(f"The computer could not work that out. {logged(fault)}")

    def suggest(self, picked: str | None) -> None:
        self._dismiss()
        self._doing, seat = None, self._seat
        unit = None if seat.question else seat.now.state.units.get(picked or "")
        if not seat.now.on_map:
            self._say("The computer can suggest a move only on the map. Choose Game, then Play on the map.")
        elif seat.waiting:
            self._say("It is for the computer to act. Ask again in your own turn.")
        elif unit and seat.barred(unit):
            self._say(f"The computer plays {unit.name}. Pick a unit of your own.")
        elif unit and not (unit.present and unit.placement):
            self._say(f"{unit.name} is not on the map. Pick a unit that is.")
        else:
            self._copy = self._copy or Copy(self._game)
            units = [unit] if unit else seat.rules.acting(seat.now)
            self._say("The computer is thinking…")
            self._think(partial(advise, self._copy, Position.of(self._game), units, bool(unit)), self._show)

    def _show(self, advice: Advice) -> None:
        self.advice = advice
        if self._seat.gives_away(advice.words):
            advice.words = "Go on"
        self._say(
            f"Suggestion: {advice}" if advice.deed else str(advice), partial(self._do, advice) if advice.deed else None
        )
        if advice.deed and (counter := self._view.map.counters.get(advice.deed.unit or "")):
            self._view.map.highlight((), [counter.id])
            self._view.reveal(counter.centre)

    def _do(self, advice: Advice) -> None:
        self._doing = (advice.computer, -1) if advice.computer else None
        if advice.deed:
            self._give(advice.deed)

    def _give(self, deed: Input) -> None:
        try:
            deed.give()
        except Exception as fault:
            self._fail(fault)

    def notice(self) -> None:
        """Advice is stale once the game changes. An action that was accepted goes on, but its dice are the person's."""
        self._dismiss()
        unfinished, question, copy = self._game.unfinished, self._game.question, self._copy
        if not (self._doing and copy and unfinished and question and len(unfinished.answers) > self._doing[1]):
            self._doing = None
            return
        computer, position = self._doing[0], Position.of(self._game)
        self._doing = computer, len(unfinished.answers)
        own = not question.by or (computer.holds(question.by) and not self._seat.barred(question.by))

        def answer() -> Input:
            copy.follow(position)
            assert copy.question is not None
            return computer.answer(copy.question)

        if own and not isinstance(question, Roll):
            self._think(answer, self._give)

    def _paint(self, painter: QPainter, scale: float) -> None:
        if advice := self.advice:
            painter.setOpacity(0.6)
            for ghost in advice.ghosts:
                paint_counter(painter, ghost, scale, self._view.map.look)
            painter.setOpacity(1)
            Shading(advice.shades).paint(painter, scale)
