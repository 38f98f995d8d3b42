"""The facts of a shot, as the map measures them."""

import pytest

from tests.support.maps import box, line
from tests.support.positions import blue, grey, mapped, to


def law(stands=6, at=(30, 10), **more):
    return grey("law", stands, at=at, **more)


def ward(stands=6, at=(30, 18), facing=180, **more):
    return blue("ward", stands, at=at, facing=facing, **more)


def shot(*units, **more):
    return mapped(*units, **more).start("law", "fire", "ward").fields


def refusal(*units, **more):
    return mapped(*units, **more).start("law", "fire").choices["ward"]


def across(kind, y, west=0, east=60):
    return line(kind, (west, y), (east, y))


HILL = box("contour", 0, 0, 60, 10.5, level=1)


@pytest.mark.clause("R20")
def test_a_volley_in_the_open():
    game = mapped(law(), ward()).start("law", "fire", "ward")
    assert [game.fields[name] for name in ("range", "stands", "cover", "enfilade")] == [8, 6, "none", False]
    assert game.give({}, [4])["ward"].strength == 5


@pytest.mark.clause("R20")
@pytest.mark.parametrize(("weapon", "reach"), [("carbine", 6), ("rifle", 12), ("repeater", 18)])
def test_small_arms_reach(weapon, reach):
    assert refusal(law(weapon=weapon), ward(at=(30, 10 + reach))) is None
    assert "Out of range" in refusal(law(weapon=weapon), ward(at=(30, 10.1 + reach)))


@pytest.mark.clause("R19", "S6")
@pytest.mark.parametrize(("y", "stands"), [(11.5, 4), (10.5, 2), (13, 6)])
def test_only_stands_with_the_target_within_45_degrees_bear(y, stands):
    # The target spans x = 29 to 31 and is an inch deep; the stands fire from x = 25, 27 … 35.
    assert shot(law(), ward(1, (30, y)))["stands"] == stands


@pytest.mark.clause("R19")
def test_a_target_beside_the_firer_is_outside_its_arc():
    assert "arc" in refusal(law(), ward(2, (42, 12)))


@pytest.mark.clause("R19", "S6")
def test_friends_mask_the_stands_behind_them():
    assert shot(law(), ward(), grey("pender", 4, at=(26, 11.5)))["stands"] == 3
    assert "Pender is in the way" in refusal(law(), ward(), grey("pender", 8, at=(30, 14)))


@pytest.mark.clause("R19")
def test_any_firer_on_higher_ground_fires_over_friends_only():
    friend, enemy = grey("pender", 8, at=(30, 14)), blue("graham", 8, at=(30, 14))
    for firer in (law(), law(2, rifled=1)):
        assert refusal(firer, ward(), friend, features=[HILL]) is None
        assert "in the way" in refusal(firer, ward(), friend)
        assert "in the way" in refusal(firer, ward(), enemy, features=[HILL])


@pytest.mark.clause("R22", "O16")
def test_the_map_says_whether_guns_are_lower_or_fire_over_friends():
    guns, friend = law(2, rifled=1), grey("pender", 8, at=(30, 14))
    assert shot(guns, ward(), features=[box("contour", 0, 17.5, 60, 40, level=1)])["lower"]
    assert shot(guns, ward(), friend, features=[HILL], options=["O16"])["over_friends"]
    assert not shot(guns, ward(), features=[HILL], options=["O16"])["over_friends"]


@pytest.mark.clause("S6", "S3")
def test_a_hill_between_hides_the_target():
    assert "Hidden" in refusal(law(), ward(), features=[box("contour", 0, 13, 60, 15, level=1)])


@pytest.mark.clause("C1", "C2", "R18")
@pytest.mark.parametrize(
    ("features", "cover"),
    [
        ([across("wall", 17.5)], "cover"),
        ([across("fence", 16.5)], "none"),
        ([across("wall", 19.5)], "none"),
        ([across("works", 17.8), across("wall", 17.7)], "works"),
        ([across("wall", 17.8, east=30)], "cover"),
        ([across("wall", 17.8, east=28)], "none"),
        ([box("rocks", 0, 17, 30, 20)], "cover"),
        ([box("rocks", 0, 17, 28, 20)], "none"),
        ([box("orchard", 0, 17.5, 60, 20)], "none"),
    ],
)
def test_cover(features, cover):
    assert shot(law(), ward(), features=features)["cover"] == cover


@pytest.mark.clause("C1")
@pytest.mark.parametrize(("y", "cover"), [(17.05, "cover"), (16.95, "none")])
def test_a_wall_covers_a_stand_within_an_inch_of_it(y, cover):
    assert shot(law(), ward(), features=[across("wall", y)])["cover"] == cover


@pytest.mark.clause("R18", "O9")
@pytest.mark.parametrize(("options", "after_moving"), [([], True), (["O9"], False)])
def test_bracing(options, after_moving):
    assert shot(law(), ward(), features=[across("fence", 10.3)], options=options)["braced"]
    assert not shot(law(), ward(), features=[across("fence", 12)], options=options)["braced"]
    game = mapped(law(), ward(), features=[across("fence", 12)], options=options).do("law", "move", to((30, 11.8)))
    assert game.start("law", "fire", "ward").fields.get("braced", False) == after_moving


@pytest.mark.clause("R19")
@pytest.mark.parametrize(("facing", "enfilade"), [(180, False), (265, False), (275, True), (0, True)])
def test_fire_from_behind_the_line_of_the_front_is_enfilade(facing, enfilade):
    assert shot(law(), ward(4, facing=facing))["enfilade"] == enfilade


@pytest.mark.clause("O8")
@pytest.mark.parametrize(
    ("options", "flank", "enfilade"), [([], "left", True), (["O8"], "left", False), (["O8"], "right", True)]
)
def test_a_refused_flank_is_not_enfiladed(options, flank, enfilade):
    target = ward(placement={"at": (28, 20), "facing": 270, "refused": flank})
    assert shot(law(), target, options=options)["enfilade"] == enfilade


@pytest.mark.clause("R20")
def test_two_ranks_fire_in_works():
    column = law(formation="attack-column")
    assert shot(column, ward())["stands"] == 3
    assert shot(column, ward(), features=[across("wall", 10.2)])["stands"] == 3
    assert shot(column, ward(), features=[across("works", 10.2)])["stands"] == 6


@pytest.mark.clause("R22")
def test_height_brings_smoothbores_into_range():
    units = law(2, (30, 5), rifled=1), ward(at=(30, 38))
    level, high = shot(*units), shot(*units, features=[box("contour", 0, 0, 60, 5.5, level=1)])
    assert [level[name] for name in ("range", "rifled", "smoothbore", "higher")] == [33, 1, 0, False]
    assert [high[name] for name in ("range", "rifled", "smoothbore", "higher")] == [33, 1, 1, True]


@pytest.mark.clause("R22")
@pytest.mark.parametrize(("y", "dice"), [(20, 4), (21, 2)])
def test_smoothbores_roll_twice_within_ten_inches_of_true_range(y, dice):
    game = mapped(law(2, rifled=0), ward(at=(30, y)), features=[HILL]).start("law", "fire", "ward", {})
    assert len(game.question.pool.throws) == dice


@pytest.mark.clause("O4")
@pytest.mark.parametrize(("options", "y", "barred"), [([], 21, False), (["O4"], 21, True), (["O4"], 20, False)])
def test_guns_against_a_unit_in_woods(options, y, barred):
    reason = refusal(law(2, rifled=1), ward(at=(30, y)), features=[box("woods", 0, y - 0.2, 60, 30)], options=options)
    assert ("In woods" in (reason or "")) == barred


@pytest.mark.clause("R21", "O10", "S4", "S5")
@pytest.mark.parametrize(
    ("south", "north", "without", "under_option"),
    [
        (0, 30, "roll", "roll"),
        (17.5, 30, "roll", "clear"),
        (16, 30, "roll", "hidden"),
        (13, 15, "roll", "hidden"),
        (0, 10.5, "clear", "clear"),
    ],
)
def test_small_arms_and_woods(south, north, without, under_option):
    def verdict(*options):
        game = mapped(law(), ward(), features=[box("woods", 0, south, 60, north)], options=options).start("law", "fire")
        return "hidden" if game.choices["ward"] else "roll" if game.give("ward").fields["woods"] else "clear"

    assert (verdict(), verdict("O10")) == (without, under_option)


@pytest.mark.clause("R21")
@pytest.mark.parametrize(("dice", "left"), [([[7]], 6), ([[8], [3]], 5)])
def test_the_range_roll_must_reach_the_measured_range(dice, left):
    game = mapped(law(), ward(), features=[box("woods", 0, 0, 60, 30)]).do("law", "fire", "ward", {}, *dice)
    assert game["ward"].strength == left


@pytest.mark.clause("R18")
@pytest.mark.parametrize(("overruled", "left"), [({}, 6), ({"cover": "none"}, 5)])
def test_the_map_can_be_overruled(overruled, left):
    game = mapped(law(), ward(), features=[across("wall", 17.8)]).do("law", "fire", "ward", overruled, [4])
    assert game["ward"].strength == left


@pytest.mark.clause("R19")
def test_a_shot_outside_the_arc_can_be_forced_and_is_logged():
    game = mapped(law(), ward(2, (42, 12))).do("law", "fire", "ward", True, {}, [4])
    assert game["ward"].strength == 1
    assert "Forced by the umpire: Outside its arc." in game.said
