"""The small parts that the whole window shares."""

from PySide6.QtWidgets import QMessageBox, QWidget

from acw_desk.engine.procedures.fields import Toggle
from acw_desk.gui.common.dialogs import Role, ask
from acw_desk.gui.common.widgets import SteadyLabel, column, label
from acw_desk.gui.play.action.form import keys_for


def test_a_hasty_key_never_takes_a_choice_that_destroys(launch):
    user, lost = launch("first-battle"), []
    for key in ("Space", "Enter"):
        ask(user.window, "Discard this for good?", "", {"Discard": (Role.DestructiveRole, lambda: lost.append(1))})
        user.settle()
        user.press(key)
        user.settle()
        assert not isinstance(user.front, QMessageBox)
    assert not lost


def test_a_steady_label_has_room_for_all_its_lines(themed_app, qtbot):
    qtbot.addWidget(page := QWidget())
    column(page).addWidget(steady := SteadyLabel(words := label()))
    steady.say("eight of eight inches, and no room further on, and three turns in all")
    page.resize(120, 300)
    page.show()
    assert words.height() == words.heightForWidth(120) > 2 * words.fontMetrics().height()


def test_no_switch_takes_the_key_that_rolls():
    assert keys_for([Toggle("disordered", "Rutledge disordered")]) == {"disordered": "D"}


def test_the_new_game_page_says_when_a_side_has_no_units(launch):
    user = launch("first-battle")
    user.press("Ctrl+2")
    assert "units yet" not in user.sees()
    user.press("Ctrl+N")
    user.click("Create the scenario")
    user.press("Ctrl+2")
    assert "There are no Union or Confederate units yet." in user.sees()
