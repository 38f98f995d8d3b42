"""The Import menu."""

import importlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from acw_desk import rules
from acw_desk.exchange.imports.sources import SORTS
from acw_desk.gui.dialogs import choose_file
from acw_desk.gui.widgets import action
from acw_desk.model.scenario import Scenario
from acw_desk.model.table import Table

if TYPE_CHECKING:
    from acw_desk.gui.window import Window

_CLIPBOARD = Path("the clipboard")


def fill_import_menu(menu: QMenu, window: "Window") -> None:
    for name, sort in SORTS.items():
        menu.addAction(action(window, f"&{sort.title}…", partial(_choose, window, name)))
    paste = partial(_begin, window, "rosters", "PasteDialog", _CLIPBOARD)
    menu.addAction(action(window, "Order of battle from the &clipboard…", paste))


def _choose(window: "Window", name: str) -> None:
    sort = SORTS[name]
    pattern = f"{sort.title} ({' '.join(f'*{each}' for each in sort.suffixes)});;All files (*)"
    choose_file(window, "Import", window.preferences.folder(), pattern, partial(_begin, window, name, "Dialog"))


def _begin(window: "Window", name: str, dialog: str, path: Path) -> None:
    """With nothing open, it goes into a new scenario."""
    if window.filing.document is None:
        window.filing.create(Scenario(title=path.stem, rules=rules.USUAL, table=Table(width=72, depth=48)))
    assert window.filing.document is not None
    if path is not _CLIPBOARD:
        window.preferences.note_folder(path.parent)
    window.show_workspace("Design")
    module = importlib.import_module(f"{__package__}.{name}")
    getattr(module, dialog)(window, window.filing.document.editor, path).open()
