"""What every tool has: a cursor, a hint, an overlay, and its answers to the pointer."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from acw_desk.model.base import Point


class Pointer(NamedTuple):
    at: Point
    """Kept on the table."""
    pixel: float
    """The inches that one pixel covers."""
    dragged: bool
    """Whether it has moved since its button went down."""
    shift: bool
    control: bool
    free: Point
    """Where it really is, on the table or off it."""


class Tool:
    """By itself it does nothing, and so lets the view pan."""

    cursor = Qt.CursorShape.ArrowCursor
    hint = "Drag to pan, and scroll to zoom."

    def press(self, pointer: Pointer) -> bool:
        """Whether the tool takes this gesture. If not, a drag pans and a click comes to `click`."""
        return False

    def move(self, pointer: Pointer) -> bool:
        """Whether its overlay has changed."""
        return False

    def release(self, pointer: Pointer) -> None:
        """Ends a gesture that it took."""

    def click(self, pointer: Pointer) -> None:
        """Follows a press that it did not take."""

    def claims(self, name: str) -> bool:
        """Whether a key that is also a command's must come to `key` instead."""
        return False

    def key(self, name: str) -> bool:
        """Whether it had a use for a key pressed on the map."""
        return False

    def cancel(self) -> bool:
        """Whether there was a gesture to give up."""
        return False

    def unhover(self) -> None:
        """The pointer has left the map."""

    def leave(self) -> None:
        """Another tool is taking over."""

    def extent(self, scale: float) -> QRectF | None:
        """All of its overlay that follows the pointer, in map space, if it knows. Only that is then repainted."""
        return None

    def paint(self, painter: QPainter, scale: float) -> None:
        """Its overlay, in map space."""
