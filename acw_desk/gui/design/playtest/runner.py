"""Running a playtest's processes from the window, which stays alive."""

import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

from PySide6.QtCore import QCoreApplication, QObject, Signal

from acw_desk.engine.game import Game
from acw_desk.exchange.imports.job import Progress
from acw_desk.gui.common.background import BackgroundWorker
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.opponent.playtest.pool import play_games
from acw_desk.opponent.playtest.records import GameRecord, Job
from acw_desk.opponent.playtest.results import Results
from acw_desk.storage.files import GAME_SUFFIX, open_file

_REST = 5
"""Showing the figures takes no more than one part in so many of the window's time."""


class PlaytestRunner(QObject):
    """Plays games in worker processes, and adds their records to the results as they come."""

    grew = Signal()
    stopped = Signal(str)
    """With the cause, if it could not go on."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._background = BackgroundWorker(self)
        self._versions: Sequence[Results] = ()
        self._records = SimpleQueue[GameRecord]()
        self._due = 0.0
        self._background.progressed.connect(self._poll)
        self._background.stopped.connect(self._finish)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._background.cancel)

    @property
    def busy(self) -> bool:
        return self._background.busy

    def play(self, versions: Sequence[Results], jobs: Sequence[Job]) -> None:
        scenarios, records = [each.scenario for each in versions], SimpleQueue[GameRecord]()
        self._versions, self._records = versions, records
        self._background.run(
            lambda progress: play_games(scenarios, jobs, records.put, waiting=lambda: progress(0)), lambda _: None
        )

    def play_again(self, scenario: Scenario, record: GameRecord, then: Callable[[Game], object]) -> None:
        """Play a recorded game again, to hand to `then`. It is played in a worker, so that it comes out the same."""

        def work(progress: Progress) -> Game:
            with tempfile.TemporaryDirectory() as folder:
                path, again = Path(folder) / f"game{GAME_SUFFIX}", list[GameRecord]()
                job = replace(record.job, version=0, save_as=path)
                play_games([scenario], [job], again.append, waiting=lambda: progress(0))
                game = open_file(path).game if path.exists() else None
            if game is None:
                raise BadInput(f"Game {job.number} left nothing to replay. {again[0].fault}")
            return game

        self._background.run(work, then)

    def cancel(self) -> None:
        if self.busy:
            self._background.cancel()
            self._finish("")

    def _poll(self) -> None:
        if (start := time.monotonic()) >= self._due:
            self._take()
            self._due = start + _REST * (time.monotonic() - start)

    def _take(self) -> None:
        if count := self._records.qsize():
            for record in (self._records.get() for _ in range(count)):
                self._versions[record.job.version].add(record)
            self.grew.emit()

    def _finish(self, cause: str) -> None:
        self._take()
        self.stopped.emit(cause)
