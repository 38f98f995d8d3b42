"""The tool that picks counters and places."""

from collections.abc import Callable

from acw_desk.gui.tools.tool import Pointer, Tool


class PickTool(Tool):
    hint = "Click a counter to pick it. Drag to pan, and scroll to zoom."

    def __init__(self, picked: Callable[[Pointer], None]) -> None:
        self._picked = picked

    def click(self, pointer: Pointer) -> None:
        self._picked(pointer)
