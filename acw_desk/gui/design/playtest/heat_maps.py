"""Where the fighting was, for one version or two."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from acw_desk.ground.terrain import ground_of
from acw_desk.gui.common.theme import colours
from acw_desk.gui.common.widgets import LEFT, RIGHT, named
from acw_desk.model.scenario import Scenario
from acw_desk.render.fonts import font
from acw_desk.render.heat import density, paint_heat, paint_heat_key
from acw_desk.render.picture import Picture, fitted, paint_table
from acw_desk.render.space import Array
from acw_desk.render.style import COLOUR

_LINE = 22


class HeatMaps(QWidget):
    """A map of each version, shaded by how often its ground was attacked."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "Heat map of the fighting")
        self.setMinimumSize(300, 240)
        self.maps: list[tuple[str, Scenario, Array]] = []
        self._plates: dict[int, tuple[Scenario, QPixmap]] = {}

    def show_maps(self, maps: Sequence[tuple[str, Scenario, dict[tuple[int, int], float]]]) -> None:
        self.maps = [(title, scenario, density(blows, scenario.table)) for title, scenario, blows in maps]
        self.update()

    def _spaces(self) -> list[QRectF]:
        """The room for each map: side by side or one above the other, whichever makes them larger."""
        count, width, height = len(self.maps), self.width(), self.height() - _LINE
        rows = [QRectF(0, place * height / count, width, height / count) for place in range(count)]
        columns = [QRectF(place * width / count, 0, width / count, height) for place in range(count)]
        ways = ([each.adjusted(3, _LINE, -3, -3) for each in way] for way in (rows, columns))
        return max(ways, key=lambda way: fitted(self.maps[0][1].table, way[0]).width())

    def _plate(self, place: int, scenario: Scenario, frame: QRectF) -> QPixmap:
        ratio = self.devicePixelRatioF()
        size, known = (frame.size() * ratio).toSize(), self._plates.get(place)
        if known is None or known[0] is not scenario or known[1].size() != size:
            plate = QPixmap(size)
            plate.setDevicePixelRatio(ratio)
            plate.fill(COLOUR.paper)
            with QPainter(plate) as painter:
                paint_table(painter, Picture(ground_of(scenario), (), ()), QRectF(QPointF(), frame.size()), COLOUR)
            known = self._plates[place] = scenario, plate
        return known[1]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.maps:
            return
        most = max(float(heat.max()) for _, _, heat in self.maps)
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().muted))
            painter.setFont(font(13, bold=True))
            for place, ((title, scenario, heat), space) in enumerate(zip(self.maps, self._spaces(), strict=True)):
                frame = fitted(scenario.table, space)
                frame.moveTop(space.top())
                if frame.size().toSize().isEmpty():
                    continue
                painter.drawPixmap(frame.topLeft(), self._plate(place, scenario, frame))
                paint_heat(painter, frame, heat, most)
                words = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideRight, int(space.width()))
                painter.drawText(QRectF(frame.left(), space.top() - _LINE, space.width(), _LINE), LEFT, words)
            key = QRectF(self.width() / 2 - 50, frame.bottom() + 9, 100, 10)
            painter.fillRect(key, COLOUR.paper)
            paint_heat_key(painter, key)
            painter.setFont(font(12))
            painter.drawText(key.adjusted(-110, -5, -106, 5), RIGHT, "Never attacked")
            painter.drawText(key.adjusted(106, -5, 110, 5), LEFT, "Most attacked")
