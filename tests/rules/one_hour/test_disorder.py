"""Disorder, retreats, rallying and commanders."""

import pytest

from acw_desk.engine.game import Game
from acw_desk.engine.state.game_state import Settings
from tests.rules.one_hour.support import RULES, Played, blue, field, grey, mapped, point, position
from tests.support.maps import box, line
from tests.support.positions import to

either_way = pytest.mark.parametrize("make", [position, mapped])
WARD = blue("ward", (20, 27))
STEADY = grey("hood", (60, 5))


def retiring(*others, arm="infantry", at=(20, 20), **more):
    return mapped(grey("it", at, arm, hits=6), WARD, STEADY, *others, phase="disorder", **more)


@pytest.mark.clause("H7")
@either_way
def test_six_hits_disorder_a_unit_and_cost_it_its_commander(make):
    def shot(face):
        return make(grey("law", (20, 20)), blue("ward", (20, 27), hits=4, led=True), phase="shoot").do(
            "law", "fire", "ward", {}, [face]
        )

    assert (shot(1)["ward"].markers, shot(1).leader("blue").attached) == ({"hits": 5}, "ward")
    assert shot(2)["ward"].markers == {"hits": 6, "disordered": 1}
    game = shot(3)
    assert (game.hits("ward"), game["ward"].strength) == (7, 6)
    assert (game.leader("blue").status, game.leader("blue").casualties) == ("fallen", 1)


@pytest.mark.clause("H7")
@either_way
def test_a_disordered_unit_neither_moves_nor_shoots_and_retires_only_in_its_own_phase(make):
    units = grey("law", (20, 20), hits=6), blue("ward", (20, 27), hits=6)
    assert "cannot move" in make(*units).offered("law")["move"]
    assert "cannot shoot" in make(*units, phase="shoot").offered("law")["fire"]
    game = make(*units, phase="disorder")
    assert [action.name for action in game.actions("law") if action.role == "due"] == ["retire"]
    assert "Confederate turn" in game.offered("ward")["retire"]
    assert "already retired" in game.do("law", "retire", {}).offered("law")["retire"]


@pytest.mark.clause("H7")
@pytest.mark.parametrize("fate", ["leaves", "stopped"])
def test_at_the_table_the_players_say_if_a_retreat_is_fatal(fate):
    game = position(grey("law", hits=6), phase="disorder").do("law", "retire", {fate: True})
    assert (game["law"].status, game["law"].strength) == ("lost", 0)


@pytest.mark.clause("H7")
def test_a_retreat_is_six_inches_or_more_in_a_straight_line_every_turn():
    assert retiring().do("it", "retire", to((20, 18))).centre("it") == (20, 14)
    assert retiring().do("it", "retire", to((25, 11))).centre("it") == (20, 11)
    game = retiring().on()
    assert (game.centre("it"), game["it"].placement.facing) == ((20, 14), 0)
    while game.heading != "Confederate disorder phase":
        game.on()
    assert game.on().centre("it") == (20, 8)


@pytest.mark.clause("H7")
def test_a_retreat_is_away_from_all_who_shot_at_it_and_not_from_the_nearest():
    guns = grey("west", (10, 20), "artillery", facing=90), grey("south", (20, 10), "artillery")
    game = mapped(*guns, grey("near", (16, 24)), blue("it", (20, 20), hits=4), phase="shoot")
    game.do("west", "fire", "it", {}, [1]).do("south", "fire", "it", {}, [1]).on().on()
    assert game.centre("it") == (24.2, 24.2)


@pytest.mark.clause("H4", "H7")
def test_a_retreat_passes_through_units_and_goes_on_until_it_has_room():
    assert retiring(grey("law", (20, 17))).on().centre("it") == (20, 14)
    assert retiring(grey("law", (20, 14))).on().centre("it") == (20, 12)
    assert retiring(arm="cavalry", features=[box("town", 0, 10, 72, 16)]).on().centre("it") == (20, 10)


@pytest.mark.clause("H7")
def test_leaving_the_table_eliminates_it_unless_the_umpire_overrules():
    assert retiring(at=(20, 7)).on().centre("it") == (20, 1)
    game = retiring(at=(20, 6.5)).start(None, "next-phase")
    assert game.fields == {"leaves": True, "stopped": False}
    assert game.give({})["it"].status == "lost"
    assert retiring(at=(20, 6.5)).on({"leaves": False}).centre("it") == (20, 1)


@pytest.mark.clause("H7")
@pytest.mark.parametrize(
    ("arm", "features", "survives"),
    [
        ("infantry", [box("marsh", 0, 10, 72, 16)], False),
        ("infantry", [box("marsh", 0, 10, 72, 13)], True),
        ("infantry", [line("river", (0, 16), (72, 16))], False),
        ("infantry", [line("river", (0, 16), (72, 16)), point("bridge", 21, 16)], True),
        ("infantry", [line("stream", (0, 16), (72, 16)), box("woods", 0, 10, 72, 16)], True),
        ("cavalry", [box("woods", 0, 10, 72, 16)], False),
        ("artillery", [line("stream", (0, 16), (72, 16))], False),
    ],
)
def test_ground_that_bars_it_eliminates_it(arm, features, survives):
    game = retiring(arm=arm, features=features).on(*[] if survives else [{}])
    assert game["it"].present == survives


@pytest.mark.clause("H7")
def test_the_umpire_s_corrections_disorder_a_unit_and_restore_it():
    game = position(grey("law", led=True)).run("correct-unit", "law", {"hits": 8})
    assert (game["law"].markers, game.leader("grey").status) == ({"hits": 8, "disordered": 1}, "fallen")
    assert game.run("correct-unit", "law", {"hits": 2})["law"].markers == {"hits": 2}
    assert game.run("correct-unit", "law", {"disordered": 1})["law"].markers == {"hits": 6, "disordered": 1}


@pytest.mark.clause("H8")
@either_way
@pytest.mark.parametrize(
    ("face", "markers"), [(1, {"hits": 7, "disordered": 1}), (2, {"hits": 6, "disordered": 1}), (3, {"hits": 5})]
)
def test_a_rally_takes_off_a_d3_less_one(make, face, markers):
    game = make(grey("law", (20, 10), hits=7), STEADY, WARD, phase="rally").do("law", "rally", [face])
    assert game["law"].markers == markers
    assert "rally" not in game.legal("law")
    assert "move" not in game.on().legal("law")


@pytest.mark.clause("H8")
@pytest.mark.parametrize(("arm", "near"), [("infantry", 6), ("cavalry", 6), ("artillery", 12)])
def test_a_rally_needs_distance_from_the_enemy(arm, near):
    def objection(gap):
        game = mapped(grey("law", (20, 10), "cavalry", hits=6), blue("ward", (20, 12 + gap), arm), phase="rally")
        return game.offered("law")["rally"]

    assert (objection(near), objection(near + 0.1)) == (f"Ward is within {near} inches.", None)


@pytest.mark.clause("H8", "H10")
@either_way
def test_guns_never_rally_and_units_in_good_order_only_by_the_option(make):
    units = (
        grey("guns", (10, 10), "artillery", hits=6),
        grey("law", (20, 10), hits=4, led=True),
        grey("hood", (30, 10), hits=1),
    )
    assert "in good order" in make(*units, phase="rally").offered("law")["rally"]
    game = make(*units, phase="rally", options=["H10"])
    assert game.offered("guns")["rally"] == "Artillery never rallies."
    assert game.do("law", "rally", [3]).hits("law") == 1
    assert game.do("hood", "rally", [3])["hood"].markers == {}


@pytest.mark.clause("H12")
@either_way
@pytest.mark.parametrize(
    ("options", "ward", "status"),
    [
        (["H12"], {"hits": 5, "disorders": 1}, "lost"),
        ([], {"hits": 5, "disorders": 1}, "present"),
        (["H12"], {"hits": 5}, "present"),
        (["H12"], {"hits": 6}, "present"),
    ],
)
def test_a_second_disorder_destroys_a_unit(make, options, ward, status):
    game = make(grey("law", (20, 20)), blue("ward", (20, 27), **ward), phase="shoot", options=options)
    assert game.do("law", "fire", "ward", {}, [1])["ward"].status == status


@pytest.mark.clause("H9")
def test_commanders_start_with_their_own_infantry_and_may_change_only_while_setting_up():
    reserve = {"id": "spare", "name": "Spare", "side": "confederate", "level": "reserve", "commander": {"name": "Lee"}}
    scenario = field(grey("horse", arm="cavalry"), grey("law"), grey("hood"), blue("ward"), commands=[reserve])
    game = Played(Game.new(RULES, scenario, Settings(), "fixed"))
    assert [game.leader(each).attached for each in ("grey", "blue", "spare")] == ["law", "ward", None]
    assert "waits in reserve" in game.offered()["ride/spare"]
    assert game.start(None, "ride/grey").choices == {
        "law": None,
        "hood": None,
        "horse": "Commanders join only infantry.",
    }
    game.give("hood").run("begin")
    assert game.offered()["ride/grey"] == "General grey stays with Hood."
    assert "Lee is promoted, and joins Law." in game.run("ride/spare", "law").said


@pytest.mark.clause("H9")
@either_way
def test_one_promotion_to_infantry_in_good_order_counts_at_once(make):
    units = (
        grey("law", (20, 20)),
        grey("hood", (30, 10), hits=6),
        grey("horse", (40, 10), "cavalry"),
        grey("kemper", (50, 10)),
    )
    game = make(*units, WARD, phase="shoot")
    assert "disordered" in game.offered("hood")["promote"]
    assert "promote" not in game.offered("horse")
    assert "Confederate turn" in game.offered("ward")["promote"]
    assert game.do("law", "promote").do("law", "fire", "ward", {}, [1]).hits("ward") == 2
    assert "no promotion left" in game.run("correct-unit", "law", {"hits": 6}).offered("kemper")["promote"]


@pytest.mark.clause("H9")
def test_with_nobody_in_reserve_a_lost_commander_has_one_successor():
    game = position(grey("law", led=True), grey("hood"))
    assert "promote" not in game.offered("hood")
    leader = game.run("correct-unit", "law", {"hits": 6}).do("hood", "promote").leader("grey")
    assert (leader.name, leader.attached, leader.casualties) == ("General grey's successor", "hood", 1)


@pytest.mark.clause("H7", "M4")
def test_a_retreat_stops_at_an_enemy_in_its_way():
    game = mapped(
        grey("south", (20, 10), "artillery"), grey("behind", (20, 26)), blue("it", (20, 20), hits=5), phase="shoot"
    )
    game.do("south", "fire", "it", {}, [1]).on().on()
    assert game.centre("it") == (20, 24)
