"""A dock's content that is made when its tab is first chosen, so that it does not hold up the map."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDockWidget, QWidget


class OnDemand(QWidget):
    _filled = False

    def fill(self) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        # A dock behind another's tab is shown too, so a show event would come too soon.
        if event.type() == QEvent.Type.ParentChange and isinstance(dock := self.parentWidget(), QDockWidget):
            dock.visibilityChanged.connect(self._revealed)
        return super().event(event)

    def _revealed(self, visible: bool) -> None:
        if visible and not self._filled:
            self._filled = True
            self.fill()
