"""Morale, routs and rallies."""

import pytest

from acw_desk.engine.procedures.drills import DrillRunner
from tests.rules.regimental.support import RULES, at_table, blue, grey, hits, mapped
from tests.support.maps import line
from tests.support.positions import to


@pytest.mark.clause("N14")
@pytest.mark.parametrize(
    ("arm", "strength", "face", "passes"),
    [("infantry", 7, 7, True), ("infantry", 7, 8, False), ("infantry", 9, 0, False), ("cavalry", 6, 6, True)],
)
def test_a_unit_passes_at_or_under_its_strength(arm, strength, face, passes):
    assert DrillRunner(RULES, "morale", {"arm": arm, "strength": str(strength)}).resolve([face])[0] == {
        "passes": passes
    }


@pytest.mark.clause("N14")
def test_fire_queues_a_test_for_every_cause():
    guns = [grey(name, formation="deployed") for name in ("bain", "dent")]
    game = at_table(*guns, blue("ohio", 8, full=12, formation="column"), phase="artillery-fire")
    game.do("bain", "fire", "ohio", {"range": 6, "flank": True}, hits(2))
    assert game.causes("ohio") == ["first loss to artillery", *["hit from flank or rear"] * 2, *["hit in column"] * 2]
    game.do("dent", "fire", "ohio", {"range": 6}, hits(1))
    assert game.causes("ohio")[5:] == ["hit in column", "loss below half strength"]


@pytest.mark.clause("N14")
def test_a_charge_tests_both_but_no_die_is_asked_of_a_unit_that_cannot_fail():
    game = at_table(grey("texas", 10), blue("ohio", 9), phase="charges").do("texas", "charge", "ohio").on()
    assert "Texas passes morale without a roll" in game.said
    assert game.causes("ohio") == ["being charged"]
    assert "next" not in game.offered()


@pytest.mark.clause("N14")
@pytest.mark.parametrize(("enemy_at", "tests"), [((30, 9), 1), ((30, 12), 0), ((37, 9), 0), ((20, 3), 1)])
def test_the_map_finds_an_enemy_on_the_flank_or_rear(enemy_at, tests):
    game = mapped(grey("texas", 8, at=(20, 10)), blue("ohio", at=enemy_at), phase="charges").on()
    assert game.causes("texas") == ["enemy on flank or rear"] * tests


@pytest.mark.clause("N14")
def test_an_enemy_out_of_sight_is_no_threat():
    units = grey("texas", 8, at=(20, 10)), grey("screen", at=(20, 7)), blue("ohio", at=(20, 3))
    assert mapped(*units, phase="charges").on().causes("texas") == []


@pytest.mark.clause("N14", "N15")
def test_each_failure_costs_a_point_at_once_and_the_unit_runs_once():
    game = mapped(grey("texas", 8, at=(20, 15)), phase="morale")
    game.do("texas", "cause", {"flank": True, "friend": True, "through": True}, [9], [8], [6])
    assert (game["texas"].strength, game.routing("texas"), game.place("texas")) == (6, True, (20, 9.5, 180))


@pytest.mark.clause("N14")
def test_a_rout_alarms_friends_that_can_see_it_and_those_it_runs_through():
    friends = (
        grey(name, 8, at=at)
        for name, at in (("beside", (26, 15)), ("ahead", (20, 19)), ("far", (31, 15)), ("behind", (20, 12)))
    )
    game = mapped(grey("texas", 8, at=(20, 15)), *friends, phase="morale").do("texas", "cause", {"flank": True}, [9])
    assert {name: game.causes(name) for name in game.state.units} == {
        "texas": ["friend forced through"],
        "beside": ["friend routing"],
        "ahead": [],
        "far": [],
        "behind": ["friend routing", "friend forced through"],
    }


@pytest.mark.clause("N14")
def test_a_retreat_from_the_enemy_alarms_friends():
    game = mapped(
        grey("texas", at=(20, 15)), grey("florida", 8, at=(25, 15)), blue("ohio", at=(20, 22)), phase="movement"
    )
    assert game.do("texas", "move", to((20, 11))).on().causes("florida") == ["friend retreating"]


@pytest.mark.clause("N14", "N15")
def test_at_the_table_a_rout_asks_who_sees_it():
    game = at_table(blue("ohio", 8), blue("iowa", 8), blue("steady", 12), phase="morale")
    game.start("ohio", "cause", {"flank": True}, [0])
    assert game.question.prompt == "Ohio routs 4.5 inches towards the north edge."
    assert "near/steady" not in game.fields
    game.give({"near/iowa": True, "gone": True})
    assert (game["ohio"].status, game.causes("iowa")) == ("lost", ["friend routing"])


@pytest.mark.clause("N15")
@pytest.mark.parametrize(
    ("unit", "start", "end"),
    [
        ({"formation": "limbered"}, 20, 8),
        ({"mounted": True}, 20, 11.5),
        ({"formation": "deployed"}, 20, None),
        ({}, 4, None),
    ],
)
def test_how_far_a_rout_goes(unit, start, end):
    game = mapped(grey("unit", 4, at=(20, start), **unit), phase="morale").do("unit", "cause", {"flank": True}, [6])
    assert (game.place("unit")[1] if game["unit"].present else None) == end


@pytest.mark.clause("N15")
def test_a_rout_stops_at_a_river():
    game = mapped(grey("texas", 4, at=(20, 15)), phase="morale", features=[line("river", (0, 11.9), (60, 11.9))])
    assert game.do("texas", "cause", {"flank": True}, [6]).place("texas") == (20, 12.7, 180)


@pytest.mark.clause("N16")
def test_a_unit_that_does_not_rally_loses_a_point_and_runs_on():
    game = mapped(
        grey("texas", 5, at=(20, 15), facing=180, routing=True), blue("ohio", at=(20, 38)), phase="morale"
    ).on([6], {})
    assert (game["texas"].strength, game.place("texas")) == (4, (20, 10.5, 180))
    assert game.on().through("morale").on([4]).place("texas") == (20, 11.5, 0)
    assert not game.routing("texas")


@pytest.mark.clause("N16")
@pytest.mark.parametrize("on_map", [False, True])
def test_an_officer_in_contact_gives_a_second_roll(on_map):
    game = at_table(
        grey("texas", 5, at=(20, 15), routing=True), phase="morale", on_map=on_map, flags={"grey": (20, 13.4)}
    )
    game.on([6], {} if on_map else {"officer": True}, [5])
    assert (game["texas"].strength, game.routing("texas")) == (5, False)
