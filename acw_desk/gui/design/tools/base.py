"""What the tools that change the map have in common."""

import math

from PySide6.QtCore import Qt

from acw_desk.gui.canvas.tool import Pointer, Tool
from acw_desk.gui.design.drawing_context import GRIP_PIXELS, DrawingContext
from acw_desk.model.base import Point


def grips(pointer: Pointer, handle: Point) -> bool:
    """Whether the pointer is near enough to take hold of a handle."""
    return math.dist(handle, pointer.free) <= GRIP_PIXELS * pointer.pixel


class DesignTool(Tool):
    """A tool that edits the scenario. It forgets the pointer when that leaves, and its gesture when it is put away."""

    def __init__(self, drawing: DrawingContext) -> None:
        self._drawing, self._editor = drawing, drawing.editor
        self._hover: Point | None = None
        """Where its overlay follows the pointer."""

    def unhover(self) -> None:
        self._hover = None

    def leave(self) -> None:
        self.cancel()
        self.unhover()


class StrokeTool(DesignTool):
    """A tool whose gesture is a list of points."""

    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, drawing: DrawingContext) -> None:
        super().__init__(drawing)
        self._points: list[Point] = []

    def cancel(self) -> bool:
        begun, self._points = bool(self._points), []
        return begun
