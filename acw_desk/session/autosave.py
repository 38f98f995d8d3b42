"""Keeping a session's game on the disk: in its file when asked, and in a recovery record after every input."""

from pathlib import Path

from acw_desk.engine.game import Game
from acw_desk.model.base import BadInput
from acw_desk.storage.files import save_game
from acw_desk.storage.recovery import Recorder


class GameAutosave:
    def __init__(self, game: Game, path: Path | None, fingerprint: str) -> None:
        self._game, self._recorder = game, Recorder(game, path, fingerprint)
        self.fault = ""
        """Why the last input did not reach the disk, if it did not. The next `record` makes up for it."""

    def record(self) -> None:
        try:
            self._recorder.record()
            self.fault = ""
        except BadInput as fault:
            self.fault = str(fault)

    def save(self, path: Path) -> str:
        """Write the game's file, and return its fingerprint."""
        return save_game(self._game, path)

    def discard(self, path: Path | None, fingerprint: str) -> None:
        """Drop the record, since the game is safe in this file or is not wanted."""
        self._recorder.discard(path, fingerprint)
        self.fault = ""
