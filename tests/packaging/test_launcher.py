"""What the launcher and `pip install .` install. Nothing is downloaded here: that is tests/benchmarks/wheels.py."""

import runpy
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
DEPENDENCIES = [
    Requirement(each) for each in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
]


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs a copy of the launcher where pip cannot install one file of pins, and gives the commands that it ran."""
    shutil.copytree(ROOT / "packaging", tmp_path / "packaging", ignore=shutil.ignore_patterns("licences"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    launcher = runpy.run_path(str(tmp_path / "packaging/run.py"))

    def launch(refused, *args):
        ran = []

        def run(command, **_):
            ran.append(" ".join(map(str, command)))
            if "--clear" in command:
                shutil.rmtree(launcher["VENV"], ignore_errors=True)
                launcher["BIN"].mkdir(parents=True)
                launcher["PYTHON"].touch()
                (launcher["BIN"] / "pip").touch()
            return subprocess.CompletedProcess(command, int(ran[-1].endswith(refused)))

        monkeypatch.setattr("subprocess.run", run)
        monkeypatch.setattr("os.execv", lambda _, command: run(command))
        monkeypatch.setattr("ctypes.CDLL", str)
        launcher["main"](list(args))
        return ran

    return launch


def test_the_app_starts_without_rasterio_and_later_runs_start_at_once(launch, capsys):
    assert launch("requirements-gis.txt", "list")[-1].endswith("-m acw_desk list")
    assert "Rasterio could not be installed" in capsys.readouterr().err
    (again,) = launch("requirements-gis.txt", "list")
    assert again.endswith("-m acw_desk list")


def test_the_checks_try_rasterio_again_and_insist_on_it(launch):
    launch("requirements-gis.txt", "list")
    with pytest.raises(SystemExit, match="installation failed"):
        launch("requirements-gis.txt", "test")


def test_after_a_failed_start_another_python_gets_a_new_venv(launch):
    with pytest.raises(SystemExit, match="which Pythons suit this computer"):
        launch("requirements.txt", "list")
    assert "-m venv --clear" in launch("nothing", "list")[0]


def test_every_dependency_is_pinned_and_no_pin_has_a_marker():
    lines = [
        line for name in ("", "-gis") for line in (ROOT / f"packaging/requirements{name}.txt").read_text().splitlines()
    ]
    pins = {canonicalize_name(pin.name): pin for pin in (Requirement(line) for line in lines if line[0].isalpha())}
    assert {canonicalize_name(each.name) for each in DEPENDENCIES} <= pins.keys()
    for pin in pins.values():
        assert pin.marker is None
        assert {each.operator for each in pin.specifier} in ({"=="}, {">=", "<="})


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("#1 SMP PREEMPT_DYNAMIC Debian 6.1.76-1", "x86_64", "3.15", [">=1.4"]),
        ("10.0.22631", "AMD64", "3.11", [">=1.4"]),
        ("Darwin Kernel Version 24.1.0: Thu Oct 10 21:02:27 PDT 2024", "x86_64", "3.14", [">=1.4"]),
        ("Darwin Kernel Version 23.6.0: Mon Jul 29 21:14:30 PDT 2024", "arm64", "3.14", ["<=1.5.1,>=1.4"]),
        ("Darwin Kernel Version 23.6.0: Mon Jul 29 21:14:30 PDT 2024", "x86_64", "3.13", ["==1.4.1"]),
        ("Darwin Kernel Version 22.6.0: Wed Jul  5 22:22:05 PDT 2023", "arm64", "3.12", ["==1.4.1"]),
        ("Darwin Kernel Version 22.6.0: Wed Jul  5 22:22:05 PDT 2023", "arm64", "3.14", []),
    ],
)
def test_pip_asks_for_a_rasterio_that_has_a_wheel(system, machine, python, wanted):
    target = {"platform_version": system, "platform_machine": machine, "python_version": python}
    asked = [each for each in DEPENDENCIES if each.name == "rasterio" and each.marker.evaluate(target)]
    assert [str(each.specifier) for each in asked] == wanted
