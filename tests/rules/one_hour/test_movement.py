"""Diced movement, and the ground that bars it, off the grid."""

import math

import pytest

from acw_desk.ground.tracks import length_of
from tests.rules.one_hour.support import RULES, blue, grey, mapped, point, position
from tests.support.maps import box, line
from tests.support.positions import to

STREAM, RIVER = (line(kind, (0, 15), (72, 15)) for kind in ("stream", "river"))
ROAD = line("road", (20, 0), (20, 48))
FAR = blue("ward", (60, 45))


def sent_north(arm, *features):
    """How far north a unit gets from y = 10, with its best roll, which is 6 inches for infantry and 12 for others."""
    game = mapped(grey("it", (20, 10), arm), FAR, features=features)
    return game.do("it", "move", [3], to((20, 40), straight=True)).centre("it")[1]


@pytest.mark.clause("H3")
@pytest.mark.parametrize(
    ("arm", "led", "moves"),
    [
        ("infantry", False, (0, 3, 6)),
        ("infantry", True, (3, 6, 9)),
        ("cavalry", False, (0, 6, 12)),
        ("artillery", False, (0, 6, 12)),
    ],
)
def test_a_move_is_diced(arm, led, moves):
    for face, inches in enumerate(moves, 1):
        said = position(grey("it", arm=arm, led=led)).do("it", "move", [face]).said
        assert (f"It may move {inches} inches." if inches else "It may only pivot.") in said
        game = mapped(grey("it", (20, 10), arm, led=led)).do("it", "move", [face], to((20, 40)))
        assert game.centre("it") == (20, 10 + inches)


@pytest.mark.clause("H3", "G6")
def test_moves_follow_the_scenario_s_scale():
    game = position(grey("law"), basing={"distance_multiplier": 0.5})
    assert "may move 1.5 inches" in game.do("law", "move", [2]).said


@pytest.mark.clause("H3")
def test_a_unit_pivots_on_its_centre_and_that_is_its_move():
    game = mapped(grey("law", (20, 10)), blue("ward", (27, 10))).do("law", "face", {"facing": 90})
    assert (game.centre("law"), game.place("law")) == ((20, 10), (21, 10, 90))
    assert "already moved" in game.offered("law")["move"]


@pytest.mark.clause("H3")
def test_going_further_must_be_forced():
    game = mapped(grey("law", (20, 10))).start("law", "move", [2], to((20, 20), beyond=True))
    assert game.question.prompt == "Law may move 3 inches, and this is 10.0."
    assert game.give(True).centre("law") == (20, 20)


@pytest.mark.clause("H4")
@pytest.mark.parametrize(
    ("feature", "reached"),
    [
        (box("woods", 0, 14, 72, 30), (16, 13, 13)),
        (box("rough", 0, 14, 72, 30), (16, 13, 13)),
        (box("marsh", 0, 14, 72, 30), (13, 13, 13)),
        (box("lake", 0, 14, 72, 30), (13, 13, 13)),
        (box("town", 0, 14, 72, 30), (16, 14, 14)),
        (box("town", 0, 14, 72, 20), (16, 22, 22)),
        (box("contour", 0, 14, 72, 30, level=1, steep=True), (16, 22, 22)),
        (line("fence", (0, 14), (72, 14)), (16, 13, 13)),
        (STREAM, (14, 14, 14)),
        (RIVER, (13.2, 13.2, 13.2)),
        (box("woods", 0, 14, 72, 30, effects={"going": {"cavalry": "clear"}}), (16, 22, 13)),
    ],
)
def test_the_ground_bars_each_arm(feature, reached):
    assert tuple(sent_north(arm, feature) for arm in ("infantry", "cavalry", "artillery")) == reached


@pytest.mark.clause("H4")
def test_a_road_leads_through_woods_and_fences_but_not_over_water():
    assert sent_north("artillery", ROAD, box("woods", 0, 14, 72, 30), line("fence", (0, 13), (72, 13))) == 22
    assert sent_north("artillery", ROAD, STREAM) == 14


@pytest.mark.clause("H4")
def test_a_unit_hard_against_a_fence_is_still_barred_by_it():
    assert sent_north("cavalry", line("fence", (0, 11), (72, 11))) == 10


@pytest.mark.clause("H4", "M3")
def test_the_route_goes_round_woods_and_units():
    for things, more in (([box("woods", 18, 13, 22, 15)], []), ([], [grey("law", (20, 14))])):
        game = mapped(grey("horse", (20, 10), "cavalry"), *more, features=things).start("horse", "move", [3])
        plan = game.plan((20, 18))
        assert (plan.end.at, plan.objection) == ((20, 18), None)
        assert 10 < length_of(plan.tracks[0]) < 12
        assert game.plan((20, 18), straight=True, beyond=True).objection.endswith(("by the woods.", "in the way."))
        (reach,) = game.question.overlay()
        assert reach.shape.bounds[3] < 21


@pytest.mark.clause("H4")
def test_a_move_stops_short_of_standing_on_another_unit():
    game = mapped(grey("law", (20, 10)), grey("hood", (23.5, 16))).do("law", "move", [3], to((20, 16)))
    assert game.centre("law") == (20, 14)


@pytest.mark.clause("H4")
def test_a_stream_is_crossed_from_its_bank_in_a_whole_move_with_no_roll():
    units = grey("law", (20, 13.5)), grey("hood", (30, 12.5)), grey("guns", (40, 13.5), "artillery")
    game = mapped(*units, FAR, features=[STREAM])
    assert ["cross" in game.offered(each) for each in ("law", "hood", "guns")] == [True, False, False]
    game.do("law", "cross", {"facing": 10})
    assert (game.centre("law"), game["law"].placement.facing) == ((20, 16.2), 10)
    assert "already moved" in game.offered("law")["move"]
    assert "already moved" in position(grey("law")).do("law", "cross").offered("law")["move"]


@pytest.mark.clause("H4")
@pytest.mark.parametrize(
    "features", [(RIVER, point("bridge", 20, 15)), (RIVER, point("ford", 20, 15.3)), (STREAM, ROAD)]
)
def test_rivers_and_guns_need_a_bridge_or_ford(features):
    game = mapped(grey("near", (21, 13.2), "artillery"), grey("far", (30, 13.2), "artillery"), features=features)
    assert "cross" not in game.offered("far")
    far_bank = 17 if RIVER in features else 16.2
    assert math.dist(game.do("near", "cross", {}).centre("near"), (20, far_bank)) < 0.11


@pytest.mark.clause("H4")
def test_a_unit_sent_over_water_stops_facing_it_unless_told_otherwise():
    game = mapped(grey("law", (20, 10), facing=90), features=[STREAM]).start("law", "move", [3])
    assert (game.plan((21, 20)).end.facing, game.plan((21, 20), facing=30).end.facing) == (0, 30)
    assert game.plan((21, 12)).end.facing == 90


@pytest.mark.clause("H4")
def test_a_crossing_needs_room_on_the_far_bank():
    assert "Ward" in mapped(grey("law", (20, 14)), blue("ward", (21, 17)), features=[STREAM]).offered("law")["cross"]
    wooded = mapped(grey("horse", (20, 14), "cavalry"), features=[STREAM, box("woods", 0, 15.5, 72, 30)])
    assert "barred by the woods" in wooded.offered("horse")["cross"]


@pytest.mark.clause("H4")
def test_the_map_s_key_says_what_the_ground_does():
    now = position(features=[box("woods", 0, 0, 5, 5), box("marsh", 6, 0, 9, 5), ROAD]).now
    words = [RULES.going_words(now, feature) for feature in now.ground.features]
    assert words == ["cavalry and artillery: only by road", "impassable", ""]


@pytest.mark.clause("H4", "M5")
@pytest.mark.parametrize(
    ("feature", "reached"),
    [
        (box("marsh", 21.5, 14, 72, 30), (13, 13, 13)),
        (box("woods", 21.5, 14, 72, 30), (16, 13, 13)),
        (line("wall", (21.5, 14), (21.5, 30)), (16, 13, 13)),
        (line("stream", (21.5, 14), (21.5, 30)), (16, 22, 13)),
        (box("marsh", 22, 14, 72, 30), (16, 22, 22)),
    ],
)
def test_no_flank_ends_on_ground_that_bars_the_unit(feature, reached):
    assert tuple(sent_north(arm, feature) for arm in ("infantry", "cavalry", "artillery")) == reached


@pytest.mark.clause("H4", "M5")
def test_no_pivot_or_set_up_leaves_a_flank_in_a_marsh():
    game = mapped(grey("law", (20, 12.5)), FAR, features=[box("marsh", 0, 14, 72, 30)])
    assert "impassable" in game.start("law", "face").plan(facing=90).objection
    game = mapped(grey("law", (20, 5)), FAR, features=[box("marsh", 0, 14, 72, 30)])
    game.history.state = game.state.but(turn=0, phase="setup")
    assert game.start("law", "deploy").give(to((20, 14.5))).now.outline(game["law"]).bounds[3] <= 14.01


@pytest.mark.clause("H7", "M5")
@pytest.mark.parametrize(
    ("features", "stopped"),
    [([box("woods", 21, 10, 72, 16)], True), ([box("woods", 0, 10, 72, 16), ROAD], False)],
)
def test_a_retreat_is_stopped_by_what_its_flank_meets_but_may_take_a_road(features, stopped):
    game = mapped(
        grey("horse", (20, 20), "cavalry", hits=6), blue("ward", (20, 26)), phase="disorder", features=features
    )
    assert bool(game.start("horse", "retire").plan().stopped_by) == stopped
