"""The tool that shades what cannot be seen from a point or a unit."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt

from acw_desk.gui.canvas.scene import MapScene
from acw_desk.gui.canvas.tool import Pointer, Tool
from acw_desk.model.base import Point


class SightTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    hint = "Click a unit, or drag over the ground, to shade what cannot be seen from there. Esc puts it away."

    def __init__(self, scene: MapScene, moved: Callable[[], None]) -> None:
        self._scene, self._moved = scene, moved
        self.eyes: Sequence[Point] = ()
        self._held = False

    def _look_from(self, eyes: Sequence[Point]) -> None:
        self.eyes = eyes
        self._moved()

    def press(self, pointer: Pointer) -> bool:
        unit = self._scene.unit_at(pointer.at)
        self._held = True
        self._look_from(self._scene.counters[unit].eyes if unit else [pointer.at])
        return True

    def move(self, pointer: Pointer) -> bool:
        if self._held and pointer.dragged:
            self._look_from([pointer.at])
        return False

    def release(self, pointer: Pointer) -> None:
        self._held = False

    def leave(self) -> None:
        self._look_from(())
