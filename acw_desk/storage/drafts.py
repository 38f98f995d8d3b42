"""Getting an unsaved design back after a crash.

Each scenario being edited has a folder of generations. A generation is a snapshot, and a journal of the edits made
since, each as only what it changed. Pictures lie beside them, written once and named by hash.
"""

import contextlib
import hashlib
import os
import time
from bisect import bisect
from collections.abc import Sequence
from itertools import takewhile
from operator import is_
from pathlib import Path
from typing import Any

from acw_desk import paths
from acw_desk.editing.opening_state import altered_units
from acw_desk.model.base import BadInput, Value
from acw_desk.model.scenario import Scenario
from acw_desk.storage.atomic import reason, write_whole
from acw_desk.storage.files import SCENARIO_SUFFIX, from_json
from acw_desk.storage.formats import Json, to_json, validated
from acw_desk.storage.generations import next_numbered, numbered
from acw_desk.storage.jsontext import compact, json_in, read_json
from acw_desk.storage.recovery_folders import AbandonedWork, RecoveryFolder, abandoned, journal_of, lines_after

NEWEST = 3
AGES = (60, 300, 900, 3600, 4 * 3600)
"""Seconds. The oldest generation in each span between them is kept, and so lives to pass into the next."""


def _root() -> Path:
    return paths.user_folder() / "drafts"


class _Edit(Value):
    """A line of the journal. Between the features kept at each end come the new ones."""

    changed: tuple[str, ...]
    values: Json
    kept: tuple[int, int]
    features: tuple[Json, ...]
    units: tuple[Json, ...] = ()
    """Those changed in place, when nothing else of the forces is."""

    def applied(self, data: Json) -> Json:
        if altered := {unit.get("id"): unit for unit in self.units}:
            forces = data.get("forces", {})
            data = data | {"forces": forces | {"units": [altered.get(e["id"], e) for e in forces.get("units", [])]}}
        old, (head, tail) = data.get("features", []), self.kept
        features = [*old[:head], *self.features, *old[len(old) - tail :]]
        return (
            {key: each for key, each in data.items() if key not in self.changed} | self.values | {"features": features}
        )


def _common_prefix(ones: Sequence[object], others: Sequence[object]) -> int:
    """How many objects two lists begin with in common. An edit leaves untouched features as the same objects."""
    return len(list(takewhile(bool, map(is_, ones, others))))


def _edit(before: Scenario, after: Scenario) -> _Edit:
    old, new = before.features, after.features
    head = _common_prefix(old, new)
    tail = _common_prefix(old[head:][::-1], new[head:][::-1])
    changed = {name for name, value in after if name != "features" and value is not getattr(before, name, None)}
    if units := altered_units(after.forces, before.forces):
        changed.discard("forces")
    return _Edit(
        units=tuple(map(to_json, units or ())),
        changed=tuple(sorted(changed)),
        values=after.model_dump(mode="json", exclude_defaults=True, include=changed),
        kept=(head, tail),
        features=tuple(map(to_json, new[head : len(new) - tail])),
    )


class DraftKeeper(RecoveryFolder):
    """Keeps on the disk whatever a design has that its file has not."""

    def __init__(self, path: Path | None, fingerprint: str = "") -> None:
        super().__init__(_root(), path, fingerprint)
        self._hashes: dict[str, str] = {}
        self._last: tuple[Path, Scenario] | None = None
        """The journal, and what it comes to."""

    def note(self, scenario: Scenario) -> None:
        """Add an edit to the journal. It costs only what changed, and outlives the process but not a power cut."""
        last, self._last = self._last, None
        if last is None or last[1].images != scenario.images:
            self.keep(scenario)
            return
        journal, before = last
        line = compact(to_json(_edit(before.but(images=scenario.images), scenario)))
        try:
            with journal.open("r+b") as file:
                file.seek(0, os.SEEK_END)
                file.write(line.encode() + b"\n")
        except OSError:
            self.keep(scenario)
        else:
            self._last = journal, scenario

    def keep(self, scenario: Scenario) -> None:
        """Write a new generation, synced. If it raises BadInput, the next `keep` or `note` makes up for it."""
        last, self._last = self._last, None
        try:
            # The same again would push an earlier one out.
            if last and last[1] is scenario and last[0].exists() and not last[0].stat().st_size:
                self._last = last
                return
            self._hold(scenario.title)
            light = scenario.but(images=self._set_aside(scenario.images))
            snapshot = next_numbered(self._folder, SCENARIO_SUFFIX)
            journal_of(snapshot).write_bytes(b"")
            write_whole(snapshot, compact(to_json(light)).encode())
        except OSError as error:
            raise BadInput(f"Cannot write to {self._folder}: {reason(error)}.") from error
        self._last = journal_of(snapshot), scenario
        with contextlib.suppress(OSError):
            self._thin()

    def leave(self) -> None:
        super().leave()
        self._last = None

    def _set_aside(self, images: dict[str, str]) -> dict[str, str]:
        """Write the pictures beside the draft, and give their hashes. A file's keys are not trusted as file names."""
        self._hashes = {
            text: self._hashes.get(text) or hashlib.sha256(text.encode()).hexdigest() for text in images.values()
        }
        for text, name in self._hashes.items():
            if not (picture := _picture(self._folder, name)).exists():
                write_whole(picture, text.encode())
        return {key: self._hashes[text] for key, text in images.items()}

    def _thin(self) -> None:
        """Remove the generations that are neither among the newest nor the oldest of their age."""
        generations, now = numbered(self._folder), time.time()
        oldest = {bisect(AGES, now - each.stat().st_mtime): each for each in generations}
        for each in generations[NEWEST:]:
            if each not in oldest.values():
                each.unlink()
                journal_of(each).unlink(missing_ok=True)


def _picture(folder: Path, name: str) -> Path:
    return folder / f"{name}.image"


class RecoverableDraft(AbandonedWork):
    """An abandoned design."""

    def recover(self, generation: Path | None = None) -> Scenario:
        """That generation as it stood, or else the newest that opens with every edit after it."""
        fault = self._gone()
        for each in [generation] if generation else numbered(self.folder):
            try:
                return self._with_pictures(
                    _with_journal(each, read_json(each), [] if generation else lines_after(each))
                )
            except BadInput as error:
                fault = BadInput(f"Cannot recover {self.title}: {str(error).removesuffix('.')}.")
        raise fault

    def _with_pictures(self, light: Scenario) -> Scenario:
        """The scenario with those of its pictures that survive: a lost scan does not cost the drawing."""
        images = {}
        for key, name in light.images.items():
            with contextlib.suppress(OSError, ValueError):
                data = _picture(self.folder, name).read_bytes()
                if hashlib.sha256(data).hexdigest() == name:
                    images[key] = data.decode()
        underlay = light.underlay if light.underlay and light.underlay.image in images else None
        return light.but(images=images, underlay=underlay)


def _with_journal(snapshot: Path, data: Any, lines: list[bytes]) -> Scenario:
    """A snapshot with its journal applied, as far as the first edit that is damaged."""
    scenario = from_json(snapshot, data).scenario
    with contextlib.suppress(BadInput):
        for line in lines:
            data = validated(_Edit, json_in(line)).applied(data)
            scenario = from_json(snapshot, data).scenario
    return scenario


def recoverable_drafts() -> list[RecoverableDraft]:
    """The designs that no window holds, newest first."""
    return [RecoverableDraft(*each) for each in abandoned(_root())]
