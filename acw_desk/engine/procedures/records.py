"""A rule set's own records, kept in the notes of a unit, a commander or the game."""

from functools import lru_cache
from typing import Any, ClassVar, Self, cast

from acw_desk.engine.history.events import NotesChanged
from acw_desk.engine.procedures.play import Play
from acw_desk.engine.state.game_state import GameState, Leader, Piece, RecordData
from acw_desk.ground.identity_key import IdentityKey
from acw_desk.model.base import Value


class RuleRecord(Value):
    """A typed view of those notes. Give every field a default. Reading damaged notes raises ValidationError."""

    lasting: ClassVar[tuple[str, ...]] = ()
    """The fields that outlast a turn."""

    @classmethod
    def of(cls, holder: Piece | Leader | GameState) -> Self:
        """Notes are replaced and never altered, and are read far more often than that."""
        return cast(Self, _read(cls, IdentityKey(holder.notes) if holder.notes else None))

    def for_next_turn(self) -> Self:
        """What outlasts a turn."""
        return type(self)(**{name: getattr(self, name) for name in self.lasting})

    def as_notes(self) -> RecordData:
        return self.model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def note(cls, play: Play, unit: Piece, **changes: Any) -> Piece:
        return play.change(unit, notes=cls.of(play.unit(unit.id)).but(**changes).as_notes())

    @classmethod
    def note_leader(cls, play: Play, leader: Leader, **changes: Any) -> Leader:
        return play.change_leader(leader, notes=cls.of(play.state.leaders[leader.command]).but(**changes).as_notes())

    @classmethod
    def note_game(cls, play: Play, **changes: Any) -> None:
        notes = cls.of(play.state).but(**changes).as_notes()
        if notes != play.state.notes:
            play.emit(NotesChanged(notes=notes))


@lru_cache(maxsize=1024)
def _read(kind: type[RuleRecord], notes: IdentityKey[RecordData] | None) -> RuleRecord:
    return kind.model_validate(notes.it) if notes else kind()
