"""Fire, from stated facts and from the map."""

from fractions import Fraction
from functools import partial

import pytest

from acw_desk.engine.odds import odds_after
from acw_desk.engine.procedures.drills import DrillRunner
from acw_desk.model.base import BadInput
from tests.rules.regimental.support import RULES, at_table, blue, grey, hits, mapped
from tests.support.maps import box, line

muskets, cannon = partial(mapped, phase="infantry-fire"), partial(mapped, phase="artillery-fire")


def drill(**facts):
    usual = {"side": "confederate", "arm": "infantry", "strength": 12, "target_strength": 40}
    return DrillRunner(RULES, "fire", {name: str(value) for name, value in (usual | facts).items()})


@pytest.mark.clause("N9", "N10")
@pytest.mark.parametrize(
    ("facts", "dice", "needs"),
    [
        ({"range": 4}, 12, 4),
        ({"range": 4.1}, 12, 3),
        ({"range": 12}, 12, 1),
        ({"range": 8, "cover": True}, 12, 2),
        ({"range": 12, "cover": True}, 12, 0),
        ({"range": 8, "arm": "cavalry"}, 12, 2),
        ({"range": 4, "arm": "cavalry", "side": "union", "strength": 7, "sections": 1}, 3, 4),
        ({"range": 4, "arm": "artillery", "strength": 7, "guns": 2}, 7, 4),
        ({"range": 12, "arm": "artillery"}, 12, 1),
        ({"range": 24, "arm": "artillery", "strength": 2, "guns": 1}, 1, 1),
    ],
)
def test_the_dice_and_what_they_need(facts, dice, needs):
    scores = [drill(**facts).resolve([face] * dice)[0]["hits"] for face in range(1, 7)]
    assert scores == [dice] * needs + [0] * (6 - needs)


@pytest.mark.clause("N9", "N13")
@pytest.mark.parametrize(
    "facts",
    [
        {"range": 12.1},
        {"range": 8.1, "arm": "cavalry"},
        {"range": 4.1, "woods": True},
        {"range": 8.1, "woods": True, "arm": "artillery"},
        {"range": 4, "sections": 0},
        {"range": 4, "guns": 2},
    ],
)
def test_shots_that_cannot_be_made(facts):
    with pytest.raises(BadInput):
        drill(**facts).resolve()


@pytest.mark.clause("N11")
def test_hits_are_capped_by_the_exposed_sections():
    assert drill(range=1, target_strength=9, target_sections=1).resolve([1] * 12)[0] == {"hits": 3}
    odds = drill(range=1, strength=2, target_strength=4, target_sections=1).odds()
    assert odds == [({"hits": 1}, Fraction(8, 9)), ({"hits": 0}, Fraction(1, 9))]


@pytest.mark.clause("N4")
def test_a_phase_is_fired_with_the_strengths_that_it_began_with():
    game = at_table(grey("texas", 12), blue("ohio", 5), phase="infantry-fire")
    game.do("texas", "fire", "ohio", {"range": 3}, hits(9))
    assert game.start("ohio", "fire", "texas", {"range": 3}).dice == 5
    game.give([1, 2, 4, 5, 6]).on()
    assert (game["texas"].strength, game["ohio"].status) == (9, "lost")


@pytest.mark.clause("N4")
def test_losses_to_artillery_come_off_before_the_infantry_fires():
    game = at_table(grey("bain", formation="deployed"), blue("ohio", 14), phase="artillery-fire")
    game.do("bain", "fire", "ohio", {"range": 6}, hits(3)).on()
    assert game.start("ohio", "fire", "bain", {"range": 6}).dice == 11


@pytest.mark.clause("N9")
def test_mounted_cavalry_cannot_fire_and_nobody_fires_twice():
    game = at_table(grey("rangers", mounted=True), blue("ohio"), phase="infantry-fire")
    assert "is mounted" in game.offered("rangers")["fire"]
    game.do("ohio", "fire", "rangers", {"range": 6}, hits(0))
    assert "has fired" in game.offered("ohio")["fire"]


def test_the_table_remembers_a_shot():
    game = at_table(grey("texas"), blue("ohio"), phase="infantry-fire")
    game.do("texas", "fire", "ohio", {"range": 7, "cover": True}, hits(0)).on().through("infantry-fire")
    fields = game.start("texas", "fire", "ohio").fields
    assert (fields["range"], fields["cover"]) == (7, True)


@pytest.mark.clause("N9", "N10")
def test_only_sections_whose_arc_takes_in_the_target_fire():
    game = muskets(grey("texas", at=(20, 10)), blue("ohio", at=(25, 12)), blue("iowa", at=(30, 10.5)))
    assert "Outside its arc" in game.start("texas", "fire").choices["iowa"]
    assert game.give("ohio").fields["parts"] == 2
    assert game.give({}).dice == 6


@pytest.mark.clause("N10")
def test_each_gun_may_take_its_own_target():
    game = cannon(grey("bain", formation="deployed", at=(20, 10)), blue("ohio", at=(17, 16)), blue("iowa", at=(23, 17)))
    assert game.start("bain", "fire", "ohio", {"parts": 1}).dice == 4
    game.give(hits(0))
    assert "fire together" in game.start("bain", "fire").choices["ohio"]
    assert game.give("iowa", {}).dice == 8
    assert "has fired" in game.give(hits(0)).offered("bain")["fire"]


@pytest.mark.clause("N11")
def test_a_section_peeping_round_a_hill_is_all_that_can_be_hit():
    hill = box("contour", 10, 15.5, 21, 15.9, level=1)
    game = muskets(grey("texas", at=(20, 10)), blue("ohio", 13, at=(20, 16)), features=[hill])
    assert game.start("texas", "fire", "ohio").fields["exposed"] == 1
    assert game.give({}, hits(8)).on()["ohio"].strength == 9


@pytest.mark.clause("N9")
def test_a_wall_gives_cover():
    game = muskets(
        grey("texas", at=(20, 10)), blue("ohio", at=(20, 14)), features=[line("wall", (9, 13.8), (30, 13.8))]
    )
    assert game.start("texas", "fire", "ohio").fields == {
        "range": 4,
        "parts": 4,
        "exposed": 4,
        "cover": True,
        "woods": False,
        "flank": False,
    }


@pytest.mark.clause("N12")
@pytest.mark.parametrize(("level", "friend_at", "clear"), [(1, 13, True), (1, 18, False), (0, 13, False)])
def test_units_block_sight_but_for_guns_on_a_hill(level, friend_at, clear):
    units = (
        grey("bain", formation="deployed", at=(20, 10)),
        grey("texas", at=(20, friend_at)),
        blue("ohio", at=(20, 20)),
    )
    game = cannon(*units, features=[box("contour", 10, 0, 30, 10.5, level=1)] * level).start(
        "bain", "fire", *[True] * (not clear)
    )
    assert game.choices["ohio"] == (None if clear else "Texas is in the way.")


@pytest.mark.clause("N13")
@pytest.mark.parametrize(("guns", "far", "legal"), [(0, 4, True), (0, 4.5, False), (1, 8, True), (1, 8.5, False)])
def test_woods_at_either_end_shorten_the_range(guns, far, legal):
    units = grey("firer", at=(20, 10), formation="deployed" if guns else "line"), blue("ohio", at=(20, 10 + far))
    for wood in (box("woods", 0, 0, 40, 10.5), box("woods", 0, 9.5 + far, 40, 30)):
        assert ((cannon if guns else muskets)(*units, features=[wood]).offered("firer")["fire"] is None) == legal


def test_all_can_fire_at_their_nearest_in_one_action():
    game = muskets(grey("texas", at=(20, 10)), blue("ohio", at=(20, 14)), blue("iowa", at=(25, 15)))
    game.run("fire-all", hits(2), hits(1), hits(3))
    assert [unit.markers for unit in game.state.units.values()] == [{"hit": 4}, {"hit": 2}, {}]
    assert RULES.acting(game.now) == []


def test_ending_the_game_takes_off_the_hits():
    game = at_table(grey("texas"), blue("ohio"), phase="infantry-fire").do(
        "texas", "fire", "ohio", {"range": 3}, hits(5)
    )
    assert game.run("end-now")["ohio"].strength == 7


def test_a_shot_that_cannot_hit_says_so_before_it_is_spent():
    game = at_table(grey("bain", formation="deployed"), blue("ohio"), phase="artillery-fire")
    game.start("bain", "fire", "ohio")
    assert str(odds_after(game.game, {"range": 20, "cover": True})) == "no effect 100%"
    assert "no die can hit" in game.give({"range": 20, "cover": True}).said


@pytest.mark.parametrize(
    ("move", "range_"), [(None, 7), (("ohio", "moved"), None), ((None, "all-moved", "blue"), None)]
)
def test_at_the_table_a_range_is_kept_until_either_unit_is_said_to_have_moved(move, range_):
    game = at_table(grey("texas"), blue("ohio"), phase="infantry-fire")
    game.do("texas", "fire", "ohio", {"range": 7}, {"tally": {}}).until(phase="movement")
    if move:
        game.do(*move)
    assert game.until(phase="infantry-fire").start("texas", "fire", "ohio").fields["range"] == range_
