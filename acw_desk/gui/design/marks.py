"""What the map shows of the selection, under any tool."""

from PySide6.QtGui import QPainter

from acw_desk.editing.selection import ids_of, shapes_of
from acw_desk.engine.setup import setup_area
from acw_desk.gui.design.editor import Editor
from acw_desk.gui.tools.overlay import NEUTRAL, SELECTED, paint_shape


def paint_selection(painter: QPainter, scale: float, editor: Editor) -> None:
    """Its outlines, and for one unit or command, where it may set up."""
    now, selection = editor.now, editor.selection
    if len(selection) == 1:
        owners = [(now.unit(each).setup, now.unit(each).command) for each in ids_of(selection, "unit")]
        for own_cells, command in [*owners, *(((), each) for each in ids_of(selection, "command"))]:
            if area := setup_area(now.ground, now.forces.command(command), own_cells):
                paint_shape(painter, scale, area, NEUTRAL)
    for ref, shape in shapes_of(now, selection).items():
        # A ring, since a dot would hide the label or bridge that it marks.
        shape = shape if shape.length else shape.buffer(11 / scale)
        paint_shape(painter, scale, shape, SELECTED, filled=ref.kind == "objective", width=2.2)
