"""File › Import › Map picture with a world file."""

from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from acw_desk.exchange.imports.job import Imported, Progress, with_table_options
from acw_desk.exchange.imports.scans.registration import PlacedScan, laid, read
from acw_desk.ground.terrain import ground_of
from acw_desk.gui.common.map_preview import MapPreview
from acw_desk.gui.common.widgets import STRETCH, fill_layout, label
from acw_desk.gui.design.importing.dialog import ImportDialog
from acw_desk.gui.design.importing.geojson.locator import Backdrop
from acw_desk.gui.design.importing.geojson.place import TablePlacer
from acw_desk.gui.files.editor import Editor
from acw_desk.render.picture import Picture, fitted, paint_table
from acw_desk.render.space import table_rect
from acw_desk.render.style import COLOUR
from acw_desk.render.underlay import paint_underlay

_ADVICE = (
    "The picture is laid under the table to trace from, and is never printed. "
    "Drag the table's outline to the ground that you want."
)
_SKETCH = 600
"""Pixels."""


class _UnderlayPreview(MapPreview):
    """The map as Design shows it: over its underlay."""

    def paintEvent(self, event: QPaintEvent) -> None:
        if scenario := self.scenario:
            frame = fitted(scenario.table, QRectF(self.rect()))
            scale = frame.width() / scenario.table.width
            with QPainter(self) as painter:
                paint_table(painter, Picture(ground_of(scenario), (), ()), frame, COLOUR, named=False)
                painter.translate(frame.bottomLeft())
                painter.scale(scale, scale)
                paint_underlay(painter, scenario, scale, table_rect(scenario.table))


class ScanDialog(ImportDialog):
    """Imports a picture with a world file, to trace from."""

    def __init__(self, owner: QWidget, editor: Editor, path: Path) -> None:
        super().__init__(owner, editor, path, controls_width=410, preview=_UnderlayPreview())
        self._place = TablePlacer(self.scenario, 260)
        self._place.setEnabled(False)
        fill_layout(self.controls, [label(_ADVICE, "muted"), self._place, STRETCH])
        self.preview.draw(self.scenario)

        def survey(progress: Progress) -> tuple[PlacedScan, Backdrop]:
            source = read(path, progress)
            small = source.pixels.image.scaled(_SKETCH, _SKETCH, mode=Qt.TransformationMode.SmoothTransformation)
            return source, Backdrop(small, source.corners)

        self.work(survey, self._begin)

    def _begin(self, survey: tuple[PlacedScan, Backdrop]) -> None:
        source, self._place.locator.backdrop = survey
        self._place.setEnabled(True)
        self._place.changed.connect(lambda: self._lay(source))
        self._lay(source)

    def _lay(self, source: PlacedScan) -> None:
        scenario, options = self.scenario, self._place.options
        # A table that misses the picture is refused, and must still be there to drag back.
        if (asked := with_table_options(scenario, options)).earth:
            self._place.draw(asked)
        self.propose(lambda progress: laid(source, scenario, options, progress))

    def show_proposal(self, proposal: Imported) -> None:
        super().show_proposal(proposal)
        self._place.draw(proposal.scenario)
