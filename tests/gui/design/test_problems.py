import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QListWidget

from acw_desk.gui.design.problems import ProblemsPanel
from acw_desk.gui.files.editor import Editor
from acw_desk.model.forces import Placement
from acw_desk.model.scenario import Scenario
from tests.support.maps import line, scenario_json


@pytest.fixture
def editor(themed_app):
    pike = line("road", (0, 20), (60, 20), name="<b>The Pike</b> & the long way round by the mill")
    return Editor(Scenario.model_validate(scenario_json(pike, line("road", (9, 0), (9, 19.5), id="lane"))))


@pytest.fixture
def panel(editor, qtbot):
    panel = ProblemsPanel(editor)
    qtbot.addWidget(panel)
    panel.resize(200, 300)
    with qtbot.waitSignal(panel.counted, check_params_cb=lambda count: count == 1):
        panel.show()
    return panel


def test_a_click_selects_the_trouble_and_shows_where_it_is(editor, panel, qtbot):
    rows = panel.findChild(QListWidget)
    row = rows.visualItemRect(rows.item(0))
    assert rows.accessibleName() == "Problems"
    assert "nearly joins <b>The Pike</b> &" in rows.item(0).text()
    assert row.height() > 2 * rows.fontMetrics().height()
    with qtbot.waitSignal(editor.reveal_asked) as asked:
        qtbot.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=row.center())
    assert (editor.selection, tuple(asked.args[0])) == ((("feature", "lane"),), (9, 19.5))


def test_the_list_follows_an_edit_but_not_during_it(editor, panel, qtbot):
    rows, none = panel.findChild(QListWidget), panel.findChild(QLabel)
    with qtbot.waitSignal(panel.counted) as told:
        editor.edit("Delete", lambda scenario: scenario.but(features=scenario.features[:1]))
        assert (rows.count(), none.isVisible()) == (1, False)
    assert (told.args, rows.count(), none.isVisible()) == ([0], 0, True)


def test_a_search_waits_for_a_held_button(editor, panel, qtbot):
    QTest.mousePress(panel.windowHandle(), Qt.MouseButton.RightButton)
    try:
        with qtbot.assertNotEmitted(panel.counted, wait=700):
            editor.edit("Delete", lambda scenario: scenario.but(features=scenario.features[:1]))
    finally:
        QTest.mouseRelease(panel.windowHandle(), Qt.MouseButton.RightButton)
    qtbot.waitUntil(lambda: panel.findChild(QListWidget).count() == 0)


def test_a_problem_with_a_unit_brings_up_its_row(launch, qtbot):
    user = launch("first-battle")
    user.press("Ctrl+1")
    forces = user.editor.scenario.forces
    units = (*forces.units[:-1], forces.units[-1].but(placement=Placement(at=(0, 0), facing=0)))
    user.editor.edit("Stray", lambda scenario: scenario.but(forces=forces.but(units=units)))
    qtbot.waitUntil(lambda: bool(user.rows("Problems")))
    user.click_row("Problems", forces.units[-1].name)
    tree = user.find("Order of battle")
    assert not tree.visibleRegion().isEmpty()
    assert [row.text(0) for row in tree.selectedItems()] == [forces.units[-1].name]
