"""A fault of our own, in a real event loop, since Qt treats exceptions differently inside one."""

import json
import subprocess
import sys

import pytest

from acw_desk.gui.common import faults
from acw_desk.storage.files import open_file
from acw_desk.storage.games import as_saved
from acw_desk.storage.recovery import Recorder, recoverable
from tests.faults.faulty_window import CAUSES
from tests.support.released import GAMES


def test_a_fault_anywhere_keeps_the_game_is_logged_and_is_told_once(pytestconfig, tmp_path):
    command = [sys.executable, "-m", "tests.faults.faulty_window", GAMES["one-hour"], tmp_path / "seen"]
    ran = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    seen, game = json.loads((tmp_path / "seen").read_text())
    assert seen.pop("plays on")
    once = {"repeated": True, "told": [True, False, False], "logged": 1, "kept": True}
    assert seen == dict.fromkeys(CAUSES, once)
    assert as_saved(recoverable()[0].recover()).model_dump(mode="json") == game


def test_the_log_goes_elsewhere_when_the_users_folder_is_unusable(user_folder, tmp_path, monkeypatch):
    user_folder.touch()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert "KeyError: 'Бой'" in faults.write_log(KeyError("Бой")).read_text(encoding="utf-8")
    monkeypatch.setattr("tempfile.tempdir", str(user_folder))
    assert faults.write_log(KeyError()) is None


def test_the_log_does_not_grow_for_ever(user_folder):
    log = faults.write_log(ValueError("x" * 1_000_000))
    faults.write_log(ValueError("later"))
    assert (log.stat().st_size < 1000, len(list(user_folder.iterdir()))) == (True, 2)


@pytest.mark.parametrize("how", ["opened", "recovered"])
def test_a_fault_in_the_unfinished_command_does_not_cost_the_game(how, monkeypatch):
    game = open_file(GAMES["square"]).game
    recorder = Recorder(game)
    for _ in range(2):
        recorder.record()
    recorder.leave()
    monkeypatch.setattr("acw_desk.engine.procedures.driver.ProcedureRun.answer", lambda *_: 1 / 0)
    again = open_file(GAMES["square"]).game if how == "opened" else recoverable()[0].recover()
    assert (again.history.state, again.question) == (game.history.state, None)
    assert "ZeroDivisionError" in again.notice


FAILING_START = """
from PySide6.QtWidgets import QApplication, QLabel
from acw_desk.cli.main import main
from acw_desk.gui.design.workspace import DesignWorkspace

def look(app):
    app.processEvents()
    print(*(each.text() for each in app.allWidgets() if isinstance(each, QLabel) and each.isVisible()))
    return 0

QApplication.exec, DesignWorkspace._build_docks = look, lambda _: 1 / 0
main(["first-battle"])
"""


def test_a_fault_in_showing_the_first_file_is_logged_and_told(user_folder):
    ran = subprocess.run([sys.executable, "-c", FAILING_START], capture_output=True, text=True)
    assert "met a fault of its own" in ran.stdout, ran.stderr
    assert "ZeroDivisionError" in (user_folder / "faults.log").read_text()
