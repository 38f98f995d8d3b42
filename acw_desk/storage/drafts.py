"""Getting an unsaved design back after a crash.

Each scenario being edited has a folder of generations. Its pictures lie beside them, written once and named by hash.
"""

import contextlib
import hashlib
import time
from bisect import bisect
from pathlib import Path

from acw_desk import paths
from acw_desk.model.base import BadInput
from acw_desk.model.scenario import Scenario
from acw_desk.storage.atomic import reason, write_whole
from acw_desk.storage.files import SCENARIO_SUFFIX, from_json, next_numbered, numbered
from acw_desk.storage.formats import to_json
from acw_desk.storage.jsontext import compact, read_json
from acw_desk.storage.recovery import Abandoned, Keeper, abandoned, describe

NEWEST = 3
AGES = (60, 300, 900, 3600, 4 * 3600)
"""Seconds. The oldest generation in each span between them is kept, and so lives to pass into the next."""


def _root() -> Path:
    return paths.user_folder() / "drafts"


class DraftKeeper(Keeper):
    """Keeps on the disk whatever a design has that its file has not."""

    def __init__(self, path: Path | None) -> None:
        super().__init__(_root(), path)
        self._hashes: dict[str, str] = {}

    def keep(self, scenario: Scenario) -> None:
        """Call after an edit. If it raises BadInput, the next call makes up for it."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            light = scenario.but(images=self._set_aside(scenario.images))
            write_whole(next_numbered(self._folder, SCENARIO_SUFFIX), compact(to_json(light)).encode())
            describe(self._folder, scenario.title, self._path)
        except OSError as error:
            raise BadInput(f"Cannot write to {self._folder}: {reason(error)}.") from error
        with contextlib.suppress(OSError):
            self._thin()

    def _set_aside(self, images: dict[str, str]) -> dict[str, str]:
        """The same keys, with hashes in place of the pictures. A key from a file is not trusted as a file's name."""
        self._hashes = {
            text: self._hashes.get(text) or hashlib.sha256(text.encode()).hexdigest() for text in images.values()
        }
        for text, name in self._hashes.items():
            if not (picture := _picture(self._folder, name)).exists():
                write_whole(picture, text.encode())
        return {key: self._hashes[text] for key, text in images.items()}

    def _thin(self) -> None:
        generations, now = numbered(self._folder), time.time()
        oldest = {bisect(AGES, now - each.stat().st_mtime): each for each in generations}
        for each in generations[NEWEST:]:
            if each not in oldest.values():
                each.unlink()


def _picture(folder: Path, name: str) -> Path:
    return folder / f"{name}.image"


class RecoverableDraft(Abandoned):
    """An abandoned design."""

    def recover(self, generation: Path | None = None) -> Scenario:
        """That generation, or else the newest that opens."""
        fault = "its autosaves are gone"
        for each in [generation] if generation else numbered(self.folder):
            try:
                return self._with_pictures(from_json(each, read_json(each)).scenario)
            except BadInput as error:
                fault = str(error)
        raise BadInput(f"Cannot recover {self.title}: {fault}.")

    def _with_pictures(self, light: Scenario) -> Scenario:
        """A lost scan can be laid again, so it does not cost the drawing."""
        images = {}
        for key, name in light.images.items():
            with contextlib.suppress(OSError, ValueError):
                data = _picture(self.folder, name).read_bytes()
                if hashlib.sha256(data).hexdigest() == name:
                    images[key] = data.decode()
        underlay = light.underlay if light.underlay and light.underlay.image in images else None
        return light.but(images=images, underlay=underlay)


def recoverable_drafts() -> list[RecoverableDraft]:
    """Newest first."""
    return [RecoverableDraft(folder, about.title, about.file, when) for folder, about, when in abandoned(_root())]
