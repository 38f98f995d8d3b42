import pytest

from acw_desk.engine.outcomes import types as o
from tests.rules.square.support import HEXES, RULES, SQUARES, blue, grey, mapped, north_of, patch, position, through

FAR = blue("far", (11, 11))
ROAD = through("road", (5, 0), (5, 11))
WOODS = [patch("woods", (column, 3)) for column in range(12)]
MARSH = [patch("marsh", (column, 3)) for column in range(12)]
GUN, HORSE, FOOT = {"gun": True}, {"mounted": True}, {}


def furthest(game, unit="unit"):
    return max(row for _, row in game.reach(unit)) - game.cell(unit)[1]


def crossing(kind):
    return {"kind": kind, "geometry": {"type": "Point", "coordinates": [33, 18]}}


@pytest.mark.clause("Q3")
@pytest.mark.parametrize(
    ("features", "foot", "gun", "horse"),
    [
        ([], 2, 2, 3),
        ([ROAD], 3, 3, 4),
        (WOODS, 1, 1, 1),
        ([*WOODS, ROAD], 3, 3, 4),
        (MARSH, 1, 0, 0),
        ([patch("contour", (column, 3), level=1, steep=True) for column in range(12)], 1, 1, 0),
        ([each | {"effects": {"going": {"artillery": "impassable", "infantry": "open"}}} for each in WOODS], 2, 0, 1),
        ([north_of("river", 2)], 0, 0, 0),
        ([north_of("river", 2), crossing("ford")], 1, 1, 1),
        ([north_of("river", 2), crossing("bridge")], 2, 2, 3),
    ],
)
def test_how_far_each_arm_goes(features, foot, gun, horse):
    games = (mapped(grey("unit", (5, 2), **sort), FAR, features=features) for sort in (FOOT, GUN, HORSE))
    assert [furthest(game) for game in games] == [foot, gun, horse]


@pytest.mark.clause("Q3")
def test_a_column_follows_the_road_round_a_bend_and_may_not_leave_it():
    game = mapped(grey("unit", (5, 2)), FAR, features=[through("road", (5, 2), (5, 3), (8, 6))])
    assert {cell for cell in game.reach("unit") if cell[1] > 4} == {(7, 5)}
    assert game.move("unit", (7, 5)).told(o.Moved)[0].distance.value == 3


@pytest.mark.clause("Q3")
@pytest.mark.parametrize(
    ("grid", "cells"), [(SQUARES, 25), (SQUARES | {"diagonal": 1.5}, 13), (SQUARES | {"diagonal": 2}, 13), (HEXES, 19)]
)
def test_reach_follows_the_grid(grid, cells):
    assert len(mapped(grey("unit", (5, 5)), blue("far", (10, 10)), grid=grid).reach("unit")) == cells


@pytest.mark.clause("Q3")
def test_skirmishing_slows_a_unit_and_the_scale_speeds_it():
    assert furthest(mapped(grey("unit", (5, 2), notes={"fired": True}), FAR, features=[ROAD])) == 1
    assert furthest(mapped(grey("unit", (5, 2)), FAR, basing={"distance_multiplier": 2})) == 4


@pytest.mark.clause("Q3")
def test_mounting_or_dismounting_costs_a_square_before_or_after_the_move():
    assert furthest(mapped(grey("unit", (5, 2), mounted=False), FAR).do("unit", "formation")) == 2
    assert furthest(mapped(grey("unit", (5, 2), **HORSE), FAR).do("unit", "formation")) == 1
    assert "formation" in mapped(grey("unit", (5, 2), **HORSE), FAR).move("unit", (5, 4)).legal("unit")
    assert mapped(grey("unit", (5, 2), **HORSE), FAR).move("unit", (5, 5)).legal("unit") == {"face"}


@pytest.mark.clause("Q4")
def test_a_move_stops_at_its_limit_unless_it_is_forced():
    assert mapped(grey("unit", (5, 2)), FAR).move("unit", (5, 9)).cell("unit") == (5, 4)
    game = mapped(grey("unit", (5, 2)), FAR)
    assert game.do("unit", "move", game.at((5, 9), beyond=True), True).cell("unit") == (5, 9)


@pytest.mark.clause("Q4")
@pytest.mark.parametrize(("grid", "facing"), [(SQUARES, 45), (HEXES, 30)])
def test_a_unit_ends_facing_a_side_or_a_corner(grid, facing):
    assert mapped(grey("unit", (5, 2)), FAR, grid=grid).move("unit", (5, 3), facing=40).facing("unit") == facing


@pytest.mark.clause("Q4")
def test_a_unit_halts_next_to_an_enemy_and_faces_it():
    game = mapped(grey("unit", (5, 2), **HORSE), blue("cutler", (6, 4)), blue("paul", (3, 4)))
    assert game.reach("unit") & {(5, 3), (5, 4), (5, 5), (6, 4)} == {(5, 3)}
    assert game.move("unit", (5, 3)).facing("unit") == 45


@pytest.mark.clause("Q4")
def test_a_square_holds_one_unit_and_one_gun_and_friends_are_passed_through():
    game = mapped(grey("unit", (5, 2)), grey("guns", (4, 2), **GUN), grey("davis", (5, 3)), FAR)
    assert game.reach("unit") & {(4, 2), (5, 3), (5, 4)} == {(4, 2), (5, 4)}
    assert game.move("guns", (5, 3)).cell("guns") == game.cell("davis") == (5, 3)
    assert "Davis is in" in game.start("unit", "move").question.read(game.at((5, 3))).objection


@pytest.mark.clause("Q4")
@pytest.mark.parametrize(("enemy", "disordered"), [((5, 4), True), ((5, 5), False)])
def test_an_abatis_disorders_only_next_to_an_enemy(enemy, disordered):
    game = mapped(grey("unit", (5, 2)), blue("cutler", enemy), features=[through("abatis", (3, 3), (7, 3))])
    assert game.move("unit", (5, 3)).onward().is_disordered("unit") == disordered


@pytest.mark.clause("Q4")
def test_the_table_notes_an_obstacle():
    assert position(grey("unit"), FAR).do("unit", "move", {"obstacle": True}).onward().is_disordered("unit")


def test_an_overrun_commander_escapes_to_a_unit():
    game = mapped(grey("unit", (5, 2)), FAR, flags={"blue": (5, 4)}).move("unit", (5, 4))
    assert game.now.ground.cells.lattice.cell_at(game.leader("blue").at) == (11, 11)


@pytest.mark.clause("Q5")
@pytest.mark.parametrize(
    ("cell", "more", "rolls"),
    [
        ((3, 3), {}, False),
        ((4, 0), {}, True),
        ((3, 3), {"grid": SQUARES | {"diagonal": 1.5}}, True),
        ((2, 0), {"features": [patch("woods", (1, 0))]}, True),
    ],
)
def test_a_unit_rolls_beyond_three_squares_or_out_of_sight(cell, more, rolls):
    game = mapped(grey("unit", cell), FAR, flags={"grey": (0, 0)}, **more)
    assert (cell not in game.shown("unit", "move", "zone")) == rolls
    assert ("out of command" in RULES.unit_status(game.now, game["unit"])) == rolls
    assert game.start("unit", "move").question.key.startswith("command/") == rolls


@pytest.mark.clause("Q5")
def test_it_takes_a_four_to_move():
    game = mapped(grey("unit", (5, 2)), grey("davis", (7, 2)), FAR, flags={"grey": (0, 0)})
    assert game.do("unit", "move", [3]).legal("unit") == set()
    assert game.do("davis", "move", [4], game.at((7, 4))).cell("davis") == (7, 4)


@pytest.mark.clause("Q5")
@pytest.mark.parametrize(("column", "rolls"), [(6, False), (7, True)])
def test_a_division_commander_rolls_beyond_six_squares_and_rides_as_cavalry(column, rolls):
    game = mapped(grey("unit", (5, 2)), FAR, flags={"grey": (column, 0), "grey-corps": (0, 0)})
    game.run("ride/grey", *([[4]] if rolls else []), game.at((column, 9)))
    assert game.now.ground.cells.lattice.cell_at(game.leader("grey").at) == (column, 3)
    assert "has had his move" in game.offered()["ride/grey"]


@pytest.mark.clause("Q5")
def test_the_table_rolls_for_units_and_commanders():
    game = position(grey("unit"), grey("davis"), FAR, flags={"grey": None, "grey-corps": None})
    assert "failed" in game.do("unit", "command", [3]).offered("unit")["move"]
    assert "Davis moves" in game.do("davis", "move", {"detached": True}, [4]).said
    assert "stays put" in game.run("ride/grey", [1]).said


@pytest.mark.clause("Q5")
def test_nobody_rolls_until_his_superior_has_arrived():
    game = mapped(grey("unit", (5, 2)), FAR, flags={"grey": (11, 0), "grey-corps": (0, 0)})
    waiting = game.leader("grey-corps").but(status="waiting")
    game.history.state = game.state.but(leaders=game.state.leaders | {"grey-corps": waiting})
    assert game.start(None, "ride/grey").question.key == "ride/grey"


@pytest.mark.clause("Q9")
@pytest.mark.parametrize("start", [position, mapped])
def test_a_disordered_unit_that_stays_still_rallies_and_keeps_its_hits(start):
    game = start(grey("unit", (5, 2), disordered=True, left=2), blue("cutler", (9, 9), disordered=True))
    assert "disordered" in game.offered("unit")["move"]
    game.onward()
    assert (game.is_disordered("unit"), game["unit"].strength, game.is_disordered("cutler")) == (False, 2, True)


@pytest.mark.clause("Q9")
def test_a_disordered_unit_may_retreat_from_an_adjacent_enemy_instead():
    game = mapped(grey("unit", (5, 4), disordered=True), grey("davis", (0, 0), disordered=True), blue("cutler", (5, 5)))
    assert (game.legal("unit"), game.legal("davis")) == ({"retreat", "rally"}, {"rally"})
    assert game.do("davis", "rally").legal("davis") == set()
    game.do("unit", "retreat", {}).onward()
    assert (game.cell("unit"), game.is_disordered("unit")) == ((5, 2), True)


@pytest.mark.clause("Q10")
@pytest.mark.parametrize(("others", "closes"), [(0, False), (1, True)])
def test_a_division_that_has_lost_half_its_units_may_not_close(others, closes):
    more = [grey("davis", (0, 0))] * others
    game = mapped(grey("unit", (5, 2)), grey("archer", left=0), *more, blue("cutler", (5, 5)))
    assert game.reach("unit") & {(5, 3), (5, 4)} == {(5, 3), *[(5, 4)] * closes}
