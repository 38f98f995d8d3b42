"""Scrolling sideways while the names stay in view."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QScrollBar, QTreeWidget


class ColumnBar(QScrollBar):
    """Stands in for a tree's own bar. Its value is how many columns after the first are hidden."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setPageStep(2)
        self._tree = tree
        self._widths: dict[int, int] = {}
        tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        tree.horizontalScrollBar().valueChanged.connect(lambda: tree.horizontalScrollBar().setValue(0))
        tree.header().setStretchLastSection(False)
        tree.header().sectionResized.connect(self._resized)
        tree.viewport().installEventFilter(self)
        self.valueChanged.connect(self._hide_columns)

    def reveal(self, column: int) -> None:
        if column > 0:
            self.setValue(min(max(self.value(), self._needed_for(column)), column - 1))

    def _needed_for(self, column: int) -> int:
        """How many must be hidden for this one to be wholly in view."""
        widths = [self._widths.get(each, self._tree.columnWidth(each)) for each in range(column + 1)]
        room = self._tree.viewport().width() - widths[0]
        return next((hidden for hidden in range(column) if sum(widths[hidden + 1 :]) <= room), max(column - 1, 0))

    def _resized(self, column: int, old: int, width: int) -> None:
        if width and width != self._widths.get(column):
            self._widths[column] = width
            self._fit()

    def _fit(self) -> None:
        self.setMaximum(self._needed_for(self._tree.columnCount() - 1))

    def _hide_columns(self, hidden: int) -> None:
        for column in range(1, self._tree.columnCount()):
            self._tree.setColumnHidden(column, column <= hidden)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        elif isinstance(event, QWheelEvent) and abs(event.angleDelta().x()) > abs(event.angleDelta().y()):
            self.wheelEvent(event)
            return True
        return False
