"""What the map shows of the selection, under any tool."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from acw_desk.editing.selection import ids_of, shapes_of
from acw_desk.engine.state.setup_areas import setup_area
from acw_desk.engine.state.situation import Situation
from acw_desk.gui.canvas.overlay import NEUTRAL, SELECTED, paint_shape
from acw_desk.gui.canvas.tiles import Tiles, in_view
from acw_desk.gui.files.editor import Editor
from acw_desk.model.refs import Ref
from acw_desk.render.space import box_of, grown


def paint_selection(painter: QPainter, scale: float, editor: Editor) -> None:
    """Outline the selection, and for one unit or command shade where it may set up."""
    if picture := _picture(editor.now, editor.selection, scale):
        picture.paint(painter, in_view(painter), scale)


@lru_cache(1)
def _picture(now: Situation, selection: tuple[Ref, ...], scale: float) -> Tiles | None:
    """The selection's outlines as tiles, which are kept through a drag or a pan."""
    areas = []
    if len(selection) == 1:
        owners = [(now.unit(each).setup, now.unit(each).command) for each in ids_of(selection, "unit")]
        for own_cells, command in [*owners, *(((), each) for each in ids_of(selection, "command"))]:
            if area := setup_area(now.ground, now.forces.command(command), own_cells):
                areas.append(area)
    # A ring, since a dot would hide the label or bridge that it marks.
    shapes = {ref: each if each.length else each.buffer(11 / scale) for ref, each in shapes_of(now, selection).items()}

    def paint(painter: QPainter, scale: float, _: QRectF) -> None:
        for area in areas:
            paint_shape(painter, scale, area, NEUTRAL)
        for ref, shape in shapes.items():
            paint_shape(painter, scale, shape, SELECTED, filled=ref.kind == "objective", width=2.2)

    box = box_of([*areas, *shapes.values()])
    return None if box is None else Tiles(grown(box, 4 / scale), paint)
