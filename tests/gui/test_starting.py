"""What is left out of the start, which one stray import would undo."""

import subprocess
import sys

SHOW_AND_LIST = """
import sys
from PySide6.QtWidgets import QApplication
from acw_desk.cli.main import main
QApplication.exec = lambda _: print(*sys.modules) or 0
main(["gettysburg-day2"])
"""
LATER = ("networkx", "filelock", "acw_desk.engine.game", "acw_desk.engine.questions", "acw_desk.gui.play")


def test_a_scenario_opens_without_what_only_a_game_needs():
    loaded = subprocess.run([sys.executable, "-c", SHOW_AND_LIST], capture_output=True, text=True).stdout.split()
    assert "acw_desk.gui.design.workspace" in loaded
    assert [each for each in loaded if each in LATER or each.endswith("richmond.ruleset")] == []
