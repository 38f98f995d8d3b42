"""Getting a game back after a crash.

Each open game has a folder of generations. A generation is a snapshot, taken as a turn begins, and a synced
journal of every input accepted since. Appending a line costs the same late in a game as early.
Photographs lie beside the generations, each written once.
"""

import contextlib
import os
import shutil
import uuid
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from acw_desk import paths
from acw_desk.engine.game import Game
from acw_desk.engine.journal import Entry, Note, Unfinished
from acw_desk.model.base import BadInput, Value
from acw_desk.storage.atomic import reason, sync_folder, write_whole
from acw_desk.storage.files import GAME_SUFFIX, as_saved, next_numbered, numbered, open_file, written_at
from acw_desk.storage.formats import to_json, validated
from acw_desk.storage.jsontext import compact, parse_json, read_json

GENERATIONS = 3


class _Input(Value):
    """A line of the journal: the new entries, what was then unfinished, and all the notes if any has changed."""

    entries: tuple[Entry, ...] = ()
    unfinished: Unfinished | None = None
    notes: tuple[Note, ...] | None = None


class About(Value):
    title: str = "Unsaved work"
    clock: str = ""
    path: str | None = None

    @property
    def file(self) -> Path | None:
        return Path(self.path) if self.path else None


def _root() -> Path:
    return paths.user_folder() / "recovery"


def lock_on(folder: Path) -> FileLock:
    """Held while a window has the folder. The system lets go of it when the process dies."""
    return FileLock(folder / "lock", blocking=False)


def _photo_path(folder: Path, key: str | None) -> Path | None:
    """A key comes from a file, so only one that is a plain word may name another."""
    return folder / f"{key[:64]}.jpg" if key and key.isalnum() else None


class Keeper:
    """A folder of unsaved work, held by one window."""

    def __init__(self, root: Path, path: Path | None) -> None:
        self._path = path
        self._folder = root / uuid.uuid4().hex
        self._lock = lock_on(self._folder)

    def discard(self, path: Path | None = None) -> None:
        """The work is safe in the file at this path, or is not wanted. Keeping can go on afterwards."""
        self.leave()
        shutil.rmtree(self._folder, ignore_errors=True)
        self._path = path or self._path

    def leave(self) -> None:
        """Let go of the folder, so that the work is offered at the next start."""
        self._lock.release(force=True)


class Recorder(Keeper):
    """Keeps on the disk whatever a game has that its file has not."""

    def __init__(self, game: Game, path: Path | None = None) -> None:
        super().__init__(_root(), path)
        self._game = game
        self._journal: Path | None = None
        self._turn = 0
        self._written = 0
        self._notes: tuple[Note, ...] = ()

    def record(self) -> None:
        """Call after each accepted input. If it raises BadInput, the next call makes up for it."""
        journal, self._journal = self._journal, None
        history = self._game.history
        try:
            if journal is None or history.state.turn > self._turn:
                journal = self._snapshot()
            else:
                entries = tuple(history.journal[self._written :])
                notes = None if history.album.notes is self._notes else history.album.notes
                if notes:
                    self._keep_photos()
                line = compact(to_json(_Input(entries=entries, unfinished=self._game.unfinished, notes=notes)))
                # Not "a": a journal that has vanished must fail here, and be replaced by a snapshot.
                with journal.open("r+b") as file:
                    file.seek(0, os.SEEK_END)
                    file.write(line.encode() + b"\n")
                    file.flush()
                    os.fsync(file.fileno())
        except OSError as error:
            raise BadInput(f"Cannot write to {self._folder}: {reason(error)}.") from error
        self._journal, self._written, self._notes = journal, len(history.journal), history.album.notes

    def _keep_photos(self) -> None:
        album = self._game.history.album
        for key in album.photos:
            if (path := _photo_path(self._folder, key)) and not path.exists():
                write_whole(path, album.photo(key))

    def _snapshot(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        self._lock.acquire()
        self._keep_photos()
        snapshot = next_numbered(self._folder, GAME_SUFFIX)
        journal = snapshot.with_suffix(".jsonl")
        journal.touch()
        write_whole(snapshot, compact(to_json(as_saved(self._game).but(photos={}))).encode())
        now = self._game.now
        describe(self._folder, now.scenario.title, self._path, now.clock)
        self._turn = self._game.history.state.turn
        for old in numbered(self._folder)[GENERATIONS:]:
            old.unlink()
            old.with_suffix(".jsonl").unlink(missing_ok=True)
        return journal

    def leave(self) -> None:
        super().leave()
        self._journal = None


@dataclass(frozen=True)
class Abandoned:
    """Work that was never saved or discarded, and that no window has."""

    folder: Path
    title: str
    path: Path | None
    """The file that it was last saved in."""
    when: datetime

    def generations(self) -> list[tuple[Path, datetime]]:
        """The earlier states that can be had as well, newest first."""
        return [(each, written_at(each)) for each in numbered(self.folder)]

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


@dataclass(frozen=True)
class Recoverable(Abandoned):
    """An abandoned game."""

    clock: str

    def recover(self, generation: Path | None = None) -> Game:
        """An earlier generation as it stood, or else the newest that opens with every input after it."""
        game = open_file(generation).game if generation else self._newest()
        if game is None:
            raise BadInput(f"{generation} is not a game.")
        album = game.history.album
        for note in album.notes:
            if path := _photo_path(self.folder, note.photo):
                with contextlib.suppress(OSError):
                    album.keep(path.read_bytes())
        return game

    def _newest(self) -> Game:
        fault = BadInput(f"{self.folder} holds no game.")
        for snapshot in numbered(self.folder):
            try:
                game = open_file(snapshot).game
            except BadInput as error:
                fault = error
                continue
            if game:
                return _caught_up(game, snapshot, self.folder)
        raise fault


def _caught_up(game: Game, snapshot: Path, folder: Path) -> Game:
    unfinished, whole = game.unfinished, snapshot == numbered(folder)[0]
    game = Game(game.rules, game.setting, game.history)
    journal = snapshot.with_suffix(".jsonl")
    # What follows the last line break is an input that was never accepted.
    for line in journal.read_bytes().split(b"\n")[:-1] if journal.exists() else ():
        try:
            given = validated(_Input, parse_json(line.decode()))
            for entry in given.entries:
                game.history.add(entry)
        except (BadInput, UnicodeDecodeError):
            whole = False
            break
        unfinished = given.unfinished
        if given.notes is not None:
            game.history.album.notes = given.notes
    if unfinished:
        game.resume(unfinished)
    if not whole:
        game.notice = "Part of the recovery record was damaged. This is the game as it stood just before that part."
    return game


def recoverable() -> list[Recoverable]:
    """Newest first."""
    return [
        Recoverable(folder, about.title, about.file, when, about.clock) for folder, about, when in abandoned(_root())
    ]


def abandoned(root: Path) -> list[tuple[Path, About, datetime]]:
    """The folders of generations that no window holds, newest first."""
    found = []
    for folder in root.glob("*/"):
        with contextlib.suppress(Timeout, OSError), lock_on(folder):
            if snapshots := numbered(folder):
                found.append((folder, _about(folder), max(map(written_at, (snapshots[0], *folder.glob("*.jsonl"))))))
    return sorted(found, key=lambda each: each[2], reverse=True)


def describe(folder: Path, title: str, path: Path | None, clock: str = "") -> None:
    """Say what a folder holds, so that it can be listed without opening it."""
    about = About(title=title, clock=clock, path=str(path) if path else None)
    write_whole(folder / "about.json", compact(to_json(about)).encode())
    sync_folder(folder.parent)


def _about(folder: Path) -> About:
    try:
        return validated(About, read_json(folder / "about.json"))
    except BadInput:
        return About()
