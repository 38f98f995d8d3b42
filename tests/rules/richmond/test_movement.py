import pytest

from acw_desk.engine.outcomes import types as o
from tests.support.positions import blue, grey, position

MARCH, ATTACK = {"formation": "march-column"}, {"formation": "attack-column"}


def full_move(game):
    note = next(each.note for each in game.start("law", "move").question.options if each.value == "full")
    return float(note.split()[1].rstrip("†‡"))


@pytest.mark.clause("R9")
@pytest.mark.parametrize(
    ("unit", "inches"),
    [
        ({}, 8),
        ({"formation": "reinforced-line"}, 8),
        (ATTACK, 10),
        (MARCH, 12),
        ({"mounted": False}, 8),
        ({"mounted": True}, 12),
        ({"mounted": True, **MARCH}, 18),
        ({"rifled": 0}, 4),
        ({"rifled": 0, "formation": "limbered"}, 12),
    ],
)
def test_rates(unit, inches):
    assert full_move(position(grey("law", **unit))) == inches


@pytest.mark.clause("R9")
@pytest.mark.parametrize(
    ("unit", "change", "inches"),
    [({}, ["march-column"], 8), (MARCH, ["line"], 12), ({"rifled": 0}, [], 12), ({"mounted": True}, ["dismounted"], 8)],
)
def test_the_rate_after_a_change(unit, change, inches):
    assert full_move(position(grey("law", **unit)).do("law", "formation", *change)) == inches


@pytest.mark.clause("G6")
def test_the_multiplier_scales_distances():
    assert full_move(position(grey("law"), basing={"distance_multiplier": 0.5})) == 4


@pytest.mark.clause("R11")
@pytest.mark.parametrize(
    ("unit", "obstacle", "needs"),
    [
        ({}, "woods", 3),
        ({}, "slope", 3),
        ({}, "ford", 4),
        (MARCH, "woods", 1),
        (ATTACK, "ford", 3),
        ({"mounted": True}, "woods", 4),
        ({"rifled": 0}, "slope", 5),
        ({"rifled": 0, "formation": "limbered"}, "ford", 4),
    ],
)
def test_terrain_rolls(unit, obstacle, needs):
    def moving():
        return position(grey("law", **unit), options=["O5"])

    assert moving().do("law", "move", "half", obstacle, [needs]).markers("law") == 0
    assert moving().do("law", "move", "half", obstacle, [needs - 1]).markers("law") == 1


@pytest.mark.clause("R11", "R3")
def test_one_roll_serves_a_move_and_its_marker_waits_for_the_next_card():
    game = position(grey("law"), grey("pender")).start("law", "move", "full", "woods", [3])
    assert set(game.choices) == {"", "friend"}
    game = position(grey("law")).do("law", "move", "full", "ford", [3])
    assert "stopped at the ford" in game.said
    assert "test" not in game.legal("law")


@pytest.mark.clause("O2")
@pytest.mark.parametrize("options", [[], ["O2"]])
def test_only_climbs_are_asked_for_under_easy_descents(options):
    game = position(grey("law"), options=options).start("law", "move", "half")
    assert any("going up" in each.note for each in game.question.options) == bool(options)


@pytest.mark.clause("R12")
def test_doubletime_is_free_once_and_then_ever_dearer():
    game = position(grey("law", **MARCH)).do("law", "doubletime")
    assert str(game.told(o.Doubletimed)[0].distance) == "18† inches"
    for turn, face, left in ((2, 2, 6), (3, 2, 5), (4, 4, 5), (5, 4, 4)):
        assert game.until(turn=turn, card="grey").do("law", "doubletime", [face])["law"].strength == left


@pytest.mark.clause("R13")
def test_a_special_move_adds_a_die():
    assert "whole 15† inches" in position(grey("law")).do("law", "special", [7]).said


@pytest.mark.clause("R13", "O3")
@pytest.mark.parametrize(("options", "kind"), [([], "morale"), (["O3"], "minor")])
def test_a_special_charge_that_falls_short_gives_a_marker_and_pins_nobody(options, kind):
    game = position(grey("law"), blue("ward"), options=options)
    game.do("law", "charge", "ward", {"special": True}, [2], False)
    assert game["law"].markers == {kind: 1}
    assert "move" in game.run("next-card").legal("ward")


@pytest.mark.clause("R15")
@pytest.mark.parametrize(("unit", "reach"), [({}, 8), (ATTACK, 10), ({"mounted": True}, 24), ({"mounted": False}, 8)])
def test_the_reach_of_a_charge(unit, reach):
    game = position(grey("law", **unit), blue("ward")).start("law", "charge")
    assert f"reaches {reach} inches" in game.question.prompt.replace("†", "")
