"""What a window has open: a scenario, and perhaps a game of it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from acw_desk.engine.game import Game
from acw_desk.engine.roster import as_designed
from acw_desk.engine.ruleset import RuleSet
from acw_desk.engine.situation import Situation
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.storage.files import save_game
from acw_desk.storage.recovery import Recorder


class Document(QObject):
    changed = Signal()
    """The game has accepted an input, or been saved."""
    game_replaced = Signal()
    recovery_changed = Signal()

    def __init__(self, rules: RuleSet, scenario: Scenario) -> None:
        super().__init__()
        self.rules = rules
        self.scenario = scenario
        self.designed = as_designed(rules, scenario)
        self.game: Game | None = None
        self.path: Path | None = None
        """The game's file. Never the scenario's."""
        self.unsaved = False
        self.recovery_fault = ""
        """Why inputs are not reaching the disk, when they are not."""
        self._recorder: Recorder | None = None

    @property
    def now(self) -> Situation:
        return self.game.now if self.game else self.designed

    def set_game(self, game: Game | None, path: Path | None = None, unsaved: bool = False) -> None:
        """The game that was here must have been saved, or be unwanted."""
        self.discard()
        self.game, self.path = game, path
        if game:
            self._recorder = Recorder(game, path)
            game.watchers.append(self._accepted)
            if unsaved:
                self._record()
        self.game_replaced.emit()
        self.changed.emit()

    def _accepted(self) -> None:
        self._record()
        self.changed.emit()

    def _record(self) -> None:
        self.unsaved = True
        self._note_recovery(fault_in(self._recorder.record) if self._recorder else "")

    def _note_recovery(self, fault: str) -> None:
        if fault != self.recovery_fault:
            self.recovery_fault = fault
            self.recovery_changed.emit()

    def save(self, path: Path) -> None:
        assert self.game is not None
        save_game(self.game, path)
        self.path = path
        self.discard()
        self.changed.emit()

    def discard(self) -> None:
        """Drop the recovery record."""
        if self._recorder:
            self._recorder.discard(self.path)
        self.unsaved = False
        self._note_recovery("")


def fault_in(attempt: Callable[[], object]) -> str:
    """The message of the bad input that something meets; empty if it goes well."""
    try:
        attempt()
    except BadInput as fault:
        return str(fault)
    return ""
