"""Opening, saving, exporting and recovering, with every question that they have to ask."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from acw_desk.engine.game import Game
from acw_desk.exchange.export import FORMATS, export
from acw_desk.gui.banner import Banners, Choices
from acw_desk.gui.dialogs import Buttons, Role, ask, choose_file, file_name, tell
from acw_desk.gui.document import Document, fault_in
from acw_desk.gui.preferences import Preferences
from acw_desk.model.base import BadInput, Point, counted
from acw_desk.storage.files import GAME_SUFFIX, SCENARIO_SUFFIX, Opened, open_file
from acw_desk.storage.recovery import Recoverable, recoverable

_MOST_OFFERED = 3


class Filing(QObject):
    document_replaced = Signal()
    done = Signal(str)
    """A line for the status bar."""

    def __init__(self, window: QWidget, banners: Banners, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._banners, self._preferences = window, banners, preferences
        self.document: Document | None = None

    def refuse(self, message: str) -> None:
        tell(self._window, message)

    def once_safe(self, then: Callable[[], object]) -> None:
        """Every way out of a game comes through here."""
        document = self.document
        if not (document and document.unsaved):
            then()
            return

        def discard() -> None:
            document.discard()
            then()

        choices: Buttons = {
            "&Save": (Role.AcceptRole, partial(self.save, then)),
            "&Don't save": (Role.DestructiveRole, discard),
        }
        ask(self._window, "Save this game first?", f"{document.scenario.title}: {document.now.clock}", choices)

    def _show(self, document: Document | None) -> None:
        self.document = document
        for name in ("problems", "notice", "recording"):
            self._banners.post(name, "")
        if document:
            document.recovery_changed.connect(self._warn_of_recording)
            self._warn_of_recording()
            self._banners.post("notice", document.game.notice if document.game else "")
        self.document_replaced.emit()

    def _warn_of_recording(self) -> None:
        fault = self.document.recovery_fault if self.document else ""
        self._banners.post(
            "recording", fault and f"This game would not survive a crash. {fault}", {"Save as…": self.save_as}
        )

    def close(self) -> None:
        self.once_safe(partial(self._show, None))

    def choose_and_open(self) -> None:
        pattern = f"Scenarios and games (*{SCENARIO_SUFFIX} *{GAME_SUFFIX});;All files (*)"
        choose_file(self._window, "Open", self._preferences.folder(), pattern, self.open)

    def open(self, path: Path) -> None:
        def show(opened: Opened, unsaved: bool) -> None:
            # Saving may just have rewritten this very file.
            self.show_opened(open_file(path) if unsaved else opened)

        try:
            self.once_safe(partial(show, open_file(path), bool(self.document and self.document.unsaved)))
        except BadInput as fault:
            self.refuse(str(fault))

    def show_opened(self, opened: Opened) -> None:
        document = Document(opened.rules, opened.scenario)
        document.set_game(opened.game, opened.path if opened.game else None)
        self._preferences.note_file(opened.path)
        self._show(document)
        if problems := [each for each in opened.problems() if not (opened.game and each == opened.game.notice)]:
            more = {"Show all": partial(self.refuse, "\n".join(problems[:30]))} if len(problems) > 1 else {}
            self._banners.post("problems", f"This file has {counted(len(problems), 'problem')}. {problems[0]}", more)

    def save(self, then: Callable[[], object] | None = None) -> None:
        if self.document and self.document.path:
            self._save_to(then, self.document.path)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] | None = None) -> None:
        if document := self.document:
            start = document.path or self._preferences.folder() / f"{file_name(document.scenario.title)}{GAME_SUFFIX}"
            choose_file(self._window, "Save the game", start, f"Games (*{GAME_SUFFIX})", partial(self._save_to, then))

    def _save_to(self, then: Callable[[], object] | None, path: Path) -> None:
        assert self.document is not None
        if fault := fault_in(partial(self.document.save, path)):
            choices = {
                "Save &elsewhere…": (Role.AcceptRole, partial(self.save_as, then)),
                "&Try again": (Role.ActionRole, partial(self._save_to, then, path)),
            }
            ask(self._window, "The game has not been saved.", fault, choices)
            return
        self._preferences.note_file(path)
        self.done.emit(f"Saved {path.name}")
        if then:
            then()

    def write_as(self, title: str, name: str, pattern: str, write: Callable[[Path], None]) -> None:
        def chosen(path: Path) -> None:
            if path.suffix.lower() in (SCENARIO_SUFFIX, GAME_SUFFIX):
                self.refuse(f"{path.name} is the name of a scenario or a game, so nothing was written.")
            elif fault := fault_in(partial(write, path)):
                self.refuse(fault)
            else:
                self._preferences.note_folder(path.parent)
                self.done.emit(f"Wrote {path.name}")

        choose_file(self._window, title, self._preferences.folder() / name, pattern, chosen)

    def export(self, suffix: str, as_designed: bool, ink: bool, eyes: Sequence[Point]) -> None:
        """A picture is of the map as it is shown, with any dead ground."""
        if document := self.document:
            now = document.designed if as_designed else document.now
            name, pattern = file_name(document.scenario.title) + suffix, f"{FORMATS[suffix]} (*{suffix})"
            self.write_as(
                "Export", name, pattern, lambda path: export(now, path, ink, () if suffix == ".csv" else eyes)
            )

    def offer_recovery(self) -> None:
        found = recoverable()[:_MOST_OFFERED]
        for place in range(_MOST_OFFERED):
            self._banners.post(f"recovery/{place}", "")
        for place, game in enumerate(found):
            earlier: Choices = {
                f"As it stood at {when:%H:%M:%S}": partial(self._recover, game, partial(_game_in, snapshot), False)
                for snapshot, when in game.generations()
            }
            choices: dict[str, Callable[[], object] | Choices] = {
                "Resume" if place else "&Resume": partial(self._recover, game, game.recover, True),
                "Earlier copies": earlier,
                "Discard": partial(self._confirm_discard, game),
            }
            text = f"A game was left unsaved on {game.when:%d %B at %H:%M}. {game.title}: {game.clock}."
            self._banners.post(f"recovery/{place}", text, choices)

    def _confirm_discard(self, found: Recoverable) -> None:
        def discard() -> None:
            found.discard()
            self.offer_recovery()

        ask(
            self._window,
            "Discard this game for good?",
            f"{found.title}: {found.clock}",
            {"Discard": (Role.DestructiveRole, discard)},
        )

    def _recover(self, found: Recoverable, load: Callable[[], Game], latest: bool) -> None:
        def take_up() -> None:
            try:
                game = load()
            except BadInput as fault:
                self.refuse(str(fault))
                return
            document = Document(game.rules, game.setting.scenario)
            document.set_game(game, found.path if latest else None, unsaved=True)
            # The old record goes only once the new one holds all that it did.
            if latest and not document.recovery_fault:
                found.discard()
            self._show(document)
            self.offer_recovery()

        self.once_safe(take_up)


def _game_in(path: Path) -> Game:
    game = open_file(path).game
    if game is None:
        raise BadInput(f"{path} is not a game.")
    return game
