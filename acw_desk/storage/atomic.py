"""Writing a file so that it is either whole and new, or whole and as it was."""

import contextlib
import errno
import os
import shutil
import time
import uuid
from pathlib import Path

from acw_desk import paths
from acw_desk.model.base import BadInput

_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6, 0.6)
"""Seconds."""


def write_whole(path: Path, data: bytes) -> None:
    try:
        _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot write {path}: {reason(error)}.") from error


def reason(error: Exception) -> str:
    """An OS error in the system's words, without its number."""
    if isinstance(error, FileNotFoundError):
        return "no such file or folder"
    words = getattr(error, "strerror", None) or str(error)
    return words[:1].lower() + words[1:]


def _replace(target: Path, data: bytes) -> None:
    if target.parent == paths.SCENARIOS:
        raise ValueError("the bundled scenarios are kept there, and are never overwritten")
    if target.exists() and not target.is_file():
        raise ValueError("it is a folder or a device, not a file")
    if target.exists() and not os.access(target, os.W_OK):
        raise ValueError("the file is read-only")
    draft = target.with_name(f".acw-{uuid.uuid4().hex[:12]}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        rename_over(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    sync_folder(target.parent)


def rename_over(source: Path, target: Path) -> None:
    """Rename, trying again for a while: on Windows a virus scanner or a synced folder may be holding either file."""
    for pause in _PAUSES:
        try:
            source.replace(target)
        except OSError as error:
            if not isinstance(error, PermissionError) and error.errno != errno.EBUSY:
                raise
            time.sleep(pause)
        else:
            return
    source.replace(target)


def sweep(folder: Path) -> None:
    """Remove what a crash left half written. Anything recent may be another window's, still being written."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f".acw-{'[0-9a-f]' * 12}.part"):
            if time.time() - draft.stat().st_mtime > 3600:
                draft.unlink()


def sync_folder(folder: Path) -> None:
    """Make a new name last through a power cut, on the systems that allow it."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
