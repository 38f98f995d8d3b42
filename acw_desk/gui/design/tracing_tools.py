"""The Tracing dock's two uses of the map: dragging the picture, and picking the points that scale it."""

import math
from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from acw_desk.editing import underlay
from acw_desk.gui.canvas.overlay import NEUTRAL, paint_handle, paint_line, paint_tag
from acw_desk.gui.canvas.tiles import Tiles, in_view
from acw_desk.gui.canvas.tool import Pointer, Tool
from acw_desk.gui.files.editor import Editor
from acw_desk.model.base import Point
from acw_desk.render.plate import plate_of
from acw_desk.render.space import table_rect
from acw_desk.render.style import COLOUR
from acw_desk.render.underlay import paint_overhang, paint_underlay

_LEAST_PIXELS = 4


class MovePictureTool(Tool):
    """The tool that drags the traced picture."""

    cursor = Qt.CursorShape.SizeAllCursor
    hint = "Drag the picture into place."

    def __init__(self, editor: Editor, left: Callable[[], object]) -> None:
        self._editor, self._left = editor, left
        self._start: Point | None = None
        self._end: Point | None = None
        self._bare: Tiles | None = None
        """The terrain without the picture, to hide where the picture was."""

    def press(self, pointer: Pointer) -> bool:
        ground = self._editor.now.ground
        self._start, self._bare = pointer.at, Tiles(table_rect(ground.table), plate_of(ground, COLOUR).paint)
        return True

    def move(self, pointer: Pointer) -> bool:
        if self._start and (pointer.dragged or self._end):
            self._end = pointer.at
        return self._end is not None

    def release(self, pointer: Pointer) -> None:
        start, end = self._start, self._end
        self.cancel()
        if start and end:
            self._editor.edit("Move the picture", lambda scenario: underlay.move(scenario, start, pointer.at))

    def cancel(self) -> bool:
        dragging = self._start is not None
        self._start = self._end = self._bare = None
        return dragging

    def leave(self) -> None:
        self.cancel()
        self._left()

    def paint(self, painter: QPainter, scale: float) -> None:
        scenario, shown = self._editor.scenario, in_view(painter)
        if self._start and self._end and self._bare:
            scenario = underlay.move(scenario, self._start, self._end)
            self._bare.paint(painter, shown, scale)
            paint_underlay(painter, scenario, scale, shown.intersected(table_rect(scenario.table)))
            paint_line(painter, scale, [self._start, self._end], NEUTRAL, dashed=True)
        paint_overhang(painter, scenario, scale, shown)
        east, north = scenario.table.width, scenario.table.depth
        paint_line(painter, scale, [(0, 0), (east, 0), (east, north), (0, north), (0, 0)], NEUTRAL)


class TwoPointsTool(Tool):
    """The tool that picks two points on the picture. It takes clicks only, so that a drag still pans."""

    cursor = Qt.CursorShape.CrossCursor
    hint = "Click two points whose distance you know. Drag to pan, and scroll to zoom."

    def __init__(self, picked: Callable[[], object], left: Callable[[], object]) -> None:
        self._picked, self._left = picked, left
        self.points: list[Point] = []
        self._hover: Point | None = None

    def click(self, pointer: Pointer) -> None:
        if len(self.points) != 1:
            self.points = [pointer.at]
        elif math.dist(self.points[0], pointer.at) >= _LEAST_PIXELS * pointer.pixel:
            self.points.append(pointer.at)
        self._hover = pointer.at
        self._picked()

    def move(self, pointer: Pointer) -> bool:
        self._hover = pointer.at
        return len(self.points) == 1

    def leave(self) -> None:
        self._left()

    def paint(self, painter: QPainter, scale: float) -> None:
        if self.points and self._hover:
            paint_line(painter, scale, [*self.points, self._hover][:2], NEUTRAL, dashed=len(self.points) == 1)
            for point in self.points:
                paint_handle(painter, scale, point, NEUTRAL, 3.5)
            paint_tag(painter, scale, self.points[0], "Stays put", NEUTRAL)
