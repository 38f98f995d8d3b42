"""The command that opens the window."""

import os
import sys

from acw_desk.model.base import BadInput
from acw_desk.storage.files import locate, open_file


def open_window(name: str | None) -> int:
    opened = open_file(locate(name)) if name is not None else None
    # Qt would abort the process, with advice that helps nobody.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise BadInput("There is no display to open the window on. See 'acw-desk --help' for what works without one.")
    from acw_desk.gui.app import run

    return run(opened)
