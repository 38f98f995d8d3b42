"""What is left out of the start, which one stray import would undo."""

import re
import subprocess
import sys

import pytest

SHOW_AND_LIST = """
import sys
from PySide6.QtWidgets import QApplication
from acw_desk.cli.main import main
QApplication.exec = lambda _: print(*sys.modules) or 0
main(sys.argv[1:])
"""
LATER = (
    "networkx",
    "filelock",
    "acw_desk.engine.game",
    "acw_desk.engine.procedures.questions",
    "acw_desk.gui.play",
    "acw_desk.gui.design.tracing",
)


@pytest.mark.parametrize(("words", "page"), [(["gettysburg-day2"], "design.workspace"), ([], "shell.start_page")])
def test_the_window_opens_without_what_is_not_yet_needed(words, page):
    command = [sys.executable, "-c", SHOW_AND_LIST, *words]
    loaded = subprocess.run(command, capture_output=True, text=True).stdout.split()
    assert f"acw_desk.gui.{page}" in loaded
    assert [each for each in loaded if each in LATER or re.fullmatch(r"acw_desk.rules.\w+.ruleset", each)] == []


WATCH_THE_COLLECTOR = """
import gc, os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from acw_desk.cli.main import main

def seen(phase, _):
    if gc.get_freeze_count():
        print(sys._getframe(1).f_code.co_name, flush=True)
        os._exit(0)

def littering(app, run=QApplication.exec, kept=[]):
    timer = QTimer(app, interval=10, timeout=lambda: kept.extend([] for _ in range(1000)))
    timer.start()
    return run()

gc.callbacks.append(seen)
QApplication.exec = littering
main(["first-battle"])
"""


def test_the_running_app_collects_garbage_only_from_its_timer():
    ran = subprocess.run([sys.executable, "-c", WATCH_THE_COLLECTOR], capture_output=True, text=True, timeout=60)
    assert ran.stdout.split() == ["_collect"], ran.stderr
