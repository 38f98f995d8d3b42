"""The battle report's dialog: its pages as they will be, its words to edit, and writing it."""

from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QPlainTextEdit,
    QProgressDialog,
    QWidget,
)

from acw_desk.engine.game import Game
from acw_desk.engine.history.journal import ReportEdit
from acw_desk.exchange.imports.job import CancelledError
from acw_desk.exchange.report import report_job, save_report
from acw_desk.gui.common.dialogs import file_name
from acw_desk.gui.common.pages_preview import PagesPreview
from acw_desk.gui.common.widgets import (
    button,
    column,
    delayed,
    drop_down,
    form_layout,
    hbox,
    label,
    named,
    scrolling,
    show_rows,
    show_text,
    vbox,
)
from acw_desk.gui.files.document import GameWork
from acw_desk.gui.files.file_actions import FileActions
from acw_desk.model.base import SIDES, Side
from acw_desk.render.report.content import Illustration
from acw_desk.render.report.edits import EditablePart, editable_parts
from acw_desk.render.report.pages import set_report
from acw_desk.render.report.story import Story

_KINDS = {"A PDF on A4 paper": "a4", "A PDF on Letter paper": "letter", "A web page, with a folder of pictures": ""}
_READERS = {"The umpire: every unit": None} | {
    f"The {side.title()} side: only what it has seen": side for side in SIDES
}
_PAUSE_IN_TYPING = 500
_MAPS_KEPT = 4
_OUTDATED = "The game has changed here since you wrote this. Your words stand; the app would now say:"


class ReportDialog(QDialog):
    """Every edit goes into the game's album as it is typed, so there is nothing to lose by closing."""

    def __init__(self, files: FileActions, work: GameWork) -> None:
        super().__init__(files.owner)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Battle report")
        self._files, self._work, self._album = files, work, work.game.history.album
        self._story, self._parts = Story(work.game), list[EditablePart]()
        self._places: dict[str, tuple[int, float]] = {}
        self._recorded = self._album.report_edits
        self._image_of = lru_cache(_MAPS_KEPT)(Illustration.image)
        american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self._kind = drop_down("Write it as", _KINDS, "letter" if american else "a4")
        self._reader = drop_down("For", _READERS)
        self._rows = named(QListWidget(), "Parts of the report")
        self._text = named(QPlainTextEdit(tabChangesFocus=True), "Words")
        self._outdated = label(role="reminder")
        self._latest = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "The app's words")
        self._restore = button("Use the app's words", self._use_the_apps_words, autoDefault=False)
        self._preview = PagesPreview()
        self._scroller = scrolling(self._preview)
        self._as_web_page = label("The web page has these words and pictures, in one column.", "small")
        self._pause = delayed(self, _PAUSE_IN_TYPING, self._show_edits)
        self._lay_out()
        self._kind.currentIndexChanged.connect(self._show_pages)
        self._reader.currentIndexChanged.connect(self._change_reader)
        self._rows.currentRowChanged.connect(self._show_part)
        self._text.textChanged.connect(self._keep_edit)
        self._show_story()

    def _lay_out(self) -> None:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.addButton("&Write the report…", QDialogButtonBox.ButtonRole.AcceptRole).setProperty("role", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = form_layout(choices := QWidget())
        form.addRow("Write it &as", self._kind)
        form.addRow("&For", self._reader)
        kept = label("Pick a part, and rewrite it as you like. Your words are kept with the game.", "small")
        words = (self._rows, 3), (self._text, 5), self._outdated, (self._latest, 3), hbox(None, self._restore)
        editor, pages = vbox(choices, kept, *words), vbox((self._scroller, 1), self._as_web_page)
        column(self, 12, 8, [(hbox((editor, 2), 8, (pages, 3)), 1), buttons])
        self.resize(self._files.owner.size() * 0.93)
        self._rows.setFocus()

    @property
    def _side(self) -> Side | None:
        side: Side | None = self._reader.currentData()
        return side

    @property
    def _part(self) -> EditablePart:
        return self._parts[max(0, self._rows.currentRow())]

    def _change_reader(self) -> None:
        self._story = Story(self._work.game, self._side)
        self._show_story()

    def _show_story(self) -> None:
        self._rows.setCurrentRow(-1)
        self._parts = list(editable_parts(self._story.as_told))
        self._show_edits()
        self._rows.setCurrentRow(0)

    def _show_part(self, row: int) -> None:
        if row < 0:
            return
        part = self._part
        edit = self._album.edits_for(self._side).get(part.key)
        self._text.blockSignals(True)
        self._text.setPlainText(edit.text if edit else part.text)
        self._text.blockSignals(False)
        self._show_state_of_parts()
        page, down = self._places.get(part.key, (0, 0))
        frame = self._preview.frames[page]
        self._scroller.verticalScrollBar().setValue(round(frame.top() + frame.height() * down) - 12)

    def _keep_edit(self) -> None:
        part = self._part
        text = self._text.toPlainText()
        self._album.edit_report(ReportEdit(part=part.key, reader=self._side, text=text, replaces=part.text))
        self._pause.start()

    def _use_the_apps_words(self) -> None:
        """Put them in as typing would, so that Ctrl+Z brings the writer's back."""
        self._text.selectAll()
        self._text.insertPlainText(self._part.text)
        self._text.setFocus()

    def _show_edits(self) -> None:
        self._record()
        self._show_state_of_parts()
        self._show_pages()

    def _record(self) -> None:
        if self._recorded != self._album.report_edits:
            self._recorded = self._album.report_edits
            self._work.record()

    def _show_state_of_parts(self) -> None:
        edits = self._album.edits_for(self._side)
        outdated = {each.key for each in self._parts if each.key in edits and edits[each.key].replaces != each.text}
        marks = dict.fromkeys(edits, " (edited)") | dict.fromkeys(outdated, " (edited before the game moved on)")
        show_rows(self._rows, [each.title + marks.get(each.key, "") for each in self._parts])
        part = self._part
        self._restore.setEnabled(part.key in edits)
        show_text(self._outdated, _OUTDATED if part.key in outdated else "")
        self._latest.setPlainText(part.text)
        self._latest.setVisible(part.key in outdated)

    def _show_pages(self) -> None:
        paper = self._kind.currentData()
        job = report_job(self._work.game, self._story, paper or "a4")
        typeset = set_report(self._story.report(), job, self._image_of)
        self._places = typeset.places
        self._preview.show_pages(typeset.pages)
        self._as_web_page.setVisible(not paper)

    def done(self, result: int) -> None:
        self._pause.stop()
        self._record()
        super().done(result)

    def accept(self) -> None:
        super().accept()
        paper, files, game = self._kind.currentData(), self._files, self._work.game
        suffix, pattern = (".pdf", "PDF (*.pdf)") if paper else (".html", "Web pages (*.html)")
        name = f"{file_name(game.context.scenario.title)} report{suffix}"
        write = partial(_write, files.owner, game, paper or "a4", self._side)
        files.write_as("Write the battle report", name, pattern, write)


def _write(owner: QWidget, game: Game, paper: str, side: Side | None, path: Path) -> None:
    """Write the report, on the window's thread, since the map's painters share their caches with the screen."""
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
