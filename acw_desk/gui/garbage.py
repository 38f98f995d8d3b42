"""Keeping Python's garbage collector on the window's thread.

It runs on whichever thread happens to fill its quota. Qt crashes if an object with a timer is destroyed on another.
"""

import gc
import threading
from functools import cache

from PySide6.QtCore import QCoreApplication, QTimer

_EVERY_MS = 100
_workers: list[threading.Thread] = []


def start_apart(worker: threading.Thread) -> None:
    """Start a thread. While it lives, garbage is collected only from a timer."""
    gc.disable()
    worker.start()
    _workers.append(worker)
    if not _timer().isActive():
        _timer().start()


def resume_collecting() -> None:
    """Unless a thread is at work, whose end will do it."""
    if not _workers:
        gc.enable()


@cache
def _timer() -> QTimer:
    timer = QTimer(QCoreApplication.instance(), interval=_EVERY_MS)
    timer.timeout.connect(_collect)
    return timer


def _collect() -> None:
    _workers[:] = filter(threading.Thread.is_alive, _workers)
    if not _workers:
        _timer().stop()
        gc.enable()
    elif due := [age for age, count in enumerate(gc.get_count()) if count > gc.get_threshold()[age]]:
        gc.collect(max(due))
