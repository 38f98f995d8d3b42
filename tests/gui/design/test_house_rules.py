from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QTableWidget

from acw_desk.editing.house_rules import with_house_rules
from acw_desk.engine.rule_data.charts import charts_of
from acw_desk.gui.common.widgets import check_box, label
from acw_desk.gui.design.house_rules.chooser import HouseRulesChooser
from acw_desk.storage.files import save_scenario
from acw_desk.storage.house_rules import keep, my_sets, open_rules
from tests.support.house_rules import NAME, house
from tests.support.positions import skirmish


def figures(user, row):
    grid = user.find("Figures")
    return [grid.item(row, column).text() for column in range(grid.columnCount())]


def editing(launch, chart):
    user = launch("first-battle")
    user.menu("Game", "Edit the charts")
    user.click_row("Charts", chart)
    return user


def test_an_owner_types_his_booklet_in_shares_it_and_opens_it_again(launch, tmp_path):
    user = editing(launch, "Movement")
    user.enter(9)
    user.press("Space", "F2", "Enter")
    assert figures(user, 0) == ["Foot", "9", "10", "12†"]
    user.find("Name of this set").setFocus()
    user.press("Ctrl+A")
    user.type(NAME)
    user.click("Save a file to share…")
    (tmp_path / "Müller").mkdir()
    user.name_file(shared := tmp_path / "Müller" / "Бой.acwrules")
    user.click("Use in this scenario")
    typed = house({"movement": {"foot/line": 9, "foot/attack column": 10}})
    assert [user.editor.scenario.own_charts, open_rules(shared), *my_sets("richmond")] == [typed] * 3
    user.press("Ctrl+Z", "Shift+F2")
    user.click_row("Charts", "Movement")
    assert figures(user, 0) == ["Foot", "8†", "10†", "12†"]
    user.click("Open a file…")
    user.name_file(shared)
    assert figures(user, 0) == ["Foot", "9", "10", "12†"]


def test_a_fault_is_explained_in_place_and_holds_the_set_back(launch):
    user = editing(launch, "Rifled")
    QApplication.clipboard().setText("25\t3\t6\n20\t2\t5")
    user.press("Ctrl+V")
    assert "An overlap: “short, to inches” (20) must be more than" in user.find("Faults").text()
    assert not user.find("Use in this scenario").isEnabled()
    user.press("Delete")
    assert figures(user, 0) == ["Point blank", "10", "3", "6"]
    assert user.find("Use in this scenario").isEnabled()
    user.enter("ten")
    assert user.find("Refusal").text() == "“ten” is not a number or a dash."
    user.click("Reset the chart")
    assert figures(user, 0) == ["Point blank", "10", "2†", "6†"]
    user.press("Ctrl+Z", "Esc")
    assert "Save your changes" in user.sees()
    user.click("Don't save")
    assert (user.front, user.editor.scenario.own_charts, my_sets("richmond")) == (user.window, None, [])


def test_range_bands_are_cut_differently(launch):
    user = editing(launch, "Smoothbore")
    user.press("Down")
    user.click("Remove the band")
    user.press("Down", "Down")
    user.click("Add a band below")
    user.press("Down", "Home")
    user.enter("Extreme", 40, -1, 1)
    user.click("Use in this scenario")
    rows = charts_of(user.editor.scenario)["smoothbore"].rows
    assert rows == {"point blank": (10, 2, 6), "medium": (30, 0, 2), "extreme": (40, -1, 1)}


def test_the_charts_page_leads_to_changing_a_game_under_way(newcomer):
    user = newcomer
    keep(house({"road": {"march column multiplier": 2}}))
    user.press("F2")
    (button,) = [
        each for each in user.window.findChildren(QPushButton) if each.isVisible() and "Edit the" in each.text()
    ]
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    user.settle()
    user.click("My sets")
    user.choose("Devil's Den")
    user.click_row("Charts", "Optional rules")
    user.click(user.game.rules.declared.options[0].title)
    user.click("Use in this game")
    assert f"which are “{NAME}”" in user.log
    assert (user.game.now.charts["road"].rows["march column multiplier"], user.game.now.has_option("O1")) == (
        (2,),
        True,
    )
    assert user.editor.scenario.own_charts is None
    user.press("Ctrl+Z")
    assert user.game.now.state.tables == {}


def test_the_rules_page_opens_the_editor_and_another_set_of_the_same_name_is_not_lost(launch):
    keep(other := house({"road": {"march column multiplier": 2}}).but(name="My charts"))
    user = launch("first-battle")
    user.tab("Scenario")
    user.click("Rules")
    user.click("Edit the charts…")
    user.enter(9)
    user.click("Save to my sets")
    assert "You have another set called “My charts”" in user.sees()
    user.click("Cancel")
    assert my_sets("richmond") == [other]


def test_the_chooser_puts_a_saved_set_into_the_scenario_and_keeps_its_page_in_step(launch):
    keep(own := house({"road": {"march column multiplier": 2}}, options={"O1": True}))
    user = launch("first-battle")
    box, caveat = check_box("O1", False), label()
    chooser = HouseRulesChooser(user.window.files.document, {"O1": box}, caveat)
    user.window.centralWidget().layout().addWidget(chooser)
    user.settle()
    user.find("Charts and house rules").setFocus()
    user.press("Down")
    assert (user.editor.scenario.own_charts, box.isChecked(), NAME in caveat.text()) == (own, True, True)
    user.press("Up")
    assert (user.editor.scenario.own_charts, box.isChecked(), NAME in caveat.text()) == (None, False, False)


def test_editing_a_friends_scenario_keeps_the_options_of_its_set(launch, tmp_path):
    save_scenario(with_house_rules(skirmish(), house({}, options={"O1": True})), tmp_path / "a.acw")
    user = launch(tmp_path / "a.acw")
    user.press("Shift+F2")
    user.enter(9)
    user.click("Use in this scenario")
    assert user.editor.scenario.own_charts == house({"grades": {"elite/CV": 9}}, options={"O1": True})
    assert user.editor.scenario.options == {"O1": True}


def test_a_chart_of_single_figures_has_no_blank_heading_row(newcomer):
    newcomer.menu("Game", "Edit the charts")
    grid = newcomer.front.findChild(QTableWidget)
    assert grid.horizontalHeader().isVisible()
    newcomer.click_row("Charts", "Other distances")
    assert not grid.horizontalHeader().isVisible()
    assert grid.viewport().height() == grid.verticalHeader().length()
