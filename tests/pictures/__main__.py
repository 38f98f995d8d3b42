"""Retake the manual's pictures: `python -m tests.pictures [NAME…]`."""

import os
import pkgutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from PySide6.QtWidgets import QApplication

from acw_desk.gui.common.theme import follow_system

if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    follow_system(QApplication([]))
    every = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)]) if each.name != "__main__"]
    for name in sys.argv[1:] or every:
        with tempfile.TemporaryDirectory() as home:
            os.environ["ACW_DESK_HOME"] = home
            import_module(f"tests.pictures.{name}").take(Path(home))
