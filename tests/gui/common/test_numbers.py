"""Typed numbers mean the same under every locale, and none is misread in silence."""

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QAbstractSpinBox

from acw_desk.gui.common.number_box import NumberBox


@pytest.fixture(params=["en_US", "de_DE"])
def designer(request, launch):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    user = launch().new_scenario()
    user.tab("Scenario")
    user.click("Table")
    yield user
    QLocale.setDefault(before)


def test_either_mark_is_a_decimal_mark(designer):
    for typed, inches in (("47,5", 47.5), ("48.5", 48.5), ("1.100,5", 1100.5), ("1,100.25", 1100.25), ('60"', 60)):
        designer.fill("Width", typed)
        designer.press("Enter")
        assert designer.editor.scenario.table.width == inches
    designer.fill("Ground scale", "12,5")
    designer.press("Tab")
    assert designer.editor.scenario.table.yards_per_inch == 12.5


def test_a_number_that_will_not_do_is_explained_and_changes_nothing(designer):
    for typed, words in (("1,200", "Type 1200 or 1.2."), ("1500", "from 1 to 1200"), ("4 ft 6", "must be a number")):
        designer.fill("Width", typed)
        designer.press("Enter")
        assert words in designer.sees()
        assert designer.editor.scenario.table.width == designer.find("Width").value() == 72


def test_a_box_for_a_whole_number_refuses_a_fraction(designer):
    designer.fill("Hill level", "4,5")
    designer.press("Tab")
    assert "whole number" in designer.sees()
    assert designer.find("Hill level").text() == "1"
    designer.fill("Hill level", "4")
    assert "whole number" not in designer.sees()


def test_every_spin_box_is_of_the_one_class(designer):
    designer.press("Ctrl+3")
    boxes = designer.window.findChildren(QAbstractSpinBox)
    assert len(boxes) > 10
    assert [each.accessibleName() for each in boxes if not isinstance(each, NumberBox)] == []
