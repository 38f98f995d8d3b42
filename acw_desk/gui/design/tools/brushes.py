"""The brush, and the tool that raises and lowers hills."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from acw_desk.editing.strokes import brushed, lowered, raised, swept
from acw_desk.gui.canvas.overlay import BAD, NEUTRAL, paint_shape, paint_tag
from acw_desk.gui.canvas.tool import Pointer, Tool
from acw_desk.gui.design.desk import Desk
from acw_desk.model.base import Point
from acw_desk.model.features import KINDS


class BrushTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    hint = "Drag to add to an area, or Shift+drag to cut from it. + and − change the brush."

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._stroke: list[Point] = []
        self._hover: Point | None = None
        self._cutting = False

    def press(self, pointer: Pointer) -> bool:
        self.move(pointer)
        self._stroke = [pointer.at]
        return True

    def move(self, pointer: Pointer) -> bool:
        self._hover = pointer.at
        if self._stroke:
            self._stroke.append(pointer.at)
        else:
            self._cutting = pointer.shift
        return True

    def release(self, pointer: Pointer) -> None:
        if self._stroke:
            self._apply()
        self._stroke = []

    def _apply(self) -> None:
        desk, pen = self._desk, self._desk.pen
        if KINDS[pen.kind].shape != "area":
            desk.editor.refused.emit(
                f"The brush paints areas. Draw a {KINDS[pen.kind].title} freehand, or click by click."
            )
            return
        shape = swept(self._stroke, desk.brush).intersection(desk.editor.now.ground.bounds)
        text = f"{'Cut' if self._cutting else 'Brush'} {KINDS[pen.kind].title}"
        desk.draw(text, partial(brushed, pen=pen, shape=shape, cutting=self._cutting))

    def cancel(self) -> bool:
        begun, self._stroke = bool(self._stroke), []
        return begun

    def unhover(self) -> None:
        self._hover = None

    def leave(self) -> None:
        self._stroke, self._hover = [], None

    def paint(self, painter: QPainter, scale: float) -> None:
        if self._hover:
            paint_shape(
                painter,
                scale,
                swept(self._stroke or [self._hover], self._desk.brush),
                BAD if self._cutting else NEUTRAL,
            )


class HillTool(BrushTool):
    hint = (
        "Drag to raise the ground a level above where you start, or Shift+drag to lower it. + and − change the brush."
    )

    def _level(self) -> int:
        """The one that the stroke makes or takes away."""
        start = self._stroke[0] if self._stroke else self._hover or (0, 0)
        here = self._desk.editor.now.ground.level_at(start)
        return max(1, here) if self._cutting else here + 1

    def _apply(self) -> None:
        desk, level = self._desk, self._level()
        shape = swept(self._stroke, desk.brush).intersection(desk.editor.now.ground.bounds)
        if self._cutting:
            desk.draw("Lower the ground", partial(lowered, shape=shape, level=level), "contour")
        else:
            desk.draw("Raise the ground", partial(raised, shape=shape, level=level, steep=desk.pen.steep), "contour")

    def paint(self, painter: QPainter, scale: float) -> None:
        super().paint(painter, scale)
        if self._hover:
            above = (self._hover[0], self._hover[1] + self._desk.brush / 2)
            paint_tag(
                painter, scale, above, f"to level {self._level() - self._cutting}", BAD if self._cutting else NEUTRAL
            )
