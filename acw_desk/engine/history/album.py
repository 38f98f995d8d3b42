"""A game's notes and photographs, and the edits of its report."""

import base64
import hashlib
from collections.abc import Iterable, Mapping

from acw_desk.engine.history.journal import AlbumNote, ReportEdit
from acw_desk.model.base import Side


class Album:
    def __init__(
        self,
        notes: Iterable[AlbumNote] = (),
        photos: Mapping[str, str] | None = None,
        report_edits: Iterable[ReportEdit] = (),
    ) -> None:
        self.notes, self.report_edits = tuple(notes), tuple(report_edits)
        self._photos = dict(photos or {})

    @property
    def photos(self) -> dict[str, str]:
        """The photographs that some note shows, in base 64, by their SHA-256."""
        return {note.photo: self._photos[note.photo] for note in self.notes if note.photo in self._photos}

    def photo(self, key: str | None) -> bytes:
        """A photograph's bytes; empty if there is none, or it is damaged."""
        try:
            return base64.b64decode(self._photos.get(key or "", ""))
        except ValueError:
            return b""

    def keep(self, photo: bytes) -> str:
        """Store a photograph, and return the key for a note to show it by."""
        key = hashlib.sha256(photo).hexdigest()
        self._photos[key] = base64.b64encode(photo).decode()
        return key

    def add(self, note: AlbumNote) -> None:
        self.notes += (note,)

    def replace(self, old: AlbumNote, new: AlbumNote | None) -> None:
        """Replace a note, or with None remove it. Two may be alike, so the old one goes by its identity."""
        self.notes = tuple(kept for each in self.notes if (kept := new if each is old else each))

    def edits_for(self, reader: Side | None) -> dict[str, ReportEdit]:
        """The edits of one reader's report, by part. Each has its own, since the umpire's may give secrets away."""
        return {each.part: each for each in self.report_edits if each.reader == reader}

    def edit_report(self, edit: ReportEdit) -> None:
        """Keep an edit in place of any of the same part. One that changes nothing only removes that."""
        others = (each for each in self.report_edits if (each.part, each.reader) != (edit.part, edit.reader))
        self.report_edits = (*others, *[edit] * (edit.text != edit.replaces))
