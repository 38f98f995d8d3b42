"""Setting up, the schedule and the score on the map, and changing between the two ways to play."""

import math
from itertools import combinations

import pytest

from acw_desk.engine.scoring import objectives_held, score_on_the_map
from acw_desk.ground.footprints import overlap
from tests.support.maps import line
from tests.support.positions import blue, gettysburg, grey, mapped, position, to

pytestmark = pytest.mark.clause("R3")


def on_turn(turn, game=None):
    return (game or gettysburg(on_map=True)).run("begin").run("correct-clock", {"turn": turn})


def tidy(game):
    shapes = [game.now.outline(unit) for unit in game.now.present()]
    table = game.now.ground.bounds.buffer(0.001)
    return all(map(table.contains, shapes)) and not any(overlap(*pair) for pair in combinations(shapes, 2))


def test_the_confederates_set_up_first_and_history_is_legal_for_both():
    game = gettysburg(on_map=True)
    assert ("deploy" in game.legal("law"), "deploy" in game.legal("ward")) == (True, False)
    game.run("side-set")
    assert ("deploy" in game.legal("law"), "deploy" in game.legal("ward")) == (False, True)
    assert tidy(game.run("begin"))


@pytest.mark.clause("G3")
def test_a_unit_sets_up_within_its_hexes():
    game = gettysburg(on_map=True).start("law", "deploy")
    assert game.plan((18, 27)).objection is None
    assert "B-2, C-2, C-3 or D-2" in game.plan((6, 27)).objection
    assert "Law must set up" in game.give(to((6, 27)), True).offered()["side-set"]


def test_corps_guns_set_up_with_their_infantry():
    game = gettysburg(on_map=True).run("side-set").start("martin", "deploy")
    assert game.plan((67, 47)).objection is None
    assert "must set up" in game.plan((66, 6)).objection


def test_at_half_past_four_only_a_threatened_union_brigade_moves():
    game = on_turn(2).until(card="iii-corps")
    assert {"move", "face", "formation"} <= game.legal("graham")
    game = on_turn(2).until(card="v-corps")
    assert game.legal("vincent") == {"fire"}


@pytest.mark.parametrize(("at", "moves"), [((30, 22), True), ((30, 22.5), False), ((30, 5), False), ((45, 11), False)])
def test_a_threat_is_within_twelve_inches_in_the_front_arc(at, moves):
    held = {"turns": [1], "side": "confederate", "may_move": "if-threatened", "text": "Wait."}
    game = mapped(grey("law", at=(30, 10)), blue("ward", 4, at=at, facing=180), schedule={"restrictions": [held]})
    assert ("move" in game.legal("law")) == moves


def test_ayres_marches_on_at_six_by_his_road():
    game = on_turn(4).until(turn=5, card="v-corps")
    brigades = [game[name] for name in ("day", "burbank", "weed")]
    assert {(unit.status, unit.formation) for unit in brigades} == {("present", "march-column")}
    fronts = [stand.front for unit in brigades for stand in game.now.stands(unit)]
    assert all(math.dist(at, game.now.ground.roads.nearest(at)) < 0.01 for at in fronts)
    assert game.now.outline(game["weed"]).bounds[2] == pytest.approx(72, abs=0.3)
    assert tidy(game)


def arriving(*features, on_map=True):
    """Two brigades of four stands, whose card has just been turned."""
    schedule = {
        "entries": [{"id": "south", "name": "South", "side": "confederate", "at": (30, 0), "facing": 0}],
        "arrivals": [{"id": "grey", "name": "Grey", "command": "grey", "entry": "south", "turn": 2}],
    }
    units = grey("law", 4), grey("pender", 4), blue("ward", at=(50, 38), facing=180)
    return position(*units, features=features, schedule=schedule, card="blue", on_map=on_map).until(turn=2, card="grey")


@pytest.mark.clause("R10")
@pytest.mark.parametrize("on_map", [True, False])
@pytest.mark.parametrize(
    ("features", "head"), [([], (30, 8, 0)), ([line("road", (30, 0), (30, 6), (50, 6))], (32, 6, 90))]
)
def test_arrivals_stand_one_behind_another_along_their_road(features, head, on_map):
    game = arriving(*features, on_map=on_map)
    assert (game.place("law"), game.place("pender")) == (head, (30, 4, 0))


@pytest.mark.clause("R9", "R12")
@pytest.mark.parametrize(
    ("features", "action", "y"),
    [([], "move", 12), ([], "doubletime", 18), ([line("road", (30, 0), (30, 40))], "move", 18)],
)
def test_an_arrival_ends_its_move_as_far_in_as_if_it_began_at_the_edge(features, action, y):
    game = arriving(*features).do("law", action, to((30, 39)))
    assert game.place("law") == pytest.approx((30, y, 0), abs=0.02)


@pytest.mark.clause("R9")
def test_coming_on_may_leave_too_little_for_a_change_of_formation():
    game = arriving()
    assert "costs half" in game.offered("law")["formation"]
    assert game.offered("pender")["formation"] is None
    assert game.until(turn=3, card="grey").do("law", "move", to((30, 39))).place("law") == (30, 20, 0)


def test_the_score_follows_the_counters():
    game = gettysburg(on_map=True)
    assert score_on_the_map(game.now) == -2
    game.do("benning", "deploy", to((56.3, 31.5)), True)
    held = {name for name, holds in objectives_held(game.now).items() if holds}
    assert held == {"east-of-plum-run", "little-round-top", "west-of-plum-run", "sickles-line"}
    assert score_on_the_map(game.now) == 0


def test_a_commander_holds_no_ground():
    assert score_on_the_map(gettysburg(on_map=True).run("ride/hood", to((56.3, 31.5))).now) == -2


def test_taking_to_the_map_finds_everyone_a_place():
    game = position(grey("law"), grey("pender"), blue("ward")).run("switch-way")
    assert tidy(game)
    assert all(leader.at for leader in game.state.leaders.values())


@pytest.mark.clause("R5")
def test_a_move_made_one_way_counts_in_the_other():
    game = mapped(grey("law", at=(30, 10), notes={"volleys": 1}), blue("ward", at=(30, 24), facing=180))
    game.do("law", "move", to((30, 18))).run("switch-way")
    assert not game.legal("law") & {"move", "fire"}
    assert game.run("switch-way").place("law") == (30, 18, 0)


@pytest.mark.clause("R24")
def test_a_charge_declared_at_the_table_is_fought_on_the_map():
    game = position(grey("law", at=(30, 14)), blue("ward", at=(30, 20), facing=180)).do("law", "charge", "ward", {})
    assert game.run("switch-way").until("melee").start(None, "fight/law", {}, [0]).place("law") == (30, 20, 0)
