"""What every tool has: a cursor, a hint, an overlay, and its answers to the pointer."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from acw_desk.model.base import Point


class Pointer(NamedTuple):
    """Where the mouse is, in table inches, and which keys are held."""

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
    """What the pointer does on the map. This base does nothing, and so lets the view pan."""

    cursor = Qt.CursorShape.ArrowCursor
    hint = "Drag to pan, and scroll to zoom."

    def press(self, pointer: Pointer) -> bool:
        """Whether the tool takes this gesture. If not, a drag pans and a click comes to `click`."""
        return False

    def move(self, pointer: Pointer) -> bool:
        """Follow the pointer, and return whether the overlay has changed."""
        return False

    def release(self, pointer: Pointer) -> None:
        """End a gesture that it took."""

    def click(self, pointer: Pointer) -> None:
        """Answer a click whose press it did not take."""

    def claims(self, name: str) -> bool:
        """Whether a key that is also a command's must come to `key` instead."""
        return False

    def key(self, name: str) -> bool:
        """Whether it had a use for a key pressed on the map."""
        return False

    def cancel(self) -> bool:
        """Give up any gesture, and return whether there was one."""
        return False

    def unhover(self) -> None:
        """Called when the pointer leaves the map."""

    def leave(self) -> None:
        """Called when another tool takes over."""

    def extent(self, scale: float) -> QRectF | None:
        """All of its overlay that follows the pointer, in map space, if it knows. Only that is then repainted."""
        return None

    def paint(self, painter: QPainter, scale: float) -> None:
        """Paint its overlay, in map space."""
