"""What the planner does under every rule set, shown under On to Richmond."""

import pytest

from acw_desk.engine.game import Game
from acw_desk.engine.outcomes import types as o
from acw_desk.engine.state.game_state import Settings
from acw_desk.ground.shapes import to_shape
from acw_desk.model.base import SIDES
from acw_desk.opponent.computer import Computer
from acw_desk.opponent.doctrines.richmond import DOCTRINE
from acw_desk.opponent.match import Match
from acw_desk.opponent.planner.tasks import task_of
from acw_desk.opponent.staff import Staff
from acw_desk.session.session import Session
from acw_desk.storage.files import locate, open_file
from tests.opponent.richmond.test_richmond_doctrine import done, objective, played, ward
from tests.support.invariants import count_news
from tests.support.positions import RULES, blue, grey, mapped


def tasks(position):
    now = position.game.now
    field = DOCTRINE.field.of(Staff(now, "confederate", lambda _: True, DOCTRINE.scale(now), "fixed"))
    return {each.unit.id: task_of(field, each) for each in field.friends}


@pytest.mark.parametrize(("attackers", "in_reserve"), [(1, ["rear"]), (5, [])])
def test_a_reserve_is_kept_until_the_line_is_outweighed(attackers, in_reserve):
    line = [grey(f"line-{x}", 4, at=(x, 12)) for x in (12, 21, 30, 39)]
    enemies = [blue(f"blue-{n}", 4, at=(30, 22 + 1.5 * n), facing=180) for n in range(attackers)]
    position = mapped(*line, grey("rear", 4, at=(30, 3)), *enemies, victory=objective(28, 9, 33, 14))
    assert [key for key, task in tasks(position).items() if "reserve" in task.purpose] == in_reserve


def test_guns_mass_against_the_enemy_at_the_objective():
    guns = [grey(f"guns-{x}", 2, rifled=1, at=(x, 3), formation="unlimbered") for x in (25, 50)]
    enemies = ward(at=(50, 24)), blue("carr", at=(5, 24), facing=180)
    found = tasks(mapped(grey("law", at=(40, 6)), *guns, *enemies, victory=objective(47, 22, 53, 27)))
    assert found["guns-25"].goal == found["guns-50"].goal == complex(50, 24)


@pytest.mark.parametrize(("law_at", "flanks"), [((30, 14), True), ((30, 2), False)])
def test_it_goes_for_the_flank_only_of_an_enemy_whom_a_friend_has_engaged(law_at, flanks):
    goal = tasks(mapped(grey("law", at=law_at), grey("benning", at=(46, 12)), ward(4)))["benning"].goal
    assert (goal.real > 34) == flanks


def test_it_forms_attack_column_where_the_extra_weight_decides_a_charge():
    game, _ = played(mapped(grey("law", 7, at=(30, 17)), ward(6, morale=1, grade="elite")))
    assert (done(game, "law"), game.now.unit("law").formation) == (["formation", "charge"], "attack-column")


@pytest.mark.parametrize(("break_points", "retires"), [({"confederate": 20}, True), ({}, False)])
def test_a_sound_brigade_is_pulled_back_when_its_side_is_broken(break_points, retires):
    units = grey("law", at=(30, 10)), grey("benning", 2, lost=4, at=(8, 4)), ward(4)
    game, _ = played(mapped(*units, victory={"break_points": break_points}))
    assert (game.now.unit("law").placement.at[1] < 8) == retires


def test_on_2_july_ii_corps_holds_the_ridge_v_corps_comes_up_and_no_general_rides_idly():
    scenario = open_file(locate("gettysburg-day2")).scenario
    game = Game.new(RULES, scenario, Settings(on_map=True), "1")
    session = Session(game)
    match = Match(session, [Computer(session, side, seed="1") for side in SIDES])

    def play_through(turn):
        while game.now.state.turn <= turn:
            match.give(match.next_input())

    def brigades(corps):
        under = (each for each in game.now.present("union") if game.now.forces.is_under(each.command, (corps,)))
        return [each for each in under if each.arm == "infantry"]

    play_through(1)
    assert not count_news(game, {"rides": (o.Rode, lambda each: each.commander.side == "union")})
    play_through(6)
    ridge = to_shape(next(each.zone for each in scenario.victory.objectives if "Cemetery Ridge" in each.text))
    assert sum(ridge.dwithin(game.now.outline(each), 4) for each in brigades("ii-corps")) >= 6
    assert any(game.now.enemies_by_distance(each)[0][0] <= 12 for each in brigades("v-corps"))


def test_a_brigade_that_guards_ground_closes_up_toward_a_threat_without_leaving_it():
    ridge = {"objectives": [objective(4, 8, 56, 12)["objectives"][0] | {"side": "union", "points": -1}]}
    guards = grey("law", 4, at=(10, 11)), grey("benning", 4, at=(22, 11))
    goal = tasks(mapped(*guards, ward(at=(50, 26)), victory=ridge))["benning"].goal
    assert goal.real > 40
    assert 8 <= goal.imag <= 12
