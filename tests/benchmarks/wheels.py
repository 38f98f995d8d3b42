"""Whether the launcher's pins have wheels for each Python and desktop that docs/installing.md names.

    python -m tests.benchmarks.wheels

It prints that page's table, and exits 1 if the page holds another. It downloads about 2 GB, a desktop at a time, and
keeps none of it. Pip reads an environment marker for the Python that runs it and not for the target, so the pins may
have none.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")


def _linux(glibc: int, machine: str) -> list[str]:
    """Pip works out the older tags of a Mac, but not those of Linux."""
    return [f"manylinux2014_{machine}", *(f"manylinux_2_{minor}_{machine}" for minor in range(17, glibc + 1))]


DESKTOPS = {
    "Windows 10 or 11, x86-64": ["win_amd64"],
    "Windows 11, Arm": ["win_arm64"],
    "macOS 14 or later, Apple silicon": ["macosx_14_0_arm64"],
    "macOS 13, Apple silicon": ["macosx_13_0_arm64"],
    "macOS 15 or later, Intel": ["macosx_15_0_x86_64"],
    "macOS 14, Intel": ["macosx_14_0_x86_64"],
    "macOS 13, Intel": ["macosx_13_0_x86_64"],
    "Linux, x86-64, glibc 2.34 or later": _linux(34, "x86_64"),
    "Linux, Arm, glibc 2.39 or later": _linux(39, "aarch64"),
}


def _downloads(files: list[str], python: str, platforms: list[str], folder: str) -> bool:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-cache-dir", "--only-binary=:all:"]
    command += [f"--dest={folder}", f"--python-version={python}", *(f"--platform={each}" for each in platforms)]
    command += [f"--requirement={ROOT / 'packaging' / file}" for file in files]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        if "No matching distribution" not in done.stderr:
            sys.exit(done.stderr)
        print(f"{platforms[-1]}, {python}: {done.stderr.splitlines()[-1]}", file=sys.stderr)
    return not done.returncode


def _verdict(python: str, platforms: list[str], folder: str) -> str:
    if _downloads(["requirements.txt", "requirements-gis.txt"], python, platforms, folder):
        return "Yes"
    return "No rasterio" if _downloads(["requirements.txt"], python, platforms, folder) else "**No**"


def main() -> int:
    rows = [f"| Desktop | Python {' | '.join(PYTHONS)} |", "|---" * (len(PYTHONS) + 1) + "|"]
    print(*rows, sep="\n")
    for desktop, platforms in DESKTOPS.items():
        with tempfile.TemporaryDirectory() as folder:
            rows.append(f"| {desktop} | {' | '.join(_verdict(python, platforms, folder) for python in PYTHONS)} |")
        print(rows[-1], flush=True)
    if "\n".join(rows) in (ROOT / "docs/installing.md").read_text("utf-8"):
        return 0
    print("docs/installing.md holds a different table.", file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
