"""Secrets are set in Design, and kept by what the window writes for a side."""

from acw_desk.engine.fog.views import view_of
from acw_desk.model.base import SIDES


def test_a_special_rule_is_made_one_sides_secret(launch):
    user = launch("first-battle")
    user.tab("Scenario")
    user.click("Story")
    user.click_row("Special rules", "The hexes")
    user.find("Special rule known to").setFocus()
    user.press("Down")
    assert user.rows("Special rules")[0].startswith("(Union only) The hexes")
    counts = [len(view_of(user.window.files.document.designed, side).scenario.notes.special_rules) for side in SIDES]
    assert counts == [3, 2]


def test_an_export_for_a_side_holds_only_its_own_army(launch, tmp_path):
    user = launch("first-battle")
    user.menu("File", "Export", "For the Union side", "Order of battle")
    user.name_file(path := tmp_path / "blue.csv")
    assert {line.split(",")[0] for line in path.read_text("utf-8-sig").splitlines()[1:]} == {"union"}
