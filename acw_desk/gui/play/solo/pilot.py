"""Letting the computer take its turns: thinking on another thread, and acting at a pace that can be followed."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from acw_desk.engine.state.game_state import Party
from acw_desk.gui.common.background import BackgroundWorker
from acw_desk.gui.play.solo.faults import logged
from acw_desk.gui.play.solo.relay import Copy, Position
from acw_desk.gui.play.solo.seat import SoloSeat
from acw_desk.gui.play.solo.telling import Deed, Teller
from acw_desk.model.base import Side
from acw_desk.opponent.computer import Computer, Input
from acw_desk.opponent.match import Match

_WHILE_ASKING = 100
"""The milliseconds between looks at whether a dialog has been answered."""


@dataclass(frozen=True)
class _Decision:
    position: Position
    found: Input | None = None
    fault: str = ""


def _decide(copy: Copy, match: Match, position: Position) -> _Decision:
    try:
        copy.follow(position)
        return _Decision(position, match.next_input())
    except Exception as fault:  # the game must outlive any fault of the computer's
        return _Decision(position, fault=logged(fault))


class Pilot(QObject):
    changed = Signal()
    """Whose turn it is, or whether it is paused."""
    acted = Signal(Deed)

    def __init__(self, owner: QObject, seat: SoloSeat) -> None:
        super().__init__(owner)
        self._seat, self._game, self._teller = seat, seat.real, Teller(seat)
        seat.barred = lambda party: not self.fault and self._holds(party)
        self.held: dict[Side, tuple[str, ...]] = {}
        self.paused = bool(self._game.now.state.settings.computer)
        """A game that is opened waits to be told."""
        self.fault = ""
        self.pace = 0
        """Milliseconds after each action."""
        self._copy: Copy | None = None
        self._match: Match | None = None
        self._position = Position.of(self._game)
        self._decided: Input | None = None
        self._passed: object = None
        """The step in which the computer last had nothing more to do."""
        self._giving = self._stepping = self._its_command = False
        self._thinking = BackgroundWorker(self)
        self._beat = QTimer(self, singleShot=True)
        self._beat.timeout.connect(self._act)

    @property
    def busy(self) -> bool:
        """It will do more without being asked."""
        return self._thinking.busy or (self._decided is not None and not self.paused)

    def _holds(self, party: Party) -> bool:
        return self._match is not None and any(each.holds(party) for each in self._match.computers)

    def _step(self) -> object:
        now = self._game.now
        sides = {unit.side for unit in self._game.rules.acting(now)} if not now.state.turn else None
        return now.state.turn, now.state.phase, now.state.deck.up, self._game.rules.guidance(now).side, sides

    def notice(self) -> None:
        """The game has changed, and is about to be shown."""
        game, before = self._game, self._position
        self._position, self._decided = Position.of(game), None
        held = game.now.state.settings.computer if game.now.on_map else {}
        undone = bool(held) and not self._giving and self._taken_back(before)
        self._its_command &= game.unfinished is not None
        self.paused |= undone
        if undone or held != self.held:
            self.held, self._stepping = held, False
            self._start_afresh()
        if self._match and not self.fault:
            asked = game.question.by if game.question else None
            its_turn = self._giving or self._step() != self._passed
            self._seat.waiting = self._holds(asked) if asked else its_turn
            self._think()

    def _taken_back(self, before: Position) -> bool:
        """Cancelling an action of one's own is no undoing."""
        now, question = self._position, self._game.question
        if len(now.journal) > len(before.journal):
            return now.journal[-1].kind != "command"
        was, left = (len(each.unfinished.answers) + 1 if each.unfinished else 0 for each in (before, now))
        return left < was and (self._its_command or bool(question and question.by and self._holds(question.by)))

    def _start_afresh(self) -> None:
        """A thread that is still thinking is left its copy, and its decision is dropped."""
        if self._thinking.busy or not self.held:
            self._thinking.cancel()
            self._copy = None
        self._match, self._passed, self.fault, self._seat.waiting = None, None, "", False
        self._teller.forget()
        if self.held:
            copy = self._copy = self._copy or Copy(self._game)
            try:
                seed = self._game.context.seed
                self._match = Match(copy, [Computer(copy, side, own, seed) for side, own in self.held.items()])
            except Exception as fault:
                self.fault, self.paused = logged(fault), True

    def _think(self) -> None:
        if self._copy and self._match and not self._thinking.busy:
            decide = partial(_decide, self._copy, self._match, self._position)
            self._thinking.run(lambda _: decide(), self._thought)

    def _thought(self, decision: _Decision) -> None:
        if decision.position is not self._position:
            self._think()
        elif decision.fault:
            self._fail(decision.fault)
        else:
            self._decided = decision.found
            if decision.found is None:
                self._stepping = False
                if not self._game.question:
                    self._passed = self._step()
                self._tell(self._teller.due(interrupted=True))
            self._seat.waiting = decision.found is not None
            self.changed.emit()
            self._act()

    def _act(self) -> None:
        game, decided = self._game, self._decided
        resting = self._beat.isActive() and not game.question
        if decided is None or (not self._stepping and (self.paused or resting)):
            return
        if QApplication.activeModalWidget():
            # Behind a dialog it could be neither followed nor paused.
            self._beat.start(_WHILE_ASKING)
            return
        self._teller.note(decided)
        if not game.question:
            self._its_command, self._passed = True, None
        self._decided, self._giving = None, True
        try:
            decided.give()
        except Exception as fault:
            self._fail(logged(fault))
        else:
            self._tell(self._teller.due())
        finally:
            self._giving = False

    def _tell(self, deeds: list[Deed]) -> None:
        for deed in deeds:
            self.acted.emit(deed)
        if any(not deed.secret for deed in deeds):
            self._stepping = False
            self._beat.start(self.pace)
            self.changed.emit()

    def _fail(self, cause: str) -> None:
        self.fault, self.paused, self._stepping, self._seat.waiting = cause, True, False, False
        self._teller.forget()
        if self._its_command:
            self._its_command = False
            self._game.cancel()
        self.changed.emit()

    def pause(self) -> None:
        self.paused, self._stepping = True, False
        self.changed.emit()

    def resume(self, one_step: bool = False) -> None:
        if self.fault:
            self._start_afresh()
            self.notice()
        self.paused, self._stepping = one_step or bool(self.fault), one_step
        self._beat.stop()
        self.changed.emit()
        self._act()
