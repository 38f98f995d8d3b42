"""Turns of the regimental rules in the window: on the map, and at the table from the keyboard."""

import pytest

from acw_desk.gui.play.docks.turn import TurnPanel


def start(launch, *boxes):
    user = launch("shiloh")
    user.press("Ctrl+2")
    for box in boxes:
        user.click(box)
    user.click("Start the game")
    return user


def test_scouting_placing_and_a_brigades_move_on_the_map(launch):
    user = start(launch, "On the map")
    user.press("Space")
    user.click("Mathew's Rangers")
    user.press("Enter")
    assert "Mathew" not in user.sees() + user.log
    user.press("Space", "Enter")
    assert "The Union side places 4 discovered units" in user.sees()
    user.click_map(user.on("24th-indiana"))
    user.press("M", "Up")
    assert "24th Indiana must" in user.sees()
    user.press("Down", "Enter")
    assert "places 3 discovered units" in user.sees()
    user.press("Space")
    while user.game.now.state.phase != "movement":
        user.press("Space")

    before = user.unit("25th-alabama").placement.at
    user.click_map(user.on("22nd-alabama"))
    user.press("B", "F")
    user.press("Enter")
    assert "A move is plotted for 22nd Alabama" in user.log
    user.click("Hide the plots, and hand over to the Union side")
    assert user.question == "Union plots"
    assert "plotted" not in "".join([user.log, user.sees(), *user.rows("Forces")])
    assert "order" not in user.window.files.document.now.unit("22nd-alabama").notes
    user.press("Ctrl+Shift+H", "End")
    assert "still secret" in user.sees()
    assert "plotted" not in user.sees() + user.log
    user.press("Escape", "Ctrl+3")
    assert (user.find("For").currentText(), user.find("For").isEnabled()) == ("The Union side", False)
    user.press("Ctrl+2")
    user.click_map(user.on("23rd-indiana"))
    user.press("B", "Left", "Up")
    user.press("Enter")
    assert user.unit("25th-alabama").placement.at == before
    user.click("Make all the moves")
    x, y = user.unit("25th-alabama").placement.at
    assert x == pytest.approx(before[0])
    assert before[1] < y <= before[1] + 3
    assert user.game.now.state.turn == 2


def test_a_volley_a_charge_and_a_rout_at_the_table(launch):
    user = start(launch)
    user.press("Alt+1")
    assert user.game.now.state.phase == "infantry-fire"
    user.enter("1st Flor")
    user.press("F")
    user.enter("23rd Ind")
    user.type("3")
    user.enter("", "1234561234565656")
    assert user.unit("23rd-indiana").markers == {"hit": 8}
    user.press("Space", "Space")

    user.enter("1st Flor")
    user.press("C")
    user.enter("23rd Ind")
    user.press("Space")
    assert "23rd Indiana tests for: loss below half strength, being charged" in user.sees()
    user.press("Space")
    user.enter("3", "7")
    user.press("Space", "Space", "Space")
    user.press("Enter", "H")
    user.enter("2", "0")
    assert "rout 4.5 inches towards the north edge" in user.result[1]
    user.press("Enter")
    assert (user.unit("23rd-indiana").strength, user.unit("23rd-indiana").markers) == (5, {"rout": 1})
    assert "Union: 96 points from breaking" in user.front.findChild(TurnPanel).accessibleDescription()
