"""Starting the application."""

import contextlib
import signal
import sys
import traceback
from datetime import datetime
from functools import partial
from types import TracebackType

from PySide6.QtWidgets import QApplication

from acw_desk import paths
from acw_desk.gui.theme import follow_system
from acw_desk.gui.window import Window
from acw_desk.storage.files import Opened


def run(opened: Opened | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("ACW Desk")
    # Ctrl+C in the terminal ends it at once; the recovery journal already has the game.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    follow_system(app)
    window = Window(opened)
    sys.excepthook = partial(report_fault, window)
    window.show()
    return app.exec()


def report_fault(window: Window, kind: type[BaseException], fault: BaseException, trace: TracebackType | None) -> None:
    """A fault of ours leaves the game open, and its details in a file."""
    log = paths.user_folder() / "faults.log"
    with contextlib.suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(
                f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(kind, fault, trace))}\n"
            )
    window.banners.post(
        "fault", f"ACW Desk met a fault of its own, and that step was not done. The details are in {log}"
    )
