"""Commanders riding, morale results moving the counter, and the end of the turn on the map."""

import pytest

from acw_desk.engine.outcomes import types as o
from tests.support.maps import box, line
from tests.support.positions import blue, grey, mapped, to

ROUT, WITHDRAW_2, WITHDRAW_1, ADVANCE, REVENGE = [0, 5], [1, 0], [2, 0], [9, 5], [9, 9]


def law(at=(30, 20), morale=1, **more):
    return grey("law", at=at, morale=morale, **more)


def ward(at=(30, 36), facing=180, **more):
    return blue("ward", at=at, facing=facing, **more)


@pytest.mark.clause("R16")
def test_a_commander_rides_24_inches_in_stages_on_his_own_card():
    game = mapped(law(morale=0), ward()).run("ride/grey", to((11, 1))).run("ride/grey", to((50, 1)))
    assert game.leader("grey").at == pytest.approx((25, 1))
    assert "as far as he may" in game.offered()["ride/grey"]
    assert "card" in game.offered()["ride/blue"]
    assert game.until(turn=2, card="grey").offered()["ride/grey"] is None


@pytest.mark.clause("R16")
def test_a_commander_in_contact_goes_with_the_unit_until_he_rides_off():
    game = mapped(law(morale=0), ward(), flags={"grey": (30, 15)}).run("ride/grey", to((30, 19.2)))
    assert game.do("law", "move", to((30, 26))).leader("grey").attached == "law"
    assert game.leader("grey").at == pytest.approx((30, 24.4))
    assert game.run("ride/grey", to((30, 20))).leader("grey").attached is None


@pytest.mark.clause("R16")
def test_a_unit_that_halts_against_its_commander_has_him_attached():
    game = mapped(law(morale=0), ward(), flags={"grey": (30, 24.6)}).do("law", "move", to((30, 24)))
    assert game.leader("grey").attached == "law"


@pytest.mark.clause("R28", "R16")
def test_a_pass_is_paid_for_with_the_ride():
    game = mapped(law(), grey("pender", at=(30, 33), morale=1), ward(), flags={"grey": (30, 2.4)}).do("law", "pass")
    assert (game.markers("law"), game.leader("grey").passes_left, game.leader("grey").attached) == (0, 2, "law")
    assert game.leader("grey").at == pytest.approx((30, 18.4))
    assert "8.0 left to ride" in game.offered("pender")["pass"]


@pytest.mark.clause("R29")
@pytest.mark.parametrize(
    ("enemy", "features", "flanked"),
    [
        (ward((30, 25)), [], False),
        (ward((48, 18), 270), [], True),
        (ward((48.5, 18), 270), [], False),
        (ward((30, 10), 0), [], True),
        (ward((30, 10), 0), [box("woods", 0, 13, 60, 15)], False),
    ],
)
def test_a_threat_to_the_flank_or_rear(enemy, features, flanked):
    assert mapped(law(), enemy, features=features).start("law", "test").fields["flanked"] == flanked


@pytest.mark.clause("R29", "C1")
@pytest.mark.parametrize(("y", "cover"), [(20.3, "cover"), (18.7, "none")])
def test_a_wall_steadies_a_unit_only_if_it_is_on_the_enemys_side(y, cover):
    assert mapped(law(), ward(), features=[line("wall", (0, y), (60, y))]).start("law", "test").fields["cover"] == cover


@pytest.mark.clause("R30")
@pytest.mark.parametrize("formation", ["line", "attack-column", "march-column"])
@pytest.mark.parametrize(("dice", "y"), [(WITHDRAW_1, 16), (WITHDRAW_2, 8)])
def test_a_withdrawal_is_line_moves_facing_the_enemy_with_no_terrain_roll(formation, dice, y):
    game = mapped(law((30, 24), formation=formation), ward(), features=[box("woods", 0, 17, 60, 18)])
    assert game.do("law", "test", {}, dice, {}).place("law") == (30, y, 0)
    assert not game.legal("law") & {"move", "fire"}


@pytest.mark.clause("R30")
def test_a_withdrawal_is_away_from_the_nearest_enemy_and_can_be_adjusted():
    game = mapped(law(), ward((44, 19.5), 270)).start("law", "test", {"flanked": False}, WITHDRAW_1)
    assert game.question.read({}).end.at == pytest.approx((22, 20))
    assert game.give(to((22, 21), facing=80)).place("law") == (22, 21, 80)


@pytest.mark.clause("R30")
def test_a_withdrawal_stops_at_the_edge_of_the_table():
    game = mapped(law((30, 6)), ward()).do("law", "test", {}, WITHDRAW_2, {})
    assert (game.place("law"), game["law"].strength) == ((30, 1, 0), 6)


@pytest.mark.clause("R30", "R11")
def test_a_withdrawal_stops_at_a_river():
    game = mapped(law(), ward(), features=[line("river", (0, 15), (60, 15))]).do("law", "test", {}, WITHDRAW_2, {})
    assert 15.8 <= game.now.outline(game["law"]).bounds[1] <= 16.1


@pytest.mark.clause("R30")
def test_a_rout_runs_24_inches_or_is_lost_off_the_table():
    game = mapped(law((30, 28)), ward()).do("law", "test", {}, ROUT, {})
    assert (game.place("law"), game["law"].strength, game.markers("law")) == ((30, 4, 180), 5, 1)
    assert mapped(law(), ward()).do("law", "test", {}, ROUT)["law"].status == "lost"


@pytest.mark.clause("O5")
def test_shaken_guns_limber_and_retire_a_full_move():
    game = mapped(grey("law", 2, at=(30, 20), rifled=1, morale=1), ward(), options=["O5"]).do(
        "law", "test", {}, [1, 0], {}
    )
    assert (game.place("law"), game["law"].formation) == ((30, 8, 180), "limbered")


@pytest.mark.clause("R30")
def test_an_advance_is_a_full_move_toward_the_enemy_and_may_fire():
    game = mapped(law(), ward()).do("law", "test", {}, ADVANCE, {})
    assert game.place("law") == (30, 28, 0)
    assert game.legal("law") & {"move", "fire", "charge"} == {"fire"}


@pytest.mark.clause("R30", "R11")
def test_an_advance_rolls_for_terrain():
    game = mapped(law(), ward(), features=[box("woods", 0, 24, 60, 25)]).do("law", "test", {}, ADVANCE, {}, [0])
    assert game.place("law")[1] == pytest.approx(24.5, abs=0.1)


@pytest.mark.clause("R30")
def test_revenge_charges_17_inches_with_no_roll_to_close():
    game = mapped(law(), ward((30, 37))).do("law", "test", {}, REVENGE, {}).until("melee")
    assert game.start(None, "fight/law", {}).place("law") == (30, 37, 0)


@pytest.mark.clause("R30")
def test_revenge_out_of_reach_goes_as_far_as_it_can():
    assert mapped(law((30, 10)), ward()).do("law", "test", {}, REVENGE, {}).place("law") == (30, 27, 0)


@pytest.mark.clause("R32")
@pytest.mark.parametrize(
    ("enemy", "features", "allowed"),
    [
        (ward((30, 32)), [], False),
        (ward((30, 32.5)), [], True),
        (ward((30, 32)), [box("woods", 0, 24, 60, 26)], False),
        (ward((30, 37), stands=2, rifled=1), [box("woods", 0, 24, 60, 26)], True),
        (ward((30, 37), stands=2, rifled=1), [], False),
    ],
)
def test_rebuilding_needs_no_enemy_near_or_with_both_range_and_sight(enemy, features, allowed):
    game = mapped(law(morale=0, lost=1), enemy, features=features).until("turn-end")
    assert ("rebuild" in game.legal("law")) == allowed


@pytest.mark.clause("R33", "O1", "C1")
def test_finished_works_are_as_long_as_the_front_and_give_cover():
    game = mapped(law(morale=0), ward((30, 30)), options=["O1"]).until("turn-end").do("law", "dig", [9])
    (works,) = game.now.ground.placed
    assert (works.feature.kind, works.shape.length) == ("works", pytest.approx(12))
    assert game.until(turn=2, card="blue").start("ward", "fire", "law").fields["cover"] == "works"


@pytest.mark.clause("R33", "C1")
def test_works_give_nothing_against_fire_from_behind():
    game = mapped(law(morale=0), ward((30, 10), 0), options=["O1"]).until("turn-end").do("law", "dig", [9])
    assert game.until(turn=2, card="blue").start("ward", "fire", "law").fields["cover"] == "none"


@pytest.mark.clause("R30", "O8")
def test_a_retreat_ends_in_the_shape_that_was_shown():
    game = mapped(law(placement={"at": (30, 20), "refused": "both"}), ward()).start("law", "test", {}, WITHDRAW_1)
    shown = game.question.read({}).end
    assert game.give({})["law"].placement == shown


@pytest.mark.clause("R30")
@pytest.mark.parametrize(
    ("dice", "x", "place"), [(WITHDRAW_2, 30, (30, 12, 0)), (WITHDRAW_2, 43, (30, 4, 0)), (ROUT, 34, (30, 11, 180))]
)
def test_a_retreat_into_an_enemy_stops_an_inch_short_and_ends_in_a_melee(dice, x, place):
    game = mapped(law(), ward((30, 24)), blue("graham", at=(x, 10)))
    meets = x < 40
    assert game.do("law", "test", {"flanked": False}, dice, {}, *[{}] * meets).place("law") == place
    assert [each.target.id for each in game.told(o.ChargeDeclared)] == ["graham"] * meets


@pytest.mark.clause("R30")
def test_adjusting_a_retreat_by_more_than_three_inches_must_be_forced():
    game = mapped(law(), ward()).start("law", "test", {}, WITHDRAW_1)
    assert game.plan((33, 12)).objection is None
    assert "must end within" in game.give(to((30, 15.5))).question.prompt
    assert game.give(True).place("law") == (30, 15.5, 0)


@pytest.mark.clause("R16")
@pytest.mark.parametrize(("y", "attached"), [(24, "law"), (28, None)])
def test_a_commander_drops_off_his_unit_when_his_inches_run_out(y, attached):
    game = mapped(law(morale=0), ward(), flags={"grey": (10, 18.4)}).run("ride/grey", to((30, 18.4)))
    leader = game.do("law", "move", to((30, y))).leader("grey")
    assert (leader.at, leader.attached) == (pytest.approx((30, 22.4)), attached)


@pytest.mark.clause("R30")
def test_an_advance_that_reaches_the_enemy_is_a_melee_with_his_fire_and_no_roll_to_close():
    game = mapped(law(), ward((30, 27))).do("law", "test", {}, ADVANCE, {}).until("melee").start(None, "fight/law", {})
    assert (game.place("law"), game.fields["hold"]) == ((30, 27, 0), False)


@pytest.mark.clause("M8")
def test_a_withdrawal_through_a_friend_marks_as_a_move_does_and_stops_at_an_attack_column():
    game = mapped(law(), grey("pender", at=(30, 16)), ward(), options=["O7"]).do("law", "test", {}, WITHDRAW_1, {})
    assert (game.markers("law"), game.markers("pender"), game.place("law")[1]) == (1, 1, 12)
    game = mapped(law(), grey("pender", at=(30, 16), formation="attack-column"), ward())
    assert game.do("law", "test", {}, WITHDRAW_1, {}).place("law")[1] == 18


@pytest.mark.clause("M5", "R16")
def test_a_commander_cannot_ride_over_a_river_or_stop_in_it():
    game = mapped(law(morale=0), ward(), features=[line("river", (0, 5), (60, 5))]).start(None, "ride/grey")
    assert [bool(game.plan((1, y)).objection) for y in (3, 4.6, 8)] == [False, True, True]


@pytest.mark.clause("M4")
def test_a_commander_under_an_enemy_leaves_by_its_nearest_edge_and_goes_round():
    game = mapped(grey("law", at=(5, 5)), blue("ward", 4, at=(30, 20), facing=180), flags={"grey": (30, 20.9)})
    (way,) = game.start(None, "ride/grey").plan((30, 15)).tracks
    assert way[1][1] > 21
    assert any(abs(x - 30) >= 4 for x, _ in way)
