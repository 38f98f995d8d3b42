"""The launcher's `bench`, and the benchmarks' report. Nothing is timed here."""

import json
import runpy
import subprocess

import pytest

from tests.benchmarks.speed import __main__ as speed
from tests.benchmarks.speed.timing import Figure, UnfairError


@pytest.fixture
def bench(pytestconfig, monkeypatch):
    """Gives what the launcher would run, on a Debian whose Python lacks GDAL."""
    launcher, ran = runpy.run_path(str(pytestconfig.rootpath / "packaging" / "run.py")), []

    def run(command, **_):
        ran.append(command)
        return subprocess.CompletedProcess(command, int("osgeo" in command[-1]))

    def commands(user_id, *args):
        monkeypatch.setattr("os.geteuid", lambda: user_id, raising=False)
        launcher["bench"](list(args))
        return [" ".join(each) for each in ran]

    monkeypatch.setattr("subprocess.run", run)
    monkeypatch.setattr("shutil.which", lambda name: name)
    return commands


@pytest.mark.parametrize("user_id", [0, 1000])
def test_a_missing_peer_is_named_and_only_root_installs_it(bench, capsys, user_id):
    ran, said = bench(user_id, "--json"), capsys.readouterr()
    assert ran[-1].endswith("-m tests.benchmarks.speed --json")
    assert "apt-get install -y --no-install-recommends python3-gdal" in said.err
    assert not said.out
    assert any(each.startswith("apt-get install") for each in ran) == (user_id == 0)


def test_games_are_given_the_other_arguments_and_need_no_peer(bench):
    (ran,) = bench(0, "--games", "--json")
    assert ran.endswith("-m tests.benchmarks.games --json")


def test_the_report_marks_a_miss_and_leaves_out_what_was_not_measured(monkeypatch, capsys):
    def measured(job):
        if job == "sight:line":
            raise UnfairError("no lines")
        return {"edit_10x": Figure(30, 10), "open_10x": Figure(30, 10)}

    monkeypatch.setattr(speed, "_apart", measured)
    monkeypatch.setattr("sys.argv", ["speed", "--json", "edit_10x", "sight_10x", "open_10x"])
    assert speed.main() == 1
    said = capsys.readouterr()
    assert json.loads(said.out) == {"edit_10x": 3, "open_10x": 3}
    assert [line.split()[0] for line in said.err.splitlines() if "MISS" in line] == ["edit_10x"]
    assert "sight_10x could not be measured: no lines" in said.err
