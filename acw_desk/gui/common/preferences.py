"""What is remembered between runs: recent files, dock layouts, how each map is turned, and the last folder."""

import zlib
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from acw_desk import paths
from acw_desk.model.measures import CENTIMETRES, INCHES, Measure

_MOST_RECENT = 10


def _settings() -> QSettings:
    return QSettings(str(paths.user_folder() / "settings.ini"), QSettings.Format.IniFormat)


def _text(key: str) -> str:
    value = _settings().value(key)
    return value if isinstance(value, str) else ""


def _set(key: str, value: str | QByteArray) -> None:
    settings = _settings()
    settings.setValue(key, value)
    settings.sync()


def recent() -> list[Path]:
    return [Path(line) for line in _text("recent").splitlines() if Path(line).is_file()]


def note_file(path: Path) -> None:
    path = path.resolve()
    if path.parent != paths.SCENARIOS:
        files = list(dict.fromkeys([path, *recent()]))[:_MOST_RECENT]
        _set("recent", "\n".join(map(str, files)))
        note_folder(path.parent)


def note_folder(folder: Path) -> None:
    _set("folder", str(folder))


def folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return next((Path(each) for each in (_text("folder"), documents) if each and Path(each).is_dir()), Path.home())


def measure() -> Measure:
    return CENTIMETRES if _text("measure") == CENTIMETRES.plural else INCHES


def keep_measure(measure: Measure) -> None:
    _set("measure", measure.plural)


def _turn_key(purpose: str, title: str) -> str:
    return f"turn/{purpose}/{zlib.crc32(title.encode(errors='replace'))}"


def view_turn(purpose: str, title: str) -> int | None:
    """The degrees by which a scenario's map was last turned in Design or in Play, if it ever was."""
    kept = _text(_turn_key(purpose, title))
    return int(kept) if kept in ("0", "90", "180", "270") else None


def keep_view_turn(purpose: str, title: str, turn: int) -> None:
    _set(_turn_key(purpose, title), str(turn))


def layout(name: str) -> QByteArray:
    value = _settings().value(f"layout/{name}")
    return value if isinstance(value, QByteArray) else QByteArray()


def keep_layout(name: str, layout: QByteArray) -> None:
    _set(f"layout/{name}", layout)
