"""Every file that the window writes gets its extension, and replaces nothing unasked."""

import pytest

from acw_desk.gui.common.dialogs import file_name

WAYS = {
    ".acw": lambda user: user.press("Ctrl+Shift+S"),
    ".acwgame": lambda user: (user.start_game(), user.press("Ctrl+S")),
    ".csv": lambda user: user.menu("File", "Export", "Order"),
    ".pdf": lambda user: user.press("Ctrl+P", "Enter"),
    ".acwrules": lambda user: (user.press("Shift+F2"), user.click("Save a file to share…")),
}


@pytest.mark.parametrize("suffix", WAYS)
def test_a_name_with_a_full_stop_gets_its_extension(launch, tmp_path, suffix):
    user = launch("first-battle")
    WAYS[suffix](user)
    user.name_file(tmp_path / "Mt. Zion Church")
    assert [each.name for each in tmp_path.glob("Mt*")] == [f"Mt. Zion Church{suffix}"]


@pytest.mark.parametrize("name", ["Mt. Zion Church", "Shiloh"])
def test_adding_the_extension_replaces_a_file_only_by_consent(launch, tmp_path, name):
    (old := tmp_path / f"{name}.acw").write_text("an evening's work")
    user = launch("first-battle")
    user.press("Ctrl+S")
    user.name_file(tmp_path / name)
    assert f"{name}.acw already exists" in user.sees()
    user.press("Enter")
    assert old.read_text() == "an evening's work"
    user.name_file(tmp_path / name)
    user.click("Replace it")
    assert user.editor.scenario.title in old.read_text("utf-8")


def test_a_title_that_windows_keeps_for_a_device_is_not_offered_as_a_name():
    titles = ["Con", "aux. corps", "COM1", "Concord", "Con Artists", 'What: "now"?']
    assert list(map(file_name, titles)) == ["_Con", "_aux. corps", "_COM1", "Concord", "Con Artists", "What now"]
