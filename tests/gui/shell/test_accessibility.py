"""Every control that a user can reach says what it is."""

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTextEdit,
    QWidget,
)

CONTROLS = (
    QAbstractButton | QAbstractItemView | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit | QPlainTextEdit
) | QTextEdit


def unnamed(window):
    """Qt names the inner parts of its own controls."""
    for each in window.findChildren(QWidget):
        inner = isinstance(each, QHeaderView | QScrollBar) or isinstance(each.parent(), QAbstractSpinBox | QComboBox)
        if isinstance(each, CONTROLS) and each.isVisible() and not inner and not each.objectName().startswith("qt_"):
            words = each.text() if isinstance(each, QAbstractButton) else ""
            if not (each.accessibleName() or words):
                yield f"{type(each).__name__} {each.objectName()} in {type(each.parent()).__name__}"


def test_the_start_page_and_the_three_workspaces(launch):
    user = launch()
    found = [*unnamed(user.window)]
    user.press("Ctrl+N")
    found += unnamed(user.window)
    user = launch("first-battle")
    for tab in ("Forces", "Cards", "Players", "Tracing", "History", "Scenario"):
        user.tab(tab)
        found += unnamed(user.window)
    for page in ("Table", "Turns", "Arrivals", "Rules", "Victory"):
        user.click(page)
        found += unnamed(user.window)
    for keys in ("Ctrl+3", "Ctrl+2"):
        user.press(keys)
        found += unnamed(user.window)
    user.start_game()
    assert sorted({*found, *unnamed(user.window)}) == []


@pytest.mark.parametrize(
    "keys", ["F1", "F2", "Shift+F2", "Ctrl+K", "Ctrl+Shift+H", "Ctrl+J", "Ctrl+Shift+P", "Ctrl+Shift+C", "Ctrl+Shift+T"]
)
def test_each_of_the_other_windows(newcomer, keys):
    before = {each for each in QApplication.topLevelWidgets() if each.isVisible()}
    newcomer.press(keys)
    (opened,) = {each for each in QApplication.topLevelWidgets() if each.isVisible()} - before
    assert [*unnamed(opened)] == []
    opened.close()
