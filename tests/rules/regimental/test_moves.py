"""Plotting moves, and making them together."""

import math
from functools import partial

import pytest

from tests.rules.regimental.support import RULES, at_table, blue, grey, mapped
from tests.support.maps import box, line
from tests.support.positions import to

moving = partial(mapped, phase="movement")
ROAD = line("road", (20, 0), (20, 40))


def gets_to(*features, goal=(20, 39), **unit):
    game = moving(grey("texas", at=(20, 10), **unit), features=features).start("texas", "move")
    return pytest.approx(game.plan(goal).end.at[1] - 10, abs=0.01)


@pytest.mark.clause("N4", "N6")
@pytest.mark.parametrize(
    ("unit", "far"),
    [
        ({}, 3),
        ({"formation": "column"}, 6),
        ({"mounted": True}, 5),
        ({"mounted": True, "formation": "column"}, 9),
        ({"mounted": False}, 3),
        ({"formation": "limbered"}, 6),
        ({"formation": "deployed"}, 0),
    ],
)
def test_the_rates(unit, far):
    assert gets_to(**unit) == far


@pytest.mark.clause("N5")
def test_a_penalty_needs_any_of_the_stand_and_they_combine():
    assert gets_to(box("woods", 21.9, 0, 30, 40)) == 1.5
    assert gets_to(box("woods", 22, 0, 30, 40)) == 3
    assert gets_to(box("town", 0, 11, 30, 40)) == 2
    assert gets_to(box("woods", 0, 0, 30, 40), box("rough", 0, 0, 30, 40)) == 0.75
    assert gets_to(ROAD, box("woods", 0, 0, 30, 40), formation="column") == 4.5


@pytest.mark.clause("N5")
def test_a_bonus_needs_all_of_the_stand():
    assert gets_to(ROAD) == 3
    assert gets_to(ROAD, formation="column") == 9
    # The tail reaches the road's end after 3 inches.
    assert gets_to(line("road", (20, 9.5), (20, 40)), formation="column") == 3 + 3 * 1.5


@pytest.mark.clause("N5")
def test_a_slope_tells_while_the_stand_lies_across_it():
    assert gets_to(box("contour", 0, 10.5, 40, 30, level=1)) == 2
    assert gets_to(box("contour", 0, 0, 40, 10.5, level=1)) == 3 + 1 / 3


@pytest.mark.clause("N5")
def test_a_river_stops_a_move_unless_the_umpire_says_otherwise():
    game = moving(grey("texas", at=(20, 10)), features=[line("river", (0, 11), (60, 11))]).start("texas", "move")
    assert game.plan((20, 13)).end.at[1] == pytest.approx(10.2, abs=0.02)
    assert "umpire's call" in game.plan((20, 13), beyond=True).objection


def test_a_column_follows_a_road_round_a_bend():
    game = moving(grey("texas", at=(20, 10), formation="column"), features=[line("road", (20, 0), (20, 13), (30, 23))])
    game.do("texas", "move", to((22, 15))).on()
    assert game.place("texas") == (22, 15, 45)
    assert game.now.stands(game["texas"])[-1].facing == 0


def test_the_scenarios_scale_holds():
    game = moving(grey("texas", at=(20, 10)), basing={"distance_multiplier": 2})
    assert game.do("texas", "move", to((20, 39))).on().place("texas") == (20, 16, 0)


@pytest.mark.clause("N6")
def test_about_face_sidestep_and_wheel():
    game = moving(grey("texas", at=(20, 10))).start("texas", "move")
    back = game.plan((20, 0)).end
    assert (*back.at, back.facing) == pytest.approx((20, 6, 180))
    aside = game.plan((21.5, 12)).end
    assert (*aside.at, aside.facing) == pytest.approx((21.5, 12, 0))
    assert game.plan((21.8, 12)).end.facing > 0
    assert game.plan(facing=30).summary == f"{4 * math.radians(30):.1f} of 3 inches"
    assert game.plan(facing=80).end.facing == pytest.approx(math.degrees(3 / 4))


@pytest.mark.clause("N4")
def test_nothing_moves_until_all_do_and_the_plot_is_shown():
    game = moving(grey("texas", at=(20, 10))).do("texas", "move", to((20, 13)))
    assert game.place("texas") == (20, 10, 0)
    assert [(each.tone, each.shape.length) for each in RULES.arrows(game.now)] == [("way", 3)]
    assert game.on().place("texas") == (20, 13, 0)
    assert RULES.arrows(game.now) == []


@pytest.mark.clause("N4")
def test_enemies_stop_at_first_contact_and_do_not_fight_without_a_charge():
    game = moving(grey("texas", at=(20, 10)), blue("ohio", at=(21, 16), formation="column"))
    game.do("texas", "move", to((20, 13))).do("ohio", "move", to((21, 10))).on()
    assert (game.place("texas"), game.place("ohio")) == ((20, 12, 0), (21, 12, 180))
    assert game.state.turn == 2


@pytest.mark.clause("N4")
def test_a_friend_that_moves_off_is_not_in_the_way_but_one_that_is_stopped_is():
    def after(*others):
        game = moving(grey("first", at=(20, 10)), grey("second", at=(20, 8.5)), *others)
        game.do("first", "move", to((20, 13))).do("second", "move", to((20, 11.5))).on()
        return game.place("first")[1], game.place("second")[1]

    assert after() == (13, 11.5)
    assert after(blue("ohio", at=(20, 11))) == pytest.approx((11, 10), abs=0.011)


@pytest.mark.clause("N4", "N5")
def test_a_brigade_moves_as_one_at_the_pace_of_its_slowest():
    units = grey("left", at=(16, 10)), grey("right", at=(20, 10)), grey("bain", at=(9, 10), formation="deployed")
    game = moving(*units, features=[box("woods", 21, 0, 30, 30)]).start("left", "brigade")
    assert game.question.suggestion.group == ("right",)
    game.give(to((16, 30), group=["right"])).on()
    assert (game.place("left"), game.place("right")) == ((16, 11.5, 0), (20, 11.5, 0))


def test_columns_in_a_group_follow_their_leader():
    units = (grey(name, at=(20, y), formation="column") for name, y in (("head", 12), ("tail", 7.5)))
    game = moving(*units, features=[line("road", (20, 0), (20, 13), (40, 33))])
    game.do("head", "move", to((25, 18), group=["tail"])).on()
    x, y, facing = game.place("tail")
    assert (y - x, facing) == pytest.approx((-7, 45), abs=0.02)


def test_an_order_lapses_when_the_umpire_changes_the_unit():
    game = moving(grey("texas", at=(20, 10))).do("texas", "move", to((20, 13)))
    assert game.do("texas", "formation", True).on().place("texas") == (20, 10, 0)


@pytest.mark.clause("N7", "N14")
def test_passing_through_needs_contact_and_both_test():
    game = moving(grey("front", 5, at=(20, 10)), grey("rear", 5, at=(20, 9)), grey("apart", at=(20, 7)))
    assert "pass-through" not in game.offered("apart")
    game.do("rear", "pass-through").on()
    assert game.place("rear") == (20, 11, 0)
    assert game.causes("front") == game.causes("rear") == ["friend forced through"]


@pytest.mark.clause("N5", "N7")
def test_passing_through_into_a_lake_is_objected_to_before_it_is_chosen():
    game = moving(grey("front", at=(20, 10)), grey("rear", at=(20, 9)), features=[box("lake", 10, 10.2, 30, 20)])
    assert "meets water" in game.start("rear", "pass-through").choices["front"]


@pytest.mark.clause("N7", "M6")
def test_passing_along_a_friends_length_gains_no_more_than_a_move():
    game = moving(grey("left", at=(20, 10)), grey("right", at=(24, 10)))
    assert "to get clear" in game.start("left", "pass-through").choices["right"]


@pytest.mark.clause("N7")
def test_passing_through_takes_the_whole_turn():
    game = at_table(grey("front"), grey("rear"), blue("ohio"), phase="infantry-fire")
    game.do("rear", "fire", "ohio", {"range": 12, "cover": True}).through("movement")
    assert "whole turn" in game.offered("rear")["pass-through"]
    assert "takes its move" in game.do("front", "pass-through").offered("front")["pass-through"]


@pytest.mark.clause("N8")
def test_guns_stop_at_the_edge_of_a_wood_but_may_follow_a_road():
    wood = box("woods", 0, 11, 40, 30)
    assert gets_to(wood, formation="limbered") == 2
    assert gets_to(wood, ROAD, formation="limbered") == 5
    game = mapped(grey("bain", formation="limbered", at=(20, 15)), features=[wood, ROAD], phase="formations")
    assert "edge of a wood" in game.offered("bain")["formation"]


@pytest.mark.clause("N8")
def test_deployed_guns_pivot_45_degrees_on_the_spot():
    game = moving(grey("bain", formation="deployed", at=(20, 10))).start("bain", "move")
    assert "pivots 45°" in game.plan(facing=60, beyond=True).objection
    game.give({"facing": 60}).on()
    assert (*game.now.centre(game["bain"]), game.place("bain")[2]) == pytest.approx((20, 9, 45))


@pytest.mark.clause("N20")
def test_regiments_side_by_side_combine_where_they_stand():
    units = grey("one", 4, full=12, at=(20, 10)), grey("two", 5, full=13, at=(24, 10))
    game = mapped(*units, phase="officers", flags={"grey": (20, 5)}).do("one", "attach", "grey").through("movement")
    assert game.do("one", "combine", "two").on()["two"].strength == 9
    assert game.leader("grey").attached == "two"


@pytest.mark.clause("N20")
@pytest.mark.parametrize("on_map", [False, True])
def test_an_officer_leads_one_weak_regiment_to_another(on_map):
    units = (
        grey("one", 4, full=12, at=(20, 10)),
        grey("two", 5, full=13, at=(20, 13)),
        grey("half", 6, full=12, at=(9, 9)),
    )
    game = at_table(*units, blue("ohio", at=(20, 16)), phase="officers", on_map=on_map, flags={"grey": (20, 5)})
    if on_map:
        game.do("one", "attach", "grey")
    game.through("movement")
    assert "combine" not in game.offered("half")
    assert (game.offered("two")["combine"] is None) != on_map
    game.do("one", "combine", "two").on()
    assert "one" not in game.state.units
    assert (game["two"].strength, game["two"].losses) == (9, 16)
    assert game.through("charges").offered("two")["charge"] is None
