"""A newcomer follows the prompts through a turn with the mouse."""

import math

import pytest

from acw_desk.ground.shapes import offset


def test_a_move_a_volley_and_a_charge_with_the_mouse(newcomer):
    user = newcomer
    assert "Drag one towards the enemy" in user.sees()
    head = user.unit("fontaine").placement
    user.drag(offset(head.at, head.facing, -0.3), (12, 12), (10.6, 15))
    assert "of 12 inches" in user.find("Cost").text()
    user.click("Accept")
    column = user.unit("fontaine").placement
    assert math.dist(column.at, user.game.now.ground.roads.nearest(column.at)) < 0.01
    assert len({round(stand.facing) for stand in user.window.view.map.counters["fontaine"].stands}) > 1

    assert "press F and click an enemy" in user.sees()
    user.click_map(user.on("calloway"))
    user.click("Fire")
    user.click_map(user.on("alden"))
    assert user.find("Cover").accessibleDescription() == "cover"
    assert user.find("Braced on a fence or wall").accessibleDescription() == "on"
    user.click("Go on")
    user.type("3")
    user.click("Accept")
    assert user.unit("alden").strength == 4

    assert "press C and click an enemy" in user.sees()
    user.click_map(user.on("rutledge"))
    user.click("Charge")
    user.click_map(user.on("kimber"))
    user.click("Go on")
    user.click("End the card")
    user.click("Pass")
    assert user.game.now.state.leaders["whitlock"].attached == "alden"
    user.click("End the last card")

    before = user.unit("kimber").placement.at
    user.click("Rutledge against Kimber")
    user.click("Go on")
    user.enter("8")
    assert user.game.now.outline(user.unit("rutledge")).distance(user.game.now.outline(user.unit("kimber"))) < 0.01
    user.click("Go on")
    user.enter("92")
    assert user.result[0].endswith("the melee by 7")
    user.click("Accept")
    assert user.unit("kimber").placement.at == pytest.approx((before[0], before[1] + 8), abs=0.3)

    user.click("End the melees")
    assert "That is the whole turn." in user.sees()
    user.click("End the turn")
    assert user.game.now.state.turn == 2
