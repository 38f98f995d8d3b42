"""Files that come from the desktop: by a double click, or by macOS's event."""

import subprocess
import sys

import pytest

from acw_desk import paths
from acw_desk.gui.shell.app import open_when_free

SHILOH = paths.SCENARIOS / "shiloh.acw"

# The suite has its one QApplication, so the real one is started in a process of its own.
WATCHED = """
import runpy, sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from acw_desk.gui.shell import app

def look(window):
    box, document = app.QApplication.activeModalWidget(), window.files.document
    if box or document:
        print(box.text() if box else document.scenario.rules, file=sys.__stdout__)
        app.QApplication.exit()

class Watched(app.Window):
    def showEvent(self, event):
        if file := {handed_over!r}:
            QTimer.singleShot(0, lambda: app.QApplication.sendEvent(app.QApplication.instance(), QFileOpenEvent(file)))
        QTimer(self, timeout=lambda: look(self)).start(20)

app.Window = Watched
if {no_console}:
    sys.stdout = sys.stderr = None
runpy.run_path("packaging/bundle/entry.py", run_name="__main__")
"""


@pytest.fixture
def start(pytestconfig):
    def shown(*words, handed_over="", no_console=False):
        script = WATCHED.format(handed_over=str(handed_over), no_console=no_console)
        command = [sys.executable, "-c", script, *words]
        return subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True, timeout=120)

    return shown


def test_a_file_that_macos_hands_over_is_opened(start, tmp_path):
    file = tmp_path / "Müller's Бой.acw"
    file.write_bytes(SHILOH.read_bytes())
    assert start(handed_over=file) == "regimental\n"


@pytest.mark.parametrize(("flags", "no_console"), [(["--desktop"], False), ([], True)])
def test_a_damaged_file_from_the_desktop_is_explained_in_the_window(start, tmp_path, flags, no_console):
    file = tmp_path / "cut.acw"
    file.write_bytes(SHILOH.read_bytes()[:200])
    assert "cut.acw" in start(*flags, file, no_console=no_console)


def test_a_file_handed_over_asks_about_unsaved_work_first(launch):
    user = launch().new_scenario()
    document = user.window.files.document
    open_when_free(user.window, SHILOH)
    user.settle()
    user.click("Cancel")
    assert user.window.files.document is document


def test_a_file_handed_over_waits_for_the_dialog_that_is_up(launch, qtbot):
    user = launch()
    user.press("Ctrl+O")
    open_when_free(user.window, SHILOH)
    user.settle()
    assert user.window.files.document is None
    user.click("Cancel")
    qtbot.waitUntil(lambda: user.window.files.document is not None)
    assert user.window.files.document.scenario.rules == "regimental"
