"""Where the bundled files are, and where the user's own are kept."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it alongside.
_DATA = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent

UI = _DATA / "ui"
RESOURCES = _DATA / "resources"
SCENARIOS = _DATA / "scenarios"
MANUAL = _DATA / "docs"
README = _DATA / "README.md"


def user_folder() -> Path:
    """Holds settings and recovery journals."""
    return Path(os.environ.get("ACW_DESK_HOME") or platformdirs.user_data_dir("acw-desk", appauthor=False))
