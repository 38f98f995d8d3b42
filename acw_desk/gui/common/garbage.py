"""Running Python's garbage collector only between events, on the window's thread.

Left alone it runs at any allocation, and destroys Qt objects there. Qt crashes if that is on another thread, and hangs
if it is inside a `disconnect`, whose lock the destructor needs.
"""

import gc
from functools import cache

from PySide6.QtCore import QCoreApplication, QTimer

_EVERY_MS = 250


def collect_by_timer() -> None:
    """From now on, collect garbage only from a timer on this thread."""
    gc.disable()
    if not _timer().isActive():
        _timer().start()


@cache
def _timer() -> QTimer:
    timer = QTimer(QCoreApplication.instance(), interval=_EVERY_MS)
    timer.timeout.connect(_collect)
    return timer


def _collect() -> None:
    if due := [age for age, count in enumerate(gc.get_count()) if count > gc.get_threshold()[age]]:
        gc.collect(max(due))
