"""Writing a note, and choosing its photograph."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QHBoxLayout, QPlainTextEdit, QPushButton, QWidget

from acw_desk.engine.history.journal import AlbumNote
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.gui.common.dialogs import Role, ask, choose_file
from acw_desk.gui.common.widgets import column, label, named, shortcut, show_text
from acw_desk.model.base import BadInput
from acw_desk.render.photos import read_photo
from acw_desk.render.scan import picture_patterns


def thumbnail(photo: bytes, size: QSize) -> QPixmap:
    image = QImage.fromData(photo)
    if image.isNull():
        return QPixmap()
    return QPixmap.fromImage(
        image.scaled(size, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
    )


def when(timeline: Timeline, place: int) -> str:
    """A moment in words: 'Turn 3, 5:00 pm · Hood'."""
    step = timeline.step_at(place)
    clock = timeline.game.context.scenario.schedule.clock(step.turn)
    return f"Turn {step.turn}, {clock} · {step.title}" if step.turn else step.title


class NoteDialog(QDialog):
    """The dialog for writing a note. Accepting it changes the game's album."""

    def __init__(self, owner: QWidget, timeline: Timeline, place: int, note: AlbumNote | None = None) -> None:
        super().__init__(owner)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Edit the note" if note else "Add a note or a photograph")
        self._album, self._old = timeline.game.history.album, note
        self._note = note or timeline.blank_note(place)
        self._photo = self._album.photo(self._note.photo)
        self._text = named(QPlainTextEdit(self._note.text, tabChangesFocus=True), "Note")
        self._text.setPlaceholderText("What happened, or the photograph's caption")
        self._preview, self._fault = named(label(), "Photograph"), label(role="fault")
        self._preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose, self._drop = QPushButton("Choose a &photograph…"), QPushButton("Take the photograph &out")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._keep = buttons.addButton("&Keep the note", QDialogButtonBox.ButtonRole.AcceptRole)
        self._keep.setProperty("role", "primary")
        shortcut(self, "Ctrl+Return; Ctrl+Enter", self._keep.click)
        row = QHBoxLayout()
        for button in (choose, self._drop):
            button.setAutoDefault(False)
            row.addWidget(button)
        row.addStretch()
        layout = column(self, 14, 8)
        for widget in (label(when(timeline, place), "heading"), self._text, self._preview, self._fault):
            layout.addWidget(widget)
        layout.addLayout(row)
        layout.addWidget(buttons)
        choose.clicked.connect(self._choose)
        self._drop.clicked.connect(lambda: self._show_photo(b""))
        self._text.textChanged.connect(self._check)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._show_photo(self._photo)
        self.resize(520, 300)
        self._text.setFocus()

    def _check(self) -> None:
        self._keep.setEnabled(bool(self._photo or self._text.toPlainText().strip()))

    def _choose(self) -> None:
        pattern = f"Pictures ({picture_patterns()});;All files (*)"
        choose_file(self, "Choose a photograph", pattern, self._read)

    def _read(self, path: Path) -> None:
        try:
            self._show_photo(read_photo(path))
        except BadInput as fault:
            show_text(self._fault, str(fault))

    def _show_photo(self, photo: bytes) -> None:
        self._photo = photo
        self._preview.setPixmap(thumbnail(photo, QSize(480, 240)))
        self._preview.setVisible(bool(photo))
        self._drop.setVisible(bool(photo))
        show_text(self._fault, "")
        self._check()

    def reject(self) -> None:
        written = self._text.toPlainText().strip(), self._photo
        if written == (self._note.text, self._album.photo(self._note.photo)):
            super().reject()
        else:
            ask(self, "Throw this away?", "", {"&Throw it away": (Role.DestructiveRole, super().reject)})

    def accept(self) -> None:
        photo = self._album.keep(self._photo) if self._photo else None
        note = self._note.but(text=self._text.toPlainText().strip(), photo=photo)
        if self._old:
            self._album.replace(self._old, note)
        else:
            self._album.add(note)
        super().accept()
