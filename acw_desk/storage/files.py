"""Opening and saving scenarios and games, and the backups that saving leaves."""

import contextlib
import hashlib
import os
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from acw_desk import paths
from acw_desk.engine.album import Album
from acw_desk.engine.charts import Chart
from acw_desk.engine.checks import completed_tables, require_playable, require_sound
from acw_desk.engine.game import Game
from acw_desk.engine.history import History
from acw_desk.engine.journal import Entry, Note, Unfinished
from acw_desk.engine.problems import problems_in
from acw_desk.engine.roster import as_designed
from acw_desk.engine.ruleset import RuleSet
from acw_desk.engine.situation import Setting, Situation
from acw_desk.engine.state import GameState
from acw_desk.model.base import BadInput, Tagged, listed
from acw_desk.model.scenario import Scenario
from acw_desk.rules import rule_set
from acw_desk.storage.atomic import sweep, write_whole
from acw_desk.storage.formats import GAME, SCENARIO, Json, to_bytes, unknown_fields, validated
from acw_desk.storage.generations import back_up, backups_of, numbered, written_at
from acw_desk.storage.jsontext import MAX_BYTES, json_in, read_bytes
from acw_desk.storage.limits import require_modest_scenario, require_modest_state

SCENARIO_SUFFIX = ".acw"
GAME_SUFFIX = ".acwgame"


class SavedGame(Tagged):
    always_written = ("format", "version")

    format: Literal["acw-desk-game"] = "acw-desk-game"
    version: Literal[1] = 1
    seed: str
    scenario: Scenario
    tables: dict[str, Chart]
    start: GameState
    state: GameState
    journal: tuple[Entry, ...] = Field(default=(), fail_fast=True)
    unfinished: Unfinished | None = None
    notes: tuple[Note, ...] = ()
    photos: dict[str, str] = Field(default_factory=dict, description="JPEG files in base 64, by their SHA-256.")


@dataclass(frozen=True)
class Opened:
    """A scenario, or a game with the scenario that it holds."""

    path: Path
    scenario: Scenario
    rules: RuleSet
    game: Game | None = None
    saved: SavedGame | None = None
    fingerprint: str = ""
    """Of the file as it was read."""

    @property
    def now(self) -> Situation:
        return self.game.now if self.game else as_designed(self.rules, self.scenario)

    def problems(self) -> list[str]:
        unknown = [f"The field {name} is not known." for name in unknown_fields(self.saved or self.scenario)]
        notice = [self.game.notice] if self.game and self.game.notice else []
        return [*unknown, *notice, *(each.message for each in problems_in(self.scenario, self.rules))]


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(paths.SCENARIOS.glob(f"*{SCENARIO_SUFFIX}"))}


def locate(name: str) -> Path:
    """A file, or else the bundled scenario of that name."""
    path = Path(name)
    try:
        if path.is_file():
            return path
    except (OSError, ValueError):
        pass
    if name in bundled():
        return bundled()[name]
    if not path.suffix and len(path.parts) < 2:
        raise BadInput(
            f"There is no file or bundled scenario called '{name}'. The bundled ones are {listed(bundled())}."
        )
    return path


def open_file(path: Path) -> Opened:
    try:
        data = read_bytes(path)
        return replace(from_json(path, json_in(data)), fingerprint=_fingerprint(data))
    except BadInput as fault:
        raise BadInput(f"Cannot open {path}: {fault}.") from fault


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def has_changed(path: Path, fingerprint: str) -> bool:
    """By its content, since a synced folder alters dates. A file that has gone holds nothing to lose."""
    try:
        return _fingerprint(read_bytes(path)) != fingerprint
    except BadInput:
        return os.path.isfile(path)  # noqa: PTH113 - unlike Path's, it never raises


def from_json(path: Path, data: Any) -> Opened:
    kind = data.get("format") if isinstance(data, dict) else None
    if kind == GAME.name:
        return _game(path, GAME.upgraded(data))
    if kind != SCENARIO.name:
        raise BadInput(f'it is not an ACW Desk scenario or game: its "format" is not {SCENARIO.name} or {GAME.name}')
    scenario = validated(Scenario, _scenario_json(data))
    return Opened(path, scenario, _rules_for(scenario))


def _scenario_json(data: Json) -> Json:
    require_modest_scenario(data)
    return SCENARIO.upgraded(data)


def _rules_for(scenario: Scenario) -> RuleSet:
    rules = rule_set(scenario.rules)
    require_playable(scenario, rules.declared)
    return rules


def _game(path: Path, data: Json) -> Opened:
    if isinstance(data.get("scenario"), dict):
        data = data | {"scenario": _scenario_json(data["scenario"])}
    for part in ("start", "state"):
        require_modest_state(data.get(part))
    saved = validated(SavedGame, data)
    rules = _rules_for(saved.scenario)
    charts = completed_tables(saved.tables, saved.scenario.rules)
    setting = Setting(saved.scenario, rules.declared, charts, saved.seed, saved.model_extra or {})
    for state in (saved.start, saved.state):
        require_sound(rules, Situation(setting, state))
    game = Game(rules, setting, History(saved.start, saved.state, saved.journal, Album(saved.notes, saved.photos)))
    resume(game, saved.unfinished)
    return Opened(path, saved.scenario, rules, game, saved)


def resume(game: Game, unfinished: Unfinished | None) -> None:
    """This is the only rule code that runs as a game opens, and a fault in it must not cost the whole game."""
    try:
        if unfinished:
            game.resume(unfinished)
    except Exception as fault:
        game.notice = f"The action under way met a fault ({type(fault).__name__}), so it must be begun again."


def as_saved(game: Game) -> SavedGame:
    setting, history = game.setting, game.history
    return SavedGame(
        seed=setting.seed,
        scenario=setting.scenario,
        tables=dict(setting.charts),
        start=history.start,
        state=history.state,
        journal=tuple(history.journal),
        unfinished=game.unfinished,
        notes=history.album.notes,
        photos=history.album.photos,
        **setting.unknown,
    )


def save_game(game: Game, path: Path) -> str:
    """Gives the file's fingerprint, as saving a scenario does."""
    if path.suffix.lower() == SCENARIO_SUFFIX:
        raise BadInput(f"{path.name} is a scenario's name. A game is saved as a {GAME_SUFFIX} file.")
    return _save(path, to_bytes(as_saved(game)), GAME_SUFFIX)


def save_scenario(scenario: Scenario, path: Path) -> str:
    return _save(path, to_bytes(scenario), SCENARIO_SUFFIX)


def _save(path: Path, data: bytes, suffix: str) -> str:
    if len(data) > MAX_BYTES:
        raise BadInput(
            f"Cannot write {path}: it would be larger than the limit of {MAX_BYTES // 1_000_000} MB, and would not "
            "open again. If it holds a scanned map, remove that or use a smaller one; if photographs, remove some."
        )
    write_whole(path, data)
    with contextlib.suppress(BadInput, OSError):
        back_up(backups_of(path), data, suffix)
    sweep(path.parent)
    return _fingerprint(data)


def backup_of(path: Path) -> tuple[Path, datetime] | None:
    """The newest backup of a file that opens, and when it was saved."""
    with contextlib.suppress(OSError, ValueError):
        for backup in numbered(backups_of(path)):
            with contextlib.suppress(BadInput):
                open_file(backup)
                return backup, written_at(backup)
    return None
