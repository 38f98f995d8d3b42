"""Charges, melees and pursuit."""

import pytest

from tests.rules.regimental.support import at_table, blue, grey, hits, kills, mapped
from tests.support.maps import box
from tests.support.positions import to


def charged(attacker, target, *others, on_map=False, **more):
    """`us` has charged `them`, every test has been passed, and the moves have been made."""
    game = at_table(attacker, target, *others, phase="charges", on_map=on_map, **more).do("us", "charge", "them").on()
    while game.state.phase == "morale":
        game.start(None, next(each.name for each in game.actions() if each.role == "next"))
        while game.question:
            game.give([1])
    return game.on()


@pytest.mark.clause("N5")
@pytest.mark.parametrize(("gap", "woods", "legal"), [(4.5, 0, True), (4.6, 0, False), (2.25, 1, True), (2.4, 1, False)])
def test_a_charge_goes_half_as_far_again(gap, woods, legal):
    units = grey("us", at=(20, 10)), blue("them", at=(20, 10 + gap))
    game = mapped(*units, phase="charges", features=[box("woods", 0, 0, 40, 30)] * woods)
    assert (game.offered("us")["charge"] is None) == legal


@pytest.mark.clause("N4")
def test_a_charge_is_moved_with_the_rest_and_can_fall_short():
    game = mapped(grey("us", at=(20, 10)), blue("them", at=(20, 14)), phase="charges").do("us", "charge", "them")
    assert game.through("movement").place("us") == (20, 10, 0)
    game.do("them", "move", to((20, 30))).on()
    assert (game.place("us"), game.state.turn) == ((20, 14.5, 0), 2)


@pytest.mark.clause("N4", "N17")
def test_charges_at_each_other_meet_half_way_in_one_melee():
    game = mapped(grey("us", at=(20, 10)), blue("them", at=(20, 14)), phase="charges")
    game.do("us", "charge", "them").do("them", "charge", "us").through("melee")
    assert game.place("us") == (20, 12, 0)
    assert game.on({}, kills(1), kills(0)).routing("them")


@pytest.mark.clause("N14")
def test_a_unit_that_fails_to_charge_routs_instead():
    game = mapped(grey("us", 7, at=(20, 10)), blue("them", at=(20, 14)), phase="charges").do("us", "charge", "them")
    assert "charging" not in game.on().on([8])["us"].notes


@pytest.mark.clause("N17")
def test_only_sections_in_contact_fight():
    game = charged(grey("us", 13, at=(20, 10)), blue("them", 12, at=(22, 13)), on_map=True).start(None, "fight/us")
    assert (game.fields["attacker"], game.fields["target"], game.fields["flank"]) == (2, 2, False)
    assert game.give({}).dice == 6


@pytest.mark.clause("N17")
def test_the_map_finds_a_flank():
    game = charged(grey("us", at=(15, 13.5), facing=90), blue("them", at=(20, 13)), on_map=True).start(None, "fight/us")
    assert (game.fields["attacker"], game.fields["target"], game.fields["flank"]) == (2, 1, True)
    assert game.give({}).dice == 12


@pytest.mark.clause("N17")
@pytest.mark.parametrize(
    ("target", "facts", "dice"),
    [
        ({}, {}, 11),
        ({}, {"flank": True, "attacker": 3}, 16),
        ({"formation": "column"}, {}, 22),
        ({"formation": "deployed"}, {}, 22),
        ({"mounted": True, "formation": "column"}, {}, 11),
    ],
)
def test_who_counts_double(target, facts, dice):
    game = charged(grey("us", 11), blue("them", 12, **target)).start(None, "fight/us", facts)
    assert game.dice == dice
    assert game.give([2] * dice).dice <= 12


@pytest.mark.clause("N18")
def test_a_tie_is_fought_again_and_the_side_that_lost_more_routs():
    game = charged(grey("us", 12), blue("them", 11)).start(None, "fight/us", {}, kills(2), kills(2))
    assert game.dice == 10
    game.give([1, *[2] * 9], kills(3), {})
    assert [(game[name].strength, game.routing(name)) for name in ("us", "them")] == [(7, True), (8, False)]


@pytest.mark.clause("N18")
def test_nobody_routs_if_every_point_engaged_dies():
    game = charged(grey("us", 12), blue("them", 12)).on({"attacker": 1, "target": 1}, kills(3), kills(3))
    assert [(game[name].strength, game.routing(name)) for name in ("us", "them")] == [(9, False), (9, False)]


@pytest.mark.clause("N17", "N18")
def test_two_chargers_on_one_target_are_one_melee():
    game = mapped(grey("us", at=(18, 10)), grey("too", at=(22, 10)), blue("them", 16, at=(20, 13)), phase="charges")
    game.do("us", "charge", "them").do("too", "charge", "them").through("melee")
    assert game.start(None, "fight/us", {}, {}, kills(1)).dice == 16
    game.give(kills(1), kills(1))
    assert (game.routing("them"), game["them"].strength) == (True, 14)


@pytest.mark.clause("N15", "N18")
def test_deployed_guns_that_lose_are_destroyed():
    assert charged(grey("us"), blue("them", formation="deployed")).on({}, kills(1), kills(0))["them"].status == "lost"


@pytest.mark.clause("N19")
def test_who_cannot_charge():
    units = grey("bain", formation="limbered"), grey("weak", 5, full=11), grey("half", 6, full=12), blue("them")
    game = at_table(*units, phase="charges")
    assert [bool(game.offered(name)["charge"]) for name in ("bain", "weak", "half")] == [True, True, False]


@pytest.mark.clause("N19")
def test_a_routing_unit_that_is_caught_is_removed():
    game = at_table(grey("us"), blue("them", 8), phase="charges").do("us", "charge", "them")
    game.on().on([9], {}).through("melee").on({})
    assert game["them"].status == "lost"


@pytest.mark.clause("N19")
@pytest.mark.parametrize(("face", "caught"), [(5, False), (6, True)])
def test_winning_cavalry_that_fails_morale_pursues(face, caught):
    game = charged(grey("us", 5, mounted=True, at=(20, 10)), blue("them", at=(20, 14)), on_map=True)
    game.on({}, kills(1), kills(0), [face])
    assert (game["us"].strength, game.routing("us"), game["them"].present) == (5, False, not caught)
    assert game.place("us")[1] == (18.5 if caught else 14)


@pytest.mark.clause("N19")
def test_a_pursuit_into_a_fresh_enemy_is_another_melee():
    game = charged(grey("us", 5, mounted=True), blue("them"), blue("fresh"))
    game.on({}, kills(1), kills(0), {}, [6], "fresh")
    assert game.on({}, kills(1), kills(0), {}).routing("fresh")


def test_a_charge_lapses_when_the_umpire_removes_its_target():
    game = at_table(grey("us"), blue("them"), phase="charges").do("us", "charge", "them")
    assert "charging" not in game.run("remove-unit", "them", "struck")["us"].notes


def test_a_charge_lapses_when_forced_fire_destroys_its_target_as_the_moves_begin():
    game = mapped(grey("us", at=(20, 10)), blue("them", 10, at=(20, 14)), phase="charges").do("us", "charge", "them")
    game.through("movement").do("us", "fire", True, "them", {}, hits(10)).on()
    assert (game.place("us"), game["them"].status, game.state.turn) == ((20, 10, 0), "lost", 2)


@pytest.mark.clause("N5")
def test_a_charge_downhill_reaches_a_little_further():
    game = mapped(
        grey("us", at=(20, 10)),
        blue("them", at=(20, 14.8)),
        phase="charges",
        features=[box("contour", 0, 0, 40, 11, level=1)],
    )
    assert game.offered("us")["charge"] is None
