"""The terrain on the screen, with any scan that is being traced."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from acw_desk.ground.terrain import Ground
from acw_desk.gui.canvas.tiles import Tiles
from acw_desk.render.plate import plate_of
from acw_desk.render.space import table_rect
from acw_desk.render.style import Style
from acw_desk.render.underlay import paint_underlay


class TerrainLayer:
    """The cached tiles that hold the terrain."""

    def __init__(self, ground: Ground, style: Style) -> None:
        self._plate, self._traced = plate_of(ground, style), False
        self.tiles = Tiles(table_rect(ground.table), self._paint, opaque=True)

    def show(self, ground: Ground, style: Style, traced: bool) -> None:
        before, look = self._plate, self._look()
        self._plate, self._traced = plate_of(ground, style), traced
        changed = self._plate.changes_from(before, self.tiles.scale) if self._look() == look else None
        if changed is None:
            self.tiles = Tiles(table_rect(ground.table), self._paint, opaque=True)
        else:
            self.tiles.spoil(changed)

    def _look(self) -> object:
        """All that the tiles depend on, but for the features."""
        scenario = self._plate.ground.scenario
        return scenario.table, scenario.grid, scenario.underlay if self._traced else None, self._plate.style

    def _paint(self, painter: QPainter, scale: float, exposed: QRectF) -> None:
        self._plate.paint(painter, scale, exposed)
        if self._traced:
            paint_underlay(painter, self._plate.ground.scenario, scale, exposed)
