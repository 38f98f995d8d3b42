import pytest

from tests.support.positions import blue, grey, position


def shot_down(command, **more):
    game = position(grey("law"), blue("ward", morale=1), card="blue", **more).do("ward", "pass", command)
    return game.run("next-card").do("law", "fire", "ward", {"range": 5, f"with/ward/{command}": True}, [7], [0])


@pytest.mark.clause("R16")
def test_a_commander_is_with_one_unit_at_a_time():
    game = position(grey("law"), grey("benning"))
    game.do("law", "attach", {"with/law/grey": True}).do("benning", "attach", {"with/benning/grey": True})
    assert game.leader("grey").attached == "benning"


@pytest.mark.clause("R31")
@pytest.mark.parametrize("command", ["blue", "blue-corps"])
def test_a_successor_comes_after_a_turn_without_and_owes_the_passes_spent(command):
    game = shot_down(command)
    assert game.until("turn-end", turn=2).leader(command).status == "fallen"
    successor = game.run("end-turn", [8]).leader(command)
    assert (successor.status, successor.rating, successor.passes_left) == ("present", "firebrand", 3)


@pytest.mark.clause("O11")
@pytest.mark.parametrize(("command", "status", "passes"), [("blue-corps", "fallen", 0), ("blue", "present", 4)])
def test_corps_commanders_are_not_replaced(command, status, passes):
    leader = shot_down(command, options=["O11"]).until(turn=5).leader(command)
    assert (leader.status, leader.passes_left) == (status, passes)


@pytest.mark.clause("O6")
@pytest.mark.parametrize(("face", "left"), [(6, "fire formation move charge special"), (7, "fire formation")])
def test_initiative_needs_three_and_the_starting_passes(face, left):
    game = position(grey("law"), blue("ward"), options=["O6"]).run("correct-commander", "blue", {"spent": 3})
    assert game.run("next-card", [face]).legal("ward") == set(left.split())


@pytest.mark.clause("O6")
def test_morale_results_are_obeyed_without_initiative():
    game = position(grey("law"), blue("ward", morale=1), options=["O6"]).run("next-card", [9])
    assert "advances" in game.do("ward", "test", {}, [9, 8], "", "").said


@pytest.mark.clause("O6")
def test_the_corps_commander_cancels_a_failure_with_a_pass():
    game = position(grey("law"), blue("ward"), options=["O6"]).run("next-card", [9]).run("spur/blue")
    assert "move" in game.legal("ward")
    assert game.leader("blue-corps").passes_left == 2
