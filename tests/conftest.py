import os

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """No test sees the real user's settings or recovery files."""
    folder = tmp_path / "user"
    monkeypatch.setenv("ACW_DESK_HOME", str(folder))
    return folder
