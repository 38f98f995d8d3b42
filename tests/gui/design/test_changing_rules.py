from PySide6.QtWidgets import QComboBox


def test_changing_the_rule_set_converts_the_forces_lists_what_to_check_and_is_one_undo_step(launch):
    user = launch("first-battle")
    before = user.editor.scenario
    user.tab("Scenario")
    user.click("Table")
    user.find("Rule set", QComboBox).setFocus()
    user.type("S")
    after = user.editor.scenario
    assert (after.rules, after.features, after.forces.cards) == ("square", before.features, ())
    assert {unit.strength for unit in after.forces.units} <= {3, 4, 5}
    assert "Dropped: " in user.sees()
    user.press("Ctrl+Z")
    assert user.editor.scenario == before
    assert "Dropped" not in user.sees()
