"""Play on squares, and on hexes. A-1 is centred on (3, 3), and C-4 on (21, 15)."""

import pytest

from acw_desk.engine.outcomes import types as o
from tests.rules.one_hour.support import HEXES, SQUARES, blue, grey, mapped, point, position, squared
from tests.support.maps import box, line
from tests.support.positions import to

pytestmark = pytest.mark.clause("H13")
HERE, NORTH = (21, 15), (21, 45)
ROW_D = (0, 18, 72, 24)
BORDER = ((0, 18), (72, 18))


def sent(goal, *others, arm="cavalry", **more):
    return squared(grey("it", HERE, arm), *others, **more).do("it", "move", [3], to(goal)).cell("it")


@pytest.mark.parametrize(
    ("arm", "led", "cells"),
    [("infantry", False, "CDD"), ("infantry", True, "DDE"), ("cavalry", False, "CDE"), ("artillery", False, "CDE")],
)
def test_every_six_inches_rounded_up_is_a_square(arm, led, cells):
    games = (squared(grey("it", HERE, arm, led=led)).do("it", "move", [face], to(NORTH)) for face in (1, 2, 3))
    assert [game.cell("it") for game in games] == [f"{row}-4" for row in cells]


def test_at_the_table_distances_are_in_squares():
    assert "may move 1 square." in position(grey("law"), grid=SQUARES).do("law", "move", [2]).said
    for range_, hits in ((2, 3), (3, 2)):
        game = position(grey("guns", arm="artillery"), blue("ward"), phase="shoot", grid=SQUARES)
        assert game.do("guns", "fire", "ward", {"range": range_}, [3]).hits("ward") == hits


def test_a_grid_that_only_names_places_leaves_play_in_inches():
    game = mapped(grey("law", HERE), grid=SQUARES | {"governs_movement": False})
    assert game.do("law", "move", [2], to(NORTH)).centre("law") == (21, 18)


def test_a_diagonal_counts_one():
    assert sent((33, 27)) == "E-6"


def test_one_unit_to_a_square_but_for_a_gun_in_works():
    law, works = grey("law", (21, 21)), [line("works", (19, 23), (23, 23))]
    assert sent((21, 21), law, arm="artillery") == "C-4"
    assert sent((21, 21), law, arm="artillery", features=works) == "D-4"
    assert sent((21, 21), law, arm="infantry", features=works) == "C-4"
    assert sent((21, 21), blue("ward", (21, 21)), arm="artillery", features=works) == "C-4"


@pytest.mark.clause("H4")
def test_units_and_ground_bar_the_way():
    wall = [grey(f"unit-{x}", (x, 21)) for x in (15, 21, 27)]
    assert sent(NORTH, *wall[:2]) == "E-4"
    hemmed_in = squared(grey("it", HERE, "cavalry"), *wall).start("it", "move", [3])
    assert hemmed_in.plan((21, 27), beyond=True).objection == "Unit-21 is in the way."
    woods = box("woods", *ROW_D)
    assert (sent(NORTH, features=[woods]), sent(NORTH, arm="infantry", features=[woods])) == ("C-4", "D-4")
    assert sent(NORTH, features=[woods, line("road", (21, 0), (21, 48))]) == "E-4"
    assert (sent(NORTH, features=[box("town", *ROW_D)]), sent((21, 21), features=[box("town", *ROW_D)])) == (
        "E-4",
        "C-4",
    )
    assert sent(NORTH, features=[line("fence", *BORDER)]) == sent(NORTH, features=[line("stream", *BORDER)]) == "C-4"


def test_an_illegal_square_can_be_forced():
    game = squared(grey("law", HERE)).start("law", "move", [2], to(NORTH, beyond=True))
    assert game.question.prompt == "Law may move 1 square, and this is 5."
    assert game.give(True).cell("law") == "H-4"


@pytest.mark.clause("H4")
def test_water_is_crossed_to_the_next_square_and_a_river_only_by_its_bridge():
    game = squared(grey("law", HERE), features=[line("stream", *BORDER)]).start("law", "cross")
    assert [each.label for each in game.question.options] == [f"the stream to D-{each}" for each in (4, 5, 3)]
    game = squared(
        grey("law", HERE), grey("hood", (27, 15)), features=[line("river", *BORDER), point("bridge", 21, 18)]
    )
    assert "cross" not in game.offered("hood")
    assert game.do("law", "cross", {}).cell("law") == "D-4"


@pytest.mark.clause("H5")
def test_range_arc_and_masking_go_by_squares():
    enemies = {"corner": (27, 21), "side": (27, 15), "far": (21, 39), "too-far": (21, 45), "masked": (33, 27)}
    game = squared(grey("it", HERE, "artillery"), *(blue(*each) for each in enemies.items()), phase="shoot")
    assert game.start("it", "fire").choices == {
        "corner": None,
        "far": None,
        "side": "Outside its arc.",
        "masked": "Corner is in the way.",
        "too-far": "Out of range, at 5 squares.",
    }
    assert game.give("far").fields == {"range": 4, "cover": False}


@pytest.mark.clause("H6")
@pytest.mark.parametrize(
    ("feature", "cover"),
    [
        (box("woods", *ROW_D), True),
        (line("fence", *BORDER), True),
        (line("fence", (0, 16), (72, 16)), False),
        (line("fence", (0, 24), (72, 24)), False),
    ],
)
def test_cover_is_the_square_s_or_a_fence_on_its_near_side(feature, cover):
    game = squared(grey("law", HERE), blue("ward", (21, 21)), phase="shoot", features=[feature])
    assert game.start("law", "fire", "ward").fields == {"range": 1, "cover": cover}


@pytest.mark.clause("H7")
def test_a_retreat_goes_to_the_first_free_square_straight_back():
    def retiring(*others, **more):
        return squared(
            grey("it", HERE, hits=6), blue("ward", (27, 21)), grey("hood", (63, 3)), *others, phase="disorder", **more
        )

    assert retiring().on().cell("it") == retiring().do("it", "retire", {}).cell("it") == "B-3"
    assert retiring().do("it", "retire", to((9, 3))).cell("it") == "A-2"
    assert retiring(grey("law", (15, 9))).on().cell("it") == "A-2"
    assert "leaves the table" in retiring(grey("law", (15, 9)), grey("kemper", (9, 3))).on({}).said
    assert retiring(features=[box("marsh", 12, 6, 18, 12)]).on({}).told(o.UnitLost)[0].terrain == "the marsh"


@pytest.mark.clause("H8")
def test_a_rally_is_beyond_one_square_of_muskets_and_two_of_guns():
    def may_rally(arm):
        return "rally" in squared(grey("law", HERE, hits=6), blue("ward", (33, 27), arm), phase="rally").legal("law")

    assert (may_rally("infantry"), may_rally("artillery")) == (True, False)


def test_hexes_serve_as_squares():
    game = mapped(grey("horse", (21, 13.4), "cavalry"), grid=HEXES).do("horse", "move", [3], to((69, 13.4)))
    assert "moves 2 hexes to C-6" in game.said
