"""Shooting, at the table and off the grid, and the drills."""

from fractions import Fraction

import pytest

from acw_desk.engine.procedures.drills import DrillRunner
from acw_desk.model.base import BadInput
from tests.rules.one_hour.support import RULES, blue, grey, mapped, position
from tests.support.maps import box, line


def aimed(*units, **more):
    """Each target's objection."""
    return mapped(*units, phase="shoot", **more).start("it", "fire").choices


@pytest.mark.clause("H6")
@pytest.mark.parametrize(
    ("arm", "led", "range_", "cover", "hits"),
    [
        ("infantry", False, 6, False, [1, 2, 3]),
        ("infantry", True, 6, False, [2, 3, 4]),
        ("infantry", True, 3, True, [1, 2, 3]),
        ("cavalry", False, 6, False, [0, 1, 2]),
        ("cavalry", False, 6, True, [0, 0, 1]),
        ("artillery", False, 12, False, [1, 2, 3]),
        ("artillery", False, 12.1, False, [0, 1, 2]),
        ("artillery", False, 24, True, [0, 0, 1]),
    ],
)
def test_hits_are_a_modified_d3(arm, led, range_, cover, hits):
    units = grey("it", (20, 10), arm, led=led), blue("ward", (20, 12 + range_))
    farm = [box("farm", 0, 11 + range_, 72, 48)] * cover
    for make, facts in ((position, {"range": range_, "cover": cover}), (mapped, {})):
        games = (
            make(*units, phase="shoot", features=farm).do("it", "fire", "ward", facts, [face]) for face in (1, 2, 3)
        )
        assert [game.hits("ward") for game in games] == hits


@pytest.mark.clause("H6")
def test_a_shot_shows_its_working_and_the_table_remembers_its_facts():
    game = position(grey("guns", arm="artillery"), blue("carr"), blue("ward"), phase="shoot")
    game.do("guns", "fire", "ward", {"range": 20, "cover": True}, [3])
    for words in ("−1 target in cover", "−1 guns at long range", "rolled 3 − 2 = 1, 1 hit", "making 1 in all"):
        assert words in game.said
    assert list(game.on().on().on().on().start("guns", "fire").choices) == ["ward", "carr"]
    assert game.give("ward").fields == {"range": 20, "cover": True}


@pytest.mark.clause("H4", "H6")
def test_a_fence_in_front_gives_cover_which_can_be_overruled():
    def shot(y):
        fence = line("fence", (0, y), (72, y))
        return mapped(grey("law", (20, 10)), blue("ward", (20, 17)), phase="shoot", features=[fence]).start(
            "law", "fire", "ward"
        )

    assert shot(18.5).fields == {"range": 5, "cover": False}
    assert shot(15.5).fields == {"range": 5, "cover": True}
    assert shot(15.5).give({"cover": False}, [2]).hits("ward") == 2


@pytest.mark.clause("H5")
@pytest.mark.parametrize(("arm", "reach"), [("infantry", 6), ("cavalry", 6), ("artillery", 24)])
def test_range(arm, reach):
    firer = grey("it", (20, 10), arm)
    assert aimed(firer, blue("ward", (20, 12 + reach))) == {"ward": None}
    assert "no target" in mapped(firer, blue("ward", (20, 12.1 + reach)), phase="shoot").offered("it")["fire"]
    game = position(firer, blue("ward"), phase="shoot").start("it", "fire", "ward", {"range": reach + 1})
    assert game.question.prompt == f"{arm.title()} reaches {reach} inches, not {reach + 1}."


@pytest.mark.clause("H5")
def test_the_arc_is_45_degrees_but_all_round_from_a_town():
    units = grey("it", (20, 10)), blue("edge", (25, 13)), blue("wide", (14.5, 13)), blue("behind", (20, 4))
    outside = "Outside its arc."
    assert aimed(*units) == {"edge": None, "wide": outside, "behind": outside}
    assert set(aimed(*units, features=[box("town", 17.5, 8.5, 22.5, 11.5)]).values()) == {None}


@pytest.mark.clause("H5")
def test_only_guns_on_a_hill_fire_over_units_and_none_through_woods():
    hill = [box("contour", 10, 5, 30, 11.2, level=1)]
    others = grey("law", (20, 15)), blue("ward", (20, 17)), blue("carr", (32, 24))
    assert aimed(grey("it", (20, 10), "artillery"), *others)["ward"] == "Law is in the way."
    assert aimed(grey("it", (20, 10), "artillery"), *others, features=hill)["ward"] is None
    assert "no target" in mapped(grey("it", (20, 10)), *others[:2], phase="shoot", features=hill).offered("it")["fire"]
    woods = [box("woods", 17, 14, 22, 15)]
    assert aimed(grey("it", (20, 10), "artillery"), *others[1:], features=woods)["ward"] == "Hidden by woods."


@pytest.mark.clause("H11")
def test_guns_may_reroll_within_half_range_and_the_second_roll_stands():
    def shot(range_, *answers, arm="artillery", options=("H11",)):
        units = grey("it", (20, 10), arm), blue("ward", (20, 12 + range_))
        table = position(*units, phase="shoot", options=options).do("it", "fire", "ward", {"range": range_}, *answers)
        on_map = mapped(*units, phase="shoot", options=options).do("it", "fire", "ward", {}, *answers)
        assert table.hits("ward") == on_map.hits("ward")
        return table.hits("ward")

    assert (shot(12, [1], True, [3]), shot(12, [2], True, [1]), shot(12, [2], False)) == (3, 1, 2)
    assert (shot(12, [3]), shot(13, [2]), shot(6, [1], arm="infantry"), shot(6, [1], options=())) == (3, 1, 1, 1)


@pytest.mark.clause("H3", "H6")
def test_the_drills_give_exact_odds():
    moves = DrillRunner(RULES, "move", {"arm": "infantry", "commander": "true"}).odds()
    assert sorted(moves, key=str) == [({"inches": each}, Fraction(1, 3)) for each in (3, 6, 9)]
    shots = DrillRunner(RULES, "shoot", {"arm": "cavalry", "range": "6", "cover": "true"}).odds()
    assert shots == [({"hits": 0}, Fraction(2, 3)), ({"hits": 1}, Fraction(1, 3))]


@pytest.mark.clause("H5", "H9")
@pytest.mark.parametrize(
    ("drill", "facts", "faces", "cause"),
    [
        ("move", {"arm": "cavalry", "commander": "true"}, [2], "only infantry"),
        ("shoot", {"arm": "artillery", "range": "6", "commander": "true"}, [2], "only infantry"),
        ("shoot", {"arm": "artillery", "range": "24.5"}, [2], "reaches 24 inches"),
        ("shoot", {"arm": "infantry"}, [2], "range is needed"),
        ("move", {"arm": "infantry"}, [4], "cannot show 4"),
    ],
)
def test_the_drills_refuse_what_the_rules_forbid(drill, facts, faces, cause):
    with pytest.raises(BadInput, match=cause):
        DrillRunner(RULES, drill, facts).resolve(faces)
