"""Folders of numbered copies, and the backups that saving leaves in them."""

import hashlib
import os
import shutil
from datetime import datetime
from pathlib import Path

from acw_desk import paths
from acw_desk.storage.atomic import write_whole

BACKUPS = 3
FILES_BACKED_UP = 50


def numbered(folder: Path) -> list[Path]:
    """The generations of a scenario or game in a folder, newest first."""
    found = (each for each in folder.glob("*.acw*") if each.stem.isdecimal())
    return sorted(found, key=lambda each: int(each.stem), reverse=True)


def next_numbered(folder: Path, suffix: str) -> Path:
    return folder / f"{max((int(each.stem) for each in numbered(folder)), default=0) + 1:06}{suffix}"


def written_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime)


def backups_of(path: Path) -> Path:
    name = os.fsencode(os.path.normcase(os.path.realpath(path)))
    return paths.user_folder() / "backups" / hashlib.sha256(name).hexdigest()[:24]


def back_up(folder: Path, data: bytes, suffix: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Saving twice must not push a different version out.
    if not any(newest.read_bytes() == data for newest in numbered(folder)[:1]):
        write_whole(next_numbered(folder, suffix), data)
    for old in numbered(folder)[BACKUPS:]:
        old.unlink()
    os.utime(folder)
    for stale in sorted(folder.parent.glob("*/"), key=written_at, reverse=True)[FILES_BACKED_UP:]:
        shutil.rmtree(stale)
