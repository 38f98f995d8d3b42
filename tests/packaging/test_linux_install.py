import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The scripts are for Linux")


@pytest.fixture
def home(tmp_path):
    folder = tmp_path / "Müller & $on"
    folder.mkdir()
    return folder


@pytest.fixture
def download(pytestconfig, tmp_path):
    """The real scripts, around a stand-in for the program."""
    folder = shutil.copytree(pytestconfig.rootpath / "packaging/linux", tmp_path / "download")
    (folder / "acw-desk").touch(0o755)
    icon = folder / "desktop/icons/48x48/apps/acw-desk.png"
    icon.parent.mkdir(parents=True)
    icon.touch()
    return folder


def run(script, home):
    return subprocess.run([script], env={"HOME": str(home), "PATH": os.environ["PATH"]}, capture_output=True).returncode


def test_the_menu_entry_starts_the_installed_copy(download, home):
    assert run(download / "install.sh", home) == 0
    shutil.rmtree(download)
    program = home / ".local/share/acw-desk-program/acw-desk"
    assert (home / ".local/bin/acw-desk").resolve(strict=True) == program
    escaped = str(program).replace("$", r"\\$")
    assert f'\nExec="{escaped}" --desktop %f\n' in (home / ".local/share/applications/acw-desk.desktop").read_text()


def test_installing_again_leaves_nothing_of_the_old_version(download, home):
    (download / "old.so").touch()
    run(download / "install.sh", home)
    (download / "old.so").rename(download / "new.so")
    run(download / "install.sh", home)
    assert [file.name for file in home.rglob("*.so")] == ["new.so"]


def test_uninstalling_removes_all_that_was_installed_and_nothing_else(download, home):
    kept = {home / ".local/share/acw-desk/acw-settings.ini", home / ".local/bin/acw-desk"}
    for file in kept:
        file.parent.mkdir(parents=True)
        file.write_text("the user's")
    run(download / "install.sh", home)
    assert run(home / ".local/share/acw-desk-program/uninstall.sh", home) == 0
    assert {file for file in home.rglob("*acw*") if not file.is_dir()} == kept
    assert {file.read_text() for file in kept} == {"the user's"}


def test_a_script_without_its_program_installs_nothing(download, home):
    (download / "acw-desk").unlink()
    assert run(download / "install.sh", home) == 1
    assert not list(home.iterdir())
