import pytest

from acw_desk.engine.game import Game
from tests.support.positions import RULES, Scripted, blue, grey, position, skirmish


@pytest.mark.clause("R1")
@pytest.mark.parametrize(("arm", "least", "most"), [({}, 4, 10), ({"mounted": True}, 6, 12), ({"rifled": 0}, 1, 3)])
def test_odd_sizes_draw_a_warning(arm, least, most):
    sizes = {"under": least - 1, "least": least, "most": most, "over": most + 1}
    warnings = RULES.warnings(skirmish(*(grey(name, size, **arm) for name, size in sizes.items())))
    assert {each.message.split()[0] for each in warnings} - {"Grey", "Blue"} == {"Under", "Over"}


@pytest.mark.clause("R1")
@pytest.mark.parametrize(("brigades", "warned"), [(1, True), (2, False), (5, False), (6, True)])
def test_a_division_has_two_to_five_brigades(brigades, warned):
    warnings = RULES.warnings(skirmish(grey("guns", 2, rifled=1), *(grey(f"b{n}") for n in range(brigades))))
    assert any(each.message.startswith("Grey has") for each in warnings) == warned


@pytest.mark.clause("R2")
@pytest.mark.parametrize(("side", "by_face"), [(blue, "gggrrrrvve"), (grey, "ggrrrvvvee")])
def test_open_grades_are_diced(side, by_face):
    game = Scripted(Game.new(RULES, skirmish(*(side(f"u{face}", grade=None) for face in range(10)))))
    game.give(*([face] for face in range(10)))
    assert "".join(unit.grade[0] for unit in game.state.units.values()) == by_face


@pytest.mark.clause("R2")
@pytest.mark.parametrize("face", range(10))
def test_open_ratings_are_diced_and_give_passes(face):
    game = Scripted(Game.new(RULES, skirmish(rating=None))).give(*[[face]] * 4)
    ratings = {1: "poltroon", 2: "cautious", 3: "aggressive", 4: "firebrand", 5: "exceptional"}
    for command, passes in (("blue", int("1122233345"[face])), ("grey", int("1223333445"[face]))):
        assert (game.leader(command).rating, game.leader(command).passes) == (ratings[passes], passes)


@pytest.mark.clause("R10", "R1", "G6")
@pytest.mark.parametrize(
    ("unit", "ranks", "size"),
    [
        ({}, [6], (12, 1)),
        ({"formation": "attack-column"}, [3, 3], (6, 2)),
        ({"formation": "reinforced-line"}, [4, 2], (8, 4)),
        ({"formation": "march-column"}, [1] * 6, (2, 6)),
        ({"rifled": 0}, [6], (15, 2)),
    ],
)
def test_formations_have_their_shapes(unit, ranks, size):
    game = position(grey("law", 6, at=(30, 20), **unit))
    stands = game.now.counter(game["law"]).stands
    xs, ys = zip(*(corner for stand in stands for corner in stand.corners), strict=True)
    assert [sum(stand.rank == rank for stand in stands) for rank in range(len(ranks))] == ranks
    assert (max(xs) - min(xs), max(ys) - min(ys)) == pytest.approx(size)
