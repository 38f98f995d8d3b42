"""What is remembered between runs: recent files, dock layouts and the last folder."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths

from acw_desk import paths
from acw_desk.model.measures import CENTIMETRES, INCHES, Measure

_MOST_RECENT = 10


class Preferences:
    def __init__(self) -> None:
        self._settings = QSettings(str(paths.user_folder() / "settings.ini"), QSettings.Format.IniFormat)

    def _text(self, key: str) -> str:
        value = self._settings.value(key)
        return value if isinstance(value, str) else ""

    def _set(self, key: str, value: str | QByteArray) -> None:
        self._settings.setValue(key, value)
        self._settings.sync()

    def recent(self) -> list[Path]:
        return [Path(line) for line in self._text("recent").splitlines() if Path(line).is_file()]

    def note_file(self, path: Path) -> None:
        path = path.resolve()
        if path.parent != paths.SCENARIOS:
            files = list(dict.fromkeys([path, *self.recent()]))[:_MOST_RECENT]
            self._set("recent", "\n".join(map(str, files)))
            self.note_folder(path.parent)

    def note_folder(self, folder: Path) -> None:
        self._set("folder", str(folder))

    def folder(self) -> Path:
        documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        return next(
            (Path(each) for each in (self._text("folder"), documents) if each and Path(each).is_dir()), Path.home()
        )

    def measure(self) -> Measure:
        return CENTIMETRES if self._text("measure") == CENTIMETRES.plural else INCHES

    def keep_measure(self, measure: Measure) -> None:
        self._set("measure", measure.plural)

    def layout(self, name: str) -> QByteArray:
        value = self._settings.value(f"layout/{name}")
        return value if isinstance(value, QByteArray) else QByteArray()

    def keep_layout(self, name: str, layout: QByteArray) -> None:
        self._set(f"layout/{name}", layout)
