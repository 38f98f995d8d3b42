"""Buttons that drop a menu."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar

from acw_desk.gui.common.widgets import action


def add_menu_button(bar: QToolBar, text: str, items: Sequence[QAction]) -> QAction:
    """A tool button's own menu would block until it closes."""
    menu = QMenu(bar)
    menu.addActions(items)
    opener = action(bar, f"{text} ▾", lambda: menu.popup(bar.mapToGlobal(bar.actionGeometry(opener).bottomLeft())))
    opener.setToolTip(text)
    bar.addAction(opener)
    if button := bar.widgetForAction(opener):
        button.setAccessibleName(text)
    return opener
