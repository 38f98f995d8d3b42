"""Charges on the map, from where they start to where the loser falls back."""

import pytest

from acw_desk.engine.outcomes import types as o
from tests.support.maps import box, line
from tests.support.positions import blue, grey, mapped, to

HOLD = {"hold": True}


def law(stands=6, at=(30, 14), **more):
    return grey("law", stands, at=at, **more)


def ward(stands=6, at=(30, 20), facing=180, **more):
    return blue("ward", stands, at=at, facing=facing, **more)


def charged(*units, by=("law",), **more):
    game = mapped(*units, **more)
    for attacker in by:
        game.do(attacker, "charge", "ward", {})
    return game.until("melee")


@pytest.mark.clause("R15", "R13")
@pytest.mark.parametrize(("unit", "reach"), [({}, 8), ({"formation": "attack-column"}, 10), ({"mounted": True}, 24)])
def test_how_far_a_charge_reaches(unit, reach):
    def at(gap):
        return mapped(law(at=(30, 4), **unit), ward(at=(30, 4 + gap))).start("law", "charge")

    assert not at(reach).give("ward").fields["special"]
    assert at(reach + 9).give("ward").fields["special"]
    assert "Out of reach" in at(reach + 9.5).choices["ward"]


@pytest.mark.clause("R13")
@pytest.mark.parametrize(("face", "y", "markers"), [(3, 19, 1), (4, 8, 0)])
def test_a_special_charge_that_falls_short_goes_as_far_as_it_rolled(face, y, markers):
    game = mapped(law(at=(30, 8)), ward()).do("law", "charge", "ward", {}, [face])
    assert (game.place("law"), game.markers("law")) == ((30, y, 0), markers)


@pytest.mark.clause("R13", "R14")
def test_a_column_that_falls_short_still_disorders_the_friend_it_passed():
    game = mapped(law(at=(30, 6), formation="attack-column"), grey("pender", at=(30, 9)), ward())
    assert game.do("law", "charge", "ward", {}, [0]).markers("pender") == 1


@pytest.mark.clause("R11", "R13")
def test_ground_that_bars_a_charge():
    river = mapped(law(), ward(), features=[line("river", (0, 17), (60, 17))])
    assert "cross the river" in river.start("law", "charge").choices["ward"]
    woods = mapped(law(at=(30, 8)), ward(), features=[box("woods", 0, 12, 60, 13)])
    assert "special move" in woods.start("law", "charge").choices["ward"]


@pytest.mark.clause("R19", "R24")
@pytest.mark.parametrize(
    ("at", "facing", "aspect", "contact"),
    [
        ((30, 14), 0, "front", (30, 20, 0)),
        ((40, 17), 300, "front", (38, 20, 0)),
        ((41, 20.5), 270, "flank", (36, 20.5, 270)),
        ((19, 23), 90, "flank", (24, 23, 90)),
        ((33, 26), 180, "rear", (33, 21, 180)),
    ],
)
def test_a_charge_strikes_the_side_that_it_starts_on(at, facing, aspect, contact):
    game = charged(law(4, at, facing=facing), ward()).start(None, "fight/law")
    assert game.fields["aspect"] == aspect
    assert game.give({}, [6]).place("law") == contact
    assert ("hold" in game.fields) == (aspect == "front")


@pytest.mark.clause("R24", "R4")
def test_a_charge_that_closes_is_fired_at_from_two_inches():
    game = charged(law(), ward()).start(None, "fight/law", {}, [6])
    assert [game.fields[name] for name in ("range", "stands", "hold")] == [2, 6, False]


@pytest.mark.clause("R24")
def test_a_charge_that_fails_goes_half_way_forms_line_and_is_fired_at():
    game = charged(law(formation="attack-column"), ward()).start(None, "fight/law", {}, [7])
    assert (game.fields["range"], game.fields["dense"]) == (3, False)
    game.give({}, [4])
    assert (game.question, game.place("law"), game["law"].formation, game["law"].strength) == (
        None,
        (30, 17, 0),
        "line",
        5,
    )


@pytest.mark.clause("R24", "R11")
def test_a_stream_stops_a_charge_short_of_the_melee():
    game = charged(law(), ward(), features=[line("stream", (0, 17), (60, 17))]).run("fight/law", {}, [0], [3], HOLD)
    assert game.place("law")[1] == pytest.approx(17.5, abs=0.1)
    assert (game.markers("law"), game["ward"].strength) == (1, 6)


@pytest.mark.clause("O9")
def test_a_defender_braces_against_a_charge_even_after_moving():
    game = mapped(law(), ward(at=(30, 21)), features=[line("wall", (0, 19.8), (60, 19.8))], options=["O9"], card="blue")
    game.do("ward", "move", to((30, 20))).until(card="grey").do("law", "charge", "ward", {}).until("melee")
    assert game.start(None, "fight/law", {}, [0]).fields["braced"]


@pytest.mark.clause("R25")
@pytest.mark.parametrize(
    ("feature", "ground"),
    [
        (box("contour", 0, 17, 60, 40, level=1), (False, True, "none")),
        (box("contour", 0, 0, 60, 17, level=1), (True, False, "none")),
        (box("contour", 0, 0, 60, 40, level=1), (False, False, "none")),
        (box("contour", 0, 16, 60, 18, level=1), (True, True, "none")),
        (box("town", 0, 17, 60, 40), (False, False, "cover")),
        (line("works", (0, 19.8), (60, 19.8)), (False, False, "works")),
    ],
)
def test_the_ground_of_a_melee(feature, ground):
    fields = charged(law(), ward(), features=[feature]).start(None, "fight/law", {}, [0], HOLD).fields
    assert (fields["downhill/law"], fields["uphill/ward"], fields["cover/ward"]) == ground


@pytest.mark.clause("R25", "R30")
@pytest.mark.parametrize(
    ("stands", "dice", "law_y", "ward_y"),
    [(6, [0, 0], 14, 26), (6, [5, 0], 20, 26), (6, [0, 6], 12, 20), (9, [0, 0], 20, 32), (10, [2, 0], 20, 38)],
)
def test_the_loser_falls_straight_back(stands, dice, law_y, ward_y):
    game = charged(law(stands), ward()).start(None, "fight/law", {}, [0], HOLD, {}, dice)
    while game.question:
        game.give({})
    assert (game.place("law"), game.place("ward")) == ((30, law_y, 0), (30, ward_y, 180))


@pytest.mark.clause("R24", "R25")
def test_two_attackers_are_each_fired_at_and_fight_one_melee():
    game = charged(law(4, (26, 14)), grey("pender", 4, at=(34, 14)), ward(), by=("law", "pender"))
    game.run("fight/law", {}, [0], {}, [9], {}, [0], {}, [9], {}, [0, 0], {})
    assert game.told(o.MeleeWon)[0].margin == 12
    assert [game.place(unit) for unit in ("law", "pender", "ward")] == [(26, 20, 0), (34, 20, 0), (30, 28, 180)]


@pytest.mark.clause("R25")
def test_a_second_attacker_on_the_same_spot_finds_room_beside_the_first():
    game = charged(law(2), grey("pender", 2, at=(32, 12.5)), ward(), by=("law", "pender"))
    game.start(None, "fight/law", {}, [0], HOLD, {}, [0])
    assert game.place("pender") in [(26, 20, 0), (34, 20, 0)]
    assert not game.fields["hold"]


@pytest.mark.clause("R25", "R26")
def test_a_flank_attack_doubles_and_wins_a_bonus_move():
    game = charged(law(6, (41, 20.5), facing=270), ward()).run("fight/law", {}, [0], {}, [0, 0], {})
    assert game.told(o.MeleeWon)[0].margin == 36
    assert game.place("ward")[:2] == (12, 20)
    assert "fire" not in game.legal("law")
    assert not [each.note for each in game.actions("law") if "fire" in each.note]
    assert game.do("law", "move", to((20, 20.5))).place("law") == (28, 20.5, 270)


@pytest.mark.clause("R26")
def test_a_bonus_move_must_attack_the_second_line():
    game = charged(law(10, grade="elite"), ward(formation="reinforced-line"))
    game.run("fight/law", {}, [0], HOLD, {}, [0, 0])
    assert game.place("ward") == (30, 23, 180)
    assert game.legal("law") & {"move", "special", "charge"} == {"charge"}
    game.do("law", "charge", "ward", {}).start(None, "fight/law", {}, [0], HOLD)
    assert (game.place("law"), game.fields["disordered/ward"]) == ((30, 23, 0), False)


@pytest.mark.clause("R27", "R16")
@pytest.mark.parametrize(("face", "status"), [(3, "fallen"), (4, "present")])
def test_a_commander_who_rides_to_a_unit_shares_its_melee(face, status):
    game = mapped(law(), ward(), flags={"grey": (30, 5)}).run("ride/grey", to((30, 13.5)))
    game.do("law", "charge", "ward", {}).until("melee").run("fight/law", {}, [0], HOLD, {}, [1, 0], [face], {})
    assert game.leader("grey").status == status


def charging_a_charger():
    """Ward charges Pender, and is then charged in the rear by Law from as far as a charge reaches."""
    game = mapped(law(at=(30, 29), facing=180), grey("pender", at=(30, 14)), ward(), card="blue")
    return game.do("ward", "charge", "pender", {}).until(card="grey").do("law", "charge", "ward", {}).until("melee")


@pytest.mark.clause("R24", "R15")
def test_a_charger_that_is_struck_is_held_where_it_stands():
    game = charging_a_charger().start(None, "fight/ward", {}, [0])
    assert (game.place("law"), game.place("ward")) == ((30, 21, 180), (30, 20, 180))
    assert game.question.prompt == "Melee: Law against Ward"


@pytest.mark.clause("R24")
def test_a_charger_goes_in_when_the_charge_on_it_fails():
    game = charging_a_charger().start(None, "fight/ward", {}, [9], {}, [0])
    assert (game.place("law"), game.place("ward")) == ((30, 25, 180), (30, 14, 180))


@pytest.mark.clause("M7")
def test_reach_is_from_anywhere_on_the_front_edge():
    game = charged(law(8, (16, 18)), ward(2, (25, 20)))
    assert game.state.notes["charges"][0].get("special") is None
    assert game.start(None, "fight/law", {}, [0]).place("law") == (17, 20, 0)


@pytest.mark.clause("M6")
def test_a_second_charger_needs_the_inches_to_go_round():
    game = charged(law(2), grey("pender", 2, at=(30, 12.5)), ward(), by=("law", "pender"))
    game.start(None, "fight/law", {}, [0], HOLD)
    assert [each.because for each in game.events_so_far if isinstance(each, o.ChargeFailed)] == ["blocked"]
    assert game.place("pender") == (30, 12.5, 0)


@pytest.mark.clause("M4")
def test_a_charge_is_judged_again_when_it_goes_in():
    game = mapped(law(2, (30, 12)), ward(), blue("graham", 2, at=(37, 16), facing=180))
    game.do("law", "charge", "ward", {}).until(card="blue").do("graham", "move", to((30, 16))).until("melee")
    assert [each.because for each in game.run("fight/law").told(o.ChargeFailed)] == ["blocked"]
    assert game.place("law") == (30, 12, 0)


@pytest.mark.clause("M8")
def test_a_marker_for_passing_a_friend_counts_in_the_melee():
    game = charged(law(at=(30, 13)), grey("pender", at=(30, 16)), ward(), options=["O7"])
    assert game.start(None, "fight/law", {}, [0], HOLD).fields["disordered/law"]
