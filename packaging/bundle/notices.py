"""Gathering the licence texts that must go with the bundle."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

PACKAGING = Path(__file__).resolve().parent.parent
_TEXT = re.compile(r"LICEN[CS]E|COPYING|NOTICE|AUTHORS")
_WITHOUT_TEXT = {"PySide6_Essentials": "LGPL-3.0.txt", "shiboken6": "LGPL-3.0.txt"}
"""Their wheels name a licence but do not hold it."""


def pinned() -> list[str]:
    """The names of the libraries that the app runs on."""
    pins = "".join((PACKAGING / name).read_text("utf-8") for name in ("requirements.txt", "requirements-gis.txt"))
    return re.findall(r"^\w[\w.-]*(?=[=>]=)", pins, re.MULTILINE)


def gather(folder: Path, libraries: Iterable[str]) -> None:
    """A library with no licence text stops the build."""
    shutil.copytree(PACKAGING / "licences", folder)
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    python = next(file for home in homes if (file := home / "LICENSE.txt").is_file())
    shutil.copyfile(python, folder / "Python.txt")
    index = [f"Python {platform.python_version()}: Python.txt"]
    for name in libraries:
        library = distribution(name)
        texts = [file for file in library.files or [] if _TEXT.match(file.name)]
        if not texts and name not in _WITHOUT_TEXT:
            raise LookupError(f"{name} has no licence text to go with it")
        for text in texts:
            within = [part for part in text.parts[1:] if part != "licenses"]
            copy = folder.joinpath(name, *within)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text.locate(), copy)
        index.append(f"{name} {library.version}: {_WITHOUT_TEXT.get(name, name + '/')}")
    index.append("The C and C++ libraries inside Qt, rasterio and zstandard: native-libraries.txt")
    (folder / "INDEX.txt").write_text("\n".join(index) + "\n", "utf-8")


def gather_from_system(folder: Path, files: Iterable[str]) -> None:
    """The notices of the libraries taken from a Debian or Ubuntu system."""
    for file in (Path(each) for each in files if each.startswith(("/lib/", "/usr/lib/"))):
        owners = subprocess.check_output(["dpkg", "--search", f"*/{file.parent.name}/{file.name}"], text=True)
        package = owners.split(":")[0]
        (folder / "system").mkdir(exist_ok=True)
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", folder / "system" / f"{package}.txt")
