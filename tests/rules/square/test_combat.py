from functools import partial

import pytest

from acw_desk.engine.procedures.drills import DrillRunner
from acw_desk.model.base import BadInput
from tests.rules.square.support import HEXES, RULES, blue, grey, mapped, north_of, patch, position, through
from tests.support.positions import reopened

fighting, at_table = partial(mapped, phase="combat"), partial(position, phase="combat")
ARCHER, CUTLER = grey("archer", (5, 5)), blue("cutler", (5, 6))


def hits(count, dice=4):
    return [6] * count + [1] * (dice - count)


def exchange(game, by_archer, by_cutler):
    """Both roll, and the hits land."""
    for unit, count in (("archer", by_archer), ("cutler", by_cutler)):
        game.start(unit, "fight", {})
        game.give(hits(count, game.dice))
    return game.run("end-combat")


@pytest.mark.clause("Q6")
def test_an_enemy_across_a_side_comes_before_one_across_a_corner():
    game = fighting(ARCHER, blue("paul", (6, 6)), CUTLER, blue("far", (9, 9)))
    assert game.start("archer", "fight").question.prompt == "Archer fights Cutler"
    game.cancel()
    assert game.start("paul", "fight").question.prompt == "Paul fights Archer"
    assert "No enemy is next to" in game.offered("far")["fight"]


@pytest.mark.clause("Q6")
def test_dice_are_split_between_equals_from_the_smaller_pool():
    enemies = (CUTLER, blue("paul", (6, 5)), blue("corner", (4, 6)))
    game = fighting(grey("archer", (5, 5), facing=45), *enemies, features=[north_of("works", 5)])
    assert "comes first" in game.start("archer", "fight").choices["corner"]
    game.give("/split", {"flanked": False})
    with pytest.raises(BadInput):
        game.give({"cutler": 4})
    game.give({"cutler": 1}, [5], [6, 6])
    assert [game[each].markers for each in ("cutler", "paul", "corner")] == [{"hit": 1}, {"hit": 2}, {}]


@pytest.mark.clause("Q6")
def test_the_table_splits_dice_and_space_then_brings_the_replies():
    game = at_table(ARCHER, blue("paul"), blue("stone"), CUTLER)
    game.do("archer", "fight", "/split", "cutler", "paul", "", {}, {}, [5, 1], [1, 1])
    assert game["cutler"].markers == {"hit": 1}
    assert game.offered()["end-combat"] == "Yet to fight: Paul and Cutler."


@pytest.mark.clause("Q6")
def test_on_hexes_every_neighbour_is_an_equal_target():
    game = fighting(grey("archer", (4, 4)), blue("east", (5, 4)), blue("north", (4, 5)), grid=HEXES)
    assert game.start("archer", "fight").choices == {"east": None, "north": None, "/split": None}


@pytest.mark.clause("Q7")
@pytest.mark.parametrize(
    ("facts", "dice"),
    [("", 3), ("stationary", 4), ("fortified", 2), ("disordered flanked cover", 2), ("fortified flanked", 1)],
)
def test_the_dice_of_a_combat(facts, dice):
    given = dict.fromkeys(facts.split(), True)
    assert at_table(ARCHER, CUTLER).start("archer", "fight", {"stationary": False} | given).dice == dice
    faces = [5, 4, 6, 1][:dice]
    result, _ = DrillRunner(RULES, "combat", dict.fromkeys(given, "true")).resolve(faces)
    assert result == {"hits": sum(face > 4 for face in faces)}


@pytest.mark.clause("Q7")
@pytest.mark.parametrize(
    ("features", "found"),
    [
        ([], set()),
        ([north_of("works", 5)], {"fortified"}),
        ([north_of("works", 6)], set()),
        ([patch("woods", (5, 6))], {"cover"}),
        ([patch("woods", (5, 5))], set()),
        ([north_of("stream", 5)], {"cover"}),
        ([through("abatis", (4, 6), (6, 6)), north_of("works", 5)], {"cover", "fortified"}),
        ([patch("contour", (5, 6), level=1, steep=True)], {"cover"}),
        ([patch("contour", (5, 6), level=1)], set()),
    ],
)
def test_the_map_finds_what_the_enemy_holds(features, found):
    fields = fighting(ARCHER, CUTLER, features=features).start("archer", "fight").fields
    assert {name for name, on in fields.items() if on} == {"stationary", *found}


@pytest.mark.clause("Q7")
@pytest.mark.parametrize(
    ("facing", "more", "flanked"),
    [
        (45, {}, False),
        (90, {}, False),
        (135, {}, False),
        (0, {}, True),
        (30, {"grid": HEXES}, False),
        (330, {"grid": HEXES}, True),
    ],
)
def test_an_enemy_outside_the_front_three_flanks(facing, more, flanked):
    game = fighting(grey("archer", (4, 4), facing=facing), blue("cutler", (5, 4)), **more)
    assert game.start("archer", "fight").fields["flanked"] == flanked


@pytest.mark.clause("Q7")
@pytest.mark.parametrize(("facing", "dice"), [(0, 4), (45, 3)])
def test_turning_on_the_spot_loses_the_die_for_standing_still(facing, dice):
    game = mapped(ARCHER, CUTLER).do("archer", "face", {"facing": facing}).onward().onward()
    assert game.start("archer", "fight", {}).dice == dice


@pytest.mark.clause("Q8")
def test_the_loser_retreats_a_full_move_in_disorder():
    game = exchange(fighting(ARCHER, CUTLER), 2, 1)
    assert [unit.id for unit in RULES.acting(game.now)] == ["cutler"]
    assert reopened(game).state == game.state
    game.onward()
    assert (game.cell("cutler"), game["cutler"].strength, game.is_disordered("cutler")) == ((5, 8), 2, True)
    assert (game.cell("archer"), game.is_disordered("archer"), game.state.turn) == ((5, 5), False, 2)


@pytest.mark.clause("Q8")
def test_its_owner_may_choose_among_the_furthest_cells():
    game = exchange(fighting(ARCHER, CUTLER), 1, 0).start("cutler", "retreat")
    assert game.shaded(game.question.overlay(), "reach") == {(column, 8) for column in range(3, 8)}
    assert "full move" in game.question.read(game.at((5, 7))).objection
    assert game.give(game.at((3, 8))).cell("cutler") == (3, 8)


@pytest.mark.clause("Q8")
@pytest.mark.parametrize("start", [fighting, at_table])
def test_hits_are_simultaneous_and_a_draw_moves_nobody(start):
    game = exchange(start(ARCHER, CUTLER), 2, 2)
    assert (game.state.turn, game["archer"].strength, game.is_disordered("archer")) == (2, 2, False)
    game = exchange(start(ARCHER, CUTLER), 4, 4)
    assert game["archer"].status == game["cutler"].status == "lost"


@pytest.mark.clause("Q8")
def test_a_loser_whose_enemy_is_destroyed_stays():
    game = exchange(fighting(ARCHER, blue("cutler", (5, 6), left=1)), 1, 3)
    assert (game.state.turn, game.cell("archer"), game.is_disordered("archer")) == (2, (5, 5), False)


@pytest.mark.clause("Q8")
@pytest.mark.parametrize(("gun", "beaten"), [(False, True), (True, False)])
def test_skirmishing_counts_towards_a_retreat_and_bombardment_does_not(gun, beaten):
    game = mapped(ARCHER, CUTLER, grey("davis", (7, 6), gun=gun), phase="bombardment")
    game.do("davis", "fire", "cutler", {}, hits(1, 1 + gun)).onward().onward().onward()
    assert (exchange(game, 1, 1).state.phase == "retreats") == beaten


@pytest.mark.clause("Q8")
def test_a_unit_with_nowhere_to_go_takes_another_hit():
    game = exchange(fighting(ARCHER, CUTLER, features=[north_of("river", 6)]), 1, 0).onward()
    assert (game.cell("cutler"), game["cutler"].strength, game.is_disordered("cutler")) == ((5, 6), 2, True)


@pytest.mark.clause("Q8")
def test_mounted_cavalry_still_next_to_an_enemy_retreats_after_the_beaten():
    horse = grey("archer", (5, 5), mounted=True)
    game = exchange(fighting(horse, CUTLER), 1, 1).onward()
    assert (game.cell("archer"), game.is_disordered("archer")) == ((5, 2), True)
    game = exchange(fighting(horse, CUTLER), 2, 1).onward()
    assert (game.state.turn, game.cell("archer"), game.is_disordered("archer")) == (2, (5, 5), False)


@pytest.mark.clause("Q8")
@pytest.mark.parametrize(
    ("answer", "left", "disordered"),
    [({}, 3, True), ({"cutler": "has nowhere to go"}, 2, True), ({"cutler": "is not next to an enemy"}, 3, False)],
)
def test_the_table_says_how_each_retreat_went(answer, left, disordered):
    game = exchange(at_table(ARCHER, CUTLER), 1, 0).onward(answer)
    assert (game["cutler"].strength, game.is_disordered("cutler"), game.state.turn) == (left, disordered, 2)


@pytest.mark.clause("Q8")
def test_the_table_is_asked_about_cavalry_after_the_beaten():
    game = exchange(at_table(grey("archer", mounted=True), CUTLER), 1, 0).onward({})
    assert game.start(None, "end-retreats").fields == {"archer": "is not next to an enemy"}


@pytest.mark.clause("Q10")
@pytest.mark.parametrize(("grade", "left"), [("green", 0), ("regular", 1), ("elite", 2)])
def test_each_grade_takes_its_hits(grade, left):
    game = exchange(fighting(ARCHER, blue("cutler", (5, 6), grade=grade)), 3, 0)
    assert (game["cutler"].strength, game["cutler"].present) == (left, bool(left))


@pytest.mark.clause("Q10")
def test_a_division_is_marked_as_demoralised_until_the_umpire_restores_it():
    game = exchange(fighting(ARCHER, CUTLER, blue("paul", (11, 11))), 4, 0)
    assert "Blue is demoralised" in game.said
    assert game["paul"].markers == {"demoralised": 1}
    assert game.run("correct-unit", "cutler", {"strength": 1})["paul"].markers == {}


@pytest.mark.clause("Q8")
def test_each_arrow_shows_where_its_unit_will_go_once_those_before_it_have_gone():
    owes = {"notes": {"retreat": "due"}}
    units = [grey("archer", (5, 5)), grey("davis", (6, 5), **owes), grey("pegram", (7, 7))]
    game = mapped(*units, blue("cutler", (5, 6), **owes), blue("iron", (6, 6), **owes), phase="retreats")
    lattice, going = game.now.ground.cells.lattice, [each.id for each in RULES.acting(game.now)]
    ends = [tuple(lattice.cell_at(each.shape.coords[-1])) for each in RULES.arrows(game.now)]
    game.onward()
    assert len(going) == 3
    assert ends == [game.cell(each) for each in going]
