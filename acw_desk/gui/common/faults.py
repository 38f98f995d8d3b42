"""Catching faults. Bad input becomes a message; a fault of our own goes to a log, and the user is told once."""

import contextlib
import platform
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, QUrl, Signal, qVersion
from PySide6.QtGui import QDesktopServices

from acw_desk import paths
from acw_desk.gui.common.banners import Banners
from acw_desk.model.base import BadInput

_QUIET = 60
"""Seconds that a fault must stay away before it is news again. One in painting comes back with every frame."""
_LONGEST_LOG = 1_000_000


def write_log(fault: BaseException) -> Path | None:
    """Write a fault to the log, and return the file that took it, if any would."""
    system = f"{platform.platform()}, Python {platform.python_version()}, Qt {qVersion()}"
    text = f"{datetime.now():%Y-%m-%d %H:%M:%S}  {system}\n{''.join(traceback.format_exception(fault))}\n"
    with contextlib.suppress(OSError):
        log = paths.user_folder() / "faults.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _LONGEST_LOG:
            log.replace(log.with_name("faults-earlier.log"))
        with log.open("ab") as file:
            file.write(text.encode(errors="replace"))
        return log
    with (
        contextlib.suppress(OSError),
        tempfile.NamedTemporaryFile(prefix="acw-desk-", suffix=".log", delete=False) as spare,
    ):
        spare.write(text.encode(errors="replace"))
        spare.flush()
        return Path(spare.name)
    return None


class _FaultReporter(QObject):
    """Logs uncaught exceptions, and tells the user of each in a banner."""

    met = Signal(object, str)
    """The log, and the fault in a line."""

    def __init__(self, banners: Banners) -> None:
        super().__init__(banners)
        self._banners = banners
        self._last_met: dict[object, float] = {}
        # Queued, since a banner cannot be posted from another thread, or in the middle of painting.
        self.met.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def report(self, kind: type[BaseException], fault: BaseException | None, trace: TracebackType | None) -> None:
        if fault is None or issubclass(kind, SystemExit):
            return
        places = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        same, now = (kind, *places[-1:]), time.monotonic()
        before, self._last_met[same] = self._last_met.get(same), now
        if before is None or now - before > _QUIET:
            log = write_log(fault)
            # The window may have gone.
            with contextlib.suppress(RuntimeError):
                self.met.emit(log, f"{kind.__name__}: {fault}"[:200])
        # Python keeps the last fault's frames, and a painter among them must not outlive its device.
        traceback.clear_frames(trace)

    def _tell(self, log: Path | None, summary: str) -> None:
        text = "ACW Desk met a fault of its own, and may not have finished that step. Your work is still here."
        if log:
            show = {"Show the log": lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log))}
            self._banners.post("fault", f"{text} The details are in {log}", show)
        else:
            self._banners.post("fault", f"{text} No log could be written. The fault was {summary}")


def report_faults(banners: Banners) -> None:
    """From now on, report uncaught exceptions from any thread in these banners."""
    report = _FaultReporter(banners).report
    sys.excepthook = report
    threading.excepthook = lambda met: report(met.exc_type, met.exc_value, met.exc_traceback)


def fault_in(attempt: Callable[[], object]) -> str:
    """The message of the bad input that something meets; empty if it goes well."""
    try:
        attempt()
    except BadInput as fault:
        return str(fault)
    return ""
