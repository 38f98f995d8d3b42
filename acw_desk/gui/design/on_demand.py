"""A dock's content that is made when its tab is first chosen, so that it does not hold up the map."""

import pkgutil

from PySide6.QtWidgets import QWidget

from acw_desk.gui.common.widgets import column
from acw_desk.gui.files.editor import Editor


class OnDemand(QWidget):
    """Stands in for a panel, named as "module:Class" within this package, until its dock first comes to the front."""

    def __init__(self, panel: str, editor: Editor, least_width: int = 0) -> None:
        super().__init__()
        self._panel, self._editor = panel, editor
        self.setMinimumWidth(least_width)

    def reveal(self, visible: bool) -> None:
        """Make the panel when its dock's `visibilityChanged` says so. A show event comes even behind a tab."""
        if visible and not self.layout():
            column(self, parts=[pkgutil.resolve_name(f"{__package__}.{self._panel}")(self._editor)])
