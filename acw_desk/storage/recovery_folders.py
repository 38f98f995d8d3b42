"""Folders of unsaved work. A window holds its own by a lock, and one that nobody holds is offered back."""

import contextlib
import shutil
import uuid
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from acw_desk import paths
from acw_desk.model.base import BadInput, Value
from acw_desk.storage.atomic import reason, rename_over, sync_folder, write_whole
from acw_desk.storage.formats import to_json, validated
from acw_desk.storage.generations import numbered, written_at
from acw_desk.storage.jsontext import compact, read_json

if TYPE_CHECKING:
    from filelock import BaseFileLock

_ABOUT, _DISCARDED = "about.json", "discarded"
_PATIENCE = 2
"""Seconds. Another window holds a lock for an instant, to see whether it is free."""


class WorkSummary(Value):
    """What a recovery folder holds, so that it can be listed without opening it."""

    title: str = "Unsaved work"
    clock: str = ""
    path: str | None = None
    fingerprint: str = ""

    @property
    def file(self) -> Path | None:
        return Path(self.path) if self.path else None


def games_folder() -> Path:
    return paths.user_folder() / "recovery"


def _lock_on(folder: Path, patience: float = 0) -> "BaseFileLock":
    """A folder's lock, which the system frees when the process dies. Waiting too long for it raises an OSError."""
    from filelock import FileLock  # slow to import, and not needed until something is unsaved

    return FileLock(folder / "lock", timeout=patience)


def _mark_discarded(folder: Path) -> None:
    """Mark a folder as discarded, in one step that needs no room, so that it is never offered half removed."""
    with contextlib.suppress(OSError):
        rename_over(folder / _ABOUT, folder / _DISCARDED)


def journal_of(snapshot: Path) -> Path:
    return snapshot.with_suffix(".jsonl")


def lines_after(snapshot: Path) -> list[bytes]:
    """The whole lines of a snapshot's journal. What follows the last line break was never accepted."""
    try:
        return journal_of(snapshot).read_bytes().split(b"\n")[:-1]
    except FileNotFoundError:
        return []
    except OSError as error:
        raise BadInput(f"Cannot read {journal_of(snapshot)}: {reason(error)}.") from error


class RecoveryFolder:
    """A folder of unsaved work, held by one window."""

    def __init__(self, root: Path, path: Path | None, fingerprint: str) -> None:
        self._path, self._fingerprint = path, fingerprint
        self._folder = root / uuid.uuid4().hex
        self._lock: BaseFileLock | None = None

    def _hold(self, title: str, clock: str = "") -> None:
        """Take the folder, and say what it holds, so that it can be listed without opening it."""
        self._folder.mkdir(parents=True, exist_ok=True)
        self._lock = self._lock or _lock_on(self._folder, _PATIENCE)
        self._lock.acquire()
        path = str(self._path or "")
        # A name that is not Unicode cannot be written down, so saving the recovered work asks for one.
        legible = path == path.encode(errors="replace").decode()
        about = WorkSummary(
            title=title, clock=clock, path=path if path and legible else None, fingerprint=self._fingerprint
        )
        write_whole(self._folder / _ABOUT, compact(to_json(about)).encode())
        sync_folder(self._folder.parent)

    def discard(self, path: Path | None = None, fingerprint: str = "") -> None:
        """Remove the folder: the work is safe in the file at `path`, or is not wanted. Keeping can go on."""
        _mark_discarded(self._folder)
        self.leave()
        _remove(self._folder)
        RecoveryFolder.__init__(self, self._folder.parent, path or self._path, fingerprint or self._fingerprint)

    def leave(self) -> None:
        """Let go of the folder, so that the work is offered at the next start."""
        if self._lock:
            self._lock.release(force=True)


@dataclass(frozen=True)
class AbandonedWork:
    """Work that was never saved or discarded, and that no window has."""

    folder: Path
    about: WorkSummary
    when: datetime

    @property
    def title(self) -> str:
        return self.about.title

    @property
    def path(self) -> Path | None:
        """The file that it was last saved in."""
        return self.about.file

    def generations(self) -> list[tuple[Path, datetime]]:
        """The earlier states that can be had as well, newest first."""
        try:
            return [(each, written_at(each)) for each in numbered(self.folder)]
        except OSError:
            return []

    def _gone(self) -> BadInput:
        return BadInput(f"{self.title} is no longer there to recover. Another window has resumed or discarded it.")

    def discard(self) -> None:
        _mark_discarded(self.folder)
        _remove(self.folder)


def abandoned(root: Path) -> list[tuple[Path, WorkSummary, datetime]]:
    """The folders of generations that no window holds, newest first."""
    found = []
    for folder in root.glob("*/"):
        with contextlib.suppress(OSError):
            if (folder / _DISCARDED).exists():
                _remove(folder)
            elif numbered(folder):
                with _lock_on(folder):
                    if (snapshots := numbered(folder)) and not (folder / _DISCARDED).exists():
                        when = max(map(written_at, (snapshots[0], *folder.glob("*.jsonl"))))
                        found.append((folder, _about(folder), when))
    return sorted(found, key=lambda each: each[2], reverse=True)


def _remove(folder: Path) -> None:
    """Delete a folder: its generations first, and only then the mark that strikes them out."""
    with contextlib.suppress(OSError):
        for each in numbered(folder):
            each.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)


def _about(folder: Path) -> WorkSummary:
    try:
        return validated(WorkSummary, read_json(folder / _ABOUT))
    except BadInput:
        return WorkSummary()
