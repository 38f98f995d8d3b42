"""What a window has open: a scenario being designed, and perhaps a game of it. Each is saved on its own."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from acw_desk.engine.game import Game
from acw_desk.engine.ruleset import RuleSet
from acw_desk.engine.situation import Situation
from acw_desk.gui.design.editor import Editor
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.storage.drafts import DraftKeeper
from acw_desk.storage.files import GAME_SUFFIX, SCENARIO_SUFFIX, save_game, save_scenario
from acw_desk.storage.recovery import Recorder

_AUTOSAVE_MS = 400


class Work(QObject):
    """Something that can be unsaved, with a record to recover it from."""

    changed = Signal()
    noun = suffix = ""

    def __init__(self, path: Path | None) -> None:
        super().__init__()
        self.path = path
        self.unsaved = False
        self.recovery_fault = ""
        """Why changes are not reaching the disk, when they are not."""

    def _write(self, path: Path) -> None:
        raise NotImplementedError

    def _drop_record(self) -> None:
        raise NotImplementedError

    def save(self, path: Path) -> None:
        self._write(path)
        self.path = path
        self.discard()

    def discard(self) -> None:
        """It is safe in its file, or is not wanted."""
        self._drop_record()
        self.unsaved, self.recovery_fault = False, ""
        self.changed.emit()


class GameWork(Work):
    noun, suffix = "game", GAME_SUFFIX

    def __init__(self, game: Game, path: Path | None) -> None:
        super().__init__(path)
        self.game = game
        self._recorder = Recorder(game, path)
        game.watchers.append(self.record)

    def record(self) -> None:
        self.unsaved, self.recovery_fault = True, fault_in(self._recorder.record)
        self.changed.emit()

    def _write(self, path: Path) -> None:
        save_game(self.game, path)

    def _drop_record(self) -> None:
        self._recorder.discard(self.path)


class DesignWork(Work):
    noun, suffix = "scenario", SCENARIO_SUFFIX

    def __init__(self, editor: Editor, path: Path | None) -> None:
        super().__init__(path)
        self._editor = editor
        self._keeper = DraftKeeper(path)
        self._saved: Scenario | None = editor.scenario
        self._autosave = QTimer(self, singleShot=True, interval=_AUTOSAVE_MS)
        self._autosave.timeout.connect(self.record)
        editor.changed.connect(self._edited)

    def _edited(self) -> None:
        if self._editor.scenario is self._saved:
            self.discard()
            return
        self.unsaved = True
        # Not restarted, so that a long run of typing is still saved as it goes.
        if not self._autosave.isActive():
            self._autosave.start()
        self.changed.emit()

    def record(self) -> None:
        if not self.unsaved:
            self._saved = None
        self.unsaved, self.recovery_fault = True, fault_in(lambda: self._keeper.keep(self._editor.scenario))
        self.changed.emit()

    def _write(self, path: Path) -> None:
        if path.suffix.lower() == GAME_SUFFIX:
            raise BadInput(f"{path.name} is a game's name. A scenario is saved as a {SCENARIO_SUFFIX} file.")
        save_scenario(self._editor.scenario, path)
        self._saved = self._editor.scenario

    def _drop_record(self) -> None:
        self._autosave.stop()
        self._keeper.discard(self.path)


class Document(QObject):
    changed = Signal()
    game_replaced = Signal()

    def __init__(self, scenario: Scenario, path: Path | None = None) -> None:
        """With no path, as for a bundled scenario or a game's own copy, saving asks for one."""
        super().__init__()
        self.editor = Editor(scenario)
        self.design = DesignWork(self.editor, path)
        self.design.changed.connect(self.changed)
        self.played: GameWork | None = None

    @property
    def scenario(self) -> Scenario:
        return self.editor.scenario

    @property
    def rules(self) -> RuleSet:
        return self.editor.rules

    @property
    def designed(self) -> Situation:
        return self.editor.now

    @property
    def game(self) -> Game | None:
        return self.played.game if self.played else None

    @property
    def now(self) -> Situation:
        return self.game.now if self.game else self.designed

    @property
    def works(self) -> list[Work]:
        return [*([self.played] if self.played else []), self.design]

    @property
    def unsaved(self) -> bool:
        return any(work.unsaved for work in self.works)

    def set_game(self, game: Game | None, path: Path | None = None, unsaved: bool = False) -> None:
        """The game that was here must have been saved, or be unwanted."""
        if self.played:
            self.played.discard()
        self.played = GameWork(game, path) if game else None
        if self.played:
            self.played.changed.connect(self.changed)
            if unsaved:
                self.played.record()
        self.game_replaced.emit()
        self.changed.emit()


def fault_in(attempt: Callable[[], object]) -> str:
    """The message of the bad input that something meets; empty if it goes well."""
    try:
        attempt()
    except BadInput as fault:
        return str(fault)
    return ""
