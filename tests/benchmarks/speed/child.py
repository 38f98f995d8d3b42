"""What runs in a fresh process. It imports only what its side would.

`bare`, and `app NAME`, print a line once they are painted, and their peak megabytes a second later.
`open FILE` prints the milliseconds from asking an open window for the file to its painted map.
"""

import os
import sys
import time

_SETTLING_MS = 1000


def peak_megabytes():
    if sys.platform == "linux":
        # ru_maxrss would start from the parent's.
        with open("/proc/self/status") as status:  # noqa: PTH123 (pathlib is more than the bare side needs)
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def finish(figure):
    print(figure, flush=True)
    os._exit(0)


def report_painted(window):
    """Called during the paint, which reaches the screen before the timer fires."""
    from PySide6.QtCore import QTimer

    QTimer.singleShot(0, lambda: print(window.width(), window.height(), flush=True))
    QTimer.singleShot(_SETTLING_MS, lambda: finish(peak_megabytes()))


def bare():
    import pydantic  # noqa: F401
    import shapely  # noqa: F401
    from PySide6.QtWidgets import QApplication, QMainWindow

    class Empty(QMainWindow):
        painted = False

        def paintEvent(self, event):
            if not self.painted:
                self.painted = True
                report_painted(self)

    application, window = QApplication([]), Empty()
    window.resize(1366, 768)
    window.show()
    application.exec()


def run_until_titled(name, then):
    """The real command. Its window takes the scenario's title once its map is painted."""
    from acw_desk.cli.main import main

    def watch():
        from PySide6.QtWidgets import QApplication

        run = QApplication.exec

        def watched(application):
            (window,) = (each for each in application.topLevelWidgets() if each.isVisible())
            window.windowTitleChanged.connect(lambda title: title != "ACW Desk" and then(window))
            return run()

        QApplication.exec = watched

    class Onlooker:
        """Qt is left for the command to load, in its own time and way."""

        @staticmethod
        def find_spec(module, *_):
            if module == "acw_desk.gui.shell.window":
                watch()

    sys.meta_path.insert(0, Onlooker)
    sys.exit(main([name]))


def open_after_another(file):
    from pathlib import Path

    from PySide6.QtCore import QTimer

    began = []

    def ask(window):
        began.append(time.perf_counter())
        window.files.open(Path(file))

    def painted(window):
        if began:
            QTimer.singleShot(0, lambda: finish((time.perf_counter() - began[0]) * 1000))
        else:
            QTimer.singleShot(0, lambda: ask(window))

    run_until_titled("first-battle", painted)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["bare"]:
            bare()
        case ["app", name]:
            run_until_titled(name, report_painted)
        case ["open", file]:
            open_after_another(file)
