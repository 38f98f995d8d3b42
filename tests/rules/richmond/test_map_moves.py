"""How far a counter goes, what it may do afterwards, and whom it passes."""

import math

import pytest

from acw_desk.engine.procedures.plots import Sketch
from tests.support.maps import box, line
from tests.support.positions import blue, grey, mapped, position, reopened, to

FAR = blue("ward", at=(50, 38), facing=180)
NEAR = blue("ward", at=(30, 24), facing=180)
ROAD = line("road", (30, 0), (30, 40))
COLUMN = {"formation": "march-column"}


def law(stands=6, at=(30, 10), **more):
    return grey("law", stands, at=at, **more)


@pytest.mark.clause("R9", "M2")
@pytest.mark.parametrize(
    ("unit", "open_ground", "on_road"),
    [
        (law(), 8, 8),
        (law(formation="reinforced-line"), 8, 8),
        (law(formation="attack-column"), 10, 10),
        (law(**COLUMN), 12, 18),
        (law(mounted=True), 12, 12),
        (law(mounted=True, **COLUMN), 18, 27),
        (law(2, rifled=1), 4, 4),
        (law(2, rifled=1, formation="limbered"), 12, 18),
    ],
)
def test_a_long_sketch_is_cut_at_the_allowance(unit, open_ground, on_road):
    assert mapped(unit, FAR).do("law", "move", to((30, 39))).place("law") == (30, 10 + open_ground, 0)
    assert mapped(unit, FAR, features=[ROAD]).do("law", "move", to((30, 39))).place("law") == (30, 10 + on_road, 0)


@pytest.mark.clause("M2", "M3")
def test_a_column_pays_for_road_and_field_at_their_own_rates():
    game = mapped(law(**COLUMN), FAR, features=[line("road", (30, 0), (30, 19))]).start("law", "move")
    plan = game.plan((30, 39))
    # Nine inches of road cost 6, which leaves 6; the last 14 take two more turns.
    assert plan.end.at == pytest.approx((30, 25))
    assert [track[-1] for track in plan.later] == [pytest.approx((30, 37)), pytest.approx((30, 39))]


@pytest.mark.clause("R9", "R10")
def test_a_column_follows_the_bend_of_a_road():
    game = mapped(law(**COLUMN), FAR, features=[line("road", (30, 0), (30, 16), (50, 16))])
    game.do("law", "move", to((30, 16), (33, 16), straight=True))
    stands = game.now.stands(game["law"])
    centres = [(32.5, 16), (31.5, 16), (30.5, 16), (30, 15.5), (30, 14.5), (30, 13.5)]
    assert [stand.centre for stand in stands] == [pytest.approx(each) for each in centres]
    assert game.place("law") == (33, 16, 90)


@pytest.mark.clause("R9")
def test_going_beyond_the_allowance_must_be_forced_and_is_logged():
    game = mapped(law(), FAR).start("law", "move", to((30, 19), beyond=True))
    assert "may move 8 inches" in game.question.prompt
    assert game.give(True).place("law") == (30, 19, 0)
    assert "Forced by the umpire" in game.said


@pytest.mark.clause("R9")
def test_facing_is_free_before_and_after_a_move_but_not_after_fire():
    game = mapped(law(), NEAR).do("law", "face", {"facing": 90}).do("law", "move", to((30, 18)))
    assert game.place("law") == (30, 18, 90)
    game.do("law", "face", {"facing": 0}).do("law", "fire", "ward", {}, [9])
    assert "has fired" in game.offered("law")["face"]


@pytest.mark.clause("R9")
def test_eight_turns_of_45_degrees_come_back_exactly():
    game = mapped(law(at=(30.1, 10.3), facing=17.3), FAR)
    start = game["law"].placement
    for _ in range(8):
        game.do("law", "face", {"facing": game["law"].placement.facing + 45})
    assert game["law"].placement == start


@pytest.mark.parametrize(
    ("unit", "distance", "fires"),
    [
        pytest.param(law(), 8, True, marks=pytest.mark.clause("R5")),
        pytest.param(law(notes={"volleys": 1}), 4, True, marks=pytest.mark.clause("R5")),
        pytest.param(law(notes={"volleys": 1}), 4.1, False, marks=pytest.mark.clause("R5")),
        pytest.param(law(notes={"volleys": 1}, weapon="breechloader"), 8, True, marks=pytest.mark.clause("R6")),
        pytest.param(law(2, rifled=1), 4, True, marks=pytest.mark.clause("R8")),
    ],
)
def test_the_distance_measured_decides_whether_it_may_fire(unit, distance, fires):
    assert ("fire" in mapped(unit, NEAR).do("law", "move", to((30, 10 + distance))).legal("law")) == fires


@pytest.mark.clause("R6")
@pytest.mark.parametrize(("sketch", "dice"), [({"facing": 5}, 3), (to((30, 11)), 2)])
def test_repeaters_that_only_turn_have_stood_still(sketch, dice):
    game = mapped(law(weapon="repeater"), NEAR).do("law", "move", sketch).start("law", "fire", "ward", {})
    assert len(game.question.pool.throws) == dice


@pytest.mark.clause("R7")
@pytest.mark.parametrize(("distance", "dismounts"), [(6, True), (6.5, False)])
def test_cavalry_dismounts_after_half_a_move(distance, dismounts):
    game = mapped(law(mounted=True), NEAR).do("law", "move", to((30, 10 + distance)))
    assert ("formation" in game.legal("law")) == dismounts


@pytest.mark.clause("R5", "R7", "R8", "R9")
@pytest.mark.parametrize(
    ("unit", "change", "distance"),
    [
        (law(), ["march-column"], 4),
        (law(**COLUMN), ["line"], 6),
        (law(mounted=True), ["dismounted"], 8),
        (law(mounted=False), ["mounted"], 6),
        (law(2, rifled=1), [], 6),
    ],
)
def test_what_is_left_after_a_change_of_formation(unit, change, distance):
    game = mapped(unit, FAR).do("law", "formation", *change).do("law", "move", to((30, 39)))
    assert game.place("law") == (30, 10 + distance, 0)


@pytest.mark.clause("R8")
def test_guns_drive_up_unlimber_and_fire():
    game = mapped(law(2, rifled=2, formation="limbered"), blue("ward", at=(30, 37), facing=180))
    game.do("law", "move", to((30, 39), straight=True)).do("law", "formation").start("law", "fire", "ward")
    assert (game.fields["range"], game.fields["rifled"]) == (15, 2)


@pytest.mark.clause("R12")
def test_doubletime_adds_six_inches_and_ends_the_card():
    game = mapped(law(**COLUMN), FAR).do("law", "doubletime", to((30, 39)))
    assert game.place("law") == (30, 28, 0)
    assert not game.legal("law") & {"move", "fire", "formation"}


@pytest.mark.clause("R12")
def test_doubletime_goes_round_woods_or_through_them_by_road():
    woods = box("woods", 28, 14, 32, 16)
    game = mapped(law(**COLUMN), FAR, features=[woods]).start("law", "doubletime")
    assert "disrupting terrain" in game.plan((30, 20), straight=True).objection
    assert game.give(to((30, 20))).place("law")[:2] == (30, 20)
    by_road = mapped(law(**COLUMN), FAR, features=[woods, ROAD]).start("law", "doubletime").plan((30, 20))
    assert (by_road.tracks, by_road.objection) == ((((30, 10), (30, 20)),), None)


@pytest.mark.clause("R13")
def test_a_special_move_goes_the_whole_way_and_keeps_out_of_woods():
    game = mapped(law(), FAR, features=[box("woods", 0, 0, 20, 40)]).start("law", "special", [5])
    assert "whole 13" in game.plan((30, 20)).objection
    assert "disrupting" in game.plan((10, 10), straight=True).objection
    assert game.give(to((30, 39))).place("law") == (30, 23, 0)
    assert "fire" not in game.legal("law")


@pytest.mark.clause("R13", "M9")
def test_a_special_move_with_no_way_open_goes_as_far_as_it_can():
    woods = [box("woods", *each) for each in ((0, 0, 23, 40), (37, 0, 60, 40), (23, 16, 37, 40), (23, 0, 37, 7))]
    game = mapped(law(), FAR, features=woods).start("law", "special", [9])
    assert "as far as it can" in game.plan((30, 11)).objection
    assert game.give({}).question is None
    assert 15 < game.place("law")[1] <= 16.5


PASSING = [
    ({}, {}, [], (0, 0)),
    (COLUMN, {}, [], (0, 1)),
    (COLUMN, COLUMN, [], (0, 1)),
    ({"formation": "attack-column"}, {}, [], (0, 1)),
    ({}, {}, ["O7"], (1, 1)),
    (COLUMN, {}, ["O7"], (1, 1)),
    ({"formation": "attack-column"}, {}, ["O7"], (0, 1)),
    ({}, {"rifled": 1}, ["O5", "O7"], (0, 0)),
    ({"rifled": 1, "formation": "limbered"}, {}, ["O5", "O7"], (0, 0)),
    ({"formation": "attack-column"}, {"rifled": 1}, ["O5", "O7"], (0, 1)),
]


@pytest.mark.clause("R14", "O7")
@pytest.mark.parametrize("on_map", [True, False])
@pytest.mark.parametrize(("mover", "friend", "options", "markers"), PASSING)
def test_passing_through_a_friend(mover, friend, options, markers, on_map):
    game = position(law(3, **mover), grey("pender", 3, at=(30, 14), **friend), FAR, options=options, on_map=on_map)
    game.do("law", "move", *([to((30, 18))] if on_map else ["full", "friend", "pender", ""]))
    assert (game.markers("law"), game.markers("pender")) == markers


@pytest.mark.clause("R14")
def test_nothing_passes_through_an_attack_column_at_the_table():
    game = position(law(), grey("pender", formation="attack-column"), FAR)
    assert " through " in game.start("law", "move", "full", "friend", "pender").question.prompt


@pytest.mark.clause("R14", "M3")
@pytest.mark.parametrize(
    "other", [grey("pender", 4, at=(30, 15), formation="attack-column"), blue("pender", 2, at=(30, 15))]
)
def test_attack_columns_and_enemies_are_gone_round(other):
    game = mapped(law(3, **COLUMN), other, FAR).start("law", "move")
    assert " through " in game.plan((30, 19), straight=True).objection
    assert game.give(to((30, 19))).place("law")[:2] == (30, 19)
    assert game.markers("pender") == 0


@pytest.mark.clause("R14")
def test_a_move_that_would_end_on_a_friend_stops_short():
    game = mapped(law(), grey("pender", at=(30, 18)), FAR).do("law", "move", to((30, 17.5)))
    assert game.place("law") == (30, 17, 0)


def pair():
    return mapped(law(2, at=(22, 10)), grey("pender", 2, at=(26, 10)), FAR)


@pytest.mark.clause("R9")
def test_a_group_keeps_the_pace_of_its_slowest():
    game = mapped(law(2, at=(22, 10)), grey("pender", 1, at=(26, 10), rifled=1), FAR)
    game.do("law", "move", to((22, 30), group=["pender"]))
    assert (game.place("law"), game.place("pender")) == ((22, 14, 0), (26, 14, 0))
    assert "move" not in game.legal("pender")


@pytest.mark.clause("R9")
def test_a_group_wheels_about_a_front_corner_in_one_undo_step():
    game = pair()
    before = game.state
    # About (20, 10), to the left by the angle of a 3-4-5 triangle.
    game.do("law", "move", to((21.6, 11.2), facing=-36.869898, group=["pender"]))
    assert (game.place("law"), game.place("pender")) == ((21.6, 11.2, 323.13), (24.8, 13.6, 323.13))
    game.undo()
    assert game.state == before


@pytest.mark.clause("R9")
def test_the_outer_unit_of_a_wheel_has_no_more_than_its_own_move():
    plan = pair().start("law", "move").plan((20, 12), facing=270, group=["pender"])
    assert plan.objection.startswith("Pender may move 8")


@pytest.mark.clause("R11", "R14")
def test_one_of_a_group_is_stopped_and_the_other_goes_on():
    game = mapped(law(2, at=(22, 10)), grey("pender", 2, at=(26, 10)), FAR, features=[box("woods", 24, 13, 40, 20)])
    game.do("law", "move", to((22, 18), group=["pender"]), [0])
    assert game.place("law") == (22, 18, 0)
    assert game.place("pender")[1] == pytest.approx(13.5, abs=0.1)


@pytest.mark.clause("R10", "O8")
@pytest.mark.parametrize(("options", "left"), [([], {"move", "face"}), (["O8"], set())])
def test_a_refused_flank_holds_a_unit_only_under_the_option(options, left):
    game = mapped(law(), FAR, options=options).do("law", "formation", "refuse-left")
    assert game.now.stands(game["law"])[0].facing == 270
    assert game.legal("law") & {"move", "face"} == left


@pytest.mark.clause("O8")
@pytest.mark.parametrize(("options", "distance"), [([], 8), (["O8"], 4)])
def test_straightening_costs_half_a_move_under_the_option(options, distance):
    game = mapped(law(placement={"at": (30, 10), "refused": "both"}), FAR, options=options)
    game.do("law", "formation", "straight").do("law", "move", to((30, 39)))
    assert game.place("law") == (30, 10 + distance, 0)


@pytest.mark.clause("R10", "C1")
@pytest.mark.parametrize("way", [1, -1])
def test_a_line_laid_along_a_bent_wall_is_all_behind_it(way):
    wall = line("wall", *[(22, 5), (30, 11), (38, 5)][::way])
    game = mapped(law(4, (30, 11.5)), blue("ward", at=(30, 18), facing=180), features=[wall]).do(
        "law", "formation", "along"
    )
    assert [round(stand.facing) for stand in game.now.stands(game["law"])] == [323, 323, 37, 37]
    assert game.until(card="blue").start("ward", "fire", "law").fields["cover"] == "cover"


@pytest.mark.clause("G6")
def test_the_multiplier_scales_moves_ranges_and_rides():
    game = mapped(law(), blue("ward", at=(30, 21), facing=180), basing={"distance_multiplier": 0.5})
    assert game.do("law", "move", to((30, 19))).place("law") == (30, 14, 0)
    assert game.run("ride/grey", to((1, 39))).leader("grey").at == pytest.approx((1, 13))
    assert "Out of range" in game.start("law", "fire").choices["ward"]


@pytest.mark.clause("R11")
def test_a_move_saved_before_its_roll_ends_the_same():
    features = [box("woods", 0, 11, 60, 12), line("stream", (0, 15), (60, 15))]
    game = mapped(law(), FAR, features=features).start("law", "move", to((30, 18)))
    assert reopened(game).give([0]).state == game.give([0]).state


@pytest.mark.clause("R14")
@pytest.mark.parametrize("enemy", [blue("ward", 4, at=(30, 15), **COLUMN), blue("ward", 2, at=(32.5, 14), facing=90)])
def test_a_narrow_enemy_does_not_slip_between_the_stands_of_a_line(enemy):
    assert " through " in mapped(law(), enemy).start("law", "move").plan((30, 18), straight=True).objection


@pytest.mark.clause("R14", "M3")
def test_the_suggested_route_takes_the_whole_line_round_an_enemy():
    plan = mapped(law(mounted=True), blue("ward", 2, at=(35, 13), facing=180)).start("law", "move").plan((30, 18))
    assert (plan.end.at, plan.objection) == ((30, 18), None)


@pytest.mark.clause("R9", "R10")
@pytest.mark.parametrize(
    ("sketch", "place"),
    [({"facing": 180}, (30, 4, 180)), (to((30, 12), facing=180), (30, 6, 180)), (to((30, 9)), (30, 9, 0))],
)
def test_a_column_that_turns_back_does_not_jump_its_length(sketch, place):
    assert mapped(law(**COLUMN), FAR).do("law", "move", sketch).place("law") == place


@pytest.mark.clause("R9", "R10")
def test_a_column_on_a_bend_faces_about_on_the_same_ground():
    game = mapped(law(**COLUMN), FAR).do("law", "move", to((30, 16), (33, 16), straight=True))
    before = [stand.centre for stand in game.now.stands(game["law"])]
    assert game.do("law", "face", {"facing": 270}).place("law") == (30, 13, 180)
    assert [stand.centre for stand in game.now.stands(game["law"])] == [pytest.approx(at) for at in reversed(before)]


@pytest.mark.parametrize("unit", [law(), law(formation="reinforced-line"), law(**COLUMN)])
@pytest.mark.parametrize("facing", [None, 30])
def test_a_glance_puts_a_dragged_unit_within_a_step_of_where_it_is_judged_to_stand(unit, facing):
    plot = mapped(unit, grey("benning", at=(31, 17)), FAR).start("law", "move").game.question
    sketches = [Sketch(via=((x, y),), facing=facing) for x in (24, 29.3, 36) for y in (0.2, 13, 16.4, 17.1, 30)]
    pairs = [(plot.glance(each), plot.judge(each)) for each in sketches]
    assert any("no room further on" in judged.summary for _, judged in pairs)
    for glanced, judged in pairs:
        assert math.dist(glanced.end.at, judged.end.at) <= 0.26
        assert glanced.end.facing == pytest.approx(judged.end.facing)


@pytest.mark.clause("R20")
@pytest.mark.parametrize(("unit", "fires"), [(law(), True), (law(**COLUMN), False)])
def test_a_march_column_is_not_told_that_it_may_fire_after_moving(unit, fires):
    move = next(each for each in mapped(unit, NEAR).game.actions("law") if each.name == "move")
    assert ("fire" in move.note) == fires


@pytest.mark.clause("M4")
def test_a_change_of_facing_may_not_sweep_through_an_enemy():
    game = mapped(grey("law", at=(30, 10)), blue("guns", 1, rifled=1, at=(26, 15))).start("law", "face")
    assert [bool(game.plan(facing=each).objection) for each in (60, 300, 180)] == [True, False, False]


@pytest.mark.clause("M6")
def test_a_change_of_formation_forms_on_the_head_or_not_at_all():
    column = grey("law", at=(30, 10), formation="march-column")
    assert mapped(column, FAR).do("law", "formation", "line").place("law") == (30, 10, 0)
    hemmed_in = mapped(column, grey("pender", 2, at=(34, 10)), FAR).start("law", "formation")
    assert "would stand on Pender" in hemmed_in.choices["line"]
