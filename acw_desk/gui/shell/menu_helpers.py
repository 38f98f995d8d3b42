"""Building menus: groups of items, and menus that are filled as they open."""

from collections.abc import Callable, Iterable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget


def add_groups(holder: QWidget, *groups: Iterable[QAction]) -> None:
    """Add groups of items to a menu or a tool bar, with a line after each."""
    for group in groups:
        line = QAction(holder)
        line.setSeparator(True)
        holder.addActions([*group, line])


def fill_as_it_opens(menu: QMenu, fill: Callable[[QMenu], str]) -> None:
    """Have `fill` add the menu's items each time that it opens, and return the words to show if there are none."""

    def refill() -> None:
        menu.clear()
        words = fill(menu)
        if menu.isEmpty():
            menu.addAction(words).setEnabled(False)

    # macOS hides a menu that is empty.
    menu.addAction("…").setEnabled(False)
    menu.aboutToShow.connect(refill)
