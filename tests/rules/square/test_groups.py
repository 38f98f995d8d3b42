"""Units that move together."""

import pytest

from acw_desk.engine.outcomes import types as o
from acw_desk.model.base import BadInput
from tests.rules.square.support import HEXES, blue, grey, mapped, patch
from tests.support.laws import breaches

FAR = blue("cutler", (11, 11))


def cells(game, *units):
    return [game.cell(each) for each in units]


def test_a_line_keeps_its_shape_and_each_unit_has_had_its_move():
    game = mapped(grey("archer", (4, 2)), grey("davis", (5, 2)), grey("pegram", (5, 2), gun=True), FAR)
    before = game.now.state
    game.move("archer", (4, 4), group=["davis", "pegram"])
    entry = game.game.history.journal[-1]
    assert cells(game, "archer", "davis", "pegram") == [(4, 4), (5, 4), (5, 4)]
    assert [each.unit.id for each in entry.events if isinstance(each, o.Moved)] == ["archer", "davis", "pegram"]
    assert all(each.objection for each in game.actions("davis") if each.name == "move")
    assert not list(breaches(before, game.now, entry))


def test_a_column_steps_into_the_cells_that_it_leaves():
    game = mapped(grey("archer", (4, 2)), grey("davis", (4, 3)), FAR)
    game.move("archer", (4, 3), group=["davis"])
    assert cells(game, "archer", "davis") == [(4, 3), (4, 4)]


@pytest.mark.clause("Q3")
def test_it_goes_at_the_pace_of_the_slowest():
    woods = [patch("woods", (column, 3)) for column in range(5, 9)]
    game = mapped(grey("stuart", (3, 2), mounted=True), grey("davis", (6, 2)), FAR, features=woods)
    game.move("stuart", (3, 5), group=["davis"])
    assert cells(game, "stuart", "davis") == [(3, 3), (6, 3)]


@pytest.mark.clause("Q4")
def test_it_halts_when_one_comes_next_to_an_enemy_and_that_one_faces_it():
    game = mapped(grey("archer", (2, 2)), grey("davis", (5, 2)), blue("cutler", (6, 4)), blue("baxter", (4, 4)))
    game.move("archer", (2, 4), group=["davis"])
    assert cells(game, "archer", "davis") == [(2, 3), (5, 3)]
    assert (game.facing("archer"), game.facing("davis") in (45, 315)) == (0, True)


def test_going_further_than_one_of_them_can_must_be_forced():
    game = mapped(grey("stuart", (3, 2), mounted=True), grey("davis", (6, 2)), FAR)
    game.do("stuart", "move", game.at((3, 5), group=["davis"], beyond=True), True)
    assert any(isinstance(each, o.Forced) for each in game.game.history.journal[-1].events)
    assert cells(game, "stuart", "davis") == [(3, 5), (6, 5)]


@pytest.mark.parametrize(("inside", "edge"), [((1, 2), (0, 2)), ((10, 2), (11, 2))])
def test_none_is_pushed_off_the_table(inside, edge):
    game = mapped(grey("archer", inside), grey("davis", edge), FAR)
    game.move("archer", edge, group=["davis"], beyond=True)
    assert cells(game, "archer", "davis") == [inside, edge]


@pytest.mark.clause("Q5")
@pytest.mark.parametrize("other", [grey("davis", (9, 2)), grey("davis", (3, 2), disordered=True)])
def test_one_that_must_roll_or_may_not_move_cannot_join(other):
    game = mapped(grey("archer", (2, 2)), other, FAR, flags={"grey": (2, 1)})
    with pytest.raises(BadInput, match="cannot move together"):
        game.move("archer", (2, 3), group=["davis"])


def test_on_hexes_it_keeps_its_shape_from_an_odd_row_to_an_even():
    game = mapped(grey("archer", (4, 2)), grey("davis", (4, 3)), blue("cutler", (10, 10)), grid=HEXES)
    began = [game.now.centre(game[each]) for each in ("archer", "davis")]
    game.move("archer", (4, 3), group=["davis"])
    first, second = (
        (game.now.centre(game[each])[0] - x, game.now.centre(game[each])[1] - y)
        for each, (x, y) in zip(("archer", "davis"), began, strict=True)
    )
    assert (game.cell("archer"), second) == ((4, 3), pytest.approx(first, abs=1e-4))
