"""The list of a game's notes, beside the replay."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QPushButton, QWidget

from acw_desk.engine.history.journal import AlbumNote
from acw_desk.engine.replay.timeline import Timeline
from acw_desk.gui.common.dialogs import Role, ask
from acw_desk.gui.common.widgets import column, label, named, tip
from acw_desk.gui.play.replay.notes import NoteDialog, thumbnail, when
from acw_desk.render.text import plain

_THUMBNAIL = QSize(84, 56)


class NoteList(QWidget):
    chosen = Signal(int)
    """With the place of a note's moment."""
    changed = Signal()

    def __init__(self, timeline: Timeline, place: Callable[[], int], editable: bool) -> None:
        super().__init__()
        self._timeline, self._album = timeline, timeline.game.history.album
        self.notes: list[tuple[int, AlbumNote]] = []
        self._rows = named(QListWidget(), "Notes")
        self._rows.setIconSize(_THUMBNAIL)
        self._rows.setWordWrap(True)
        self._rows.setSpacing(2)
        self._rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._rows.setMaximumHeight(180)
        self._none = label("None yet." + " They go in the battle report." * editable, "muted")
        self._add, self._edit, self._remove = QPushButton("Add a &note…"), QPushButton("&Edit…"), QPushButton("&Remove")
        layout, row = column(self), QHBoxLayout()
        for widget in (label("Notes and photographs", "strong"), self._none, self._rows):
            layout.addWidget(widget)
        layout.addLayout(row)
        for button in (self._add, self._edit, self._remove):
            button.setAutoDefault(False)
            row.addWidget(button)
            button.setVisible(editable)
        self._add.clicked.connect(lambda: self._write(place(), None))
        self._edit.clicked.connect(lambda: self._write(*self._current))
        self._remove.clicked.connect(self._ask_to_remove)
        self._rows.itemSelectionChanged.connect(self._picked)
        self._rows.itemClicked.connect(self._picked)
        self.changed.connect(self._fill)
        self._fill()

    @property
    def _current(self) -> tuple[int, AlbumNote]:
        return self.notes[self._rows.currentRow()]

    def _fill(self) -> None:
        self._rows.clear()
        self.notes = self._timeline.notes()
        for place, note in self.notes:
            words = plain(note.text) or "A photograph"
            item = QListWidgetItem(f"{words[:90]}{'…' * (len(words) > 90)}\u2028{when(self._timeline, place)}")
            item.setToolTip(tip(note.text))
            if note.photo:
                item.setIcon(QIcon(thumbnail(self._album.photo(note.photo), _THUMBNAIL * 2)))
            self._rows.addItem(item)
        self._rows.setVisible(bool(self.notes))
        self._none.setVisible(not self.notes)
        self._picked()

    def _picked(self) -> None:
        picked = bool(self._rows.selectedItems())
        self._edit.setEnabled(picked)
        self._remove.setEnabled(picked)
        if picked:
            self.chosen.emit(self._current[0])

    def _write(self, place: int, note: AlbumNote | None) -> None:
        self.chosen.emit(place)
        dialog = NoteDialog(self.window(), self._timeline, place, note)
        dialog.accepted.connect(self.changed)
        dialog.open()

    def _ask_to_remove(self) -> None:
        place, note = self._current
        choices = {"Remove the note": (Role.DestructiveRole, partial(self._remove_note, note))}
        ask(
            self.window(),
            "Remove this note? Undo will not bring it back.",
            note.text[:200] or when(self._timeline, place),
            choices,
        )

    def _remove_note(self, note: AlbumNote) -> None:
        self._album.replace(note, None)
        self.changed.emit()
