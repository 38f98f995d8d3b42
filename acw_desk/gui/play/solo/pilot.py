"""Letting the computer take its turns: thinking on another thread, and acting at a pace that can be followed."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from acw_desk.gui.common.background import BackgroundWorker
from acw_desk.gui.play.solo.faults import logged
from acw_desk.gui.play.solo.telling import Deed, Teller
from acw_desk.opponent.computer import Computer, Decision
from acw_desk.opponent.match import Match
from acw_desk.session.desk import DeskSeat
from acw_desk.session.seats import UMPIRE, GameSeat, Holdings, SeatInput
from acw_desk.session.session import GameSnapshot, Session

_WHILE_ASKING = 100
"""The milliseconds between looks at whether a dialog has been answered."""


@dataclass(frozen=True)
class _Thought:
    """What comes back from the computer's thread."""

    snapshot: GameSnapshot
    decision: Decision | None = None
    fault: str = ""


def _decide(replica: Session, match: Match, snapshot: GameSnapshot, given: Decision | None) -> _Thought:
    """Run on the computer's thread. `given` is its last decision, if that has been carried out."""
    try:
        replica.follow(snapshot)
        if given:
            match.note(given)
        return _Thought(snapshot, match.next_input())
    except Exception as fault:  # the game must outlive any fault of the computer's
        return _Thought(snapshot, fault=logged(fault))


class Pilot(QObject):
    changed = Signal()
    """Whose turn it is, or whether it is paused."""
    acted = Signal(Deed)

    def __init__(self, owner: QObject, desk: DeskSeat) -> None:
        super().__init__(owner)
        self._desk, self._session, self._teller = desk, desk.session, Teller(desk)
        self._table = desk.session.knowledge(UMPIRE)
        self.held: Holdings = {}
        self.paused = bool(desk.now.state.settings.computer)
        """A game that is opened waits to be told."""
        self.fault = ""
        self.pace = 0
        """Milliseconds after each action."""
        self._replica: Session | None = None
        self._match: Match | None = None
        self._snapshot = desk.session.snapshot()
        self._decided: Decision | None = None
        self._given: Decision | None = None
        self._passed: object = None
        """The step in which the computer last had nothing more to do."""
        self._giving = self._stepping = self._its_command = False
        self._thinking = BackgroundWorker(self)
        self._beat = QTimer(self, singleShot=True)
        self._beat.timeout.connect(self._act)

    @property
    def busy(self) -> bool:
        """Whether it will do more without being asked."""
        return self._thinking.busy or (self._decided is not None and not self.paused)

    @property
    def _is_asked(self) -> bool | None:
        """Whether a question is for the computer; None if none names a player."""
        now, seat = self._table.now, GameSeat.at_the_desk(self._table.now)
        asked = [each.question.by for each in self._table.under_way if each.question and each.question.by]
        return not all(seat.holds(now, party) for party in asked) if asked else None

    def _step(self) -> object:
        return self._session.step, None if self._table.now.state.turn else self._table.sides_acting

    def notice(self) -> None:
        """Take in a change of the game, before it is shown."""
        now, before = self._table.now, self._snapshot
        self._snapshot, self._decided = self._session.snapshot(), None
        held = now.state.settings.computer if now.on_map else {}
        undone = bool(held) and not self._giving and self._taken_back(before)
        self._its_command &= bool(self._snapshot.unfinished)
        self.paused |= undone
        if undone or held != self.held:
            self.held, self._stepping = held, False
            self._start_afresh()
        elif not self._giving:
            # The person may have finished an action that the computer took part in.
            self._tell(self._teller.due())
        if self._match and not self.fault:
            asked = self._is_asked
            self._desk.waiting = (self._giving or self._step() != self._passed) if asked is None else asked
            self._think()

    def _taken_back(self, before: GameSnapshot) -> bool:
        """Whether the change was an undoing. Cancelling an action of one's own is not."""
        now = self._snapshot
        if len(now.journal) > len(before.journal):
            return now.journal[-1].kind != "command"
        was, left = (sum(len(action.answers) + 1 for action in each.unfinished) for each in (before, now))
        return left < was and (self._its_command or bool(self._is_asked))

    def _start_afresh(self) -> None:
        """Seat the computers again. A thread that is still thinking keeps its replica, and its decision is dropped."""
        if self._thinking.busy or not self.held:
            self._thinking.cancel()
            self._replica = None
        self._match = self._passed = self._given = None
        self.fault, self._desk.waiting, self._desk.stands_in = "", False, False
        self._teller.forget()
        if self.held:
            replica = self._replica = self._replica or self._session.replica()
            try:
                seed = replica.computers_seed
                self._match = Match(replica, [Computer(replica, side, own, seed) for side, own in self.held.items()])
            except Exception as fault:
                self.fault, self.paused, self._desk.stands_in = logged(fault), True, True

    def _think(self) -> None:
        if self._replica and self._match and not self._thinking.busy:
            decide, self._given = partial(_decide, self._replica, self._match, self._snapshot, self._given), None
            self._thinking.run(lambda _: decide(), self._thought)

    def _thought(self, thought: _Thought) -> None:
        if thought.snapshot is not self._snapshot:
            self._think()
        elif thought.fault:
            self._fail(thought.fault)
        else:
            self._decided = thought.decision
            if thought.decision is None:
                self._stepping = False
                if not self._snapshot.unfinished:
                    self._passed = self._step()
                self._tell(self._teller.due(interrupted=True))
            self._desk.waiting = thought.decision is not None
            self.changed.emit()
            self._act()

    def _act(self) -> None:
        decided, between_actions = self._decided, not self._snapshot.unfinished
        resting = self._beat.isActive() and between_actions
        if decided is None or (not self._stepping and (self.paused or resting)):
            return
        if QApplication.activeModalWidget():
            # Behind a dialog it could be neither followed nor paused.
            self._beat.start(_WHILE_ASKING)
            return
        self._teller.note(decided)
        if between_actions:
            self._its_command, self._passed = True, None
        self._decided, self._given, self._giving = None, decided, True
        try:
            self._session.give(decided.seat, decided.input)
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
        self.fault, self.paused, self._stepping, self._desk.waiting = cause, True, False, False
        self._desk.stands_in = True
        self._teller.forget()
        if self._its_command and self._snapshot.unfinished:
            self._its_command = False
            if self._table.may(cancel := SeatInput("cancel")):
                self._session.give(UMPIRE, cancel)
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
