"""Asking what sort of battle report is wanted, and writing it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QDialogButtonBox, QFormLayout, QProgressDialog, QWidget

from acw_desk.engine.game import Game
from acw_desk.exchange.imports.job import CancelledError
from acw_desk.gui.common.dialogs import file_name
from acw_desk.gui.common.widgets import label, named
from acw_desk.gui.files.file_actions import FileActions
from acw_desk.model.base import SIDES, Side


class ReportDialog(QDialog):
    def __init__(self, owner: QWidget, files: FileActions, game: Game) -> None:
        super().__init__(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Battle report")
        self._files, self._game = files, game
        self._kind, self._reader = named(QComboBox(), "Write it as"), named(QComboBox(), "For")
        self._kind.addItem("A PDF on A4 paper", "a4")
        self._kind.addItem("A PDF on Letter paper", "letter")
        self._kind.addItem("A web page, with a folder of pictures", "")
        self._kind.setCurrentIndex(QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem)
        self._reader.addItem("The umpire: every unit")
        for side in SIDES:
            self._reader.addItem(f"The {side.title()} side: only what it has seen", side)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("&Write the report…", QDialogButtonBox.ButtonRole.AcceptRole).setProperty("role", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(
            label("The story of the game, with its maps, your notes and photographs, the losses and the verdict.")
        )
        form.addRow("Write it &as", self._kind)
        form.addRow("&For", self._reader)
        form.addRow(buttons)

    def accept(self) -> None:
        super().accept()
        paper, files = self._kind.currentData(), self._files
        suffix, pattern = (".pdf", "PDF (*.pdf)") if paper else (".html", "Web pages (*.html)")
        name = f"{file_name(self._game.context.scenario.title)} report{suffix}"
        write = partial(_write, files.owner, self._game, paper or "a4", self._reader.currentData())
        files.write_as("Write the battle report", name, pattern, write)


def _write(owner: QWidget, game: Game, paper: str, side: Side | None, path: Path) -> None:
    """Write the report, on the window's thread, since the map's painters share their caches with the screen."""
    from acw_desk.exchange.report import save_report  # the replay does not need the sheets

    bar = QProgressDialog("Writing the battle report…", "Cancel", 0, 100, owner, minimumDuration=0, autoReset=False)
    bar.setWindowTitle("Battle report")
    bar.setWindowModality(Qt.WindowModality.WindowModal)

    def progress(share: float) -> None:
        bar.setValue(round(share * 100))
        QApplication.processEvents()
        if bar.wasCanceled():
            raise CancelledError

    try:
        bar.show()
        progress(0)
        save_report(game, path, paper, side, progress)
    finally:
        bar.reset()
        bar.deleteLater()
