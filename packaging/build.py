#!/usr/bin/env python3
"""Build this system's download into dist/, working in build/. Uses only the standard library.

python3 packaging/build.py
"""

import os
import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent
ROOT = PACKAGING.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
FROZEN = BUILD / "frozen"
MADE = BUILD / "work" / "acw-desk"
"""Where the recipe leaves the icons and the licences."""


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=BUILD).returncode:
        sys.exit(f"The build stopped at: {' '.join(map(str, command))}")


def freeze() -> None:
    """In an environment of its own, so that nothing but the pinned libraries can get into the bundle."""
    venv = BUILD / "venv"
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    run(sys.executable, "-m", "venv", venv)
    pip = (python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(*pip, "--no-compile", "-r", PACKAGING / "requirements-bundle.txt")
    run(*pip, "--force-reinstall", "--no-deps", ROOT)
    shutil.rmtree(FROZEN, ignore_errors=True)
    recipe = PACKAGING / "bundle" / "acw-desk.spec"
    run(python, "-m", "PyInstaller", "--clean", "--distpath", FROZEN, "--workpath", MADE.parent, recipe)


def add_notices(folder: Path) -> None:
    shutil.copytree(MADE / "licences", folder / "licences")
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    shutil.copyfile(ROOT / "NOTICE.md", folder / "NOTICE.txt")


def for_linux(version: str) -> None:
    folder = FROZEN / "acw-desk"
    add_notices(folder)
    shutil.copytree(PACKAGING / "linux", folder, dirs_exist_ok=True)
    for size in (16, 24, 32, 48, 64, 128, 256):
        icon = folder / "desktop" / "icons" / f"{size}x{size}" / "apps" / "acw-desk.png"
        icon.parent.mkdir(parents=True)
        shutil.copyfile(MADE / "icons" / f"{size}.png", icon)
    archive = DIST / f"acw-desk-{version}-linux-{platform.machine()}.tar.gz"
    run("tar", "--owner=0", "--group=0", "-czf", archive, "-C", FROZEN, folder.name)


def for_macos(version: str) -> None:
    disk = FROZEN / "disk"
    disk.mkdir()
    (FROZEN / "ACW Desk.app").rename(disk / "ACW Desk.app")
    (disk / "Applications").symlink_to("/Applications")
    add_notices(disk)
    image = DIST / f"acw-desk-{version}-macos-{platform.machine()}.dmg"
    run("hdiutil", "create", "-volname", "ACW Desk", "-srcfolder", disk, "-format", "UDZO", "-ov", image)


def for_windows(version: str) -> None:
    add_notices(FROZEN / "acw-desk")
    usual = Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6")
    compiler = shutil.which("iscc") or shutil.which("iscc", path=usual)
    if not compiler:
        sys.exit(f"The program is in {FROZEN}. To make its installer, install Inno Setup 6.3 or later.")
    names = {"Version": version, "Bundle": FROZEN / "acw-desk", "Icon": MADE / "icons" / "acw-desk.ico"}
    definitions = (f"/D{name}={value}" for name, value in names.items())
    run(compiler, "/Qp", f"/O{DIST}", *definitions, PACKAGING / "windows" / "acw-desk.iss")


if __name__ == "__main__":
    BUILD.mkdir(exist_ok=True)
    DIST.mkdir(exist_ok=True)
    freeze()
    wrap = {"linux": for_linux, "darwin": for_macos, "win32": for_windows}[sys.platform]
    wrap(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])
    print(f"The download is in {DIST}")
